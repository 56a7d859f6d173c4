// Moves a controller through time. An update is cut into steps wherever a transition can happen, so that it
// does what many short updates would.

#include <utility>

#include "rig/machine/machine_data.hpp"
#include "rig/machine/phase.hpp"

namespace twixt::rig::detail {

namespace {

constexpr std::size_t kept_changes = 16;

class ControllerUpdate {
 public:
  explicit ControllerUpdate(ControllerState& controller)
      : controller_(controller),
        machine_(RigAccess::data(controller.machine)),
        mixer_(RigAccess::state(controller.mixer)),
        values_(controller.values.data()),
        layer_count_(controller.active.size()),
        changed_(controller.changed) {}

  void run(Ticks dt) {
    begin();
    for (std::size_t layer = 0; changed_ != 0 && layer < layer_count_; ++layer) take_new_inputs(layer);
    // Any command, and any change of speed, has set the mixer's steady time to zero.
    Ticks& quiet = controller_.quiet_ticks;
    if (quiet != never && mixer_.steady_ticks == 0) quiet = 0;
    if (dt < quiet) {
      pass({dt});
    } else {
      run_in_steps(dt);
    }
    controller_.changed = controller_.triggered || was_cut_short() ? all_parameters : 0;
    if (std::exchange(controller_.triggered, false)) {
      for (const std::size_t trigger : machine_.triggers) values_[trigger] = 0;
    }
    end_update(mixer_);
  }

  bool was_cut_short() const { return stalled_ != 0; }

  Error chain_error() const {
    const StateChange& last = controller_.log[last_in_chain_];
    if (is_full())
      return refusal("update",
                     "its chain of transitions was cut short at " + std::to_string(Controller::max_changes));
    return refusal("update", "an endless chain of transitions on layer " + std::to_string(last.layer) +
                                 " was cut short after " + quoted_name(last.from) + " to " +
                                 quoted_name(last.to));
  }

 private:
  struct Step {
    Ticks ticks;
    bool eventful = false;      // a transition may be due at its end
    std::uint32_t leaving = 0;  // a bit for each layer that is left as its cycle ends
  };

  void begin() {
    std::vector<StateChange>& log = controller_.log;
    if (log.size() > kept_changes) log.erase(log.begin(), log.end() - kept_changes);
    controller_.older_changes = log.size();
    // A copy has lost its spare room.
    if (log.capacity() < 2 * kept_changes) make_room();
    begin_update(mixer_);
  }

  void take_new_inputs(std::size_t layer) {
    const LayerData& data = machine_.layers[layer];
    const StateData* state = &data.states[controller_.active[layer].index];
    if (((data.from_any.timed_reads | state->transitions.timed_reads) & changed_) != 0)
      controller_.quiet_ticks = 0;
    // A state that is left fades out as it was, and does not jump to the new parameters first.
    if (has_news(data.from_any) || has_news(state->transitions)) {
      take_transitions(layer, false);
      state = &state_of(layer);
    }
    follow_parameters(data, *state, mixer_.layers[layer]);
  }

  // Whether a condition that has changed holds now. Most often none does.
  bool has_news(const TransitionList& list) const {
    if ((list.reads & changed_) == 0) return false;
    for (const TransitionData& transition : list.all) {
      if ((transition.when.reads & changed_) != 0 && transition.when.holds(values_)) return true;
    }
    return false;
  }

  void run_in_steps(Ticks dt) {
    for (;;) {
      const Step step = next_step(dt);
      pass(step);
      for (ActiveState& active : controller_.active)
        active.locked_ticks = std::max<Ticks>(active.locked_ticks - step.ticks, 0);
      if (!step.eventful) return;
      dt -= step.ticks;
      for (std::size_t layer = 0; layer < layer_count_; ++layer) take_transitions(layer, step.ticks > 0);
    }
  }

  void pass(const Step& step) {
    advance(mixer_, step.ticks, step.leaving);
    controller_.elapsed = Time::from_ticks(std::min(controller_.elapsed.ticks() + step.ticks, longest_time));
    if (controller_.quiet_ticks != never) controller_.quiet_ticks -= step.ticks;
  }

  // So that no later transition allocates.
  void make_room() {
    controller_.log.reserve(2 * kept_changes);
    const std::size_t blocks = skeleton_of(mixer_.pose).rest.size();
    for (std::size_t i = 0; i < layer_count_; ++i) {
      Layer& layer = mixer_.layers[i];
      const LayerData& data = machine_.layers[i];
      layer.inputs.reserve(data.cross_fades ? Mixer::max_playing + 1 : 2);
      if (data.cross_fades) layer.frozen.reserve(blocks);
      if (data.has_inertia) layer.offsets.reserve(blocks);
    }
  }

  const StateData& state_of(std::size_t layer) const {
    return machine_.layers[layer].states[controller_.active[layer].index];
  }

  void follow_parameters(const LayerData& data, const StateData& state, Layer& layer) {
    if (data.weight.varies()) {
      const float weight = data.weight_at(values_);
      if (std::exchange(layer.settings.weight, weight) != weight) mixer_.steady_ticks = 0;
    }
    Playback* playback = layer.playing();
    if (!playback || !(state.x.varies() || state.rate.varies())) return;
    const Vec2 position = layer.position = state.position_at(values_);
    const double rate = state.rate.varies() ? state.rate_at(values_) : playback->rate();
    if (position == playback->position() && rate == playback->rate()) return;
    playback->steer(playback->source(), position, rate);
    mixer_.steady_ticks = 0;
  }

  bool is_full() const {
    return controller_.log.size() - controller_.older_changes == Controller::max_changes;
  }
  bool is_stalled(std::size_t layer) const { return (stalled_ >> layer & 1U) != 0; }

  bool is_allowed(const TransitionData& transition, std::size_t layer) const {
    return transition.not_from != controller_.active[layer].index && transition.when.holds(values_);
  }

  // Null if the state has no length, and so is at every phase at once.
  const Playback* timed_playback(std::size_t layer) const {
    const Playback* playback = mixer_.layers[layer].playing();
    return playback && playback->has_length() ? playback : nullptr;
  }

  const TransitionData* due_in(const TransitionList& list, std::size_t layer, bool time_passed) const {
    for (const TransitionData& transition : list.all) {
      if (!is_allowed(transition, layer)) continue;
      const Playback* playback = transition.at_phase ? timed_playback(layer) : nullptr;
      if (!playback || PhaseMark(*playback, *transition.at_phase).is_met(time_passed)) return &transition;
    }
    return nullptr;
  }

  void take_transitions(std::size_t layer, bool time_passed) {
    const LayerData& data = machine_.layers[layer];
    // With the same parameters, a chain that is longer than the count of states goes round in a circle.
    std::size_t chain = 0;
    while (controller_.active[layer].locked_ticks == 0 && !is_stalled(layer)) {
      const TransitionData* due = due_in(data.from_any, layer, time_passed);
      if (!due) due = due_in(state_of(layer).transitions, layer, time_passed);
      if (!due) return;
      if (chain > data.states.size() || is_full()) {
        if (stalled_ == 0) last_in_chain_ = controller_.log.size() - 1;
        stalled_ |= 1U << layer;
        return;
      }
      chain = use_triggers(due->when) ? 0 : chain + 1;
      take(*due, layer);
      time_passed = false;
    }
  }

  bool use_triggers(const Condition& condition) {
    bool used = false;
    for (const std::size_t trigger : condition.triggers)
      used = std::exchange(values_[trigger], 0.f) != 0 || used;
    return used;
  }

  void take(const TransitionData& transition, std::size_t layer) {
    const std::vector<Machine::State>& states = machine_.definition.layers[layer].states;
    controller_.log.push_back({static_cast<int>(layer), states[controller_.active[layer].index].name,
                               states[transition.to].name, controller_.elapsed});
    controller_.quiet_ticks = 0;
    enter_state(controller_, transition.to, transition.settings);
    if (!transition.interruptible) controller_.active[layer].locked_ticks = transition.settings.fade.ticks();
  }

  static void shorten(Step& step, Ticks ticks, std::uint32_t leaving) {
    if (ticks > step.ticks) return;
    step = {ticks, true, leaving | (ticks == step.ticks ? step.leaving : 0)};
  }

  void shorten_for_phases(Step& step, const TransitionList& list, std::size_t layer) {
    const Playback* playback = list.timed_reads != 0 ? timed_playback(layer) : nullptr;
    if (!playback) return;
    for (const TransitionData& transition : list.all) {
      if (!transition.at_phase || !is_allowed(transition, layer)) continue;
      const PhaseMark mark(*playback, *transition.at_phase);
      const Ticks ticks = mark.ticks_until_met(step.ticks);
      controller_.quiet_ticks = std::min(controller_.quiet_ticks, mark.ticks_unmet());
      shorten(step, ticks, mark.ends_a_cycle() ? 1U << layer : 0);
    }
  }

  // The parameters stand still during an update, so only a phase or the end of a lock brings a transition.
  Step next_step(Ticks dt) {
    controller_.quiet_ticks = never;
    Step step{dt};
    for (std::size_t layer = 0; layer < layer_count_; ++layer) {
      if (is_stalled(layer)) continue;
      if (const Ticks locked = controller_.active[layer].locked_ticks; locked > 0) {
        controller_.quiet_ticks = 0;
        shorten(step, locked, 0);
      } else {
        shorten_for_phases(step, machine_.layers[layer].from_any, layer);
        shorten_for_phases(step, state_of(layer).transitions, layer);
      }
    }
    return step;
  }

  ControllerState& controller_;
  const MachineData& machine_;
  MixerState& mixer_;
  float* values_;
  std::size_t layer_count_;
  ParameterSet changed_;
  std::uint32_t stalled_ = 0;  // a bit for each layer that takes no more transitions in this update
  std::size_t last_in_chain_ = 0;
};

}  // namespace

void enter_state(ControllerState& controller, std::size_t state, PlaySettings settings) {
  const auto layer = static_cast<std::size_t>(settings.layer);
  const StateData& data = RigAccess::data(controller.machine).layers[layer].states[state];
  MixerState& mixer = RigAccess::state(controller.mixer);
  controller.active[layer] = {state};
  mixer.layers[layer].position = data.position_at(controller.values.data());
  mixer.layers[layer].queue.clear();
  settings.rate = data.rate_at(controller.values.data());
  settings.restart = true;
  begin_transition(mixer, data.source ? &*data.source : nullptr, settings);
}

bool has_its_mixer(const ControllerState& controller) {
  const MixerState& mixer = RigAccess::state(controller.mixer);
  return !controller.active.empty() && mixer.layers.size() >= controller.active.size() &&
         fits(mixer.pose, RigAccess::data(*RigAccess::data(controller.machine).skeleton));
}

Result<void> update_controller(ControllerState& controller, Time dt) {
  if (!has_its_mixer(controller))
    return refusal("update", "the controller was moved from, or its mixer was replaced");
  if (!is_span(dt)) return wrong_span("update", "dt", dt);
  ControllerUpdate update(controller);
  update.run(dt.ticks());
  if (update.was_cut_short()) return update.chain_error();
  if (RigAccess::state(controller.mixer).log.overflowed) return too_many_cues();
  return {};
}

}  // namespace twixt::rig::detail
