// The Mixer's public calls: checks of their arguments, and the queries.

#include <twixt/rig/mixer.hpp>

#include <utility>

#include "rig/mixer/cues.hpp"
#include "rig/mixer/layer.hpp"
#include "rig/mixer/root_motion.hpp"

namespace twixt::rig {

namespace detail {

namespace {

// A mixer that was moved from has no layers, so this refuses it too.
Result<void> check_layer(const char* call, const MixerState& state, int layer) {
  if (layer >= 0 && static_cast<std::size_t>(layer) < state.layers.size()) return {};
  if (state.layers.empty()) return refusal(call, "the mixer was moved from");
  return wrong_index(call, "layer", layer, state.layers.size());
}

auto& layer_at(auto& state, int layer) { return state.layers[static_cast<std::size_t>(layer)]; }

// For a query. Null for a wrong layer.
const Layer* queried_layer(const char* call, const MixerState& state, int layer) {
  const Result<void> checked = check_layer(call, state, layer);
  if (checked) return &layer_at(state, layer);
  print_refusal(checked.error());
  return nullptr;
}

Result<void> check_destination(const char* call, const MixerState& state, int layer) {
  if (Result<void> checked = check_layer(call, state, layer); !checked) return checked;
  if (!layer_at(state, layer).playing())
    return refusal(call, "nothing is playing on layer " + std::to_string(layer));
  return {};
}

Result<void> check_rate(const char* call, double rate) {
  if (std::fabs(rate) <= fastest_rate) return {};
  return refusal(call, "the rate is not finite, or is over 1e9");
}

Result<void> check_span(const char* call, const char* name, Time time) {
  if (is_span(time)) return {};
  return wrong_span(call, name, time);
}

Result<void> check_settings(const char* call, const MixerState& state, const PlaySettings& settings) {
  if (Result<void> checked = check_layer(call, state, settings.layer); !checked) return checked;
  if (Result<void> checked = check_span(call, "the fade", settings.fade); !checked) return checked;
  if (const Result<void> checked = settings.ease.validate(); !checked)
    return refusal(call, checked.error().message);
  return check_rate(call, settings.rate);
}

Result<void> check_play(const char* call, const MixerState& state, const Source& source,
                        const PlaySettings& settings) {
  if (Result<void> checked = check_settings(call, state, settings); !checked) return checked;
  const Animation& animation = first_animation(source);
  if (animation.skeleton() != state.pose.skeleton()) {
    return refusal(call, "the animation is of another skeleton; see Animation::rebind");
  }
  if (RigAccess::data(animation).wrong_reference) return refusal(call, wrong_reference_fault);
  if (animation.is_additive() == layer_at(state, settings.layer).settings.additive) return {};
  return refusal(call, animation.is_additive()
                           ? "an additive animation needs an additive layer"
                           : "an additive layer takes only additive animations; see Animation::additive");
}

// The weight that the layer is to have.
Result<float> layer_weight(const char* call, float weight, bool additive) {
  if (!std::isfinite(weight)) return refusal(call, "the weight is not finite");
  if (!additive) return std::clamp(weight, 0.f, 1.f);
  if (std::fabs(weight) > most_additive_weight) return refusal(call, "the weight is over 1,000");
  return weight;
}

void note_change(MixerState& state) {
  state.steady_ticks = 0;
  state.pose_is_stale = true;
}

Result<void> play_source(MixerState& state, const Source& source, const PlaySettings& settings) {
  if (Result<void> checked = check_play("play", state, source, settings); !checked) return checked;
  Layer& layer = layer_at(state, settings.layer);
  if (!settings.restart && layer.playing() && same_source(layer.playing()->source(), source)) return {};
  layer.queue.clear();
  begin_transition(state, &source, settings);
  reserve_for_updates(state);
  return {};
}

Result<void> queue_source(MixerState& state, const Source& source, PlaySettings settings) {
  if (Result<void> checked = check_play("queue", state, source, settings); !checked) return checked;
  Layer& layer = layer_at(state, settings.layer);
  if (layer.queue.size() == Mixer::max_queued) {
    return refusal("queue", "the layer has " + std::to_string(Mixer::max_queued) + " waiting already");
  }
  settings.restart = true;
  if (layer.queue.empty() && !layer.playing()) {
    begin_transition(state, &source, settings);
  } else {
    layer.queue.push_back({source, settings});
  }
  reserve_for_updates(state);
  return {};
}

bool counts_as(const AnimationData& playing, const AnimationData& asked) {
  return same_motion(playing, asked) || (playing.wrap_is_a_states && &playing.frames() == &asked.frames());
}

}  // namespace

Error wrong_span(const char* call, const char* name, Time time) {
  return refusal(
      call, std::string(name) +
                (time.valid() && time < Time{} ? " is negative" : " is not finite, or is over 100 years"));
}

Error too_many_cues() {
  return refusal("update", "only " + std::to_string(Mixer::max_cues) + " of its cues are reported");
}

}  // namespace detail

Mixer::Mixer(const Skeleton& skeleton)
    : state_{std::vector<detail::Layer>(1), std::nullopt, 0, {}, {}, Pose{skeleton}, false} {}
Mixer::Mixer(const Mixer& other) = default;
Mixer::Mixer(Mixer&& other) noexcept = default;
Mixer& Mixer::operator=(const Mixer& other) = default;
Mixer& Mixer::operator=(Mixer&& other) noexcept = default;
Mixer::~Mixer() = default;

Result<void> Mixer::play(const Animation& animation, const PlaySettings& settings) {
  return detail::play_source(state_, animation, settings);
}

Result<void> Mixer::play(const BlendSpace& space, const PlaySettings& settings) {
  return detail::play_source(state_, space, settings);
}

Result<void> Mixer::queue(const Animation& animation, const PlaySettings& settings) {
  return detail::queue_source(state_, animation, settings);
}

Result<void> Mixer::queue(const BlendSpace& space, const PlaySettings& settings) {
  return detail::queue_source(state_, space, settings);
}

Result<void> Mixer::stop(const PlaySettings& settings) {
  if (Result<void> checked = detail::check_settings("stop", state_, settings); !checked) return checked;
  detail::Layer& layer = detail::layer_at(state_, settings.layer);
  layer.queue.clear();
  // A layer that is fading out already keeps its pace, so this too may be called every frame.
  if (layer.playing() || settings.fade == Time{}) detail::begin_transition(state_, nullptr, settings);
  return {};
}

int Mixer::add_layer(const LayerSettings& settings) {
  const char* const call = "add_layer";
  const Result<float> weight = detail::layer_weight(call, settings.weight, settings.additive);
  Result<void> checked = weight ? detail::check_layer(call, state_, 0) : weight.error();
  if (checked) checked = detail::check_mask(call, settings.mask, detail::skeleton_of(state_.pose));
  if (checked && state_.layers.size() == max_layers) {
    checked = detail::refusal(call, "the mixer has " + std::to_string(max_layers) + " layers already");
  }
  if (!checked) {
    detail::print_refusal(checked.error());
    return -1;
  }
  state_.layers.push_back({.settings = {*weight, settings.mask, settings.additive}});
  return static_cast<int>(state_.layers.size()) - 1;
}

Result<void> Mixer::set_layer_weight(int layer, float weight) {
  if (Result<void> checked = detail::check_layer("set_layer_weight", state_, layer); !checked) return checked;
  LayerSettings& settings = detail::layer_at(state_, layer).settings;
  const Result<float> allowed = detail::layer_weight("set_layer_weight", weight, settings.additive);
  if (!allowed) return allowed.error();
  if (std::exchange(settings.weight, *allowed) != *allowed) detail::note_change(state_);
  return {};
}

Result<void> Mixer::set_position(Vec2 position, int layer) {
  if (Result<void> checked = detail::check_layer("set_position", state_, layer); !checked) return checked;
  if (!detail::usable(position.x) || !detail::usable(position.y)) {
    return detail::refusal("set_position", std::string("the position") + detail::not_usable);
  }
  detail::layer_at(state_, layer).position = position;
  detail::Playback* playback = detail::layer_at(state_, layer).playing();
  if (!playback || !std::holds_alternative<BlendSpace>(playback->source()) ||
      playback->position() == position)
    return {};
  playback->steer(playback->source(), position, playback->rate());
  detail::note_change(state_);
  return {};
}

Result<void> Mixer::set_rate(double rate, int layer) {
  if (Result<void> checked = detail::check_destination("set_rate", state_, layer); !checked) return checked;
  if (Result<void> checked = detail::check_rate("set_rate", rate); !checked) return checked;
  detail::Playback& playback = *detail::layer_at(state_, layer).playing();
  if (playback.rate() == rate) return {};
  playback.steer(playback.source(), playback.position(), rate);
  state_.steady_ticks = 0;
  return {};
}

Result<void> Mixer::seek(Time time, int layer) {
  if (Result<void> checked = detail::check_destination("seek", state_, layer); !checked) return checked;
  if (!time.valid()) return detail::refusal("seek", "the time is not valid");
  detail::layer_at(state_, layer).playing()->seek(time.ticks());
  detail::note_change(state_);
  return {};
}

Result<void> Mixer::set_root(std::optional<int> joint, const RootSettings& settings) {
  const detail::SkeletonData& skeleton = detail::skeleton_of(state_.pose);
  if (!skeleton.has_joint(joint.value_or(-1)))
    return detail::wrong_index("set_root", "joint", joint, skeleton.joints.size());
  if (state_.root && (*state_.root)->joint == *joint && (*state_.root)->turns == settings.turn) return {};
  const std::optional<detail::RootFrame> frame = detail::make_root_frame(skeleton, *joint, settings);
  if (!frame) return detail::refusal("set_root", "an ancestor of the joint has a scale of zero");
  state_.root.emplace(detail::RootFrame(*frame));
  detail::note_change(state_);
  return {};
}

void Mixer::clear_root() {
  state_.root.reset();
  detail::note_change(state_);
}

Result<void> Mixer::update(Time dt) {
  if (Result<void> checked = detail::check_layer("update", state_, 0); !checked) return checked;
  if (Result<void> checked = detail::check_span("update", "dt", dt); !checked) return checked;
  detail::begin_update(state_);
  detail::advance(state_, dt.ticks());
  detail::end_update(state_);
  if (state_.log.overflowed) return detail::too_many_cues();
  return {};
}

const Pose& Mixer::pose() const {
  if (state_.pose_is_stale && !state_.layers.empty()) detail::make_pose(state_);
  return state_.pose;
}

float Mixer::weight(const Animation& animation, std::optional<int> layer) const {
  const auto weight_in = [&](const detail::Layer& within) {
    double total = 0;
    within.for_each_animation(0,
                              [&](const detail::Playback&, const detail::AnimationData& data, double share) {
                                if (detail::counts_as(data, detail::RigAccess::data(animation)))
                                  total += share;
                              });
    return static_cast<float>(total);
  };
  if (layer) {
    const detail::Layer* found = detail::queried_layer("weight", state_, *layer);
    return found ? weight_in(*found) : 0;
  }
  float largest = 0;
  for (const detail::Layer& each : state_.layers) largest = std::max(largest, weight_in(each));
  return largest;
}

Time Mixer::time(int layer) const {
  const detail::Layer* found = detail::queried_layer("time", state_, layer);
  return Time::from_ticks(found && found->playing() ? found->playing()->time() : 0);
}

double Mixer::phase(int layer) const {
  const detail::Layer* found = detail::queried_layer("phase", state_, layer);
  return found && found->playing() ? found->playing()->phase() : 0;
}

bool Mixer::done(int layer) const {
  const detail::Layer* found = detail::queried_layer("done", state_, layer);
  return !found || (found->queue.empty() && (!found->playing() || found->playing()->done()));
}

bool Mixer::fading(int layer) const {
  const detail::Layer* found = detail::queried_layer("fading", state_, layer);
  return found && (found->fade.running() || found->inertia.running());
}

int Mixer::layer_count() const { return static_cast<int>(state_.layers.size()); }

LayerSettings Mixer::layer_settings(int layer) const {
  const detail::Layer* found = detail::queried_layer("layer_settings", state_, layer);
  return found ? found->settings : LayerSettings{};
}

std::vector<Mixer::Playing> Mixer::playing(int layer) const {
  const detail::Layer* found = detail::queried_layer("playing", state_, layer);
  std::vector<Playing> all;
  for (std::size_t i = 0; found && i < found->inputs.size(); ++i) {
    const detail::Playback& playback = found->inputs[i].playback;
    const auto* space = std::get_if<BlendSpace>(&playback.source());
    playback.for_each_animation([&](const Animation& animation, double share) {
      all.push_back({animation, static_cast<float>(found->weight_of(i, found->faded(0)) * share),
                     Time::from_ticks(playback.time_of(detail::RigAccess::data(animation), 0)),
                     playback.rate(), i == found->destination, space ? std::optional(*space) : std::nullopt,
                     space ? playback.position() : Vec2{}});
    });
  }
  return all;
}

}  // namespace twixt::rig
