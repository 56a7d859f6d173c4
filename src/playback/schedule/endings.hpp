#pragma once

#include "playback/store/records.hpp"

namespace twixt::detail {

// Animations that have ended and still owe callbacks. It is linked through their records, so joining it
// cannot fail, and a record is in one such list at most.
struct EndingList {
  Index first = none;
  Index last = none;

  bool empty() const { return first == none; }

  TWIXT_INLINE void append(const Records& records, EndingList more) {
    (empty() ? first : records[last].link) = more.first;
    last = more.last;
  }
  void push_front(Record& record) {
    (empty() ? last : record.link) = empty() ? record.index : first;
    first = record.index;
  }
  TWIXT_INLINE Record& pop_front(const Records& records) {
    Record& record = records[first];
    first = after(record);
    return record;
  }
  TWIXT_INLINE Index after(const Record& record) const { return record.index == last ? none : record.link; }

  // Into the order of creation.
  void sort(const Records& records);
};

}  // namespace twixt::detail
