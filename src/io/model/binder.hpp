#pragma once

#include <twixt/io/clip.hpp>
#include <twixt/rig/animation.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/clip/clip_data.hpp"

namespace twixt::io {

/// Turns clips into animations of one skeleton.
class Binder {
 public:
  enum class Match {
    by_index,  ///< The clips are of the skeleton's own model.
    by_name,   ///< As make_animation describes.
  };

  /// The skeleton must outlive it.
  Binder(const rig::Skeleton& skeleton, Match match);

  Result<rig::Animation> bind(const Clip& clip, std::vector<std::string>& unbound) const;

 private:
  /// A joint, and its property without the slash or dot: "rotation", "weights/2".
  struct Place {
    int joint;
    std::string_view property;
  };
  struct Keys {
    std::vector<rig::JointKeys> joints;
    std::vector<rig::ChannelKeys> channels;
  };

  std::optional<Place> find_place(const TrackData& track) const;
  /// False if the track has no place.
  Result<bool> add_track(const TrackData& track, Keys& keys) const;
  Result<bool> add_weights(const TrackData& track, Place place, Keys& keys) const;

  const rig::Skeleton& skeleton_;
  Match match_;
  /// The first with each name.
  std::map<std::string_view, int> joints_, channels_;
  std::vector<std::vector<int>> channels_of_joint_;
};

}  // namespace twixt::io
