#pragma once

// Rings of records, linked through an option that begins with a Link. A ring is known by its first member,
// which is `none` while it is empty.

#include "playback/store/records.hpp"

namespace twixt::detail {

template <Option option>
TWIXT_INLINE Link& link_of(const Record& record) {
  if constexpr (option == Option::delay) {
    return record.get<option>().waiting;
  } else {
    return record.get<option>().link;
  }
}

template <Option option>
TWIXT_INLINE bool in_ring(const Record& record) {
  return record.has(option) && link_of<option>(record).previous != none;
}

// As its last member.
template <Option option>
TWIXT_INLINE void join_ring(const Records& records, Index& first, const Record& record) {
  if (first == none) {
    first = record.index;
    link_of<option>(record) = {first, first};
    return;
  }
  const Index last = std::exchange(link_of<option>(records[first]).previous, record.index);
  link_of<option>(records[last]).next = record.index;
  link_of<option>(record) = {last, first};
}

// Gives the member that came after it, or none if it was the only one.
template <Option option>
TWIXT_INLINE Index leave_ring(const Records& records, const Record& record) {
  const Link link = std::exchange(link_of<option>(record), Link{none, none});
  if (link.next == record.index) return none;
  link_of<option>(records[link.previous]).next = link.next;
  link_of<option>(records[link.next]).previous = link.previous;
  return link.next;
}

// None after the last.
template <Option option>
Index next_in_ring(const Records& records, Index first, Index index) {
  const Index next = link_of<option>(records[index]).next;
  return next == first ? none : next;
}

}  // namespace twixt::detail
