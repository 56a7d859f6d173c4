#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "caplets/model/figure.hpp"

// The value of a figure file's "figure" key: the version, the shape at rest, the links and the animations.
namespace twixt::caplets {

inline constexpr int figure_version = 2;
/// Each position in the file costs a pass over it.
inline constexpr std::size_t most_warnings = 10;

struct Outline {
  int version = figure_version;
  Figure figure{};  ///< With no rows yet.
};

/// `bytes` is the whole file, for the positions of errors.
Result<Outline> read_outline(const std::string& json, std::string_view bytes, std::vector<Error>& warnings);

/// Keeps the keys of `old_json` that it does not know.
Result<std::string> write_outline(const Figure& figure, const std::string& old_json);

/// Why a file may not hold this value, or null.
const char* fault_in(const Value& value);

}  // namespace twixt::caplets
