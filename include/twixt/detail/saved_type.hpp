#pragma once

// All that saving needs of one type, with that type erased. A Catalog makes it for each type that it is
// given.

#include <twixt/animated.hpp>
#include <twixt/detail/binding.hpp>
#include <twixt/detail/saved_motion.hpp>

#include <memory>

namespace twixt::detail::saving {

using Object = std::shared_ptr<void>;

// `ref.first` is not set.
struct MadeMotion {
  Object object;
  MotionRef ref;
};

template <class T, class M>
MadeMotion made_motion(M motion) {
  const auto object = std::make_shared<M>(std::move(motion));
  const T first{};
  MadeMotion made{object, refer_to(*object, first)};
  made.ref.first = nullptr;
  return made;
}

// One class of motion, played on one type.
struct MotionCodec {
  const MotionOps* ops;
  Recipe::Kind kind;
  bool is_offset;  // it is what its kind becomes as an offset
  Parts (*parts)();
  const void* (*identity)(const void* motion);  // gives null if copies share nothing
  void (*describe)(const void* motion, Recipe& recipe);
  Result<MadeMotion> (*make)(const Recipe& recipe, const void* like);
};

template <class M, class T, class Form = MotionForm<M>, class Of = typename Form::Of>
inline constexpr MotionCodec motion_codec{&motion_ops<M, T>, Form::kind, requires {Form::is_offset;
}  // namespace twixt::detail::saving
, parts_of<Of>,
    []([[maybe_unused]] const void* motion) -> const void* {
      if constexpr (requires { &Form::identity; }) return Form::identity(Erased<M>::in(motion));
      return nullptr;
    },
    [](const void* motion, Recipe& recipe) { Form::describe(Erased<M>::in(motion), recipe); },
    [](const Recipe& recipe, [[maybe_unused]] const void* like) -> Result<MadeMotion> {
      Of seed{};
      if constexpr (std::is_same_v<Of, T>) seed = Erased<T>::in(like);
      Result<M> motion = Form::make(recipe, seed);
      if (!motion) return motion.error();
      return made_motion<T>(std::move(*motion));
    }
}
;

using MotionCodecs = std::vector<const MotionCodec*>;

// The motions of `Of` that may play on a T.
template <class Of, class T>
void list_motions(MotionCodecs& list) {
  for (const MotionCodec* each : {&motion_codec<Spring<Of>, T>, &motion_codec<Track<Of>, T>,
                                  &motion_codec<Path<Of>, T>, &motion_codec<Shake<Of>, T>})
    list.push_back(each);
  if constexpr (Flingable<Of>) list.push_back(&motion_codec<Fling<Of>, T>);
  if constexpr (!std::is_same_v<Of, T>) list.push_back(&motion_codec<Tween<Of>, T>);
}

// `Target` is T, or the integer whose offsets are doubles.
template <class T, class Target>
MotionCodecs motions_on() {
  MotionCodecs list;
  list_motions<T, T>(list);
  if constexpr (!std::is_integral_v<T>) list.push_back(&motion_codec<ShakeOffset<T>, T>);
  if constexpr (std::is_arithmetic_v<T>) list.push_back(&motion_codec<Typewriter, T>);
  if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, float>) list_motions<float, T>(list);
  if constexpr (!std::is_same_v<T, Target>) {
    list.push_back(&motion_codec<Track<Target>, T>);
    list.push_back(&motion_codec<Path<Target>, T>);
  }
  if constexpr (ClipValue<T> || IsRotation<T> || HasXy<T> || std::is_floating_point_v<T>)
    list.push_back(&motion_codec<ClipStep<T>, T>);
  return list;
}

struct Codec {
  Type (*type)();
  Parts (*parts)();
  Value (*encode)(const void* value);
  // From `like`, or if that is null from T{}; and then, unless they are empty, from the numbers.
  Object (*make)(const Value& numbers, const void* like);
  MotionCodecs (*motions)();
  const OffsetOps* offset_ops;
  const Codec* offsets;  // null if they are of this same type
};

template <class T, class Target = T>
constexpr Codec make_codec(const Codec* offsets) {
  return {[] { return type_of<T>(); },
          parts_of<T>,
          [](const void* value) { return encoded(Erased<T>::in(value)); },
          [](const Value& numbers, const void* like) -> Object {
            const T seed = like ? Erased<T>::in(like) : T{};
            return std::make_shared<T>(numbers.empty() ? seed : decoded(numbers, seed));
          },
          motions_on<T, Target>,
          &offset_ops<T>,
          offsets};
}

template <class T>
inline constexpr Codec codec = make_codec<T>(nullptr);
template <class T>
inline constexpr Codec integer_offset_codec = make_codec<double, T>(nullptr);
template <std::integral T>
inline constexpr Codec codec<T> = make_codec<T>(&integer_offset_codec<T>);

struct NamedTarget {
  Binding binding{};
  const Codec* codec = nullptr;  // null for a type that cannot be saved
  Object accessor{};             // what the binding refers to
};

template <class Target, class T = ValueOf<Target>>
NamedTarget named_target(const Target& target) {
  NamedTarget named;
  if constexpr (AnAccessor<Target>) {
    const auto copy = std::make_shared<Target>(target);
    named = {binding_of(*copy), nullptr, copy};
  } else {
    named.binding = binding_of(target);
  }
  if constexpr (Savable<T>) named.codec = &codec<T>;
  return named;
}

// An Animated of any type.
struct AnimatedState {
  Parts parts{};
  Value value{};
  Value from{};
  Value target{};
  Rates displacement{};
  Rates velocity{};
  Course course{};
  DragMeter meter{};
  std::vector<FlingAxis> axes{};  // none if the type cannot be flung
};

template <class T>
AnimatedState state_of(const Animated<T>& animated) {
  static_assert(Savable<T>, "twixt: a saved game holds the built-in types and those with Fields");
  using In = Access::Saving;
  AnimatedState state{parts_of<T>(),
                      encoded(animated.value()),
                      encoded(In::from(animated)),
                      encoded(animated.target()),
                      rates_of(In::drift(animated).displacement),
                      rates_of(In::drift(animated).velocity),
                      In::course(animated),
                      In::meter(animated)};
  if constexpr (Flingable<T>)
    state.axes.assign(std::begin(In::axes(animated).axes), std::end(In::axes(animated).axes));
  return state;
}

template <class T>
void assign_state(Animated<T>& animated, const AnimatedState& state) {
  using In = Access::Saving;
  In::from(animated) = decoded(state.from, animated.value());
  In::target(animated) = decoded(state.target, animated.value());
  In::value(animated) = decoded(state.value, animated.value());
  In::drift(animated) = {delta_of<T>(state.displacement), delta_of<T>(state.velocity)};
  In::course(animated) = state.course;
  In::meter(animated) = state.meter;
  if constexpr (Flingable<T>) std::copy(state.axes.begin(), state.axes.end(), In::axes(animated).axes);
}

Result<std::string> write_animated(AnimatedState state);
// The file must be of a type with these parts.
Result<AnimatedState> read_animated(std::string_view text, const Parts& parts);

}  // namespace twixt::detail::saving
