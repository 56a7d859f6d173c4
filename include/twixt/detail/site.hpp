#pragma once

#include <twixt/detail/config.hpp>

namespace twixt::detail {

// A place in the user's source. As the default of a parameter, here() is the place of the call.
struct Site {
  const char* file = "";
  int line = 0;
};

// Not std::source_location, which Clang 14 lacks.
TWIXT_INLINE constexpr Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  return {file, line};
}

}  // namespace twixt::detail
