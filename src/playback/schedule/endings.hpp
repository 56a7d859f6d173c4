#pragma once

#include <cstdint>

#include "playback/memory/array.hpp"
#include "playback/store/records.hpp"

namespace twixt::detail {

// Animations that have ended and still owe callbacks. A record is in one such list at most.
struct EndingList {
  Index first = none;
  Index last = none;

  bool empty() const { return first == none; }
};

// The links of every EndingList. There is one for each record, so joining a list cannot fail.
class EndingLinks {
 public:
  explicit EndingLinks(const Heap& heap) : next_(heap) {}

  bool reserve(std::size_t count) {
    if (!next_.reserve(count)) return false;
    next_.extend_to(count, none);
    return true;
  }

  TWIXT_INLINE void append(EndingList& list, EndingList more) {
    (list.empty() ? list.first : next_[list.last]) = more.first;
    list.last = more.last;
  }
  void push_front(EndingList& list, Index index) {
    (list.empty() ? list.last : next_[index]) = list.empty() ? index : list.first;
    list.first = index;
  }
  TWIXT_INLINE Index pop_front(EndingList& list) {
    const Index index = list.first;
    list.first = after(list, index);
    return index;
  }
  TWIXT_INLINE Index after(const EndingList& list, Index index) const {
    return index == list.last ? none : next_[index];
  }

  // Into the order of creation.
  void sort(EndingList& list, const Records& records);

  // Outside a call, this is the only list.
  void transfer(StateCopier& copier, EndingList& list) {
    copier(list);
    for (Index index = list.first; index != none && index != list.last; index = next_[index])
      copier(next_[index]);
  }

 private:
  Array<Index> next_;
};

}  // namespace twixt::detail
