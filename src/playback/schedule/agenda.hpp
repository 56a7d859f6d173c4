#pragma once

#include <algorithm>
#include <cstdint>

#include "playback/schedule/due_times.hpp"
#include "playback/store/records.hpp"

namespace twixt::detail {

// The events of one update, in order of time and then of creation.
//
// Those that were due when it began are sorted once. Those that come up on the way go into a heap, and
// belong to the chain of the event that caused them: a chain is what gets a budget of callbacks.
class Agenda {
 public:
  struct Budget {
    std::uint32_t spent;
    // The first animation whose cycles were skipped may still complete past the budget, once.
    Index may_complete;
    static constexpr Index used_up = none - 1;
  };

  Agenda(const Heap& heap, const Records& records, DueTimes& due)
      : records_(records), due_(due), sorted_(heap), scratch_(heap), late_(heap) {}

  // After this, open() allocates nothing with that many records, and add() nothing with `late` of its own.
  bool reserve(std::size_t records, std::size_t late) {
    return sorted_.reserve(records) && scratch_.reserve(records) && late_.reserve(late);
  }

  void open(const Kernels& kernels, Ticks limit);

  // The record of the next event, or none.
  Index next() {
    if (!late_.empty()) return next_of_both();
    while (position_ < sorted_.size()) {
      if (due_.still_collected(sorted_[position_].index)) return take_sorted();
      ++position_;
    }
    return none;
  }

  // The record of an event that is some way ahead, for prefetching; or none.
  Index ahead(std::size_t distance) const {
    return position_ + distance < sorted_.size() ? sorted_[position_ + distance].index : none;
  }

  // Adds a record at the time that it is now due. False for want of memory.
  bool add(Index index);

  // Of the chain that the present event belongs to.
  Budget& budget() { return scratch_[chain_].budget; }

 private:
  struct Entry {
    std::uint32_t key;
    Index index;
  };
  // The sort needs a second array, and is done with it by the time that budgets are needed.
  union Scratch {
    Entry entry;
    Budget budget;
  };
  struct Late {
    Ticks due;
    std::uint64_t sequence;
    Index index;
    std::uint32_t chain;

    // The standard heap puts its greatest first.
    bool operator<(const Late& other) const {
      return due != other.due ? due > other.due : sequence > other.sequence;
    }
  };
  enum class By : unsigned char { time, sequence };

  Index take_sorted() {
    chain_ = static_cast<std::uint32_t>(position_);
    scratch_[chain_].budget = {0, none};
    return sorted_[position_++].index;
  }

  Index next_of_both();
  void sort(Entry* entries, std::size_t count, By by);
  void sort_by_key(Entry* entries, std::size_t count, int digit_bits);

  const Records& records_;
  DueTimes& due_;
  Array<Entry> sorted_;
  Array<Scratch> scratch_;
  Array<Late> late_;
  std::size_t position_ = 0;
  std::uint32_t chain_ = 0;
};

}  // namespace twixt::detail
