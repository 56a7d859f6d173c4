// Moves a mixer through time. An update is cut into steps at each event, so that it does what many short
// updates would.

#include <utility>

#include "rig/mixer/cues.hpp"
#include "rig/mixer/layer.hpp"
#include "rig/mixer/root_motion.hpp"

namespace twixt::rig::detail {

namespace {

Ticks ticks_until_next_in_queue(const Layer& layer) {
  if (layer.queue.empty()) return never;
  return layer.playing() ? layer.playing()->ticks_until_cycle_ends() : 0;
}

void play_next_in_queue(MixerState& state, Layer& layer) {
  const Layer::Queued next = std::move(layer.queue.front());
  layer.queue.erase(layer.queue.begin());
  begin_transition(state, &next.source, next.settings);
}

void advance_layer(MixerState& state, Layer& layer, Ticks step) {
  for (Layer::Input& input : layer.inputs) input.playback.advance(step);
  layer.inertia.advance(step);
  if (!layer.fade.running()) return;
  layer.fade.advance(step);
  if (layer.fade.running()) return;
  end_fade(layer);
  state.steady_ticks = 0;
}

}  // namespace

void reserve_for_updates(MixerState& state) {
  // Enough for the cues of ordinary frames. The log is never moved once it has room, as the user may be
  // reading it.
  constexpr std::size_t usual_cues = 6;
  constexpr std::size_t usual_owners = 3;
  if (state.log.cues.capacity() == 0) state.log.cues.reserve(usual_cues);
  state.log.crossings.reserve(usual_cues);
  state.log.owners.reserve(usual_owners);

  const std::size_t blocks = skeleton_of(state.pose).rest.size();
  for (Layer& layer : state.layers) {
    if (layer.queue.empty()) continue;
    constexpr std::size_t most_inputs = Mixer::max_playing + 1;
    const std::size_t inputs = layer.inputs.size() + layer.queue.size();
    if (layer.inputs.capacity() < std::min(inputs, most_inputs))
      layer.inputs.reserve(std::min(2 * inputs, most_inputs));
    if (inputs >= most_inputs) layer.frozen.reserve(blocks);
    if (layer.queue.back().settings.inertial) layer.offsets.reserve(blocks);
  }
}

void begin_update(MixerState& state) {
  state.log.cues.clear();
  state.log.owners.clear();
  state.log.overflowed = false;
  state.root_motion = {};
  reserve_for_updates(state);
}

void advance(MixerState& state, Ticks dt, std::uint32_t leaving) {
  GroundMotion motion;
  for (bool eventful = true; eventful;) {
    Ticks due[Mixer::max_layers];
    Ticks step = dt;
    for (std::size_t i = 0; i < state.layers.size(); ++i) {
      const Layer& layer = state.layers[i];
      due[i] = ticks_until_next_in_queue(layer);
      step = std::min({step, due[i], layer.fade.running() ? layer.fade.length - layer.fade.elapsed : never});
    }

    if (state.root && step > 0) motion = motion * root_motion_ahead(state, step);
    state.steady_ticks = std::min(state.steady_ticks + step, longest_time);
    for (std::size_t i = 0; i < state.layers.size(); ++i) {
      Layer& layer = state.layers[i];
      const bool leaves = due[i] == step || (step == dt && (leaving >> i & 1U) != 0);
      if (layer.playing()) note_crossings(state.log, *layer.playing(), step, leaves);
      advance_layer(state, layer, step);
    }
    if (!state.log.crossings.empty()) publish_crossings(state.log);

    dt -= step;
    eventful = dt > 0;
    for (std::size_t i = 0; i < state.layers.size(); ++i) {
      if (due[i] != step) continue;
      play_next_in_queue(state, state.layers[i]);
      eventful = true;
    }
  }
  if (state.root) state.root_motion = state.root_motion.moved_by(to_transform(motion));
}

void end_update(MixerState& state) { make_pose(state); }

}  // namespace twixt::rig::detail
