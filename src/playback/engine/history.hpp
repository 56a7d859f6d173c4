#pragma once

#include <twixt/animation_info.hpp>
#include <twixt/detail/binding.hpp>

#include "playback/memory/array.hpp"
#include "playback/store/record.hpp"

namespace twixt::detail {

// A size of 0 is an unknown one.
inline TargetKey key_of_address(const void* address, std::size_t size) {
  return {TargetKey::Form::address, reinterpret_cast<std::uintptr_t>(address), {size}};
}

// How the last so many animations ended. Snapshots leave it alone. For want of memory, an entry goes without
// its texts or some of its targets.
class History {
 public:
  explicit History(const Heap& heap) : heap_(heap) {}
  ~History();
  History(const History&) = delete;
  History& operator=(const History&) = delete;

  // Once.
  bool reserve(std::size_t count);
  TWIXT_INLINE bool is_kept() const { return capacity_ != 0; }
  std::size_t size() const { return size_; }

  // Times count from the start of the present update, or between updates from the end of the last.
  void pass(Ticks time) { clock_ = plus(clock_, time); }
  void add(const AnimationInfo& info, const AnimationInfo::Ending& ending, Ticks time);
  // To the newest entry.
  void add_target(const TargetKey& key);

  // The oldest is 0.
  AnimationInfo at(std::size_t number, Ticks time) const;
  bool has_target(std::size_t number, const TargetKey& key) const;

  // What is ending animations now, beyond their End.
  Site replacer;
  bool is_reverting = false;
  bool is_muted = false;  // a load that has failed is taking back what it started

 private:
  struct Entry {
    explicit Entry(const Heap& heap) : text(heap), targets(heap) {}

    AnimationInfo info;
    Ticks time = 0;
    Array<char> text;  // its name and its reason
    Array<TargetKey> targets;
  };

  Entry& entry(std::size_t number) const { return entries_[(oldest_ + number) % capacity_]; }

  const Heap& heap_;
  Entry* entries_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t oldest_ = 0;
  std::size_t size_ = 0;
  Ticks clock_ = 0;
};

}  // namespace twixt::detail
