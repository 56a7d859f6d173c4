#pragma once

// One playing of an animation or a blend space.

#include <variant>

#include "rig/animation/animation_data.hpp"
#include "rig/blend_space_data.hpp"

namespace twixt::rig::detail {

using Source = std::variant<Animation, BlendSpace>;

// The animation itself, or the first of a blend space, which stands for all in its skeleton and its kind.
const Animation& first_animation(const Source& source);
bool same_source(const Source& a, const Source& b);

inline constexpr Ticks never = INT64_MAX;

// The first tick after `early` at which `reached` holds, or `late` if none before that does.
template <class Reached>
Ticks first_tick(Ticks early, Ticks late, Reached reached) {
  while (late - early > 1) {
    const Ticks middle = early + (late - early) / 2;
    (reached(middle) ? late : early) = middle;
  }
  return late;
}

// How far it has played is its *progress*: ticks for an animation, and fixed parts of a cycle for a blend
// space, whose length changes with its position. Progress is a function of the time since the speed last
// changed, so it does not depend on the size of the steps.
//
// A `shift` looks that many ticks ahead. It may look back as far as the last change.
class Playback {
 public:
  // With the source, the position and the rate, this is all of its state.
  struct Course {
    Ticks start;    // the progress when the speed last changed
    Ticks elapsed;  // since then
    bool fresh;
  };

  Playback(Source source, Vec2 position, double rate);

  const Source& source() const { return source_; }
  Vec2 position() const { return position_; }
  double rate() const { return rate_; }
  // The progress of one cycle. It is zero for an animation of no length.
  Ticks cycle() const { return cycle_; }
  // True until it has left its beginning, whose cues are still to come.
  bool fresh() const { return fresh_; }
  bool ends() const { return ends_; }
  bool has_length() const { return ticks_per_progress_ > 0; }
  Course course() const { return {start_, elapsed_, fresh_}; }
  Ticks progress_at(double phase) const;

  Ticks progress(Ticks shift = 0) const;
  // The time of one of its animations, counted over all cycles.
  Ticks time_of(const AnimationData& animation, Ticks shift) const;
  Ticks time() const;
  double phase() const;
  bool done() const;
  // An animation of no length is over as soon as any time passes.
  bool moves_in(Ticks step) const { return cycle_ == 0 ? step > 0 : progress(step) != progress(); }
  // The ticks until it has reached that progress, which lies ahead; `never` if it stands still.
  Ticks ticks_until(Ticks goal) const;
  Ticks ticks_until_cycle_ends() const;
  // A quick bound: in so many ticks it surely has not moved that far.
  Ticks ticks_short_of(Ticks distance) const;

  void advance(Ticks step);
  // `source` is the same motion as before, but may have other cues.
  void steer(const Source& source, Vec2 position, double rate);
  void seek(Ticks time);
  void seek_phase(double phase);
  void resume(const Course& course);

  // Calls `visit(animation, weight)` for each of its animations that has any weight.
  template <class Visit>
  void for_each_animation(Visit visit) const {
    if (const auto* animation = std::get_if<Animation>(&source_)) return visit(*animation, 1.0);
    const BlendSpaceData& space = RigAccess::data(*std::get_if<BlendSpace>(&source_));
    double weights[BlendSpace::max_points];
    weigh_points(space, position_, weights);
    for (std::size_t i = 0; i < space.points.size(); ++i) {
      if (weights[i] > 0) visit(space.points[i].animation, weights[i]);
    }
  }

 private:
  void measure();
  void jump_to(Ticks progress);
  double speed() const;

  Source source_;
  Vec2 position_;
  double rate_;
  Ticks start_ = 0;    // the progress when the speed last changed
  Ticks elapsed_ = 0;  // since then
  bool fresh_ = true;

  // These follow from the source and the position.
  bool ends_ = false;
  Ticks cycle_ = 0;
  double ticks_per_progress_ = 1;  // zero if it has no length
};

}  // namespace twixt::rig::detail
