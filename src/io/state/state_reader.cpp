#include "io/state/state_reader.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "io/state/state_writer.hpp"
#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"

namespace twixt::io {
namespace {

template <class Real>
std::optional<Real> not_finite(Json value) {
  if (value.is("nan")) return std::numeric_limits<Real>::quiet_NaN();
  if (value.is("inf")) return std::numeric_limits<Real>::infinity();
  if (value.is("-inf")) return -std::numeric_limits<Real>::infinity();
  return std::nullopt;
}

template <class T>
std::string as_written(T value) {
  StateWriter writer;
  if constexpr (std::is_same_v<T, Time>) {
    writer.time(value);
  } else if constexpr (std::is_integral_v<T>) {
    writer.integer(value);
  } else {
    writer.number(value);
  }
  return std::string(trim(writer.finish()));
}

}  // namespace

template <class T>
T StateReader::within(const std::optional<T>& read, Json value, std::string_view what, T least, T most) {
  if (read && *read >= least && *read <= most) return *read;
  if (read) expect(false, value, quote(what), "from " + as_written(least) + " to " + as_written(most));
  return std::clamp(T{}, least, most);
}

float StateReader::any_float(Json value) {
  const std::optional<float> special = not_finite<float>(value);
  return special ? *special : number(value).value_or(0);
}

void StateReader::any_floats(Json list, std::string_view what, std::span<float> values) {
  if (!list.is_array() || list.elements().count() != values.size()) {
    error(list, quote(what) + " must be a list of " + std::to_string(values.size()) + " numbers");
    return;
  }
  auto out = values.begin();
  for (const Json element : list.elements()) *out++ = any_float(element);
}

float StateReader::float_within(Json value, std::string_view what, float least, float most) {
  const std::optional<float> special = not_finite<float>(value);
  return within(special ? special : number(value), value, what, least, most);
}

double StateReader::double_within(Json value, std::string_view what, double least, double most) {
  const std::optional<double> special = not_finite<double>(value);
  return within(special ? special : precise_number(value), value, what, least, most);
}

std::int64_t StateReader::integer_within(Json value, std::string_view what, std::int64_t least,
                                         std::int64_t most) {
  const std::string written = value.text();
  std::string_view digits = trim(written);
  // Some tools write every number with a point.
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  std::int64_t whole = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), whole);
  const bool is_whole = fault == std::errc{} && end == digits.data() + digits.size();
  if (!is_whole) expect(false, value, quote(what), "a whole number");
  return within(is_whole ? std::optional(whole) : std::nullopt, value, what, least, most);
}

Time StateReader::time_within(Json value, std::string_view what, Time least, Time most) {
  const Result<Time> read = value.is("endless")    ? Time::endless()
                            : value.is("-endless") ? -Time::endless()
                                                   : parse_time(value.text());
  if (!read) error(value, read.error().message);
  return within(read ? std::optional(*read) : std::nullopt, value, what, least, most);
}

JsonItems<Json> StateReader::list(Json value, std::string_view what, std::size_t most) {
  JsonItems<Json> elements = value.elements();
  if (!value.is_array()) expect(false, value, quote(what), "a list in [ ]");
  if (elements.count() <= most) return elements;
  error(value, quote(what) + " is past the limit of " + std::to_string(most));
  while (!elements.empty()) ++elements;
  return elements;
}

Result<void> first_fault(Faults& faults, const JsonDocument& document) {
  const Report report = faults.report(document.text());
  if (!report.errors.empty()) return report.errors.front();
  if (!report.warnings.empty()) return report.warnings.front();
  return {};
}

}  // namespace twixt::io
