#include "io/model/binder.hpp"

#include <twixt/io/model.hpp>

#include "io/clip/packing.hpp"
#include "io/gltf/pointer.hpp"

namespace twixt::io {
namespace {

/// Fills one of two lists. `first` is the component at which a T starts.
template <class T>
void copy_keys(const TrackData& track, std::size_t first, std::vector<Key<T>>& plain,
               std::vector<HermiteKey<T>>& hermite) {
  if (track.hermite()) {
    hermite = unpack_hermite_keys<T>(track, first);
  } else {
    plain = unpack_keys<T>(track, first);
  }
}

/// Of the lists without tangents.
Interpolation plain_interpolation(const TrackData& track) {
  return track.hermite() ? Interpolation::linear : track.options.interpolation;
}

rig::ChannelKeys channel_keys(const TrackData& track, std::size_t component, int channel) {
  rig::ChannelKeys keys{.channel = channel, .interpolation = plain_interpolation(track)};
  copy_keys(track, component, keys.keys, keys.hermite_keys);
  return keys;
}

Error wrong_type(const TrackData& track, TrackType wanted) {
  return track_error(track.name, "its type is " + std::string(to_string(track.type)) + ", not " +
                                     std::string(to_string(wanted)));
}

}  // namespace

Binder::Binder(const rig::Skeleton& skeleton, Match match)
    : skeleton_(skeleton), match_(match), channels_of_joint_(skeleton.size()) {
  int index = 0;
  for (const rig::Joint& joint : skeleton.joints()) joints_.try_emplace(joint.name, index++);
  index = 0;
  for (const rig::FloatChannel& channel : skeleton.channels()) {
    if (channel.joint >= 0) channels_of_joint_[static_cast<std::size_t>(channel.joint)].push_back(index);
    channels_.try_emplace(channel.name, index++);
  }
}

std::optional<Binder::Place> Binder::find_place(const TrackData& track) const {
  const auto named = [&](std::string_view name, std::string_view property) -> std::optional<Place> {
    const auto joint = joints_.find(name);
    if (name.empty() || joint == joints_.end()) return std::nullopt;
    return Place{joint->second, property};
  };
  const std::string_view name = track.name;
  const std::optional<gltf::Pointer> pointer = gltf::Pointer::split(name);
  if (!pointer) {
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? std::nullopt : named(name.substr(0, dot), name.substr(dot + 1));
  }
  if (!pointer->into_node() || pointer->property.empty()) return std::nullopt;
  // Among namesakes, the one at the node's own index is the likeliest.
  const bool in_place =
      pointer->index < skeleton_.size() &&
      (match_ == Match::by_index || skeleton_.joints()[pointer->index].name == track.options.label);
  if (in_place) return Place{static_cast<int>(pointer->index), pointer->property.substr(1)};
  return named(track.options.label, pointer->property.substr(1));
}

Result<bool> Binder::add_track(const TrackData& track, Keys& keys) const {
  if (const auto channel = channels_.find(track.name);
      match_ == Match::by_name && channel != channels_.end()) {
    if (track.type != TrackType::scalar) return wrong_type(track, TrackType::scalar);
    keys.channels.push_back(channel_keys(track, 0, channel->second));
    return true;
  }
  const std::optional<Place> place = find_place(track);
  if (!place) return false;

  const bool moves =
      place->property == "translation" || (place->property == "position" && match_ == Match::by_name);
  const bool turns = place->property == "rotation";
  if (!moves && !turns && place->property != "scale") return add_weights(track, *place, keys);
  if (const TrackType wanted = turns ? TrackType::quat : TrackType::vec3; track.type != wanted)
    return wrong_type(track, wanted);

  rig::JointKeys& joint = keys.joints.emplace_back();
  joint.joint = place->joint;
  joint.interpolation = plain_interpolation(track);
  if (turns) {
    copy_keys(track, 0, joint.rotation, joint.hermite_rotation);
  } else {
    copy_keys(track, 0, moves ? joint.translation : joint.scale,
              moves ? joint.hermite_translation : joint.hermite_scale);
  }
  return true;
}

Result<bool> Binder::add_weights(const TrackData& track, Place place, Keys& keys) const {
  const std::vector<int>& channels = channels_of_joint_[static_cast<std::size_t>(place.joint)];
  std::size_t first = 0;
  if (place.property != "weights") {
    const std::string path = '/' + std::string(place.property);
    const std::optional<gltf::Pointer> one = gltf::Pointer::split(path);
    if (!one || one->list != "/weights" || !one->property.empty() || one->index >= channels.size())
      return false;
    first = one->index;
  }
  if (track.components > channels.size() - first) return false;
  if (track.type != TrackType::floats && track.type != TrackType::scalar)
    return wrong_type(track, TrackType::floats);
  for (std::size_t i = 0; i < track.components; ++i)
    keys.channels.push_back(channel_keys(track, i, channels[first + i]));
  return true;
}

Result<rig::Animation> Binder::bind(const Clip& clip, std::vector<std::string>& unbound) const {
  Keys keys;
  for (const TrackData* track : ClipAccess::data(clip).tracks.in_order()) {
    const Result<bool> added = add_track(*track, keys);
    if (!added) return added.error();
    if (!*added) {
      unbound.push_back(track->name);
    } else if (track->options.length.value_or(clip.length()) != clip.length() ||
               track->options.wrap.value_or(clip.wrap()) != clip.wrap()) {
      return track_error(track->name,
                         "it has a length or a wrap of its own, and an animation has one cycle for all");
    }
  }
  rig::AnimationSettings settings{.name = clip.name(), .wrap = clip.wrap(), .length = clip.length()};
  for (const Cue& cue : clip.cues()) {
    if (cue.time <= clip.length()) settings.cues.push_back(cue);
  }
  return rig::Animation::make(skeleton_, keys.joints, keys.channels, settings);
}

Result<rig::Animation> make_animation(const Clip& clip, const rig::Skeleton& skeleton,
                                      std::vector<std::string>* unbound) {
  std::vector<std::string> left_out;
  Result<rig::Animation> animation = Binder(skeleton, Binder::Match::by_name).bind(clip, left_out);
  if (unbound != nullptr) *unbound = std::move(left_out);
  return animation;
}

}  // namespace twixt::io
