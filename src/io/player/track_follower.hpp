#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "io/clip/clip_data.hpp"

namespace twixt::io {

/// Finds the tracks of one version of a clip in the next. That is by name, except that the name of a glTF
/// track holds the index of its node, which may change with each export.
class TrackFollower {
 public:
  /// The clips must outlive it.
  TrackFollower(const Clip& before, const Clip& after)
      : before_(ClipAccess::data(before)), after_(ClipAccess::data(after)) {}

  /// The new name of one of the old clip's tracks. It fails if its node is gone, or cannot be told from
  /// another.
  Result<std::string> follow(const std::string& name);

 private:
  /// A pointer's list and property, the label, and the lineage or else 0.
  using Identity = std::tuple<std::string_view, std::string_view, std::string_view, std::uint64_t>;
  struct Namesakes {
    std::size_t before = 0;
    std::vector<const TrackData*> after;
  };

  void index_tracks();

  const ClipData& before_;
  const ClipData& after_;
  std::map<Identity, Namesakes> index_;
};

}  // namespace twixt::io
