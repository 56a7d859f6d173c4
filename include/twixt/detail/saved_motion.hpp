#pragma once

// The library's motions as what they were made from, whatever the type of their values.

#include <twixt/detail/offset.hpp>
#include <twixt/detail/saved_value.hpp>
#include <twixt/fling.hpp>
#include <twixt/io/player.hpp>
#include <twixt/path.hpp>
#include <twixt/spring.hpp>
#include <twixt/text.hpp>
#include <twixt/track.hpp>
#include <twixt/tween.hpp>

#include <string>
#include <vector>

namespace twixt::detail::saving {

// Each kind uses some of the members.
struct Recipe {
  enum class Kind : unsigned char { tween, spring, track, path, shake, fling, typewriter, clip_track, named };

  struct Key {
    Time time{};
    Value value{};
    Ease ease{};
    Rates in{};
    Rates out{};
  };

  Kind kind = Kind::tween;
  Parts parts{};
  Value from{};
  Value to{};  // or a shake's amplitude
  Rates velocity{};
  Timing timing{};
  SpringSettings spring{};

  TrackSettings track{};
  std::vector<Key> keys{};
  bool one_cycle = false;

  Route::Shape shape = Route::Shape::polyline;
  bool closed = false;
  std::vector<Value> points{};

  ShakeSettings shake{};
  bool is_punch = false;

  Time decay{};
  Value low{};
  Value high{};
  Value snap{};

  std::string text{};  // or the name
  TypewriterSettings typing{};
};

// Has `kind`; `Of`, the type of the values that it is made from; `describe` and `make`; and if copies of the
// motion share their data, `identity`.
template <class M>
struct MotionForm;

template <class T>
struct MotionForm<Tween<T>> {
  using Of = T;
  static constexpr auto kind = Recipe::Kind::tween;
  static void describe(const Tween<T>& tween, Recipe& recipe) {
    recipe.from = encoded(tween.from());
    recipe.to = encoded(tween.to());
    recipe.timing = tween.timing();
  }
  static Result<Tween<T>> make(const Recipe& recipe, const T& like) {
    return Tween<T>(decoded(recipe.from, like), decoded(recipe.to, like), recipe.timing);
  }
};

template <class T>
struct MotionForm<Spring<T>> {
  using Of = T;
  static constexpr auto kind = Recipe::Kind::spring;
  static void describe(const Spring<T>& spring, Recipe& recipe) {
    recipe.from = encoded(spring.from());
    recipe.to = encoded(spring.to());
    recipe.velocity = rates_of(Access::velocity(spring));
    recipe.spring = spring.settings();
  }
  // A constructor would round the velocity, or turn it once more.
  static Result<Spring<T>> make(const Recipe& recipe, const T& like) {
    Spring<T> spring(decoded(recipe.from, like), decoded(recipe.to, like), recipe.spring);
    Access::velocity(spring) = delta_of<T>(recipe.velocity);
    Access::Saving::solve(spring);
    return spring;
  }
};

template <class T>
struct MotionForm<Track<T>> {
  using Of = T;
  static constexpr auto kind = Recipe::Kind::track;
  static const void* identity(const Track<T>& track) { return track.keys().data(); }
  static void describe(const Track<T>& track, Recipe& recipe) {
    recipe.track = track.settings();
    for (const Key<T>& key : track.keys()) recipe.keys.push_back({key.time, encoded(key.value), key.ease});
    auto described = recipe.keys.begin();
    for (const HermiteKey<T>& key : track.hermite_keys()) {
      described->in = rates_of(Algebra<T>::from_velocity(key.in));
      described++->out = rates_of(Algebra<T>::from_velocity(key.out));
    }
  }
  static Result<Track<T>> make(const Recipe& recipe, const T& like) {
    if (recipe.track.interpolation != Interpolation::hermite) {
      std::vector<Key<T>> keys;
      keys.reserve(recipe.keys.size());
      for (const Recipe::Key& key : recipe.keys)
        keys.push_back({key.time, decoded(key.value, like), key.ease});
      return Track<T>::make(keys, recipe.track);
    }
    const auto tangent = [&](const Rates& rates) {
      return Algebra<T>::to_velocity(delta_of<T>(rates), like);
    };
    std::vector<HermiteKey<T>> keys;
    keys.reserve(recipe.keys.size());
    for (const Recipe::Key& key : recipe.keys)
      keys.push_back({key.time, decoded(key.value, like), tangent(key.in), tangent(key.out)});
    return Track<T>::make_hermite(keys, recipe.track);
  }
};

template <class T>
struct MotionForm<ClipStep<T>> {
  using Of = typename ClipStep<T>::Value;
  static constexpr auto kind = Recipe::Kind::clip_track;
  static const void* identity(const ClipStep<T>& step) {
    return reinterpret_cast<const char*>(step.track.keys().data()) + (step.one_cycle ? 1 : 0);
  }
  static void describe(const ClipStep<T>& step, Recipe& recipe) {
    MotionForm<Track<Of>>::describe(step.track, recipe);
    recipe.one_cycle = step.one_cycle;
  }
  static Result<ClipStep<T>> make(const Recipe& recipe, const Of& like) {
    const Result<Track<Of>> track = MotionForm<Track<Of>>::make(recipe, like);
    if (!track) return track.error();
    return ClipStep<T>{*track, recipe.one_cycle};
  }
};

template <class T>
struct MotionForm<Path<T>> {
  using Of = T;
  static constexpr auto kind = Recipe::Kind::path;
  static const void* identity(const Path<T>& path) { return path.points().data(); }
  static void describe(const Path<T>& path, Recipe& recipe) {
    recipe.shape = Access::data(path)->shape;
    recipe.closed = Access::data(path)->ends == PathEnds::closed;
    recipe.timing = path.timing();
    for (const T& point : path.points()) recipe.points.push_back(encoded(point));
  }
  static Result<Path<T>> make(const Recipe& recipe, const T& like) {
    std::vector<T> points;
    points.reserve(recipe.points.size());
    for (const Value& point : recipe.points) points.push_back(decoded(point, like));
    const PathEnds ends = recipe.closed ? PathEnds::closed : PathEnds::open;
    switch (recipe.shape) {
      case Route::Shape::bezier: return Path<T>::bezier(points, recipe.timing, ends);
      case Route::Shape::spline: return Path<T>::spline(points, recipe.timing, ends);
      default: return Path<T>::polyline(points, recipe.timing, ends);
    }
  }
};

template <class T>
struct MotionForm<Shake<T>> {
  using Of = T;
  static constexpr auto kind = Recipe::Kind::shake;
  static void describe(const Shake<T>& shake, Recipe& recipe) {
    recipe.to = encoded(shake.amplitude());
    recipe.shake = shake.settings();
    recipe.is_punch = Access::swing(shake) == Swing::punch;
    // One that was made with no arguments has settings, but takes no time.
    recipe.shake.duration = shake.total();
  }
  static Result<Shake<T>> make(const Recipe& recipe, const T& like) {
    const T amplitude = decoded(recipe.to, like);
    return recipe.is_punch ? punch(amplitude, recipe.shake) : Shake<T>(amplitude, recipe.shake);
  }
};

template <class T>
struct MotionForm<ShakeOffset<T>> {
  using Of = T;
  static constexpr auto kind = Recipe::Kind::shake;
  static constexpr bool is_offset = true;
  static void describe(const ShakeOffset<T>& offset, Recipe& recipe) {
    MotionForm<Shake<T>>::describe(offset.shake, recipe);
  }
  static Result<ShakeOffset<T>> make(const Recipe& recipe, const T& like) {
    return ShakeOffset<T>{*MotionForm<Shake<T>>::make(recipe, like)};
  }
};

template <class T>
struct MotionForm<Fling<T>> {
  using Of = T;
  static constexpr auto kind = Recipe::Kind::fling;
  static void describe(const Fling<T>& fling, Recipe& recipe) {
    const FlingSettings<T>& settings = fling.settings();
    recipe.from = encoded(fling.from());
    recipe.velocity = rates_of(Algebra<T>::from_velocity(fling.velocity()));
    recipe.decay = settings.decay;
    recipe.low = encoded(settings.low);
    recipe.high = encoded(settings.high);
    recipe.snap = encoded(settings.snap);
    recipe.spring = settings.spring;
  }
  static Result<Fling<T>> make(const Recipe& recipe, const T& like) {
    return Fling<T>(decoded(recipe.from, like), Algebra<T>::to_velocity(delta_of<T>(recipe.velocity), like),
                    {recipe.decay, decoded(recipe.low, like), decoded(recipe.high, like),
                     decoded(recipe.snap, like), recipe.spring});
  }
};

template <>
struct MotionForm<Typewriter> {
  using Of = std::uint64_t;
  static constexpr auto kind = Recipe::Kind::typewriter;
  static const void* identity(const Typewriter& line) { return &line.text(); }
  static void describe(const Typewriter& line, Recipe& recipe) {
    recipe.text = line.text();
    recipe.typing = line.settings();
  }
  static Result<Typewriter> make(const Recipe& recipe, Of) { return Typewriter(recipe.text, recipe.typing); }
};

}  // namespace twixt::detail::saving
