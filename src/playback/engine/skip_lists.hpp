#pragma once

#include <twixt/handle.hpp>

#include <cstdint>
#include <tuple>

#include "motions/cycles.hpp"
#include "playback/memory/array.hpp"

namespace twixt::detail {

// What a Skip works with. The Engine keeps their memory from one to the next.
struct SkipLists {
  struct Entry {
    std::uint32_t round;
    Ticks time;  // until it would have ended
    std::uint64_t sequence;
    Handle handle;
    std::uint32_t chain;  // the entry of the first round that has led to it; see rule 11

    // The standard heap puts its greatest first.
    bool operator<(const Entry& other) const {
      return std::tie(round, time, sequence) > std::tie(other.round, other.time, other.sequence);
    }
  };

  explicit SkipLists(const Heap& memory) : heap(memory), noted(memory), spent(memory) {}

  // They come empty.
  void take_memory_of(SkipLists& other) {
    heap.swap(other.heap);
    noted.swap(other.noted);
    spent.swap(other.spent);
    heap.set_size(0);
    noted.set_size(0);
    spent.set_size(0);
  }

  Array<Entry> heap;
  Array<Handle> noted;
  Array<std::uint32_t> spent;  // by each chain
};

}  // namespace twixt::detail
