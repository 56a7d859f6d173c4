#pragma once

// The words that eases go by.

#include <twixt/ease.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace twixt::detail {

struct EaseKeyword {
  std::string_view name;
  Ease ease;
};

// Those of CSS.
std::array<EaseKeyword, 7> ease_keywords();

// As CSS spells them, in the order of Jump.
inline constexpr std::array<std::string_view, 4> jump_names{"jump-start", "jump-end", "jump-none",
                                                            "jump-both"};

// For the 30 named curves: "in_out_cubic", its side, and the `in` curve of its family.
std::string curve_name(Curve curve);
Side side_of(Curve curve);
Curve family_of(Curve curve);
Curve with_side(Curve family, Side side);

// `name` is in lower case, in any of the usual spellings.
std::optional<Curve> find_curve(std::string_view name);
// The `in` curve of "quad" or "quadratic".
std::optional<Curve> find_family(std::string_view word);

// The name that was most likely meant. Only the letters of `text` count.
std::string nearest_ease_name(std::string_view text);

}  // namespace twixt::detail
