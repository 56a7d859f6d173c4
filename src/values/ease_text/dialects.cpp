#include "values/ease_text/dialects.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lanes/curves.hpp"
#include "support/ascii.hpp"
#include "values/ease_text/names.hpp"

namespace twixt::detail {

namespace {

using NameKind = ForeignName::Kind;

// The words of a name in lower case, from which those that are understood are taken.
class Words {
 public:
  // A word ends at punctuation, and before a capital that follows a small letter or a digit.
  explicit Words(std::string_view name) {
    bool in_word = false;
    for (std::size_t i = 0; i < name.size(); ++i) {
      const bool belongs = is_letter(name[i]) || is_digit(name[i]);
      if (belongs && (!in_word || (is_capital(name[i]) && !is_capital(name[i - 1])))) words_.emplace_back();
      if (belongs) words_.back() += to_lower(name[i]);
      in_word = belongs;
    }
  }

  bool empty() const { return words_.empty(); }

  bool take(std::string_view word) {
    const auto found = std::find(words_.begin(), words_.end(), word);
    if (found == words_.end()) return false;
    words_.erase(found);
    return true;
  }

  // Takes neighbours, in this order.
  bool take(std::initializer_list<std::string_view> phrase) {
    const auto found = std::search(words_.begin(), words_.end(), phrase.begin(), phrase.end());
    if (found == words_.end()) return false;
    words_.erase(found, found + std::ssize(phrase));
    return true;
  }

  std::optional<Side> take_side() {
    if (take({"in", "out"}) || take("inout")) return Side::in_out;
    if (take("in")) return Side::in;
    return take("out") ? std::optional(Side::out) : std::nullopt;
  }

  const std::string* only() const { return words_.size() == 1 ? words_.data() : nullptr; }

 private:
  std::vector<std::string> words_;
};

// The namespaces and enums that eases are copied out of code with.
std::string_view take_scope(std::string_view& name) {
  for (const std::string_view scope :
       {"TWEEN.Easing.", "Easing.", "Ease.", "Ease::", "twixt::ease::", "ease::"}) {
    if (!name.starts_with(scope)) continue;
    name.remove_prefix(scope.size());
    return scope;
  }
  return {};
}

std::optional<Curve> gsap_power(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, Curve>, 5> powers{{{"power1", Curve::in_quad},
                                                                      {"power2", Curve::in_cubic},
                                                                      {"power3", Curve::in_quart},
                                                                      {"power4", Curve::in_quint},
                                                                      {"strong", Curve::in_quint}}};
  for (const auto& [name, family] : powers) {
    if (word == name) return family;
  }
  return std::nullopt;
}

// Motion, SwiftUI and Flutter all mean the CSS curve by "easeIn".
Ease css_ease(Side side) {
  const std::string_view name = side == Side::in ? "ease-in" : side == Side::out ? "ease-out" : "ease-in-out";
  const auto keywords = ease_keywords();
  return std::ranges::find(keywords, name, &EaseKeyword::name)->ease;
}

// Libraries agree on the other eight families.
ForeignName back_or_elastic(Curve family, Side side, std::string_view scope, std::string_view name) {
  const Ease penner{with_side(family, side)};
  const bool back = family == Curve::in_back;
  const bool dotted = name.find('.') != std::string_view::npos;
  if (dotted && scope.empty() && (!is_capital(name[0]) || name.ends_with(".config")))
    return {back ? NameKind::gsap_back : NameKind::gsap_elastic, penner, side};

  if (back) {
    if (!name.ends_with(".easeInOut")) return {NameKind::plain, penner};
    return {NameKind::ambiguous, penner, side, "GSAP 3 overshoots less than GSAP 2 and Phaser do"};
  }
  constexpr float tween_js_period = 0.4f;
  if (dotted && scope == "TWEEN.Easing.") return {NameKind::plain, ease::elastic(side, 1, tween_js_period)};
  if (dotted)
    return {NameKind::ambiguous, penner, side, "GSAP, tween.js and Phaser each give it another period"};
  if (scope == "Ease.")
    return {NameKind::ambiguous, penner, side, "DOTween gives it an amplitude of 1.70158, and others 1"};
  return {NameKind::plain, penner};
}

}  // namespace

ForeignName find_foreign_name(std::string_view name) {
  const std::string_view scope = take_scope(name);
  if (name.empty() || !(is_letter(name.back()) || is_digit(name.back()))) return {};
  Words words(name);
  const bool says_ease = words.take("ease");
  if (words.take({"cubic", "bezier"}) || words.take("cubicbezier"))
    return {words.empty() ? NameKind::bezier : NameKind::unknown};

  if (name.ends_with(".config")) words.take("config");
  const std::optional<Side> side = words.take_side();
  const bool says_none = words.take("none");
  const bool linear = words.take("linear") || words.take("power0");
  if (says_none || linear) return {words.empty() ? NameKind::plain : NameKind::unknown, ease::linear};
  if (words.empty() && says_ease && side) return {NameKind::plain, css_ease(*side)};

  const std::string* word = words.only();
  if (word == nullptr) return {};
  if (const auto power = gsap_power(*word))
    return {NameKind::plain, Ease{with_side(*power, side.value_or(Side::out))}};
  const std::optional<Curve> family = find_family(*word);
  if (!family) return {};
  if (!side) {
    return {NameKind::ambiguous, Ease{with_side(*family, Side::out)}, Side::out,
            "it names no side, and libraries differ on which they take"};
  }
  if (family == Curve::in_back || family == Curve::in_elastic)
    return back_or_elastic(*family, *side, scope, name);
  return {NameKind::plain, Ease{with_side(*family, *side)}};
}

Ease gsap_back(Side side, float overshoot) {
  return ease::back(side, side == Side::in_out ? overshoot / back_in_out_factor : overshoot);
}

Ease gsap_elastic(Side side, float amplitude, float period) {
  const bool weak = amplitude > 0 && amplitude < 1;
  return weak ? ease::elastic(side, 1, period / amplitude) : ease::elastic(side, amplitude, period);
}

}  // namespace twixt::detail
