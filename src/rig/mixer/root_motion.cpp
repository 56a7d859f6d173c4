#include "rig/mixer/root_motion.hpp"

#include "rig/mixer/layer.hpp"

namespace twixt::rig::detail {

namespace {

GroundMotion with_unit_turn(GroundMotion motion) {
  const double size =
      std::sqrt(motion.half_cosine * motion.half_cosine + motion.half_sine * motion.half_sine);
  // Upside down, a joint has no heading.
  constexpr double no_heading = 1e-6;
  if (!(size > no_heading)) return {motion.x, motion.z};
  return {motion.x, motion.z, motion.half_cosine / size, motion.half_sine / size};
}

GroundMotion undone(const GroundMotion& motion) {
  return GroundMotion{0, 0, motion.half_cosine, -motion.half_sine} * GroundMotion{-motion.x, -motion.z};
}

GroundMotion repeated(GroundMotion motion, Ticks count) {
  if (count < 0) return repeated(undone(motion), -count);
  GroundMotion total;
  for (; count > 0; count /= 2, motion = with_unit_turn(motion * motion)) {
    if (count % 2 == 1) total = total * motion;
  }
  return total;
}

// `sum` plus `weight` times `motion`, as four numbers. The turns go the short way.
GroundMotion add_weighted(const GroundMotion& sum, const GroundMotion& motion, double weight) {
  const double turn = motion.half_cosine < 0 ? -weight : weight;
  return {sum.x + motion.x * weight, sum.z + motion.z * weight, sum.half_cosine + motion.half_cosine * turn,
          sum.half_sine + motion.half_sine * turn};
}

double influence_on_root(const Layer& layer, const RootFrame& root) {
  if (layer.settings.additive) return 0;
  const MaskData* mask = RigAccess::weights(layer.settings.mask);
  return static_cast<double>(layer.settings.weight) * (mask ? mask->weights[root.slot] : 1);
}

// The layers' blend of what each animation does between two shifts, by the weights of halfway.
GroundMotion blended_motion(const MixerState& state, const RootFrame& root, Ticks from, Ticks to) {
  GroundMotion result;
  if (from == to) return result;
  for (const Layer& layer : state.layers) {
    const double influence = influence_on_root(layer, root);
    if (influence == 0) continue;
    GroundMotion sum{0, 0, 0, 0};
    double coverage = 0;
    layer.for_each_animation(
        from + (to - from) / 2, [&](const Playback& playback, const AnimationData& animation, double weight) {
          const RootPath path(root, animation);
          if (!path.has_keys()) return;
          sum = add_weighted(sum,
                             path.between(playback.time_of(animation, from), playback.time_of(animation, to)),
                             weight * influence);
          coverage += weight * influence;
        });
    result = with_unit_turn(add_weighted(sum, result, std::max(1 - coverage, 0.0)));
  }
  return result;
}

// False if the root follows a single animation, or none.
bool root_is_blended(const MixerState& state, const RootFrame& root) {
  for (std::size_t i = state.layers.size(); i-- > 0;) {
    const Layer& layer = state.layers[i];
    const double influence = influence_on_root(layer, root);
    if (influence == 0) continue;
    if (layer.fade.running()) return true;
    if (!layer.playing()) continue;
    double heaviest = 0;
    layer.playing()->for_each_animation([&](const Animation& animation, double share) {
      if (RootPath::has_keys(root, RigAccess::data(animation))) heaviest = std::max(heaviest, share);
    });
    if (heaviest > 0) return heaviest * influence < 1;
  }
  return false;
}

}  // namespace

GroundMotion operator*(const GroundMotion& a, const GroundMotion& b) {
  const double cosine = a.half_cosine * a.half_cosine - a.half_sine * a.half_sine;
  const double sine = 2 * a.half_cosine * a.half_sine;
  return {a.x + (b.x * cosine + b.z * sine), a.z + (b.z * cosine - b.x * sine),
          a.half_cosine * b.half_cosine - a.half_sine * b.half_sine,
          a.half_cosine * b.half_sine + a.half_sine * b.half_cosine};
}

Transform to_transform(const GroundMotion& motion) {
  const double sign = motion.half_cosine < 0 ? -1 : 1;
  return {narrow(Vector{motion.x, 0, motion.z}),
          narrow(Rotation{{0, motion.half_sine * sign, 0}, motion.half_cosine * sign})};
}

std::optional<RootFrame> make_root_frame(const SkeletonData& skeleton, int joint,
                                         const RootSettings& settings) {
  const Affine parent = relative_to(skeleton, skeleton.rest.data(), skeleton.joint(joint).parent, -1);
  const std::optional<Affine> back = inverse(parent);
  if (!back) return std::nullopt;
  return RootFrame{.joint = joint,
                   .turns = settings.turn,
                   .slot = skeleton.joint_slot(joint),
                   .rest = widen(skeleton.joint(joint).rest.translation),
                   .parent = parent,
                   .up = back->y,
                   .axis = unit(back->y) * (determinant(parent) < 0 ? -1 : 1)};
}

RootPath::RootPath(const RootFrame& root, const AnimationData& animation)
    : root_(root),
      animation_(animation),
      translation_(animation.frames(), root.slot, Part::translation),
      rotation_(animation.frames(), root.slot, Part::rotation),
      first_translation_(translation_.has_keys() ? widen(as_vec3(translation_.at(0))) : root.rest),
      first_rotation_(rotation_.has_keys() ? widen(as_quat(rotation_.at(0))) : Rotation{}) {}

bool RootPath::has_keys(const RootFrame& root, const AnimationData& animation) {
  return PartReader(animation.frames(), root.slot, Part::translation).has_keys() ||
         PartReader(animation.frames(), root.slot, Part::rotation).has_keys();
}

// The twist about y in the change since the first frame, which does not depend on how the bone's own axes
// lie.
GroundMotion RootPath::turn_of(const Rotation& rotation) const {
  if (!root_.turns) return {};
  const Rotation change = rotation * inverse(first_rotation_);
  return with_unit_turn({0, 0, change.w, dot(change.v, root_.axis)});
}

GroundMotion RootPath::at(Ticks local) const {
  const Vector start = root_.parent.point(first_translation_);
  const Vector place =
      translation_.has_keys() ? root_.parent.point(widen(as_vec3(translation_.at(local)))) : start;
  const GroundMotion turn =
      rotation_.has_keys() ? turn_of(widen(as_quat(rotation_.at(local)))) : GroundMotion{};
  return GroundMotion{place.x, place.z, turn.half_cosine, turn.half_sine} * GroundMotion{-start.x, -start.z};
}

GroundMotion RootPath::between(Ticks from, Ticks to) const {
  if (from == to) return {};
  GroundMotion motion = undone(at(local_time(animation_, from)));
  if (animation_.wrap == Wrap::loop && animation_.length > 0) {
    const Ticks wraps = divide(to, animation_.length).whole - divide(from, animation_.length).whole;
    if (wraps != 0) motion = motion * repeated(at(animation_.length), wraps);
  }
  return motion * at(local_time(animation_, to));
}

void RootPath::put_in_place(Ticks local, const Sink& sink) const {
  const unsigned slot = root_.slot % chunk_slots;
  if (translation_.has_keys()) {
    const double rise = root_.parent.direction(widen(as_vec3(translation_.at(local))) - first_translation_).y;
    put_lane(Part::translation, slot, components(narrow(first_translation_ + root_.up * rise)).data(), sink);
  }
  if (rotation_.has_keys()) {
    const Rotation rotation = widen(as_quat(rotation_.at(local)));
    const GroundMotion turn = turn_of(rotation);
    const Rotation back{root_.axis * -turn.half_sine, turn.half_cosine};
    put_lane(Part::rotation, slot, components(narrow(back * rotation)).data(), sink);
  }
}

// Blending the motions of a long step gives another path than blending those of its parts. So a blend is
// always taken over the cells of a fixed grid, from the start of a cell, whatever the steps are.
GroundMotion root_motion_ahead(const MixerState& state, Ticks step) {
  constexpr Ticks finest_cell = Time::ticks_per_second / 60;
  constexpr Ticks most_cells = 100'000;
  const RootFrame& root = *state.root->operator->();
  if (!root_is_blended(state, root)) return blended_motion(state, root, 0, step);

  const Ticks cell = std::max(finest_cell, step / most_cells);
  Ticks start = -(state.steady_ticks % cell);
  GroundMotion motion = undone(blended_motion(state, root, start, 0));
  for (; start < step; start += cell)
    motion = motion * blended_motion(state, root, start, std::min(start + cell, step));
  return with_unit_turn(motion);
}

}  // namespace twixt::rig::detail
