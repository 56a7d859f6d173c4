#include "rig/mixer/playback.hpp"

#include <utility>

namespace twixt::rig::detail {

namespace {

// Finer than a tick for cycles of up to 24 s, and there is room for 2^27 of them.
constexpr Ticks blend_space_cycle = Ticks{1} << 34;

Ticks nearest_tick(double ticks) {
  constexpr auto longest = static_cast<double>(longest_time);
  return static_cast<Ticks>(std::round(std::clamp(ticks, -longest, longest)));
}

Ticks within_range(Ticks ticks) { return std::clamp(ticks, -longest_time, longest_time); }

}  // namespace

const Animation& first_animation(const Source& source) {
  const auto* animation = std::get_if<Animation>(&source);
  return animation ? *animation : std::get_if<BlendSpace>(&source)->points().front().animation;
}

bool same_source(const Source& a, const Source& b) {
  const auto same = [](const Animation& x, const Animation& y) {
    return same_motion(RigAccess::data(x), RigAccess::data(y));
  };
  const auto* first = std::get_if<BlendSpace>(&a);
  const auto* second = std::get_if<BlendSpace>(&b);
  if (!first || !second) return first == second && same(first_animation(a), first_animation(b));
  const std::span<const BlendPoint> x = first->points(), y = second->points();
  return std::equal(x.begin(), x.end(), y.begin(), y.end(), [&](const BlendPoint& p, const BlendPoint& q) {
    return p.position == q.position && same(p.animation, q.animation);
  });
}

Playback::Playback(Source source, Vec2 position, double rate)
    : source_(std::move(source)), position_(position), rate_(rate) {
  measure();
  if (ends_ && rate < 0) start_ = cycle_;
}

void Playback::measure() {
  if (const auto* animation = std::get_if<Animation>(&source_)) {
    ends_ = animation->wrap() == Wrap::clamp;
    cycle_ = animation->length().ticks();
    ticks_per_progress_ = cycle_ > 0 ? 1 : 0;
    return;
  }
  ends_ = RigAccess::data(*std::get_if<BlendSpace>(&source_)).ends;
  cycle_ = blend_space_cycle;
  double length = 0;
  for_each_animation([&](const Animation& animation, double weight) {
    length += weight * static_cast<double>(animation.length().ticks());
  });
  ticks_per_progress_ = length < 1 ? 0 : length / blend_space_cycle;
}

double Playback::speed() const { return ticks_per_progress_ > 0 ? rate_ / ticks_per_progress_ : 0; }

Ticks Playback::progress(Ticks shift) const {
  const Ticks elapsed = elapsed_ + shift;
  const bool in_real_time = rate_ == 1 && ticks_per_progress_ == 1;
  const Ticks progress =
      start_ + (in_real_time ? elapsed : nearest_tick(static_cast<double>(elapsed) * speed()));
  return ends_ ? std::clamp<Ticks>(progress, 0, cycle_) : within_range(progress);
}

Ticks Playback::time_of(const AnimationData& animation, Ticks shift) const {
  if (animation.length == cycle_) return progress(shift);
  const Division cycles = divide(progress(shift), cycle_);
  const double part = static_cast<double>(cycles.rest) / blend_space_cycle;
  return within_range(twixt::detail::multiply_ticks(cycles.whole, animation.length)) +
         nearest_tick(part * static_cast<double>(animation.length));
}

Ticks Playback::time() const {
  return ticks_per_progress_ == 1 ? progress()
                                  : nearest_tick(static_cast<double>(progress()) * ticks_per_progress_);
}

double Playback::phase() const {
  return cycle_ > 0 ? static_cast<double>(progress()) / static_cast<double>(cycle_) : 0;
}

bool Playback::done() const {
  return ends_ && (ticks_per_progress_ == 0 || progress() == (rate_ < 0 ? 0 : cycle_));
}

Ticks Playback::ticks_until(Ticks goal) const {
  if (speed() == 0) return never;
  const auto reached = [&](Ticks shift) {
    return rate_ > 0 ? progress(shift) >= goal : progress(shift) <= goal;
  };
  // Rounding blurs the quotient, so it only gives a bound for a bisection.
  const Ticks late = nearest_tick(2 * static_cast<double>(goal - progress()) / speed()) + 2;
  return reached(late) ? first_tick(0, late, reached) : never;
}

Ticks Playback::ticks_until_cycle_ends() const {
  if (done() || ticks_per_progress_ == 0) return 0;
  if (rate_ < 0) return ticks_until(divide(progress() - 1, cycle_).whole * cycle_);
  return ticks_until((divide(progress(), cycle_).whole + 1) * cycle_);
}

Ticks Playback::ticks_short_of(Ticks distance) const {
  // More than rounding can add to the longest progress.
  constexpr Ticks blur = 4096;
  if (distance <= blur) return 0;
  return speed() == 0 ? longest_time
                      : nearest_tick(static_cast<double>(distance - blur) / std::fabs(speed())) / 2;
}

void Playback::advance(Ticks step) {
  if (fresh_ && moves_in(step)) fresh_ = false;
  elapsed_ = within_range(elapsed_ + step);
}

void Playback::steer(const Source& source, Vec2 position, double rate) {
  start_ = progress();
  elapsed_ = 0;
  if (&source != &source_) source_ = source;
  position_ = position;
  rate_ = rate;
  measure();
}

void Playback::jump_to(Ticks progress) {
  start_ = ends_ ? std::clamp<Ticks>(progress, 0, cycle_) : within_range(progress);
  elapsed_ = 0;
  fresh_ = start_ == (ends_ && rate_ < 0 ? cycle_ : 0);
}

void Playback::seek(Ticks time) {
  if (ticks_per_progress_ == 0) return jump_to(0);
  jump_to(ticks_per_progress_ == 1 ? time : nearest_tick(static_cast<double>(time) / ticks_per_progress_));
}

void Playback::seek_phase(double phase) { jump_to(progress_at(phase)); }

Ticks Playback::progress_at(double phase) const { return nearest_tick(phase * static_cast<double>(cycle_)); }

void Playback::resume(const Course& course) {
  jump_to(course.start);
  elapsed_ = within_range(course.elapsed);
  fresh_ = course.fresh;
}

}  // namespace twixt::rig::detail
