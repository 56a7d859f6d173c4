#pragma once

#include <twixt/cue.hpp>
#include <twixt/key.hpp>
#include <twixt/rig/pose.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace twixt::rig {

namespace detail {
struct AnimationData;
}

using twixt::Cue;

/// Keys for the translation, rotation and scale of a joint. A list that is empty leaves that part alone.
///
/// Keys mean what they do in a Track. A joint may have several entries, to give its parts different
/// interpolations, but each part has one list.
struct JointKeys {
  int joint = 0;                                        ///< Its index in the skeleton.
  std::vector<Key<Vec3>> translation{};                 ///< Relative to the parent.
  std::vector<Key<Quat>> rotation{};                    ///< Relative to the parent.
  std::vector<Key<Vec3>> scale{};                       ///< Along the joint's own axes.
  Interpolation interpolation = Interpolation::linear;  ///< Of the three lists above.
  std::vector<HermiteKey<Vec3>> hermite_translation{};  ///< In place of `translation`.
  std::vector<HermiteKey<Quat>> hermite_rotation{};     ///< In place of `rotation`.
  std::vector<HermiteKey<Vec3>> hermite_scale{};        ///< In place of `scale`.
};

/// Keys for one FloatChannel of a skeleton.
struct ChannelKeys {
  int channel = 0;                                      ///< Its index in the skeleton.
  std::vector<Key<float>> keys{};                       ///< As in a Track.
  Interpolation interpolation = Interpolation::linear;  ///< Of `keys`.
  std::vector<HermiteKey<float>> hermite_keys{};        ///< In place of `keys`.
};

/// What an Animation has besides its keys.
struct AnimationSettings {
  std::string name{};       ///< For people, and for finding it.
  Wrap wrap = Wrap::clamp;  ///< Outside the length.
  std::vector<Cue> cues{};  ///< From 0 to the length. Their own `wrap` and `length` are not used.
  Time length{};            ///< Zero stands for the time of the last key.
};

/// Keys for a skeleton, laid out for sampling all joints at once.
///
/// It is immutable; copies share their keys, and may be used on different threads.
class Animation {
 public:
  /// The most keys, over all joints and channels.
  static constexpr std::size_t max_keys = 4'194'304;

  /// Each list of keys holds its first and last value up to the animation's ends, in a loop too. Fails for a
  /// wrong joint, a part with two lists, a time or a number that is not finite, or a cue outside the length.
  static Result<Animation> make(const Skeleton& skeleton, std::span<const JointKeys> joints,
                                const AnimationSettings& settings = {}) {
    return make(skeleton, joints, {}, settings);
  }
  /// The same from a braced list.
  static Result<Animation> make(const Skeleton& skeleton, std::initializer_list<JointKeys> joints,
                                const AnimationSettings& settings = {}) {
    return make(skeleton, std::span<const JointKeys>{joints.begin(), joints.size()}, {}, settings);
  }
  /// The same with keys for the skeleton's channels.
  static Result<Animation> make(const Skeleton& skeleton, std::span<const JointKeys> joints,
                                std::span<const ChannelKeys> channels, const AnimationSettings& settings);

  /// @name What it was made with
  /// The length is filled in if it was left at zero, and the cues are in order of time.
  /// @{
  const Skeleton& skeleton() const;
  const std::string& name() const;
  Wrap wrap() const;
  std::span<const Cue> cues() const;
  Time length() const;
  /// @}

  /// True if it came from additive().
  bool is_additive() const;
  /// The memory that its keys take.
  std::size_t bytes() const;

  /// @name A copy with one thing changed
  /// It shares the keys. A cue outside the length moves to the nearer end.
  /// @{
  Animation with_name(std::string name) const;
  Animation with_wrap(Wrap wrap) const;
  Animation with_cues(std::span<const Cue> cues) const;
  Animation with_cues(std::initializer_list<Cue> cues) const {
    return with_cues(std::span<const Cue>{cues.begin(), cues.size()});
  }
  /// @}

  /// Its difference from its first frame, for add() and for additive layers. It shares the keys.
  Animation additive() const;
  /// Its difference from a pose. If that is of another skeleton, the result is refused wherever it is used.
  Animation additive(const Pose& reference) const;

  /// The same keys on the joints and channels of another skeleton that have the same names. Among joints
  /// with one name, the parent's name decides, and then their order. `unbound` gets the names of those that
  /// have keys but no match.
  Animation rebind(const Skeleton& skeleton, std::vector<std::string>* unbound = nullptr) const;

 private:
  friend struct detail::RigAccess;

  explicit Animation(detail::AnimationData&& data);

  twixt::detail::Shared<detail::AnimationData> data_;
};

/// Writes the parts and channels that the animation has keys for, and leaves the others.
///
/// Any time costs the same, in any order. An additive animation writes its differences. Fails, and writes
/// nothing, for a pose of another skeleton or a time that is not valid.
Result<void> sample(const Animation& animation, Time time, Pose& pose);

/// Puts `weight` times an additive animation on top of a pose. The weight may be above 1, or negative.
///
/// Fails as sample() does, and for an animation that is not additive or a weight that is not finite.
Result<void> add(const Animation& animation, Time time, float weight, Pose& pose, const Mask& mask = {});

}  // namespace twixt::rig
