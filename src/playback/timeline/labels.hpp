#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "playback/timeline/script.hpp"

namespace twixt::detail {

// The labels of a playing timeline, sorted by name in one block of an arena.
class Labels {
 public:
  // The script must have some. False for want of memory.
  static bool make(Labels*& made, Arena& arena, const Script& script);
  void release(Arena& arena) { arena.release(this, bytes_); }

  std::optional<Ticks> find(std::string_view name) const;
  // Calls `visit(name, time)` for each.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Label& label : std::span(begin(), count_)) visit(label.name, label.time);
  }

 private:
  struct Label {
    std::string_view name;  // further on in the block
    Ticks time;
  };

  Labels(std::size_t bytes, std::size_t count) : bytes_(bytes), count_(count) {}
  Label* begin() const { return reinterpret_cast<Label*>(const_cast<Labels*>(this) + 1); }

  std::size_t bytes_;
  std::size_t count_;
};

}  // namespace twixt::detail
