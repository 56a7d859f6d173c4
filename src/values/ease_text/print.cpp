#include <twixt/ease.hpp>

#include <initializer_list>

#include "support/decimal.hpp"
#include "values/ease_data.hpp"
#include "values/ease_text/names.hpp"

namespace twixt {

namespace detail {

namespace {

std::string call(std::string text, std::initializer_list<float> arguments) {
  const char* separator = "(";
  for (const float argument : arguments) {
    text += separator + to_decimal(argument);
    separator = ", ";
  }
  return text + ')';
}

bool evenly_spread(const std::vector<Stop>& stops) {
  std::vector<Stop> even = stops;
  for (Stop& stop : even) stop.input = no_input;
  settle_inputs(even);
  return even == stops;
}

// Inputs that parsing would fill in are left out.
std::string stops_text(const std::vector<Stop>& stops) {
  const bool even = evenly_spread(stops);
  std::string text = "linear(";
  for (const Stop& stop : stops) {
    const bool last = &stop == &stops.back();
    const bool implied = even || (&stop == &stops.front() && stop.input == 0) || (last && stop.input == 1);
    text += to_decimal(stop.output);
    if (!implied) text += ' ' + to_decimal(stop.input, 2) + '%';
    text += last ? ")" : ", ";
  }
  return text;
}

std::string steps_text(CurveData::Steps steps) {
  const std::string start = "steps(" + std::to_string(steps.count);
  if (static_cast<Jump>(steps.jump) == Jump::end) return start + ')';
  return start + ", " + std::string(steps.jump < jump_names.size() ? jump_names[steps.jump] : "?") + ')';
}

std::string swing_name(Curve family, CurveData::Swing swing) {
  const auto side = static_cast<Side>(swing.side);
  return curve_name(with_side(family, side < Side::in_out ? side : Side::in_out));
}

}  // namespace

}  // namespace detail

std::string to_string(const Ease& ease) {
  using namespace detail;
  for (const EaseKeyword& keyword : ease_keywords()) {
    if (ease == keyword.ease) return std::string(keyword.name);
  }
  const CurveData& data = Access::data(ease);
  switch (const Curve curve = Access::curve(ease)) {
    case Curve::bezier:
      return call("cubic-bezier", {data.bezier.x1, data.bezier.y1, data.bezier.x2, data.bezier.y2});
    case Curve::steps: return steps_text(data.steps);
    case Curve::back: return call(swing_name(Curve::in_back, data.swing), {data.swing.amount});
    case Curve::elastic:
      return call(swing_name(Curve::in_elastic, data.swing), {data.swing.amount, data.swing.period});
    case Curve::stops: return stops_text(data.shared.curve->stops);
    case Curve::custom: return "custom";
    default: return curve_name(curve);
  }
}

}  // namespace twixt
