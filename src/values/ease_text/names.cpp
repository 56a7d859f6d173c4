#include "values/ease_text/names.hpp"

#include <cstdint>

#include "support/ascii.hpp"
#include "support/edit_cost.hpp"

namespace twixt::detail {

namespace {

constexpr std::array<std::string_view, 10> families{"sine", "quad", "cubic", "quart",   "quint",
                                                    "expo", "circ", "back",  "elastic", "bounce"};
constexpr std::array<std::string_view, 10> families_in_full{
    "sinusoidal",  "quadratic", "cubic", "quartic", "quintic",
    "exponential", "circular",  "back",  "elastic", "bounce"};
constexpr std::array<std::string_view, 3> sides{"in", "out", "in_out"};
constexpr std::size_t curve_count = families.size() * sides.size();

Curve curve_at(std::size_t index) { return static_cast<Curve>(index + 1); }
std::size_t index_of(Curve curve) { return static_cast<std::size_t>(curve) - 1; }

static_assert(static_cast<std::size_t>(Curve::first_unnamed) == curve_count + 1);

// The orders that people put the words in, joined by underscores.
std::array<std::string, 5> spellings(Curve curve) {
  const std::string family(families[index_of(curve) / sides.size()]);
  const std::string side(sides[index_of(curve) % sides.size()]);
  return {side + '_' + family, "ease_" + side + '_' + family, family + '_' + side, family + "_ease_" + side,
          "ease_" + family + '_' + side};
}

// An underscore in the spelling matches an underscore, a hyphen or nothing.
bool spelt_as(std::string_view name, std::string_view spelling) {
  for (const char wanted : spelling) {
    if (name.starts_with(wanted) || (wanted == '_' && name.starts_with('-'))) {
      name.remove_prefix(1);
    } else if (wanted != '_') {
      return false;
    }
  }
  return name.empty();
}

std::string letters_of(std::string_view text) {
  // No name is nearly this long, and the search takes time in proportion.
  constexpr std::size_t most = 64;
  std::string letters;
  for (const char c : text.substr(0, most)) {
    if (is_letter(c)) letters += to_lower(c);
  }
  return letters;
}

}  // namespace

std::array<EaseKeyword, 7> ease_keywords() {
  return {{{"linear", ease::linear},
           {"ease", ease::cubic_bezier(0.25f, 0.1f, 0.25f, 1)},
           {"ease-in", ease::cubic_bezier(0.42f, 0, 1, 1)},
           {"ease-out", ease::cubic_bezier(0, 0, 0.58f, 1)},
           {"ease-in-out", ease::cubic_bezier(0.42f, 0, 0.58f, 1)},
           {"step-start", ease::steps(1, Jump::start)},
           {"step-end", ease::steps(1, Jump::end)}}};
}

std::string curve_name(Curve curve) { return spellings(curve)[0]; }

Side side_of(Curve curve) { return static_cast<Side>(index_of(curve) % sides.size()); }

Curve family_of(Curve curve) { return curve_at(index_of(curve) / sides.size() * sides.size()); }

Curve with_side(Curve family, Side side) {
  return curve_at(index_of(family) + static_cast<std::size_t>(side));
}

std::optional<Curve> find_curve(std::string_view name) {
  for (std::size_t index = 0; index < curve_count; ++index) {
    // A clip may have an ease on each of a million keys, so spellings are built for one family only.
    if (name.find(families[index / sides.size()]) == std::string_view::npos) continue;
    for (const std::string& spelling : spellings(curve_at(index))) {
      if (spelt_as(name, spelling)) return curve_at(index);
    }
  }
  return std::nullopt;
}

std::optional<Curve> find_family(std::string_view word) {
  for (std::size_t i = 0; i < families.size(); ++i) {
    if (word == families[i] || word == families_in_full[i]) return curve_at(i * sides.size());
  }
  return std::nullopt;
}

std::string nearest_ease_name(std::string_view text) {
  const std::string typed = letters_of(text);
  std::string nearest;
  std::size_t least = SIZE_MAX;
  const auto consider = [&](std::string_view spelling, std::string_view name) {
    const std::size_t cost = edit_cost(typed, letters_of(spelling));
    if (cost >= least) return;
    least = cost;
    nearest = name;
  };

  for (const EaseKeyword& keyword : ease_keywords()) consider(keyword.name, keyword.name);
  consider("ease_linear", "linear");
  // The digit of GSAP's "power2" is no letter, and would be lost below.
  if (typed.starts_with("power"))
    return "power2." + std::string(typed.ends_with("inout") ? "inOut" : typed.ends_with("in") ? "in" : "out");
  consider("cubic-bezier", "cubic-bezier(x1, y1, x2, y2)");
  consider("steps", "steps(count)");
  for (std::size_t index = 0; index < curve_count; ++index) {
    const auto all = spellings(curve_at(index));
    for (const std::string& spelling : all) consider(spelling, all[0]);
    const std::string side(sides[index % sides.size()]);
    const std::string in_full(families_in_full[index / sides.size()]);
    consider(in_full + side, all[0]);
    consider(side + in_full, all[0]);
    if (side == "out") consider(families[index / sides.size()], all[0]);
  }
  return nearest;
}

}  // namespace twixt::detail
