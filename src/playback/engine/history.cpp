#include "playback/engine/history.hpp"

#include <algorithm>
#include <memory>

namespace twixt::detail {

History::~History() {
  std::destroy_n(entries_, size_);
  if (entries_) heap_.release(entries_, capacity_ * sizeof(Entry), alignof(Entry));
}

bool History::reserve(std::size_t count) {
  if (count == 0) return true;
  if (count > SIZE_MAX / 2 / sizeof(Entry)) return false;
  entries_ = static_cast<Entry*>(heap_.allocate(count * sizeof(Entry), alignof(Entry)));
  if (entries_) capacity_ = count;
  return entries_ != nullptr;
}

void History::add(const AnimationInfo& info, const AnimationInfo::Ending& ending, Ticks time) {
  if (size_ < capacity_) {
    ::new (entries_ + size_++) Entry(heap_);
  } else {
    oldest_ = (oldest_ + 1) % capacity_;
  }
  Entry& newest = entry(size_ - 1);
  newest.time = plus(clock_, time);
  newest.targets.set_size(0);
  newest.text.set_size(0);
  const bool has_room = newest.text.reserve(info.name.size() + ending.why.size());
  const auto copy = [&](std::string_view text) {
    const std::size_t start = newest.text.size();
    if (!has_room || text.empty()) return std::string_view{};
    for (const char letter : text) newest.text.push(letter);
    return std::string_view(&newest.text[start], text.size());
  };
  newest.info = info;
  newest.info.ending = ending;
  newest.info.name = copy(info.name);
  newest.info.ending->why = copy(ending.why);
}

void History::add_target(const TargetKey& key) {
  Array<TargetKey>& targets = entry(size_ - 1).targets;
  if (targets.reserve(targets.size() + 1)) targets.push(key);
}

AnimationInfo History::at(std::size_t number, Ticks time) const {
  AnimationInfo info = entry(number).info;
  info.ending->ago = Time::from_ticks(plus(plus(clock_, time), -entry(number).time));
  return info;
}

bool History::has_target(std::size_t number, const TargetKey& key) const {
  return std::ranges::any_of(entry(number).targets, [&](const TargetKey& own) {
    return own == key || (key.form == TargetKey::Form::address && own == TargetKey{key.form, key.id});
  });
}

}  // namespace twixt::detail
