#pragma once

#include <twixt/animator.hpp>
#include <twixt/io/clip.hpp>
#include <twixt/io/watch.hpp>
#include <twixt/timeline.hpp>

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace twixt {

namespace detail {

// The type of the tracks that a T can take its values from.
template <class T>
constexpr auto clip_value_for() {
  if constexpr (ClipValue<T>) {
    return T{};
  } else if constexpr (IsRotation<T>) {
    return Quat{};
  } else if constexpr (HasXyzw<T>) {
    return Vec4{};
  } else if constexpr (HasXyz<T>) {
    return Vec3{};
  } else if constexpr (HasXy<T>) {
    return Vec2{};
  } else if constexpr (requires(T color) { color.r = color.g = color.b = color.a = 0.f; }) {
    static_assert(std::is_floating_point_v<decltype(T::r)>,
                  "twixt: a colour's members must be floats; bind a setter");
    return Color{};
  } else {
    static_assert(std::is_floating_point_v<T>, "twixt: no track of a clip has this type; bind a setter");
    return 0.f;
  }
}

// A track as a step of a Timeline, which lasts for one cycle if the timeline does the looping.
template <class T>
struct ClipStep {
  using Value = decltype(clip_value_for<T>());

  Track<Value> track;
  bool one_cycle;

  Time total() const { return one_cycle ? track.length() : track.total(); }

  T at(Time time) const {
    const Value value = track.at(time);
    T out{};
    if constexpr (ClipValue<T> || std::is_floating_point_v<T>) {
      out = value;
    } else if constexpr (IsRotation<T>) {
      out = Kind<T>::with(out, value);
    } else if constexpr (std::is_same_v<Value, Color>) {
      out.r = value.r, out.g = value.g, out.b = value.b, out.a = value.a;
    } else {
      out.x = value.x, out.y = value.y;
      if constexpr (HasXyz<T>) out.z = value.z;
      if constexpr (HasXyzw<T>) out.w = value.w;
    }
    return out;
  }
};

}  // namespace detail

/// Binds a clip's tracks to targets, plays it on an Animator, and swaps in new versions of it.
///
/// What it plays is a Timeline, which follows all of the Animator's rules and may outlive the player.
/// A binding or a cue callback takes effect at the next play() or set_clip(). The player itself never
/// touches a target, but each play() uses all that are bound: unbind() one before you free it.
class ClipPlayer {
 public:
  /// With nothing bound. Tracks that stay unbound are not played.
  explicit ClipPlayer(const Clip& clip) : clip_(clip) {}

  /// The last clip that was accepted.
  const Clip& clip() const { return clip_; }

  /// Sends a track to a target: one of the track's type, or a vector, rotation or colour of your own
  /// with the same members. It fails if there is no such track, or its type is another.
  template <class T>
    requires std::is_object_v<T>
  [[nodiscard]] Result<void> bind(std::string_view track, T* target) {
    return bind_to<T>(track, target);
  }

  /// The same through an accessor().
  template <detail::AnAccessor Target>
  [[nodiscard]] Result<void> bind(std::string_view track, const Target& target) {
    return bind_to<detail::ValueOf<Target>>(track, target);
  }

  /// The same through a setter, whose parameter fixes the type.
  template <class F, class T = detail::SetterValue<F>>
  [[nodiscard]] Result<void> bind(std::string_view track, F setter) {
    return bind_to<T>(track, std::move(setter));
  }

  /// Sends a track of TrackType::floats to as many floats as it has.
  [[nodiscard]] Result<void> bind_floats(std::string_view track, std::span<float> targets);

  /// Undoes the bindings of a track, by its name in clip(). If the clip is playing, it lets go of their
  /// targets at once and plays on, which a cue's callback cannot do. It fails if the track is not bound.
  [[nodiscard]] Result<void> unbind(std::string_view track);

  /// Hears each cue at its instant, in order with the Animator's other events.
  void on_cue(Callback<void(const Cue&)> callback) { on_cue_ = std::move(callback); }

  /// The bound clip, to be nested in another timeline. Such a copy is not reloaded.
  Timeline timeline() const;

  /// Plays from the start, and first cancels what this player started before on that Animator. The
  /// Animator must last for as long as unbind(), set_clip() or reload() may be called.
  Handle play(Animator& animator, const Play& play = {});

  /// Takes a new version of the clip. If it is playing, it goes on under the same Handle, at the same
  /// part of its length. A clip that does not fit the bindings is refused, and the old one stays.
  /// A cue's callback cannot do this.
  ///
  /// A binding to a glTF node's track follows the node, by its name, to wherever it now is in the file.
  [[nodiscard]] Result<void> set_clip(const Clip& clip);

  /// If the watched file has changed, loads it and calls set_clip(); of a model's animations, it takes
  /// the one with this clip's name. Gives whether it did. A broken file gives its error once, and the
  /// last good clip plays on.
  [[nodiscard]] Result<bool> reload(io::FileWatcher& file, io::Report* report = nullptr);

 private:
  struct Binding {
    std::string track;
    // Adds the step that plays the track.
    Callback<Result<void>(const Clip& clip, std::string_view track, bool one_cycle, Timeline& timeline)>
        add_step;
  };

  template <class T, class Target>
  static void play_track(const Target& target, const Track<typename detail::ClipStep<T>::Value>& track,
                         bool one_cycle, Timeline& timeline) {
    // An Animator plays a bare Track much faster than any other motion.
    if constexpr (ClipValue<T>) {
      if (!one_cycle || track.wrap() == Wrap::clamp) {
        timeline.play(target, track, At::time({}));
        return;
      }
    }
    timeline.play(target, detail::ClipStep<T>{track, one_cycle}, At::time({}));
  }

  template <class T, class Target>
  Result<void> bind_to(std::string_view track, Target target) {
    return add({std::string(track),
                [target](const Clip& clip, std::string_view name, bool one_cycle, Timeline& timeline) {
                  const auto found = clip.typed_track<typename detail::ClipStep<T>::Value>(name, one_cycle);
                  if (found) play_track<T>(target, *found, one_cycle, timeline);
                  return found ? Result<void>{} : found.error();
                }});
  }

  Result<void> add(Binding binding);
  Result<Timeline> make_timeline(const Clip& clip, const std::vector<Binding>& bindings) const;
  // Changes nothing if it fails.
  Result<void> replace(const Clip& clip, std::vector<Binding> bindings);

  Clip clip_;
  std::vector<Binding> bindings_;
  Callback<void(const Cue&)> on_cue_;
  Animator* animator_ = nullptr;
  Handle handle_;
};

}  // namespace twixt
