#pragma once

#include <cstdint>

#include "playback/targets/ring.hpp"

namespace twixt::detail {

// The members of each group, the followers of each address, and the children of each task, in the order
// that they joined. The links are in the records' options; this is a hash table of each list's first member.
class Lists {
 public:
  // The options that are such a list.
  static constexpr OptionSet options = set_of(Option::group, Option::followed, Option::parent);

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
    if (next == none) erase(found);
  }

  // None if it is empty.
  Index first(Option list, std::uint64_t key) const { return count_ == 0 ? none : find(list, key).first; }

  // The record after `member` in a walk of the tree beneath a task, parents first; or none.
  Index next_descendant(Index task, Index member) const;

  void transfer(StateCopier& copier);

 private:
  struct List {
    std::uint64_t key = 0;
    Index first = none;
    Option option = Option::group;
    bool used = false;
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
