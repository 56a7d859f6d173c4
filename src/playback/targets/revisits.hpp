#pragma once

#include <cstddef>
#include <utility>

#include "playback/targets/claims.hpp"

namespace twixt::detail {

// The order in which running targets were last given new goals, by their chains in Claims.
//
// Such a command starts with a chain of loads, each of which misses the caches: the chain, the record, and
// what that points to. A game's loops and timers mostly come back to their targets in the same order, and
// then those loads can be started some commands ahead. This serves only to prefetch, so it is no part of a
// snapshot, and does without memory if there is none.
class Revisits {
 public:
  explicit Revisits(const Heap& heap) : next_(heap) {}

  bool reserve(std::size_t chains) { return next_.reserve(chains); }

  // True if this visit was foreseen. `chains` is how many there are.
  TWIXT_INLINE bool visit(Index chain, std::size_t chains) {
    if (next_.size() != chains) [[unlikely]] {
      if (!next_.reserve(chains)) return false;
      next_.set_size(0);
      next_.extend_to(chains, 0);
      last_ = 0;
    }
    prefetch(&next_[chain]);
    return std::exchange(next_[std::exchange(last_, chain)], chain) == chain;
  }

  // The chain that was visited after this one the last time.
  const Index& after(Index chain) const { return next_[chain]; }

 private:
  Array<Index> next_;
  Index last_ = 0;
};

}  // namespace twixt::detail
