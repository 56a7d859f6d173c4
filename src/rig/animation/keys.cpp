// From the user's lists of keys to curves.

#include <utility>

#include "rig/animation/animation_data.hpp"

namespace twixt::rig::detail {

namespace {

// Calls `visit(owner, part, keys, interpolation)` for each list that has keys, until one fails.
template <class Visit>
Result<void> for_each_list(std::span<const JointKeys> joints, std::span<const ChannelKeys> channels,
                           Visit visit) {
  Result<void> result;
  const auto take = [&](int owner, Part part, const auto& keys, Interpolation interpolation) {
    if (result && !keys.empty()) result = visit(owner, part, keys, interpolation);
  };
  for (const JointKeys& keys : joints) {
    take(keys.joint, Part::translation, keys.translation, keys.interpolation);
    take(keys.joint, Part::rotation, keys.rotation, keys.interpolation);
    take(keys.joint, Part::scale, keys.scale, keys.interpolation);
    take(keys.joint, Part::translation, keys.hermite_translation, Interpolation::hermite);
    take(keys.joint, Part::rotation, keys.hermite_rotation, Interpolation::hermite);
    take(keys.joint, Part::scale, keys.hermite_scale, Interpolation::hermite);
  }
  for (const ChannelKeys& keys : channels) {
    take(keys.channel, Part::number, keys.keys, keys.interpolation);
    take(keys.channel, Part::number, keys.hermite_keys, Interpolation::hermite);
  }
  return result;
}

Error list_error(const SkeletonData& skeleton, int owner, Part part, const std::string& fault) {
  constexpr const char* parts[] = {"the translation of joint ", "the rotation of joint ",
                                   "the scale of joint ", "channel "};
  const auto index = static_cast<std::size_t>(owner);
  const std::string& name =
      part == Part::number ? skeleton.channels[index].name : skeleton.joints[index].name;
  return Error{parts[static_cast<unsigned>(part)] + std::to_string(owner) +
               (name.empty() ? "" : " (\"" + name + "\")") + ": " + fault};
}

// A rotation's tangent is four doubles; the others have the type of their value.
Quat tangent(const Velocity<Quat>& velocity) {
  const auto& [x, y, z, w] = velocity.values;
  return narrow(Rotation{{x, y, z}, w});
}
Vec3 tangent(Vec3 velocity) { return velocity; }
float tangent(float velocity) { return velocity; }

// These give an empty text if there is no fault.
template <class T>
std::string shape_fault(const Key<T>& key, Interpolation interpolation) {
  if (interpolation == Interpolation::hermite) return "Hermite interpolation needs keys with tangents";
  if (interpolation > Interpolation::hermite) return "the interpolation is unknown";
  return key.ease.validate().error().message;
}

template <class T>
std::string shape_fault(const HermiteKey<T>& key, Interpolation) {
  return usable(tangent(key.in)) && usable(tangent(key.out)) ? "" : std::string("a tangent") + not_usable;
}

template <class SomeKey>
std::string key_fault(const SomeKey& key, Interpolation interpolation) {
  if (key.time.ticks() <= -longest_time || key.time.ticks() >= longest_time) {
    return "the time is not finite, or is over 100 years";
  }
  if (!usable(key.value)) return std::string("the value") + not_usable;
  return shape_fault(key, interpolation);
}

class CurveList {
 public:
  CurveList(Wrap wrap, Ticks length) : wrap_(wrap), length_(length) {}

  template <class T>
  void add(std::uint32_t slot, Part part, const std::vector<Key<T>>& keys, Interpolation interpolation) {
    const bool has_ease =
        std::any_of(keys.begin(), keys.end(), [](const Key<T>& key) { return key.ease != ease::linear; });
    if (interpolation == Interpolation::smooth || (interpolation == Interpolation::linear && has_ease)) {
      return add_eased(slot, part, keys, interpolation);
    }
    Curve curve{slot, part, interpolation == Interpolation::step ? Mode::step : Mode::linear, {}};
    curve.points.reserve(keys.size());
    for (const Key<T>& key : keys) curve.points.push_back({key.time.ticks(), components(key.value), {}, {}});
    add_sorted(std::move(curve));
  }

  template <class T>
  void add(std::uint32_t slot, Part part, const std::vector<HermiteKey<T>>& keys, Interpolation) {
    Curve curve{slot, part, Mode::cubic, {}};
    curve.points.reserve(keys.size());
    for (const HermiteKey<T>& key : keys) {
      curve.points.push_back({key.time.ticks(), components(key.value), components(tangent(key.in)),
                              components(tangent(key.out))});
    }
    add_sorted(std::move(curve));
  }

  Frames finish() { return pack(std::move(curves_), std::move(eased_)); }

 private:
  void add_sorted(Curve curve) {
    sort_by_time(curve.points);
    curves_.push_back(std::move(curve));
  }

  // The keys were checked, so making a track cannot fail.
  template <class T>
  void add_eased(std::uint32_t slot, Part part, const std::vector<Key<T>>& keys,
                 Interpolation interpolation) {
    Track<T> track = *Track<T>::make(keys, {.interpolation = interpolation});
    // A spline that closes a loop runs through the seam, instead of resting there.
    const Key<T>& first = track.keys().front();
    const Key<T>& last = track.keys().back();
    if (wrap_ == Wrap::loop && interpolation == Interpolation::smooth && first.time == Time{} &&
        last.time.ticks() == length_ && first.value == last.value) {
      track = *Track<T>::make(keys, {.interpolation = interpolation, .wrap = Wrap::loop});
    }
    eased_.push_back({slot, part, std::move(track)});
  }

  Wrap wrap_;
  Ticks length_;
  std::vector<Curve> curves_;
  std::vector<EasedCurve> eased_;
};

std::uint32_t slot_of(const SkeletonData& skeleton, int owner, Part part) {
  return part == Part::number ? skeleton.channel_slot(owner) : skeleton.joint_slot(owner);
}

Result<void> check_owners(const SkeletonData& skeleton, std::span<const JointKeys> joints,
                          std::span<const ChannelKeys> channels) {
  const char* const call = "Animation::make";
  for (const JointKeys& keys : joints) {
    if (!skeleton.has_joint(keys.joint))
      return wrong_index(call, "joint", keys.joint, skeleton.joints.size());
  }
  for (const ChannelKeys& keys : channels) {
    if (!skeleton.has_channel(keys.channel))
      return wrong_index(call, "channel", keys.channel, skeleton.channels.size());
  }
  return {};
}

}  // namespace

Result<Frames> read_keys(const SkeletonData& skeleton, std::span<const JointKeys> joints,
                         std::span<const ChannelKeys> channels, Wrap wrap, Ticks& length) {
  if (const Result<void> owned = check_owners(skeleton, joints, channels); !owned) return owned.error();

  std::size_t count = 0;
  Ticks last = 0;
  std::vector<bool> taken(skeleton.rest.size() * block_lanes * std::size(first_rows));
  const Result<void> checked = for_each_list(
      joints, channels,
      [&](int owner, Part part, const auto& keys, Interpolation interpolation) -> Result<void> {
        count += keys.size();
        if (count > Animation::max_keys) {
          return Error{"the animation has more than " + std::to_string(Animation::max_keys) + " keys"};
        }
        const std::size_t place =
            slot_of(skeleton, owner, part) * std::size(first_rows) + static_cast<unsigned>(part);
        if (taken[place]) return list_error(skeleton, owner, part, "it has two lists of keys");
        taken[place] = true;
        for (std::size_t i = 0; i < keys.size(); ++i) {
          const std::string fault = key_fault(keys[i], interpolation);
          if (!fault.empty())
            return list_error(skeleton, owner, part, "keys[" + std::to_string(i) + "]: " + fault);
          last = std::max(last, keys[i].time.ticks());
        }
        return {};
      });
  if (!checked) return checked.error();
  if (length == 0) length = last;

  CurveList curves(wrap, length);
  for_each_list(joints, channels, [&](int owner, Part part, const auto& keys, Interpolation interpolation) {
    curves.add(slot_of(skeleton, owner, part), part, keys, interpolation);
    return Result<void>{};
  });
  return curves.finish();
}

}  // namespace twixt::rig::detail
