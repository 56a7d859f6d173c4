#include "io/state/state_writer.hpp"

#include <twixt/io/time_text.hpp>

#include <array>
#include <charconv>
#include <cmath>

#include "io/text/quoting.hpp"

namespace twixt::io {
namespace {

template <class Real>
void append_exact(std::string& out, Real value) {
  if (!std::isfinite(value)) {
    out += std::isnan(value) ? R"("nan")" : value > 0 ? R"("inf")" : R"("-inf")";
    return;
  }
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

}  // namespace

void StateWriter::new_line() { out_.append("\n").append(2 * open_.size(), ' '); }

void StateWriter::begin_value() {
  if (std::exchange(after_key_, false) || open_.empty()) return;
  const bool first = std::exchange(open_.back().empty, false);
  if (!first) out_ += ',';
  if (open_.back().layout == Layout::many_lines) {
    new_line();
  } else if (!first) {
    out_ += ' ';
  }
}

StateWriter& StateWriter::key(std::string_view name) {
  text(name);
  out_ += ": ";
  after_key_ = true;
  return *this;
}

void StateWriter::begin(char opener, char closer, Layout layout) {
  begin_value();
  out_ += opener;
  const bool in_line = !open_.empty() && open_.back().layout == Layout::one_line;
  open_.push_back({closer, in_line ? Layout::one_line : layout});
}

void StateWriter::end() {
  const Open closed = open_.back();
  open_.pop_back();
  if (closed.layout == Layout::many_lines && !closed.empty) new_line();
  out_ += closed.closer;
}

void StateWriter::text(std::string_view value) {
  begin_value();
  out_ += quote(value);
}

void StateWriter::flag(bool value) {
  begin_value();
  out_ += value ? "true" : "false";
}

void StateWriter::integer(std::int64_t value) {
  begin_value();
  out_ += std::to_string(value);
}

void StateWriter::number(float value) {
  begin_value();
  append_exact(out_, value);
}

void StateWriter::number(double value) {
  begin_value();
  append_exact(out_, value);
}

void StateWriter::numbers(std::span<const float> values) {
  begin_list(Layout::one_line);
  for (const float value : values) number(value);
  end();
}

void StateWriter::time(Time value) {
  if (value == Time::endless()) return text("endless");
  if (value == -Time::endless()) return text("-endless");
  begin_value();
  out_ += format_seconds(value);
}

}  // namespace twixt::io
