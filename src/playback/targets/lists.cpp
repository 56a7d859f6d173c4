#include "playback/targets/lists.hpp"

#include <algorithm>
#include <bit>

namespace twixt::detail {

bool Lists::grow(std::size_t count) {
  constexpr std::size_t least_size = 16;
  std::size_t size = std::max(2 * lists_.size(), least_size);
  while (!is_roomy(size, count)) size *= 2;
  Array<List> other(lists_.heap());
  if (!other.reserve(size)) return false;
  other.extend_to(size, {});
  lists_.swap(other);
  for (const List& list : other) {
    if (list.used) find(list.option, list.key) = list;
  }
  return true;
}

void Lists::set_clock(std::uint64_t key, ClockState state) {
  List& list = find_or_add(Option::clock, key);
  list.clock = state;
  if (list.first == none && state == ClockState{}) erase(list);
}

Index Lists::next_descendant(Index task, Index member) const {
  if (const Index child = first(Option::parent, member); child != none) return child;
  while (member != task) {
    const auto parent = static_cast<Index>(records_[member].get<Option::parent>().key);
    const Index sibling = next_in_ring<Option::parent>(records_, first(Option::parent, parent), member);
    if (sibling != none) return sibling;
    member = parent;
  }
  return none;
}

void Lists::transfer(StateCopier& copier) {
  std::size_t size = count_ == 0 ? 0 : lists_.size();
  copier(size);
  if (size == lists_.size()) {
    copier(lists_.begin(), size * sizeof(List));
    copier(count_);
    return;
  }
  // It was empty, or has grown since.
  if (copier.restoring() && std::exchange(count_, 0) != 0) std::fill(lists_.begin(), lists_.end(), List{});
  for (std::size_t i = 0; i < size; ++i) {
    List list;
    copier(list);
    if (list.used) find_or_add(list.option, list.key) = list;
  }
  copier(count_);
}

std::size_t Lists::home_of(Option option, std::uint64_t key) const {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const std::uint64_t hash = ((key ^ key >> 32) * 4 + static_cast<unsigned>(option)) * golden_ratio;
  return static_cast<std::size_t>(hash >> (64 - std::countr_zero(lists_.size())));
}

Lists::List& Lists::find(Option option, std::uint64_t key) const {
  for (std::size_t place = home_of(option, key);; place = (place + 1) & (lists_.size() - 1)) {
    List& list = lists_[place];
    if (!list.used || (list.key == key && list.option == option)) return list;
  }
}

Lists::List& Lists::find_or_add(Option option, std::uint64_t key) {
  List& list = find(option, key);
  if (!list.used) {
    list = {key, none, option, true};
    ++count_;
  }
  return list;
}

// Later lists that were pushed past this place move back, so that no search stops short.
void Lists::erase(List& list) {
  const std::size_t mask = lists_.size() - 1;
  auto hole = static_cast<std::size_t>(&list - lists_.begin());
  for (std::size_t place = (hole + 1) & mask; lists_[place].used; place = (place + 1) & mask) {
    const std::size_t home = home_of(lists_[place].option, lists_[place].key);
    if (((place - home) & mask) >= ((place - hole) & mask))
      lists_[std::exchange(hole, place)] = lists_[place];
  }
  lists_[hole] = {};
  --count_;
}

}  // namespace twixt::detail
