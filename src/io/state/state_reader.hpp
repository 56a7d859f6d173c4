#pragma once

#include <cstdint>

#include "io/clip/value_reader.hpp"

namespace twixt::io {

/// Reads what a StateWriter wrote. A call that fails reports why, and gives the nearest value to zero that
/// its range allows, so that a reader can go on and check `error_count` at its end.
class StateReader : public ValueReader {
 public:
  using ValueReader::ValueReader;

  /// Any float, finite or not.
  float any_float(Json value);
  /// A list of just so many.
  void any_floats(Json list, std::string_view what, std::span<float> values);

  /// Each range includes its ends.
  float float_within(Json value, std::string_view what, float least, float most);
  double double_within(Json value, std::string_view what, double least, double most);
  std::int64_t integer_within(Json value, std::string_view what, std::int64_t least, std::int64_t most);
  Time time_within(Json value, std::string_view what, Time least, Time most);

  /// The elements of a list, or none if it is no list or is too long.
  JsonItems<Json> list(Json value, std::string_view what, std::size_t most);

 private:
  template <class T>
  T within(const std::optional<T>& read, Json value, std::string_view what, T least, T most);
};

/// The first thing that is wrong with a saved game. A key that is not known counts, as going on without it
/// would not be exact.
Result<void> first_fault(Faults& faults, const JsonDocument& document);

}  // namespace twixt::io
