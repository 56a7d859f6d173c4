#pragma once

#include <twixt/rig/animation.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace twixt::rig::detail {

// Finds the items of a list by name. It views their names.
class NameIndex {
 public:
  static constexpr std::size_t none = SIZE_MAX;
  static constexpr std::size_t most_advised = 100;

  NameIndex() = default;
  explicit NameIndex(std::vector<std::string_view> names);
  template <class Item>
  static NameIndex of(std::span<const Item> items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Item& item : items) names.emplace_back(item.name);
    return NameIndex(std::move(names));
  }

  // The first item with this name, or `none`.
  std::size_t find(std::string_view name) const;

  // A message for a name that is not there, such as `unknown state "wlak"; did you mean "walk"?`. Finding
  // the nearest takes long, so only the first of a file's faults get advice.
  std::string unknown(std::string_view noun, std::string_view name, std::size_t faults_so_far) const;

 private:
  std::string_view nearest(std::string_view name) const;

  std::vector<std::string_view> names_;
  std::vector<std::uint32_t> order_;  // by size first, which settles most comparisons
};

NameIndex index_animations(std::span<const Animation> animations);

// For a message: in quotes, on one line, and cut short if it is long.
std::string quoted_name(std::string_view name);

}  // namespace twixt::rig::detail
