#pragma once

// The names that other libraries give to eases: "power2.out", "Ease.OutQuad", "Quadratic.Out", "easeInOut".

#include <twixt/ease.hpp>

#include <string_view>

namespace twixt::detail {

// What a name from another library stands for.
struct ForeignName {
  enum class Kind {
    unknown,
    plain,         // `ease` as it is
    bezier,        // cubic-bezier, which needs its numbers
    gsap_back,     // `side` of GSAP's back, which may have parameters
    gsap_elastic,  // the same for elastic
    ambiguous,     // libraries disagree, as `dispute` says; `ease` is the likeliest
  };

  Kind kind = Kind::unknown;
  Ease ease{};
  Side side = Side::out;
  const char* dispute = "";
};

// `name` is as it was written, since letter case tells words and libraries apart.
ForeignName find_foreign_name(std::string_view name);

// GSAP's curves. Its in-out back lacks Penner's factor, and its elastic takes an amplitude below 1.
Ease gsap_back(Side side, float overshoot);
Ease gsap_elastic(Side side, float amplitude, float period);

}  // namespace twixt::detail
