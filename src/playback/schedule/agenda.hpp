#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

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
    std::uint32_t spent = 0;
    // The first animation whose cycles were skipped may still complete past the budget, once.
    Index may_complete = none;
    static constexpr Index used_up = none - 1;
  };

  Agenda(const Heap& heap, const Records& records, DueTimes& due)
      : records_(records), due_(due), sorted_(heap), scratch_(heap), late_(heap) {}

  // After this, only add() can need memory with that many records, and only past `late` of its own.
  bool reserve(std::size_t records, std::size_t late) {
    return sorted_.reserve(records) && scratch_.reserve(records / 8) && late_.reserve(late);
  }

  // Opening it takes three steps. The first gives the animations whose rows expire by `limit`, which is no
  // event. Of those, include() may then take any that have an event all the same, in the order given.
  using Entry = std::uint64_t;  // an Index, but see sort() and budget()
  std::span<const Entry> collect(const Kernels& kernels, Ticks limit);
  void include(Index index) {
    sorted_.push(index);
    due_.mark_collected(index);
  }
  void open();

  // The record of the next event, or none.
  Index next() {
    if (!late_.empty()) return next_of_both();
    while (position_ < sorted_.size()) {
      if (due_.still_collected(index_at(position_))) return take_sorted();
      ++position_;
    }
    return none;
  }

  // For prefetching: how many of the sorted events it has passed, and those that are left.
  std::size_t position() const { return position_; }
  std::span<const Entry> ahead() const { return {sorted_.begin() + position_, sorted_.end()}; }

  // Adds a record at the time that it is now due. False for want of memory.
  bool add(Index index);

  // Of the chain that the present event belongs to. It is kept in the entry that the chain began with.
  Budget budget() const { return std::bit_cast<Budget>(sorted_[chain_]); }
  void set_budget(Budget budget) { sorted_[chain_] = std::bit_cast<Entry>(budget); }

 private:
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

  Index index_at(std::size_t position) const { return static_cast<Index>(sorted_[position]); }
  Index take_sorted() {
    const Index index = index_at(position_);
    chain_ = static_cast<std::uint32_t>(position_++);
    set_budget({});
    return index;
  }

  Index next_of_both();
  void sort();

  const Records& records_;
  DueTimes& due_;
  Array<Entry> sorted_;
  Array<Entry> scratch_;
  Array<Late> late_;
  std::size_t position_ = 0;
  std::uint32_t chain_ = 0;
};

}  // namespace twixt::detail
