#pragma once

#include <array>
#include <string>
#include <variant>

#include <twixt/types.hpp>

namespace twixt::caplets {

/// Of a position or a radius.
inline constexpr float max_coordinate = 10'000;
inline constexpr float min_radius = 0.0001f;
inline constexpr float default_radius = 0.25f;
inline constexpr Color default_color{0.96f, 0.55f, 0.2f};

enum class Property { position, rotation, radius, color, sound };
inline constexpr std::array all_properties{Property::position, Property::rotation, Property::radius,
                                           Property::color, Property::sound};
/// Those that a Shape has.
inline constexpr std::array shape_properties{Property::position, Property::rotation, Property::radius,
                                             Property::color};

/// In the order of Property. A sound is the name of a built-in tone, or the absolute path of a WAV file.
using Value = std::variant<Vec3, Quat, float, Color, std::string>;

inline Property property_of(const Value& value) { return Property(value.index()); }

/// A caplet at rest, or at one instant.
struct Shape {
  Vec3 position{};  ///< In the space of its parent.
  float radius = default_radius;
  Color color = default_color;
  Quat rotation{};  ///< Relative to its parent. It turns the caplet's children about its centre.

  /// A Shape has no sound: that gives an empty one, and setting one does nothing.
  [[nodiscard]] Value get(Property property) const;
  void set(const Value& value);
  bool operator==(const Shape&) const = default;
};

/// The nearest value that can be drawn and saved. An ease may overshoot, and a tangent may overflow.
Value bounded(Value value);

/// `value` after the change that takes `from` to `to`. All three are of one property.
Value shifted(const Value& value, const Value& from, const Value& to);

/// Whether two values of one property differ by no more than rounding.
bool nearly_equal(const Value& a, const Value& b);

/// The numbers that people edit: coordinates, angles in degrees, a radius or a colour's channels.
using Components = std::array<float, 3>;
std::size_t component_count(Property property);
/// Of the angles that give a rotation, these are the nearest to `near_to`.
Components components_of(const Value& value, const Components& near_to = {});
Value with_components(Value value, const Components& components);

}  // namespace twixt::caplets
