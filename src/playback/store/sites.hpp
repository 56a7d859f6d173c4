#pragma once

#include <twixt/detail/site.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "playback/memory/array.hpp"

namespace twixt::detail {

// A Site in four bytes: the number of its file, and its line. Zero is an unknown one.
using SiteId = std::uint32_t;

// The source files that animations were started from. It only grows, so a snapshot needs no copy of it.
class Sites {
 public:
  explicit Sites(const Heap& heap) : more_files_(heap) {}
  ~Sites();
  Sites(const Sites&) = delete;
  Sites& operator=(const Sites&) = delete;

  // A copy of a file's name that lasts as long as this does. Null for want of memory.
  const char* keep(std::string_view name);

  // With no room for another file, only the line is kept.
  TWIXT_INLINE SiteId add(Site site) {
    if (site.file != last_file_) [[unlikely]]
      look_up(site.file);
    return last_number_ | std::min(static_cast<std::uint32_t>(site.line), last_line);
  }

  Site operator[](SiteId id) const {
    return {id >> line_bits == 0 ? "" : file((id >> line_bits) - 1), static_cast<int>(id & last_line)};
  }

 private:
  static constexpr unsigned line_bits = 20;
  static constexpr std::uint32_t last_line = (1U << line_bits) - 1;
  static constexpr std::uint32_t most_files = (1U << (32 - line_bits)) - 1;
  static constexpr std::uint32_t files_in_place = 32;

  // Stands before its text.
  struct KeptName {
    KeptName* next;
    std::size_t bytes;
  };

  const char* file(std::uint32_t number) const {
    return number < files_in_place ? first_files_[number] : more_files_[number - files_in_place];
  }
  void look_up(const char* wanted);

  const char* last_file_ = nullptr;
  SiteId last_number_ = 0;
  std::uint32_t count_ = 0;
  const char* first_files_[files_in_place]{};
  Array<const char*> more_files_;
  KeptName* kept_ = nullptr;
};

}  // namespace twixt::detail
