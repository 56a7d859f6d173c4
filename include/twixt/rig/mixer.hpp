#pragma once

#include <twixt/detail/mixer_state.hpp>
#include <twixt/ease.hpp>
#include <twixt/rig/blend_space.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace twixt::rig {

/// How a layer of a Mixer goes over to something else.
struct PlaySettings {
  Time fade{};           ///< Zero cuts.
  double rate = 1;       ///< A negative one plays backwards, from the end.
  int layer = 0;         ///< 0, or a result of Mixer::add_layer.
  bool restart = false;  ///< Starts afresh, even if it is the destination or is still fading out.
  Ease ease{};           ///< Of the fade. Its overshoot is cut off.
  /// In place of a cross-fade, only the new animation is sampled, and the old pose's offset and velocity die
  /// away on top of it during `fade`.
  bool inertial = false;
  bool keep_phase = false;  ///< Starts as far through its length as the old destination is.
};

/// How a layer of a Mixer goes over those beneath it.
struct LayerSettings {
  float weight = 1;       ///< Clamped to [0, 1], unless the layer is additive.
  Mask mask{};            ///< The joints that it reaches.
  bool additive = false;  ///< It takes only additive animations, and other layers take none.
};

/// What Mixer::set_root takes out of the pose.
struct RootSettings {
  bool turn = true;  ///< If false, the root keeps its turns, and only its travel is taken.
};

/// Plays the animations of one character, and fades between them.
///
/// Each layer has a *destination*: the animation or blend space that it last began to play. A Mixer is a
/// value, so a copy saves all its state. It is for one thread at a time. A call that is refused changes
/// nothing; one that has no Result to say so writes a line to stderr.
class Mixer {
 public:
  /// The most layers.
  static constexpr std::size_t max_layers = 32;
  /// The most animations and blend spaces that a layer samples. Past that, the faintest of those that are
  /// fading out freezes in its pose.
  static constexpr std::size_t max_playing = 16;
  /// The most that wait in a layer's queue.
  static constexpr std::size_t max_queued = 1024;
  /// The most cues that one update reports.
  static constexpr std::size_t max_cues = 1'000'000;

  /// An animation that a layer is playing, for a tool to show.
  struct Playing {
    Animation animation;                ///< With the wrap that it is played with.
    float weight = 0;                   ///< Its share of the layer.
    Time time{};                        ///< It counts on over the cycles of a loop.
    double rate = 1;                    ///< Its own, or its blend space's.
    bool destination = false;           ///< If not, it is fading out.
    std::optional<BlendSpace> space{};  ///< The one that it is a point of.
    Vec2 position{};                    ///< Where that is played.
  };

  /// At rest, with layer 0 and nothing playing.
  explicit Mixer(const Skeleton& skeleton);
  /// @cond
  Mixer(const Mixer& other);
  Mixer(Mixer&& other) noexcept;
  Mixer& operator=(const Mixer& other);
  Mixer& operator=(Mixer&& other) noexcept;
  ~Mixer();
  /// @endcond

  /// Makes it the destination, and empties the queue. The fade starts from the weights of this instant, so
  /// nothing jumps, and what is still fading out comes back from the time that it has reached.
  ///
  /// Playing the destination again (the same keys and wrap) changes nothing, so this may be called every
  /// frame.
  Result<void> play(const Animation& animation, const PlaySettings& settings = {});
  /// The same for a blend space, at the layer's position.
  Result<void> play(const BlendSpace& space, const PlaySettings& settings = {});

  /// Plays it afresh at the instant when the destination ends, or finishes a cycle, after all that is queued.
  Result<void> queue(const Animation& animation, const PlaySettings& settings = {});
  /// The same for a blend space.
  Result<void> queue(const BlendSpace& space, const PlaySettings& settings = {});

  /// Fades a layer out to those beneath it, and empties its queue.
  Result<void> stop(const PlaySettings& settings = {});

  /// Adds a layer over the others, and gives its index, or -1 if it is refused.
  int add_layer(const LayerSettings& settings = {});
  /// See LayerSettings::weight.
  Result<void> set_layer_weight(int layer, float weight);

  /// Where the layer's blend space is played, now and later. One that is fading out stays where it was.
  Result<void> set_position(Vec2 position, int layer = 0);
  /// Changes the destination's rate from now on.
  Result<void> set_rate(double rate, int layer = 0);
  /// Moves the destination to a time, with no cues and no root motion on the way.
  Result<void> seek(Time time, int layer = 0);

  /// From now on, the joint's travel along the ground and its turn about y go to root_motion(). In the pose
  /// it keeps the place and the heading of each animation's first frame. Its ancestors count as at rest.
  Result<void> set_root(std::optional<int> joint, const RootSettings& settings = {});
  /// Leaves all motion in the pose again.
  void clear_root();

  /// Moves on by `dt` and makes the pose. Refuses a `dt` that is negative or not finite. If there were more
  /// than max_cues, it moves on all the same, and the error says so.
  Result<void> update(Time dt);

  /// The pose of this instant. After a command, it is made anew by this call.
  const Pose& pose() const;
  /// The cues that the destinations crossed in the last update, in order. They last until the next one.
  std::span<const Cue* const> cues() const { return state_.log.cues; }
  /// How the character moved in the last update, seen from where it stood; see Transform::moved_by.
  Transform root_motion() const { return state_.root_motion; }

  /// An animation's share of a layer, from fades and blend spaces; by default its largest in any layer.
  float weight(const Animation& animation, std::optional<int> layer = std::nullopt) const;

  /// @name About a layer's destination
  /// The time counts on over the cycles of a loop. The phase is that time in lengths, so 2.5 is halfway
  /// through the third cycle. A layer is done if it has nothing more to play: a loop never is.
  /// @{
  Time time(int layer = 0) const;
  double phase(int layer = 0) const;
  bool done(int layer = 0) const;
  bool fading(int layer = 0) const;
  /// @}

  /// @name For tools
  /// What is playing comes in the order in which it began, without the points of a blend space that have no
  /// share. That call allocates.
  /// @{
  int layer_count() const;
  LayerSettings layer_settings(int layer = 0) const;
  std::vector<Playing> playing(int layer = 0) const;
  /// @}

 private:
  friend struct detail::RigAccess;

  detail::MixerState state_;
};

}  // namespace twixt::rig
