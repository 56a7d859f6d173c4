#pragma once

// Values, setters and motions with their types erased, so that playback needs no templates.

#include <twixt/callback.hpp>
#include <twixt/detail/access.hpp>
#include <twixt/mix.hpp>
#include <twixt/motion.hpp>
#include <twixt/spring.hpp>
#include <twixt/tween.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>

namespace twixt {
template <class T>
class Track;
}

namespace twixt::detail {

struct Binding;
struct Polyline;

struct ObjectOps {
  std::size_t size;
  std::size_t alignment;
  void (*copy)(void* to, const void* from);  // into raw memory; null if copying its bytes will do
  void (*destroy)(void* object);
};

template <class T>
constexpr ObjectOps object_ops() {
  if constexpr (std::is_trivially_copyable_v<T>) {
    return {sizeof(T), alignof(T), nullptr, nullptr};
  } else {
    return {sizeof(T), alignof(T),
            [](void* to, const void* from) { ::new (to) T(*static_cast<const T*>(from)); },
            [](void* object) { static_cast<T*>(object)->~T(); }};
  }
}

// Every `out` is a live value, and may be one of the inputs.
struct ValueOps {
  ObjectOps object;
  void (*assign)(void* out, const void* value) = nullptr;
  // These are null for a type that is only played and never mixed.
  void (*mix)(void* out, const void* a, const void* b, float t, ColorSpace space) = nullptr;
  bool (*finite)(const void* value) = nullptr;
  bool (*equal)(const void* a, const void* b) = nullptr;
  double (*distance)(const void* a, const void* b) = nullptr;
  void (*add)(void* out, const void* a, const void* b) = nullptr;  // null without differences
  void (*from_number)(void* out, double number) = nullptr;         // null but for numbers
  void (*describe)(const void* value, PartList& list) = nullptr;   // null but for Fields that copy as bytes
  // For Repeat::accumulate, and null without differences: Kind::repeat and mix_ends.
  void (*repeat)(void* value, const void* from, const void* to, std::int64_t count) = nullptr;
  void (*mix_laps)(void* out, const void* from, const void* to, const void* amount, Weight weight,
                   ColorSpace space) = nullptr;
};

template <class T>
struct Erased {
  static const T& in(const void* value) { return *static_cast<const T*>(value); }
  static T& out(void* value) { return *static_cast<T*>(value); }

  static constexpr ValueOps ops() {
    ValueOps ops{object_ops<T>(), [](void* to, const void* value) { out(to) = in(value); }};
    if constexpr (Interpolable<T>) {
      ops.mix = [](void* to, const void* a, const void* b, float t, ColorSpace space) {
        out(to) = mix_values(in(a), in(b), t, space);
      };
      ops.finite = [](const void* value) { return Kind<T>::finite(in(value)); };
      ops.equal = [](const void* a, const void* b) { return Kind<T>::equal(in(a), in(b)); };
      ops.distance = [](const void* a, const void* b) { return detail::distance(in(a), in(b)); };
    }
    if constexpr (Differentiable<T>) {
      ops.add = [](void* to, const void* a, const void* b) { out(to) = Kind<T>::add(in(a), in(b)); };
      ops.repeat = [](void* value, const void* a, const void* b, std::int64_t count) {
        out(value) = Kind<T>::repeat(in(value), in(a), in(b), count);
      };
      ops.mix_laps = [](void* to, const void* a, const void* b, const void* amount, Weight weight,
                        ColorSpace space) {
        out(to) = mix_ends(in(a), in(b), weight, space, static_cast<const T*>(amount));
      };
    }
    if constexpr (HasCoordinates<T> && std::is_arithmetic_v<T>) {
      ops.from_number = [](void* to, double number) { out(to) = Kind<T>::offset(T{}, &number); };
    }
    if constexpr (std::is_trivially_copyable_v<T> &&
                  requires(const T& value, PartList& list) { Kind<T>::describe(value, list); }) {
      ops.describe = [](const void* value, PartList& list) { Kind<T>::describe(in(value), list); };
    }
    return ops;
  }
};

template <class T>
inline constexpr ValueOps value_ops = Erased<T>::ops();

struct Type {
  const ValueOps* ops;  // null for float, which the library has: most files then compile none of the above
  Layout layout;
};

template <class T>
TWIXT_INLINE Type type_of() {
  if constexpr (std::is_same_v<T, float>) {
    return {nullptr, Layout::float1};
  } else if constexpr (Interpolable<T>) {
    return {&value_ops<T>, Kind<T>::layout()};
  } else {
    return {&value_ops<T>, Layout::other};
  }
}

// Which ends a tween was given.
enum class Ends : unsigned char { to, from, from_to, by };

using Setter = Callback<void(const void*)>;
using Getter = Callback<void(void*)>;

template <class R, class A>
A parameter_of(R (*)(A));
template <class R, class C, class A>
A parameter_of(R (C::*)(A));
template <class R, class C, class A>
A parameter_of(R (C::*)(A) const);
template <class F>
auto parameter_of(const F&) -> decltype(parameter_of(&F::operator()));

// The type that a setter takes.
template <class F>
using SetterValue = std::remove_cvref_t<decltype(parameter_of(std::declval<F>()))>;

// A page of rows whose setters take a float. It has a column of SetterLoops, and one for each 8-byte word of
// the setters.
struct SetterPage {
  static constexpr std::size_t word = 8;

  const unsigned char* cells;
  std::size_t column;  // bytes from one column to the next
  const float* values;
  unsigned count;
  unsigned* calling;  // is told each row as it is called
};
// Calls setters of one type, from row `first` until one has another type or the page ends, and gives the row
// that it stopped at. Made for each type, it has the user's code inlined.
using SetterLoop = unsigned (*)(const SetterPage& page, unsigned first);

template <class F>
inline constexpr std::size_t words_in = (sizeof(F) + SetterPage::word - 1) / SetterPage::word;

template <class F>
unsigned call_setters(const SetterPage& page, unsigned row) {
  constexpr std::size_t word = SetterPage::word;
  const std::size_t column = page.column;
  const float* const values = page.values;
  const unsigned count = page.count;
  unsigned* const calling = page.calling;
  const unsigned char* cell = page.cells + row * word;
  SetterLoop own = nullptr;
  std::memcpy(&own, cell, sizeof own);
  // Each row is looked at afresh, since the last call may have cancelled it. There is no inner loop and
  // no helper here, for the sake of a user's debug build.
  for (SetterLoop next = own; next == own; std::memcpy(&next, cell, sizeof next)) {
    alignas(word) unsigned char setter[words_in<F> * word];
    std::memcpy(setter, cell + column, word);
    if constexpr (words_in<F> > 1) std::memcpy(setter + word, cell + 2 * column, word);
    if constexpr (words_in<F> > 2) std::memcpy(setter + 2 * word, cell + 3 * column, word);
    float value = values[row];
    *calling = row;
    const void* const bytes = setter;
    (*static_cast<const F*>(bytes))(value);
    if (++row == count) break;
    cell += word;
  }
  return row;
}

// Where values go: to an address, to a setter, or by a Binding.
struct Sink {
  Type type;
  void* address = nullptr;
  const Setter* setter = nullptr;
  // For a setter of floats that a copy of its bytes can stand in for: its loop, and its size in words.
  SetterLoop loop = nullptr;
  unsigned words = 0;
  const Binding* binding = nullptr;
};

template <class F>
class SetterSink {
 public:
  explicit SetterSink(const F& setter) {
    if (!is_callable(setter)) return;
    setter_ = [call = setter](const void* value) mutable { call(Erased<SetterValue<F>>::in(value)); };
  }

  Sink sink() const {
    Sink sink{type_of<SetterValue<F>>(), nullptr, setter_ ? &setter_ : nullptr};
    if constexpr (std::is_same_v<SetterValue<F>, float> && sizeof(F) <= Closure::capacity &&
                  alignof(F) <= Closure::alignment && std::is_trivially_copyable_v<F> &&
                  std::is_invocable_v<const F&, float&>) {
      sink.loop = &call_setters<F>;
      sink.words = words_in<F>;
    }
    return sink;
  }

 private:
  Setter setter_;
};

// The insides of a Spring, for the kernels.
struct SpringView {
  const Oscillator* oscillator;
  const void* from;
  const void* to;
  const void* displacement;
  const void* velocity;
};

struct MotionOps {
  ObjectOps object;
  void (*sample)(const void* motion, Time time, void* out) = nullptr;
  // Gives a Delta, times the rate; null for a type without differences.
  void (*velocity)(const void* motion, Time time, double rate, void* out) = nullptr;
  // These are null but for a Spring.
  SpringView (*view)(const void* motion) = nullptr;
  void (*retarget)(void* motion, Time time, const void* to) = nullptr;
  void (*restart)(void* motion, const void* from) = nullptr;
  const Polyline& (*polyline)(const void* motion) = nullptr;  // null but for a Track
};

// A motion of one kind of number may play on another.
template <class T, class M>
T value_at(const M& motion, Time time) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(motion.at(time));
  } else {
    return motion.at(time);
  }
}

template <class M, class T>
constexpr MotionOps make_motion_ops() {
  MotionOps ops{object_ops<M>(), [](const void* motion, Time time, void* out) {
                  Erased<T>::out(out) = value_at<T>(Erased<M>::in(motion), time);
                }};
  if constexpr (Differentiable<T>) {
    ops.velocity = [](const void* erased, Time time, double rate, void* out) {
      const M& motion = Erased<M>::in(erased);
      Delta<T>& delta = Erased<Delta<T>>::out(out);
      if constexpr (requires {
                      { motion.velocity_at(time) } -> std::same_as<Velocity<T>>;
                    }) {
        delta = Algebra<T>::from_velocity(motion.velocity_at(time));
      } else {
        constexpr int steps_per_second = 1000;
        constexpr Time step = frames(1, steps_per_second);
        const Time before = time < step ? time : time - step;
        delta =
            scaled<T>(Algebra<T>::difference(value_at<T>(motion, before), value_at<T>(motion, before + step)),
                      steps_per_second);
      }
      delta = scaled<T>(delta, rate);
    };
  }
  if constexpr (std::is_same_v<M, Spring<T>>) {
    ops.view = [](const void* erased) -> SpringView {
      const M& spring = Erased<M>::in(erased);
      return {&Access::oscillator(spring), &spring.from(), &spring.to(), &Access::displacement(spring),
              &Access::velocity(spring)};
    };
    ops.retarget = [](void* erased, Time time, const void* to) {
      M& spring = Erased<M>::out(erased);
      spring = M(spring.at(time), Erased<T>::in(to), spring.settings(), spring.velocity_at(time));
    };
    ops.restart = [](void* erased, const void* from) {
      M& spring = Erased<M>::out(erased);
      spring = M(Erased<T>::in(from), spring.to(), spring.settings());
    };
  }
  if constexpr (std::is_same_v<M, Track<T>>) {
    ops.polyline = [](const void* erased) -> const Polyline& {
      return Access::polyline(Erased<M>::in(erased));
    };
  }
  return ops;
}

template <class M, class T>
inline constexpr MotionOps motion_ops = make_motion_ops<M, T>();

struct MotionRef {
  const MotionOps* ops = nullptr;
  const void* motion = nullptr;
  const void* first = nullptr;  // its value at time 0
  Time total{};
  Time period = Time::endless();
  Result<void> valid{};
};

template <class M, class T>
MotionRef refer_to(const M& motion, const T& first) {
  MotionRef ref{&motion_ops<M, T>, &motion, &first, motion.total()};
  if constexpr (requires {
                  { motion.period() } -> std::convertible_to<Time>;
                })
    ref.period = motion.period();
  if constexpr (requires {
                  { motion.validate() } -> std::same_as<Result<void>>;
                })
    ref.valid = motion.validate();
  return ref;
}

// Receives the velocity of whatever runs on a target.
struct VelocityProbe {
  void* delta;
  const void* value;  // the target's, now
  void (*set)(const VelocityProbe& probe, const void* from, const void* to, double slope);
};

template <class T>
VelocityProbe probe_into(Delta<T>& delta, const T& value) {
  return {&delta, &value, [](const VelocityProbe& probe, const void* from, const void* to, double slope) {
            Erased<Delta<T>>::out(probe.delta) = mix_rate(Erased<T>::in(from), Erased<T>::in(to), slope,
                                                          [&] { return Erased<T>::in(probe.value); });
          }};
}

}  // namespace twixt::detail
