#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "caplets/model/figure.hpp"

// How rows are named among the tracks and cues of a clip: "walk/head.rotation". Those of the animation
// "main" have no prefix, so that they keep the names that they had in version 1.
namespace twixt::caplets {

struct RowPlace {
  std::size_t animation = 0;
  RowId id{};
  auto operator<=>(const RowPlace&) const = default;
};

std::string track_name(const Figure& figure, RowPlace place);

/// Finds the row that a name stands for. The property, and "root", may be in any letter case.
class TrackNames {
 public:
  /// Version 1 has no prefixes and no rotations.
  TrackNames(const Figure& figure, int version);

  [[nodiscard]] std::optional<RowPlace> find(const std::string& name) const;
  /// What is wrong with a name that stands for no row.
  [[nodiscard]] std::string fault_in(const std::string& name) const;

 private:
  [[nodiscard]] std::optional<std::size_t> find_joint(const std::string& name) const;

  int version_;
  std::unordered_map<std::string, std::size_t> animations_;
  std::unordered_map<std::string, std::size_t> caplets_;
};

}  // namespace twixt::caplets
