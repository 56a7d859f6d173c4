#include "playback/schedule/due_times.hpp"

namespace twixt::detail {

namespace {

std::size_t groups_of(std::size_t size, std::size_t count) { return (count + size - 1) / size; }

}  // namespace

bool DueTimes::reserve(std::size_t count) {
  const std::size_t batches = groups_of(due_batch, count);
  const std::size_t regions = groups_of(region_size, batches);
  if (!times_.reserve(batches * due_batch) || !batches_.reserve(batches) || !regions_.reserve(regions))
    return false;
  times_.extend_to(batches * due_batch, never);
  batches_.extend_to(batches, {0, never, 0});
  regions_.extend_to(regions, never);
  return true;
}

void DueTimes::transfer(StateCopier& copier, std::size_t used_before, std::size_t used) {
  const std::size_t batches = groups_of(due_batch, used);
  copier(earliest_);
  copier(times_.begin(), used * sizeof(Ticks));
  copier(batches_.begin(), batches * sizeof(Batch));
  copier(regions_.begin(), groups_of(region_size, batches) * sizeof(Ticks));
  // What a larger future left behind. A bound that is too early would hide a later time from those above it.
  for (std::size_t index = used; index < used_before; ++index) times_[index] = never;
  const std::size_t batches_before = groups_of(due_batch, used_before);
  for (std::size_t number = batches; number < batches_before; ++number) batches_[number].earliest = never;
}

}  // namespace twixt::detail
