#pragma once

// Rings that are linked through a Link in each member. A ring is known by its first member, which is `none`
// while it is empty.

#include "playback/store/records.hpp"

namespace twixt::detail {

// As its last member. `link_at(number)` gives a member's Link, and `own` is the new one's.
template <class LinkAt>
TWIXT_INLINE void join_ring(LinkAt link_at, Index& first, Index member, Link& own) {
  if (first == none) {
    first = member;
    own = {member, member};
    return;
  }
  Link& head = link_at(first);
  const Index last = std::exchange(head.previous, member);
  (last == first ? head : link_at(last)).next = member;
  own = {last, first};
}

// Gives the member that came after it, or none if it was the only one.
template <class LinkAt>
TWIXT_INLINE Index leave_ring(LinkAt link_at, Index member, Link& own) {
  const Link link = std::exchange(own, Link{none, none});
  if (link.next == member) return none;
  Link& before = link_at(link.previous);
  before.next = link.next;
  (link.next == link.previous ? before : link_at(link.next)).previous = link.previous;
  return link.next;
}

// The rest is for rings of records, through an option that is a Membership.

template <Option option>
TWIXT_INLINE Link& link_of(const Record& record) {
  return record.get<option>().link;
}

template <Option option>
struct LinksIn {
  const Records& records;
  TWIXT_INLINE Link& operator()(Index index) const { return link_of<option>(records[index]); }
};

template <Option option>
TWIXT_INLINE bool in_ring(const Record& record) {
  return record.has(option) && link_of<option>(record).previous != none;
}

template <Option option>
TWIXT_INLINE void join_ring(const Records& records, Index& first, const Record& record) {
  join_ring(LinksIn<option>{records}, first, record.index, link_of<option>(record));
}

template <Option option>
TWIXT_INLINE Index leave_ring(const Records& records, const Record& record) {
  return leave_ring(LinksIn<option>{records}, record.index, link_of<option>(record));
}

// None after the last.
template <Option option>
Index next_in_ring(const Records& records, Index first, Index index) {
  const Index next = link_of<option>(records[index]).next;
  return next == first ? none : next;
}

}  // namespace twixt::detail
