#include "playback/targets/claims.hpp"

#include <algorithm>

namespace twixt::detail {

namespace {

// The largest prime below each power of two.
constexpr std::size_t table_sizes[] = {
    61,       127,      251,      509,       1021,      2039,      4093,       8191,      16381,
    32749,    65521,    131071,   262139,    524287,    1048573,   2097143,    4194301,   8388593,
    16777213, 33554393, 67108859, 134217689, 268435399, 536870909, 1073741789, 2147483647};

std::size_t table_size(std::size_t count) {
  return *std::lower_bound(std::begin(table_sizes), std::end(table_sizes) - 1, count);
}

}  // namespace

bool Claims::reserve(std::size_t records, std::size_t channels) {
  const std::size_t count = records + channel_weight * channels;
  if (count > chains_.capacity() && !chains_.reserve(table_size(count))) return false;
  if (chains_.empty()) grow();
  return true;
}

// The table grows with its contents and not with its capacity, since a snapshot copies all of it.
void Claims::grow() {
  OutputId taken = none;
  for (OutputId id : chains_) {
    while (id != none) {
      const OutputId next = std::exchange(records_.output(id).next_claim, taken);
      taken = std::exchange(id, next);
    }
  }
  chains_.set_size(table_size(count_));
  reciprocal_ = (std::uint64_t{1} << 62) / chains_.size();
  std::fill(chains_.begin(), chains_.end(), none);
  while (taken != none) {
    Output& output = records_.output(taken);
    taken = std::exchange(output.next_claim, std::exchange(chain_of(output.target), taken));
  }
}

void Claims::transfer(StateCopier& copier) {
  copier(count_);
  copier(reciprocal_);
  chains_.transfer(copier);
  // The snapshot may be from before the first reserve.
  if (chains_.empty() && chains_.capacity() > 0) grow();
}

}  // namespace twixt::detail
