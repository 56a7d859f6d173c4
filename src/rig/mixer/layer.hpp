#pragma once

#include <twixt/rig/mixer.hpp>

#include <vector>

#include "rig/mixer/playback.hpp"

namespace twixt::rig::detail {

// A span of time that is running out. One of no length is over.
struct Countdown {
  Ticks length = 0;
  Ticks elapsed = 0;

  bool running() const { return elapsed < length; }
  // From 0 to 1.
  double part(Ticks shift) const {
    if (!running() || elapsed + shift >= length) return 1;
    return static_cast<double>(elapsed + shift) / static_cast<double>(length);
  }
  void advance(Ticks step) { elapsed = std::min(elapsed + step, length); }
};

// A layer has one fade at a time. It takes the destination from its start weight to 1, and all else to 0.
struct Layer {
  struct Input {
    Playback playback;
    double start_weight;
  };
  struct Queued {
    Source source;
    PlaySettings settings;
  };
  static constexpr std::size_t none = SIZE_MAX;

  LayerSettings settings{};
  Vec2 position{};

  // In the order in which they began. Blending depends on the order, so a new destination does not change it.
  std::vector<Input> inputs{};
  std::size_t destination = none;
  Countdown fade{};
  Ease ease{};
  std::vector<Queued> queue{};

  // The blend of the inputs that there was no room for. It fades out like any other.
  std::vector<Sum> frozen{};
  double frozen_start_weight = 0;

  // What is left of the old pose in an inertial transition.
  std::vector<Offset> offsets{};
  Countdown inertia{};

  // The eased progress of the fade.
  double faded(Ticks shift) const {
    const double part = fade.part(shift);
    if (part == 1 || ease == twixt::ease::linear) return part;
    return std::clamp(ease(static_cast<float>(part)), 0.f, 1.f);
  }
  double weight_of(std::size_t input, double progress) const {
    const double start = inputs[input].start_weight;
    return input == destination ? (progress == 1 ? 1 : start + (1 - start) * progress)
                                : start * (1 - progress);
  }

  const Playback* playing() const { return destination == none ? nullptr : &inputs[destination].playback; }
  Playback* playing() { return destination == none ? nullptr : &inputs[destination].playback; }

  // It must not be the destination.
  void drop_input(std::size_t input) {
    inputs.erase(inputs.begin() + static_cast<std::ptrdiff_t>(input));
    if (destination != none && destination > input) --destination;
  }

  // Calls `visit(playback, animation, weight)` for each animation that has any weight.
  template <class Visit>
  void for_each_animation(Ticks shift, Visit visit) const {
    const double progress = faded(shift);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const double weight = weight_of(i, progress);
      if (weight == 0) continue;
      inputs[i].playback.for_each_animation([&](const Animation& animation, double share) {
        visit(inputs[i].playback, RigAccess::data(animation), weight * share);
      });
    }
  }
};

// mixer.cpp

Error wrong_span(const char* call, const char* name, Time time);
Error too_many_cues();

// transitions.cpp

// Makes `source` the destination of a layer, or none if it is null. The settings must have been checked.
void begin_transition(MixerState& state, const Source* source, const PlaySettings& settings);
// Drops everything but the destination.
void end_fade(Layer& layer);

// evaluation.cpp

void make_pose(const MixerState& state);
// Adds the faintest input but the destination to the frozen blend, and drops it.
void freeze_faintest(const MixerState& state, Layer& layer);
// Sets the offsets from the pose that the layer gives now to the one that the input would give alone.
void measure_offsets(const MixerState& state, Layer& layer, std::size_t input);

// update.cpp. An update is begin_update, any count of advance, and end_update.

void begin_update(MixerState& state);
// `leaving` has a bit for each layer whose destination is replaced after this, as a cycle of it ends.
void advance(MixerState& state, Ticks dt, std::uint32_t leaving = 0);
void end_update(MixerState& state);
// Makes the room that later updates need, so that they do not allocate.
void reserve_for_updates(MixerState& state);

}  // namespace twixt::rig::detail
