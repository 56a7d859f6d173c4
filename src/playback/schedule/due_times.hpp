#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "kernels/kernels.hpp"
#include "playback/memory/array.hpp"
#include "playback/store/storage.hpp"
#include "support/prefetch.hpp"

namespace twixt::detail {

// The time of each animation's next event, or that at which its rows expire if that is sooner.
//
// Finding what is due is a scan of those times, which two levels of lower bounds keep short. Unlike a
// heap, that costs a start or a cancel one store, and leaves nothing stale behind.
class DueTimes {
 public:
  explicit DueTimes(const Heap& heap) : times_(heap), batches_(heap), regions_(heap) {}

  bool reserve(std::size_t count);

  TWIXT_INLINE Ticks operator[](Index index) const { return times_[index]; }

  TWIXT_INLINE void clear(Index index) {
    times_[index] = never;
    Batch& batch = batches_[index / due_batch];
    batch.collected &= ~(std::uint64_t{1} << index % due_batch);
  }

  TWIXT_INLINE void set(Index index, Ticks time, bool is_expiry = false) {
    times_[index] = time;
    Batch& batch = batches_[index / due_batch];
    const std::uint64_t bit = std::uint64_t{1} << index % due_batch;
    batch.collected &= ~bit;
    batch.expiries = is_expiry ? batch.expiries | bit : batch.expiries & ~bit;
    if (time >= batch.earliest) return;
    batch.earliest = time;
    Ticks& region = regions_[index / due_batch / region_size];
    region = std::min(region, time);
    earliest_ = std::min(earliest_, time);
  }

  bool is_expiry(Index index) const {
    return (batches_[index / due_batch].expiries >> index % due_batch & 1) != 0;
  }
  bool any_due(Ticks limit) const { return earliest_ <= limit; }

  // Calls `found(index)` for each event that is due by `limit`, and `expired(index)` for each expiry.
  template <class Found, class Expired>
  void collect(const Kernels& kernels, Ticks limit, Found found, Expired expired);
  // As if collect() had found it.
  void mark_collected(Index index) {
    batches_[index / due_batch].collected |= std::uint64_t{1} << index % due_batch;
  }

  // True if collect() found it and its time has not been set since.
  TWIXT_INLINE bool still_collected(Index index) const {
    return (batches_[index / due_batch].collected >> index % due_batch & 1) != 0;
  }

  TWIXT_INLINE void prefetch_time(Index index) const {
    prefetch(&times_[index]);
    prefetch(&batches_[index / due_batch]);
  }

  // The counts are of the records that are in use, before and after a restore.
  void transfer(StateCopier& copier, std::size_t used_before, std::size_t used);

 private:
  static constexpr std::size_t region_size = 64;  // in batches

  struct Batch {
    // These two have a bit for each time. Side by side, GCC would change them as a vector, which is slower.
    std::uint64_t collected;
    Ticks earliest;
    std::uint64_t expiries;
  };

  Array<Ticks> times_;
  // Each bound is no later than the times beneath it.
  Array<Batch> batches_;
  Array<Ticks> regions_;
  Ticks earliest_ = never;
};

template <class Found, class Expired>
void DueTimes::collect(const Kernels& kernels, Ticks limit, Found found, Expired expired) {
  const auto for_each = [](std::size_t number, std::uint64_t mask, auto& visit) TWIXT_LAMBDA {
    for (; mask != 0; mask &= mask - 1)
      visit(static_cast<Index>(number * due_batch) + static_cast<Index>(std::countr_zero(mask)));
  };
  constexpr std::size_t lead = 4;
  earliest_ = never;
  for (std::size_t region = 0; region < regions_.size(); ++region) {
    if (regions_[region] <= limit) {
      Ticks earliest = never;
      const std::size_t end = std::min((region + 1) * region_size, batches_.size());
      for (std::size_t number = region * region_size; number < end; ++number) {
        Batch& batch = batches_[number];
        if (batch.earliest <= limit) {
          const Ticks* const times = &times_[number * due_batch];
          if (number + lead < batches_.size() && batches_[number + lead].earliest <= limit)
            prefetch_bytes(times + lead * due_batch, due_batch * sizeof(Ticks));
          const std::uint64_t mask = batch.collected = kernels.due_mask(times, limit);
          // A batch that had events will be looked at again anyway, so its bound is raised only then.
          if (mask == 0) batch.earliest = *std::min_element(times, times + due_batch);
          for_each(number, mask & ~batch.expiries, found);
          for_each(number, mask & batch.expiries, expired);
        }
        earliest = std::min(earliest, batch.earliest);
      }
      regions_[region] = earliest;
    }
    earliest_ = std::min(earliest_, regions_[region]);
  }
}

}  // namespace twixt::detail
