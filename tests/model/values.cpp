#include "model/values.hpp"

namespace twixt::model {

namespace {

template <class M>
Curve curve_of(const M& motion, Value from, Value to) {
  return {from, to, motion.total(), [motion](Time time) {
            return Sample{value_of(motion.at(time)), value_of(motion.velocity_at(time))};
          }};
}

}  // namespace

Value value_for(Type type, float number) {
  if (type == Type::vector) return value_of(Vec2{number, number * number / 8});
  return value_of(type == Type::real ? number : static_cast<float>(static_cast<int>(number * 3)));
}

Value sum(Type type, Value a, Value b) {
  return with_type(type, [&]<class T>(T) { return value_of(as<T>(a) + as<T>(b)); });
}

Value moved(Type type, Value a, Value from, Value to, int count) {
  const Value exact{a.x + (to.x - from.x) * count, a.y + (to.y - from.y) * count};
  return with_type(type, [&]<class T>(T) { return value_of(as<T>(exact)); });
}

Value mixed(Type type, Value a, Value b, float weight) {
  return with_type(type, [&]<class T>(T) { return value_of(mix(as<T>(a), as<T>(b), weight)); });
}

Curve tween_curve(Type type, Value from, Value to, const Timing& timing) {
  return with_type(type,
                   [&]<class T>(T) { return curve_of(Tween<T>{as<T>(from), as<T>(to), timing}, from, to); });
}

Curve spring_curve(Type type, Value from, Value to, const SpringSettings& settings, Value velocity) {
  return with_type(type, [&]<class T>(T) {
    return curve_of(Spring<T>{as<T>(from), as<T>(to), settings, as<Velocity<T>>(velocity)}, from, to);
  });
}

Curve track_curve(Type type, const Keys& keys) {
  return with_type(type, [&]<class T>(T) { return curve_of(track_of<T>(type, keys), {}, {}); });
}

Curve fling_curve(Type type, float from, float speed, const SpringSettings& spring) {
  return type == Type::real ? curve_of(fling_of<float>(type, from, speed, spring), {}, {})
                            : curve_of(fling_of<Vec2>(type, from, speed, spring), {}, {});
}

}  // namespace twixt::model
