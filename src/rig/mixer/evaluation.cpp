// From what is playing to a pose. Nothing here depends on an earlier frame.

#include "rig/mixer/layer.hpp"
#include "rig/mixer/root_motion.hpp"

namespace twixt::rig::detail {

namespace {

// A pose in the making. Until something has written `out`, the pose so far is elsewhere, which saves copying
// it.
struct Stage {
  const Block* so_far;
  Block* out;
};

// Makes one chunk of the pose of the instant that is `shift` ticks ahead.
class Evaluator {
 public:
  Evaluator(const MixerState& state, Chunk chunk, Ticks shift)
      : skeleton_(skeleton_of(state.pose)),
        kernels_(*skeleton_.kernels),
        root_(state.root && (*state.root)->slot / chunk_slots == chunk.index ? state.root->operator->()
                                                                             : nullptr),
        chunk_(chunk),
        shift_(shift) {}

  void apply_layers(std::span<const Layer> layers, Block* out) const {
    Stage stage{skeleton_.rest.data() + chunk_.first, out};
    for (const Layer& layer : layers) apply_layer(layer, stage);
    fill(stage);
  }

  void apply_layer(const Layer& layer, Stage& stage) const {
    if (layer.fade.running()) {
      apply_fade(layer, stage);
    } else if (layer.playing()) {
      apply_alone(layer, *layer.playing(), stage);
    }
    if (!layer.inertia.running()) return;
    // The cubic that leaves the offset with its velocity, and comes to rest at zero.
    const double s = layer.inertia.part(shift_);
    const double left = (1 - s) * (1 - s);
    const double seconds = Time::from_ticks(layer.inertia.length).seconds();
    kernels_.displace(layer.offsets.data() + chunk_.first, static_cast<float>(left * (1 + 2 * s)),
                      static_cast<float>(left * s * seconds), fill(stage), chunk_.count);
  }

  void apply_alone(const Layer& layer, const Playback& playback, Stage& stage) const {
    const LayerSettings& settings = layer.settings;
    const auto* animation = std::get_if<Animation>(&playback.source());
    if (animation && !settings.additive && settings.weight == 1 && !RigAccess::weights(settings.mask)) {
      return sample(playback, RigAccess::data(*animation), {fill(stage), nullptr, 1, nullptr});
    }
    blend(layer, stage, [&](Sum* sums) { accumulate(playback, 1, sums); });
  }

  void accumulate(const Playback& playback, double weight, Sum* sums) const {
    if (weight < least_weight) return;
    playback.for_each_animation([&](const Animation& animation, double share) {
      const auto total = static_cast<float>(weight * share);
      if (total > least_weight) sample(playback, RigAccess::data(animation), {nullptr, sums, total, nullptr});
    });
  }

  void accumulate_frozen(const Layer& layer, double weight, Sum* sums) const {
    if (weight < least_weight) return;
    kernels_.merge(layer.frozen.data() + chunk_.first, static_cast<float>(weight), sums, chunk_.count);
  }

 private:
  // Brings the pose so far to where it can be changed in place.
  Block* fill(Stage& stage) const {
    if (stage.so_far != stage.out) std::copy_n(stage.so_far, chunk_.count, stage.out);
    stage.so_far = stage.out;
    return stage.out;
  }

  void apply_fade(const Layer& layer, Stage& stage) const {
    blend(layer, stage, [&](Sum* sums) {
      const double progress = layer.faded(shift_);
      accumulate_frozen(layer, layer.frozen_start_weight * (1 - progress), sums);
      for (std::size_t i = 0; i < layer.inputs.size(); ++i) {
        accumulate(layer.inputs[i].playback, layer.weight_of(i, progress), sums);
      }
    });
  }

  template <class Gather>
  void blend(const Layer& layer, Stage& stage, Gather gather) const {
    const LayerSettings& settings = layer.settings;
    if (std::fabs(settings.weight) < least_weight) return;
    Sum sums[chunk_blocks];
    kernels_.clear(sums, chunk_.count);
    gather(sums);
    (settings.additive ? kernels_.add : kernels_.cover)(
        sums, influence_of(settings.weight, settings.mask, chunk_.first), stage.so_far, stage.out,
        chunk_.count);
    stage.so_far = stage.out;
  }

  void sample(const Playback& playback, const AnimationData& animation, const Sink& sink) const {
    const Ticks local = local_time(animation, playback.time_of(animation, shift_));
    if (!root_ || animation.reference) return sample_chunk(animation, kernels_, local, chunk_, sink);

    // Each animation loses its own travel before it is blended, so the root's lane is taken back and redone.
    const unsigned block = root_->slot % chunk_slots / block_lanes;
    const unsigned lane = root_->slot % block_lanes;
    const Sum before = sink.sums ? sink.sums[block] : Sum{};
    sample_chunk(animation, kernels_, local, chunk_, sink);
    if (sink.sums) {
      Sum& sum = sink.sums[block];
      for (unsigned row = 0; row < scale_row; ++row)
        sum.values.rows[row][lane] = before.values.rows[row][lane];
      for (const Part part : {Part::translation, Part::rotation}) {
        const unsigned row = coverage_rows[static_cast<unsigned>(part)];
        sum.coverage[row][lane] = before.coverage[row][lane];
      }
    }
    RootPath(*root_, animation).put_in_place(local, sink);
  }

  const SkeletonData& skeleton_;
  const RigKernels& kernels_;
  const RootFrame* root_;  // null unless it lies in this chunk
  Chunk chunk_;
  Ticks shift_;
};

// An inertial transition looks at the poses of three instants, this far apart.
constexpr Ticks probe_step = Time::ticks_per_second / 500;
constexpr int probe_count = 3;

struct Probe {
  Block old_pose[chunk_blocks];
  Block new_pose[chunk_blocks];
};

void measure_slot(const Probe* probes, unsigned slot, Offset& offset) {
  double gaps[probe_count][offset_rows];
  Rotation previous;
  for (int i = 0; i < probe_count; ++i) {
    const Transform from = read_slot(probes[i].old_pose, slot);
    const Transform to = read_slot(probes[i].new_pose, slot);
    Rotation turn = inverse(widen(to.rotation)) * widen(from.rotation);
    if (dot(turn, previous) < 0) turn = {turn.v * -1, -turn.w};
    previous = turn;
    const Vector parts[] = {widen(from.translation) - widen(to.translation),
                            turn.v * (1 / (1 + std::max(turn.w, -0.5))), widen(from.scale) - widen(to.scale)};
    double* gap = gaps[i];
    for (const Vector& part : parts) {
      for (const double component : {part.x, part.y, part.z}) *gap++ = component;
    }
  }
  constexpr double steps_per_second = static_cast<double>(Time::ticks_per_second) / probe_step;
  for (unsigned row = 0; row < offset_rows; ++row) {
    // The smaller of two slopes, since one may span a step key or the seam of a loop.
    const double first = gaps[1][row] - gaps[0][row];
    const double second = gaps[2][row] - gaps[1][row];
    offset.start[row][slot % block_lanes] = static_cast<float>(gaps[0][row]);
    offset.velocity[row][slot % block_lanes] =
        static_cast<float>((std::fabs(first) <= std::fabs(second) ? first : second) * steps_per_second);
  }
}

}  // namespace

void make_pose(const MixerState& state) {
  Block* const blocks = RigAccess::blocks(state.pose).data();
  for_each_chunk(skeleton_of(state.pose), [&](Chunk chunk) {
    Evaluator(state, chunk, 0).apply_layers(state.layers, blocks + chunk.first);
  });
  state.pose_is_stale = false;
}

void freeze_faintest(const MixerState& state, Layer& layer) {
  std::size_t faintest = Layer::none;
  for (std::size_t i = 0; i < layer.inputs.size(); ++i) {
    if (i == layer.destination) continue;
    if (faintest == Layer::none || layer.inputs[i].start_weight < layer.inputs[faintest].start_weight)
      faintest = i;
  }
  const Layer::Input& input = layer.inputs[faintest];
  const double total = layer.frozen_start_weight + input.start_weight;
  const SkeletonData& skeleton = skeleton_of(state.pose);
  layer.frozen.resize(skeleton.rest.size());
  for_each_chunk(skeleton, [&](Chunk chunk) {
    const Evaluator evaluator(state, chunk, 0);
    Sum sums[chunk_blocks] = {};
    evaluator.accumulate_frozen(layer, layer.frozen_start_weight / total, sums);
    evaluator.accumulate(input.playback, input.start_weight / total, sums);
    std::copy_n(sums, chunk.count, layer.frozen.data() + chunk.first);
  });
  layer.frozen_start_weight = total;
  layer.drop_input(faintest);
}

void measure_offsets(const MixerState& state, Layer& layer, std::size_t input) {
  const SkeletonData& skeleton = skeleton_of(state.pose);
  const std::span<const Layer> beneath(state.layers.data(),
                                       static_cast<std::size_t>(&layer - state.layers.data()));
  layer.offsets.resize(skeleton.rest.size());
  for_each_chunk(skeleton, [&](Chunk chunk) {
    Probe probes[probe_count];
    for (int i = 0; i < probe_count; ++i) {
      const Evaluator evaluator(state, chunk, i * probe_step);
      evaluator.apply_layers(beneath, probes[i].old_pose);
      std::copy_n(probes[i].old_pose, chunk.count, probes[i].new_pose);
      Stage old_stage{probes[i].old_pose, probes[i].old_pose};
      Stage new_stage{probes[i].new_pose, probes[i].new_pose};
      evaluator.apply_layer(layer, old_stage);
      if (input != Layer::none) evaluator.apply_alone(layer, layer.inputs[input].playback, new_stage);
    }
    for (unsigned slot = 0; slot < chunk.count * block_lanes; ++slot) {
      measure_slot(probes, slot, layer.offsets[chunk.first + slot / block_lanes]);
    }
  });
}

}  // namespace twixt::rig::detail
