#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <twixt/io/time_text.hpp>

// How clip files spell numbers, times and colours. Each writer is the inverse of its reader.
namespace twixt::io {

Result<float> parse_float(std::string_view text);
Result<double> parse_double(std::string_view text);
/// The fewest digits that read back as the same bits.
void append_float(std::string& out, float value);

/// How a time was written, so that a save does not rewrite it. By default, as a bare number of seconds.
struct TimeUnit {
  /// From 1, among the words for seconds and milliseconds.
  std::uint8_t word = 0;
  bool after_space = false;
  /// A bit for each letter of the word that is a capital.
  std::uint16_t capitals = 0;
};

struct WrittenTime {
  Time time{};
  TimeUnit unit{};
};

Result<WrittenTime> parse_written_time(std::string_view text);
/// As a JSON value.
void append_time(std::string& out, WrittenTime time);

/// How a colour was written in hex digits. By default it was not.
struct HexSpelling {
  /// 3, 4, 6 or 8.
  std::uint8_t digits = 0;
  /// A bit for each digit that is to be a capital.
  std::uint8_t capitals = 0;
};

struct HexColor {
  std::array<float, 4> rgba{0, 0, 0, 1};
  HexSpelling spelling{};
};

/// `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
Result<HexColor> parse_hex_color(std::string_view text);
/// With more digits than `spelling` has if the colour needs them. Nothing if `spelling` has none, or if hex
/// digits would not give the same bits.
std::optional<std::string> hex_color(std::span<const float> rgba, HexSpelling spelling);

}  // namespace twixt::io
