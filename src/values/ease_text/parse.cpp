#include <twixt/ease.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "support/ascii.hpp"
#include "values/ease_data.hpp"
#include "values/ease_text/css_scanner.hpp"
#include "values/ease_text/dialects.hpp"
#include "values/ease_text/names.hpp"

namespace twixt {

namespace detail {

void settle_inputs(std::vector<Stop>& stops) {
  if (std::isnan(stops.front().input)) stops.front().input = 0;
  if (std::isnan(stops.back().input)) stops.back().input = 1;
  std::size_t known = 0;
  for (std::size_t next = 1; next < stops.size(); ++next) {
    if (std::isnan(stops[next].input)) continue;
    stops[next].input = std::max(stops[next].input, stops[known].input);
    const double start = stops[known].input;
    const double width = stops[next].input - start;
    for (std::size_t i = known + 1; i < next; ++i) {
      const double part = static_cast<double>(i - known) / static_cast<double>(next - known);
      stops[i].input = static_cast<float>(start + width * part);
    }
    known = next;
  }
}

namespace {

constexpr float gsap_overshoot = 1.70158f;

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), in_(text) {}

  Result<Ease> parse() {
    start_ = in_.position();
    Result<Ease> ease = in_.take('[') ? bezier(']') : named();
    if (!ease) return ease;
    // It comes along when a line is copied from a style sheet or from code.
    in_.take(';');
    if (in_.at_end()) return ease;
    // "ease in" is a misspelt name, not "ease" and something more.
    return name_ == "ease" ? unknown() : in_.expected("nothing after the ease");
  }

 private:
  Result<Ease> named() {
    const std::string_view written = in_.qualified_name();
    if (written.find_first_of(".:") == std::string_view::npos || !is_letter(written[0])) {
      in_.rewind(start_);
      name_ = in_.name();
      if (name_.empty()) return in_.expected("the name of an ease, such as out_cubic or ease-in");
    }
    const bool call = in_.take_parenthesis();
    if (call && name_ == "linear") return stops();
    if (name_ == "cubic-bezier" || name_ == "steps") {
      if (!call) return needs_parenthesis(name_);
      return name_ == "steps" ? steps() : bezier(')');
    }
    if (const auto curve = find_curve(name_)) return call ? with_parameters(Ease{*curve}) : Ease{*curve};
    for (const EaseKeyword& keyword : ease_keywords()) {
      if (name_ == keyword.name) return call ? with_parameters(keyword.ease) : keyword.ease;
    }
    // An escape or a character outside ASCII makes the CSS name run on past the other.
    return name_.size() > written.size() ? unknown() : foreign(written, call);
  }

  Result<Ease> foreign(std::string_view written, bool call) {
    const ForeignName found = find_foreign_name(written);
    switch (found.kind) {
      case ForeignName::Kind::unknown: break;
      case ForeignName::Kind::plain: return call ? with_parameters(found.ease) : found.ease;
      case ForeignName::Kind::bezier: return call ? bezier(')') : needs_parenthesis(written);
      case ForeignName::Kind::gsap_back: {
        const auto values = optional_arguments<1>(call, {"the overshoot"}, {gsap_overshoot});
        if (!values) return values.error();
        const bool usual = found.side != Side::in_out && (*values)[0] == gsap_overshoot;
        return usual ? found.ease : sound(gsap_back(found.side, (*values)[0]));
      }
      case ForeignName::Kind::gsap_elastic: {
        const std::array<float, 2> usual{1, found.side == Side::in_out ? 0.45f : 0.3f};
        const auto values = optional_arguments<2>(call, {"the amplitude", "the period"}, usual);
        if (!values) return values.error();
        return !call ? found.ease : sound(gsap_elastic(found.side, (*values)[0], (*values)[1]));
      }
      case ForeignName::Kind::ambiguous:
        return in_.error_at(start_, in_quotes(written) + " is ambiguous: " + found.dispute +
                                        "; did you mean " + in_quotes(to_string(found.ease)) + "?");
    }
    return unknown();
  }

  Result<Ease> with_parameters(const Ease& plain) {
    for (const Side side : {Side::in, Side::out, Side::in_out}) {
      if (plain == Ease{with_side(Curve::in_back, side)}) {
        const auto values = arguments<1>({"the overshoot"});
        return values ? sound(ease::back(side, (*values)[0])) : values.error();
      }
      if (plain == Ease{with_side(Curve::in_elastic, side)}) {
        const auto values = arguments<2>({"the amplitude", "the period"});
        return values ? sound(ease::elastic(side, (*values)[0], (*values)[1])) : values.error();
      }
    }
    return in_.error_at(start_, to_string(plain) + " takes no parameters");
  }

  Error needs_parenthesis(std::string_view name) const {
    return in_.error_at(start_ + name.size(), "expected \"(\" straight after " + std::string(name));
  }

  // All up to a parenthesis is taken for the name, so that "Out Cubic" gets good advice.
  Error unknown() const {
    std::string_view name = text_.substr(start_, text_.find('(', start_) - start_);
    name = name.substr(0, name.find_last_not_of(" \t\r\n") + 1);
    return in_.error_at(start_, "unknown ease " + in_quotes(name) + "; did you mean " +
                                    in_quotes(nearest_ease_name(name)) + "?");
  }

  Result<Ease> sound(const Ease& ease) const {
    if (const char* fault = ease_fault(ease)) return in_.error_at(start_, fault);
    return ease;
  }

  Error too_large(std::size_t at) const {
    return in_.error_at(at, "the number is too large: the limit is 1e18");
  }

  // Plain numbers between commas, and the closing bracket. With `defaults`, the last may be left out.
  template <std::size_t Count>
  Result<std::array<float, Count>> arguments(const std::array<std::string_view, Count>& names,
                                             char close = ')',
                                             const std::array<float, Count>* defaults = nullptr) {
    auto values = defaults ? *defaults : std::array<float, Count>{};
    for (std::size_t i = 0; i < Count; ++i) {
      if (defaults && in_.take(close)) return values;
      const std::string name(names[i]);
      if (i > 0 && !in_.take(',')) return in_.expected("\",\" and " + name);
      const std::size_t at = in_.position();
      const auto number = in_.number();
      if (!number) return in_.expected("a number for " + name);
      if (number->percentage) return in_.error_at(at, name + " must be a number, not a percentage");
      if (std::fabs(number->value) > largest_output) return too_large(at);
      if (name.starts_with('x') && (number->value < 0 || number->value > 1)) {
        return in_.error_at(at, name + " must lie between 0 and 1");
      }
      values[i] = number->value;
    }
    if (!in_.take(close)) return in_.expected(in_quotes({&close, 1}));
    return values;
  }

  template <std::size_t Count>
  Result<std::array<float, Count>> optional_arguments(bool call,
                                                      const std::array<std::string_view, Count>& names,
                                                      const std::array<float, Count>& defaults) {
    return call ? arguments<Count>(names, ')', &defaults) : defaults;
  }

  Result<Ease> bezier(char close) {
    const auto values = arguments<4>({"x1", "y1", "x2", "y2"}, close);
    if (!values) return values.error();
    const auto [x1, y1, x2, y2] = *values;
    return ease::cubic_bezier(x1, y1, x2, y2);
  }

  Result<Jump> jump() {
    const std::size_t at = in_.position();
    const std::string name = in_.name();
    if (name == "start") return Jump::start;
    if (name == "end") return Jump::end;
    for (std::size_t i = 0; i < jump_names.size(); ++i) {
      if (name == jump_names[i]) return static_cast<Jump>(i);
    }
    return in_.error_at(at, "expected jump-start, jump-end, jump-none, jump-both, start or end");
  }

  Result<Ease> steps() {
    const std::size_t at = in_.position();
    const auto count = in_.number();
    if (!count) return in_.expected("the number of steps");
    if (!count->whole || count->percentage)
      return in_.error_at(at, "the number of steps must be a whole number");
    if (!count->integer) return in_.error_at(at, "the number of steps must lie between 1 and 2147483647");
    const bool has_jump = in_.take(',');
    const Result<Jump> where = has_jump ? jump() : Jump::end;
    if (!where) return where.error();
    if (!in_.take(')')) return in_.expected(has_jump ? "\")\"" : "\",\" or \")\"");
    const Ease ease = ease::steps(*count->integer, *where);
    if (const char* fault = ease_fault(ease)) return in_.error_at(at, fault);
    return ease;
  }

  // A number, with up to two percentages on one side of it.
  Result<void> stop(std::vector<Stop>& stops) {
    std::optional<float> output;
    std::vector<float> inputs;
    bool inputs_first = false;
    for (std::size_t at = in_.position(); const auto number = in_.number(); at = in_.position()) {
      if (std::fabs(number->value) > largest_output) return too_large(at);
      if (!number->percentage) {
        if (output) return in_.error_at(at, "a stop has only one number: is a \",\" or a \"%\" missing?");
        output = number->value;
        inputs_first = !inputs.empty();
      } else if (inputs.size() == 2 || inputs_first) {
        return in_.error_at(at, "a stop has at most two percentages, and they stand together");
      } else {
        inputs.push_back(number->value);
      }
    }
    if (!output) return in_.expected("a number for the stop");
    if (inputs.empty()) inputs.push_back(no_input);
    for (const float input : inputs) stops.push_back({input, *output});
    return {};
  }

  Result<Ease> stops() {
    std::vector<Stop> stops;
    std::size_t written = 0;
    do {
      if (const Result<void> read = stop(stops); !read) return read.error();
      ++written;
    } while (in_.take(','));
    if (!in_.take(')')) return in_.expected("a percentage, \",\" or \")\"");
    if (written < 2) return in_.error_at(start_, "linear() needs at least two stops");
    settle_inputs(stops);
    return make_stops(std::move(stops));
  }

  std::string_view text_;
  CssScanner in_;
  std::size_t start_ = 0;
  std::string name_;  // as CSS reads it; empty for a name with a scope or a dot
};

}  // namespace

}  // namespace detail

Result<Ease> ease::parse(std::string_view text) { return detail::Parser{text}.parse(); }

}  // namespace twixt
