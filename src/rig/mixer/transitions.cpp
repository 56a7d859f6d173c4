#include <utility>

#include "rig/mixer/layer.hpp"

namespace twixt::rig::detail {

namespace {

// An input that a fade starts with less of than this is dropped.
constexpr double faintest_input = 1e-7;

// The latest input that plays the source, or Layer::none.
std::size_t find_input(const Layer& layer, const Source& source) {
  for (std::size_t i = layer.inputs.size(); i-- > 0;) {
    if (same_source(layer.inputs[i].playback.source(), source)) return i;
  }
  return Layer::none;
}

// The input that is to be the destination. A new one has no weight yet.
std::size_t take_input(Layer& layer, const Source& source, const PlaySettings& settings) {
  if (const std::size_t found = settings.restart ? Layer::none : find_input(layer, source);
      found != Layer::none) {
    layer.inputs[found].playback.steer(source, layer.position, settings.rate);
    return found;
  }
  Playback playback(source, layer.position, settings.rate);
  if (settings.keep_phase && layer.playing()) {
    const double phase = layer.playing()->phase();
    playback.seek_phase(phase - std::floor(phase));
  }
  layer.inputs.push_back({std::move(playback), 0});
  return layer.inputs.size() - 1;
}

// Lets the next fade start from the weights of this instant.
void restart_weights(Layer& layer, std::size_t destination) {
  const double progress = layer.faded(0);
  for (std::size_t i = 0; i < layer.inputs.size(); ++i)
    layer.inputs[i].start_weight = layer.weight_of(i, progress);
  layer.frozen_start_weight *= 1 - progress;
  if (layer.frozen_start_weight < faintest_input) {
    layer.frozen_start_weight = 0;
    layer.frozen.clear();
  }
  layer.destination = destination;
  for (std::size_t i = layer.inputs.size(); i-- > 0;) {
    if (i != layer.destination && layer.inputs[i].start_weight < faintest_input) layer.drop_input(i);
  }
}

}  // namespace

void end_fade(Layer& layer) {
  for (std::size_t i = layer.inputs.size(); i-- > 0;) {
    if (i != layer.destination) layer.drop_input(i);
  }
  layer.frozen.clear();
  layer.frozen_start_weight = 0;
  layer.fade = {};
}

void begin_transition(MixerState& state, const Source* source, const PlaySettings& settings) {
  Layer& layer = state.layers[static_cast<std::size_t>(settings.layer)];
  const std::size_t destination = source ? take_input(layer, *source, settings) : Layer::none;
  const Ticks length = settings.fade.ticks();
  if (length > 0 && !settings.inertial) {
    restart_weights(layer, destination);
    if (layer.inputs.size() > Mixer::max_playing) freeze_faintest(state, layer);
    layer.fade = {length};
    layer.ease = settings.ease;
  } else {
    if (length > 0) measure_offsets(state, layer, destination);
    layer.inertia = {length};
    layer.destination = destination;
    end_fade(layer);
  }
  state.steady_ticks = 0;
  state.pose_is_stale = true;
}

}  // namespace twixt::rig::detail
