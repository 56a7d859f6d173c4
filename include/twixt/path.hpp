#pragma once

#include <twixt/detail/access.hpp>
#include <twixt/detail/route.hpp>
#include <twixt/detail/shared.hpp>
#include <twixt/detail/span.hpp>
#include <twixt/mix.hpp>
#include <twixt/result.hpp>
#include <twixt/timing.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace twixt {

/// Whether a Path comes back to its first point.
enum class PathEnds : unsigned char {
  open,    ///< It ends on its last point, and goes straight on past its ends if an ease overshoots.
  closed,  ///< It goes on from the last point to the first.
};

/// The motion along a line or a curve, at constant speed unless the Timing has an ease.
///
/// `T` is Vec2, Vec3, a vector of your own, or any type with Fields of numbers. The Timing gives a
/// duration or a speed; it may be left out if only at_distance() is wanted. Each maker fails for no
/// points, a point that is not finite, or a bad Timing. A path is immutable; its copies share its
/// points, and may be used on different threads.
template <class T>
class Path {
  static constexpr bool usable = detail::require_coordinates<T>();
  using Algebra = detail::Algebra<T>;
  using Shape = detail::Route::Shape;

 public:
  /// Holds `T{}`.
  Path() : Path(*polyline({T{}})) {}

  /// @name Straight from each point to the next
  /// @{
  static Result<Path> polyline(std::span<const T> points, const Timing& timing = {},
                               PathEnds ends = PathEnds::open) {
    return make(Shape::polyline, points, timing, ends);
  }
  static Result<Path> polyline(std::initializer_list<T> points, const Timing& timing = {},
                               PathEnds ends = PathEnds::open) {
    return make(Shape::polyline, {points.begin(), points.size()}, timing, ends);
  }
  /// @}

  /// @name A chain of cubic Bézier curves
  /// A start, then two controls and an end for each curve. A closed chain leaves out the last end.
  /// @{
  static Result<Path> bezier(std::span<const T> points, const Timing& timing = {},
                             PathEnds ends = PathEnds::open) {
    return make(Shape::bezier, points, timing, ends);
  }
  static Result<Path> bezier(std::initializer_list<T> points, const Timing& timing = {},
                             PathEnds ends = PathEnds::open) {
    return make(Shape::bezier, {points.begin(), points.size()}, timing, ends);
  }
  /// @}

  /// @name A smooth curve through every point
  /// It is a centripetal Catmull-Rom spline, so it makes no loop between two points.
  /// @{
  static Result<Path> spline(std::span<const T> points, const Timing& timing = {},
                             PathEnds ends = PathEnds::open) {
    return make(Shape::spline, points, timing, ends);
  }
  static Result<Path> spline(std::initializer_list<T> points, const Timing& timing = {},
                             PathEnds ends = PathEnds::open) {
    return make(Shape::spline, {points.begin(), points.size()}, timing, ends);
  }
  /// @}

  /// The position at a time. Its ends are exactly the points that were given.
  T at(Time time) const {
    T here = position(spot_at(time));
    if constexpr (usable) {
      if (const std::int64_t laps = detail::laps_at(data_->span, time); laps != 0) {
        return detail::Kind<T>::repeat(here, data_->points[0], position(data_->route.locate_part(1, false)),
                                       laps);
      }
    }
    return here;
  }

  /// The unit vector that it faces at a time, also while it holds still. It turns round for the way
  /// back of a ping-pong or a mirror, and is zero on a path with no length.
  Velocity<T> direction_at(Time time) const {
    return direction(spot_at(time), detail::returning_at(data_->span, time) ? -1 : 1);
  }

  /// The change a second at a time.
  Velocity<T> velocity_at(Time time) const {
    detail::Delta<T> rate{};
    if constexpr (usable) {
      data_->route.velocity(spot_at(time), detail::slope_at(data_->span, data_->timing.ease, time),
                            rate.values);
    }
    return Algebra::to_velocity(rate, data_->points[0]);
  }

  /// When it ends, delays included.
  Time total() const { return Time::from_ticks(data_->span.end > 0 ? data_->span.end : 0); }
  /// The length of one cycle, with the hold after it.
  Time period() const { return Time::from_ticks(data_->span.duration) + Time::from_ticks(data_->span.gap); }

  /// The distance from end to end, along the curve.
  double length() const { return data_->route.length(); }
  /// The position at a distance along it. Beyond its ends it goes straight on, or round if it is closed.
  T at_distance(double distance) const { return position(data_->route.locate(distance)); }
  /// The unit vector that it faces at a distance along it.
  Velocity<T> direction_at_distance(double distance) const {
    return direction(data_->route.locate(distance), 1);
  }

  /// @name What it was made from
  /// @{
  std::span<const T> points() const { return data_->points; }
  const Timing& timing() const { return data_->timing; }
  /// @}

 private:
  friend struct detail::Access;

  struct Data {
    std::vector<T> points;
    detail::Route route;
    Timing timing;
    detail::Span span;
    Shape shape;
    PathEnds ends;
  };

  explicit Path(Data&& data) : data_(std::move(data)) {}

  static Result<Path> make(Shape shape, std::span<const T> points, const Timing& timing, PathEnds ends) {
    const bool closed = ends == PathEnds::closed;
    if (const char* fault = detail::Route::count_fault(shape, points.size(), closed)) return Error{fault};
    std::vector<double> steps;
    int dimensions = 1;
    if constexpr (usable) {
      dimensions = Algebra::size;
      for (std::size_t i = 0; i < points.size(); ++i) {
        if (!detail::Kind<T>::finite(points[i]))
          return Error{"points[" + std::to_string(i) + "] is not finite"};
        if (i + 1 == points.size() && !closed) break;
        const detail::Delta<T> step = Algebra::difference(points[i], points[(i + 1) % points.size()]);
        for (const double coordinate : step.values) steps.push_back(coordinate);
      }
    }

    detail::Route route{shape, steps, dimensions, closed};
    if (!detail::is_finite(route.length())) return Error{"the path is too long to measure"};
    if (const char* fault = detail::timing_fault(timing, route.length())) return Error{fault};
    const detail::Span span = detail::make_span(timing, route.length());
    return Path{Data{{points.begin(), points.end()}, std::move(route), timing, span, shape, ends}};
  }

  detail::Route::Spot spot_at(Time time) const {
    const detail::Weight weight = detail::weight_at(data_->span, data_->timing.ease, time);
    return data_->route.locate_part(weight.value, weight.swapped);
  }

  T position(const detail::Route::Spot& spot) const {
    const T& base = data_->points[data_->route.base(spot) % data_->points.size()];
    if constexpr (usable) {
      detail::Delta<T> offset;
      data_->route.offset(spot, offset.values);
      if (!Algebra::zero(offset)) return Algebra::offset(base, offset);
    }
    return base;
  }

  Velocity<T> direction([[maybe_unused]] const detail::Route::Spot& spot,
                        [[maybe_unused]] double sign) const {
    detail::Delta<T> tangent{};
    if constexpr (usable) data_->route.tangent(spot, sign, tangent.values);
    return Algebra::to_velocity(tangent, data_->points[0]);
  }

  detail::Shared<Data> data_;
};

}  // namespace twixt
