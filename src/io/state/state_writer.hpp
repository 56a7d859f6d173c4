#pragma once

#include <twixt/time.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace twixt::io {

/// Writes the JSON of a saved game, for people to read. StateReader reads each number back with the same
/// bits: a float in its fewest digits or as "inf", "-inf" or "nan", and a time in seconds or as "endless".
class StateWriter {
 public:
  /// Whatever is inside something on one line stays on that line.
  enum class Layout { one_line, many_lines };

  /// In an object, each value follows its key.
  StateWriter& key(std::string_view name);

  void begin_object(Layout layout) { begin('{', '}', layout); }
  void begin_list(Layout layout) { begin('[', ']', layout); }
  void end();

  void text(std::string_view value);
  void flag(bool value);
  void integer(std::int64_t value);
  void number(float value);
  void number(double value);
  /// As a list.
  void numbers(std::span<const float> values);
  /// It must be valid.
  void time(Time value);

  /// Call once, after the last end().
  std::string finish() { return std::move(out_ += '\n'); }

 private:
  struct Open {
    char closer;
    Layout layout;
    bool empty = true;
  };

  void begin(char opener, char closer, Layout layout);
  void begin_value();
  void new_line();

  std::string out_;
  std::vector<Open> open_;
  bool after_key_ = false;
};

}  // namespace twixt::io
