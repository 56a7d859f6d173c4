#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace twixt::model {

/// Of a program that takes `[count [first seed]]`.
struct Arguments {
  std::uint64_t count;
  std::uint64_t seed = 1;
};

/// Nothing if they make no sense.
inline std::optional<Arguments> read_arguments(int argc, char** argv, std::uint64_t default_count) {
  const auto read = [](std::string_view text, std::uint64_t& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
  };
  Arguments given{default_count};
  if (argc > 3 || (argc > 1 && !read(argv[1], given.count)) || (argc > 2 && !read(argv[2], given.seed)))
    return {};
  return given;
}

}  // namespace twixt::model
