#pragma once

#include <cstdint>

#include "playback/targets/ring.hpp"

namespace twixt::detail {

// How fast a subclock runs.
struct ClockState {
  double rate = 1;
  bool paused = false;

  bool stands_still() const { return paused || rate == 0; }
  friend bool operator==(const ClockState&, const ClockState&) = default;
};

// The members of each group and subclock, the followers of each address, the children of each task and the
// decorative animations, in the order that they joined. The links are in the records' options; this is a hash
// table of each list's first member.
class Lists {
 public:
  // The options that are such a list.
  static constexpr OptionSet options =
      set_of(Option::group, Option::followed, Option::parent, Option::clock, Option::decorative);
  // An animation is in no more lists than this.
  static constexpr std::size_t most = 5;

  Lists(const Heap& heap, const Records& records) : records_(records), lists_(heap) {}

  // After this, there is room for that many more lists.
  bool reserve(std::size_t count) { return is_roomy(lists_.size(), count_ + count) || grow(count_ + count); }

  template <Option list>
  void join(const Record& record, std::uint64_t key) {
    record.get<list>().key = key;
    join_ring<list>(records_, find_or_add(list, key).first, record);
  }

  // Does nothing if it is in no such list.
  template <Option list>
  void leave(const Record& record) {
    if (!in_ring<list>(record)) return;
    const Index next = leave_ring<list>(records_, record);
    List& found = find(list, record.get<list>().key);
    if (found.first == record.index) found.first = next;
    if (next == none && found.clock == ClockState{}) erase(found);
  }

  // None if it is empty.
  Index first(Option list, std::uint64_t key) const { return count_ == 0 ? none : find(list, key).first; }

  // A subclock keeps its state while it has no members.
  ClockState clock(std::uint64_t key) const {
    return count_ == 0 ? ClockState{} : find(Option::clock, key).clock;
  }
  // There must be room for one more list.
  void set_clock(std::uint64_t key, ClockState state);
  // Calls `visit(key, state)` for each subclock that does not run as usual, in no particular order.
  template <class Visit>
  void for_each_clock(Visit visit) const {
    for (const List& list : lists_) {
      if (list.clock != ClockState{}) visit(list.key, list.clock);
    }
  }

  // The record after `member` in a walk of the tree beneath a task, parents first; or none.
  Index next_descendant(Index task, Index member) const;

  void transfer(StateCopier& copier);

 private:
  struct List {
    std::uint64_t key = 0;
    Index first = none;
    Option option = Option::group;
    bool used = false;
    ClockState clock{};
  };

  static bool is_roomy(std::size_t size, std::size_t count) { return count + count / 3 < size; }
  bool grow(std::size_t count);
  std::size_t home_of(Option option, std::uint64_t key) const;
  // The list, or the free place where it would go.
  List& find(Option option, std::uint64_t key) const;
  List& find_or_add(Option option, std::uint64_t key);
  void erase(List& list);

  const Records& records_;
  Array<List> lists_;
  std::size_t count_ = 0;
};

}  // namespace twixt::detail
