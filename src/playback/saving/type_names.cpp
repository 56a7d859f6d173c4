// What a file calls a type.

#include <array>

#include "playback/saving/saving.hpp"

namespace twixt::detail::saving {

namespace {

// By Layout.
constexpr std::array<std::string_view, 17> part_names{"",       "float",  "vec2",   "vec3",  "vec4",  "color",
                                                      "quat",   "double", "angle",  "int8",  "uint8", "int16",
                                                      "uint16", "int32",  "uint32", "int64", "uint64"};

constexpr std::string_view part_separator = ", ";

}  // namespace

std::string type_name(const Parts& parts) {
  constexpr std::size_t longest_vector = 4;
  std::string name;
  for (std::size_t first = 0, count = 0; first < parts.size(); first += std::max<std::size_t>(count, 1)) {
    count = 0;
    while (count < longest_vector && first + count < parts.size() && parts[first + count] == Layout::float1)
      ++count;
    name.append(first > 0 ? part_separator : "");
    name.append(part_names[count > 0 ? count : static_cast<std::size_t>(parts[first])]);
  }
  return name;
}

Parts parts_named(std::string_view name) {
  Parts parts;
  for (bool is_last = false; !is_last;) {
    const std::size_t end = name.find(part_separator);
    is_last = end == std::string_view::npos;
    const auto number = static_cast<std::size_t>(
        std::find(part_names.begin() + 1, part_names.end(), name.substr(0, end)) - part_names.begin());
    if (number == part_names.size()) return {};
    const auto layout = static_cast<Layout>(number);
    parts.resize(parts.size() + (layout <= Layout::float4 ? number : 1),
                 layout <= Layout::float4 ? Layout::float1 : layout);
    if (!is_last) name.remove_prefix(end + part_separator.size());
  }
  return parts;
}

}  // namespace twixt::detail::saving
