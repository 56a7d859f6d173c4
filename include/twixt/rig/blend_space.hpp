#pragma once

#include <twixt/rig/animation.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>

namespace twixt::rig {

namespace detail {
struct BlendSpaceData;
}

/// An animation, and the position in a BlendSpace at which it plays alone.
struct BlendPoint {
  Animation animation;  ///< It keeps its own wrap.
  Vec2 position{};      ///< In units of your choice, such as a velocity. On a line, leave y at 0.
};

/// Animations that a Mixer blends by a position on a line or in a plane.
///
/// Points are weighed by gradient bands, which on a line is interpolation between neighbours. The animations
/// share one phase, so that feet stay in step. It is immutable and cheap to copy.
class BlendSpace {
 public:
  /// The most points.
  static constexpr std::size_t max_points = 64;

  /// Fails for no points, a position that is there twice or is not finite, animations of different skeletons,
  /// or a mix of additive animations and others.
  static Result<BlendSpace> make(std::span<const BlendPoint> points);
  /// The same from a braced list.
  static Result<BlendSpace> make(std::initializer_list<BlendPoint> points) {
    return make(std::span<const BlendPoint>{points.begin(), points.size()});
  }

  /// As they were given. They last as long as any copy of the space.
  std::span<const BlendPoint> points() const;

 private:
  friend struct detail::RigAccess;

  explicit BlendSpace(detail::BlendSpaceData&& data);

  twixt::detail::Shared<detail::BlendSpaceData> data_;
};

}  // namespace twixt::rig
