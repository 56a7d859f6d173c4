#pragma once

#include <cstddef>
#include <cstdint>

#include "playback/store/records.hpp"

namespace twixt::detail {

// The order in which running targets were last given new goals: a ring of the records that those commands
// started or retargeted. A game's loops and timers mostly come back to their targets in the same order, so
// what follows a record in the ring is what the next commands will touch.
//
// This serves only to prefetch. It is no part of a snapshot, and does without memory if there is none.
class Revisits {
 public:
  explicit Revisits(const Heap& heap) : ring_(heap) {}

  bool reserve(std::size_t records) {
    if (!ring_.reserve(records)) return false;
    ring_.extend_to(records, none);
    return true;
  }

  // A command has come to `met`, and leaves `left` on its target. Gives how far on in the ring that is from
  // the command before.
  TWIXT_INLINE std::uint32_t visit(const Record& met, Record& left) {
    const std::uint32_t step = met.link - last_;
    last_ = met.link;
    if (end_ >= ring_.size()) end_ = 0;
    if (!left.is(Flag::ending)) left.link = end_;
    ring_[end_++] = left.index;
    return step;
  }

  // An animation is about to complete. If its callbacks start the next on its target, that one takes its
  // place.
  TWIXT_INLINE void note_completion(const Record& record) {
    if (record.link == 0) return;
    vacant_target_ = record.target;
    vacant_place_ = record.link;
  }
  // For a start that replaces no record.
  TWIXT_INLINE void note_start(Record& record, const void* target) {
    if (target != vacant_target_ || vacant_place_ >= ring_.size()) return;
    record.link = vacant_place_;
    ring_[vacant_place_] = record.index;
  }

  // What the last time round came so many commands after the one that was just met. It may be any number.
  Index ahead(std::size_t distance) const {
    const std::size_t place = last_ + distance;
    return place < ring_.size() ? ring_[place] : ring_[place % ring_.size()];
  }

  // True for one command in so many.
  bool completes_batch(std::size_t batch) const { return end_ % batch == 0; }

 private:
  Array<Index> ring_;
  std::uint32_t end_ = 0;
  std::uint32_t last_ = 0;
  const void* vacant_target_ = nullptr;
  std::uint32_t vacant_place_ = none;
};

}  // namespace twixt::detail
