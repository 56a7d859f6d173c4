// Checks a machine's definition, and works out what a Controller needs of it.

#include <map>
#include <utility>

#include "rig/machine/machine_data.hpp"

namespace twixt::rig {

namespace detail {

namespace {

constexpr std::string_view any_state = "any";
constexpr double latest_phase = 1e6;

class MachineCompiler {
 public:
  explicit MachineCompiler(MachineData& machine) : machine_(machine), definition_(machine.definition) {}

  MachineFaults compile() {
    if (!within_limits()) return std::move(faults_);
    compile_parameters();
    find_skeleton();
    const NameIndex layer_names = NameIndex::of<Machine::Layer>(definition_.layers);
    for (std::size_t i = 0; i < definition_.layers.size(); ++i) {
      const Place place{Place::Item::layer, i, i};
      const std::string& name = definition_.layers[i].name;
      if (!name.empty()) check_name(place.at("name"), name, layer_names);
      machine_.layers.push_back(compile_layer(place, definition_.layers[i]));
    }
    check_root();
    if (faults_.errors.empty()) {
      for (std::size_t i = 0; i < machine_.layers.size(); ++i) warn_of_unreachable_states(i);
    }
    return std::move(faults_);
  }

 private:
  using Place = MachinePlace;

  bool require(bool ok, const Place& place, std::string message) {
    if (!ok) faults_.errors.push_back({place, std::move(message)});
    return ok;
  }

  bool within_limits() {
    std::size_t states = 0, transitions = 0;
    for (const Machine::Layer& layer : definition_.layers) {
      states += layer.states.size();
      transitions += layer.transitions.size();
    }
    const auto limit = [&](std::size_t count, std::size_t most, std::string_view key, const char* what) {
      require(count <= most, Place{}.at(key),
              "the machine is past the limit of " + std::to_string(most) + ' ' + what);
    };
    limit(definition_.parameters.size(), Machine::max_parameters, "parameters", "parameters");
    limit(definition_.layers.size(), Mixer::max_layers, "layers", "layers");
    limit(states, Machine::max_states, "layers", "states");
    limit(transitions, Machine::max_transitions, "layers", "transitions");
    require(!definition_.layers.empty(), Place{}.at("layers"), "the machine has no layers");
    return faults_.errors.empty();
  }

  bool check_name(const Place& place, const std::string& name, const NameIndex& names) {
    return require(!name.empty(), place, "the name is empty") &&
           require(name.size() <= Machine::max_name_size, place,
                   "the name is past the limit of " + std::to_string(Machine::max_name_size) + " bytes") &&
           require(names.find(name) == place.index, place,
                   quoted_name(name) + " is repeated; keep one of them");
  }

  std::size_t look_up(const Place& place, const char* noun, std::string_view name, const NameIndex& names) {
    const std::size_t index = names.find(name);
    if (index == NameIndex::none) require(false, place, names.unknown(noun, name, faults_.errors.size()));
    return index;
  }

  void compile_parameters() {
    machine_.parameter_names = NameIndex::of<Machine::Parameter>(definition_.parameters);
    for (std::size_t i = 0; i < definition_.parameters.size(); ++i) {
      const Machine::Parameter& parameter = definition_.parameters[i];
      const Place place{Place::Item::parameter, 0, i};
      if (check_name(place, parameter.name, machine_.parameter_names)) {
        require(is_parameter_name(parameter.name), place,
                quoted_name(parameter.name) +
                    " could not be used in a condition; name it with one word that is no number or keyword");
      }
      require(parameter.type <= Machine::Type::trigger, place, "the type is unknown");
      require(usable(parameter.start), place, std::string("the value") + not_usable);
      if (parameter.type == Machine::Type::trigger) machine_.triggers.push_back(i);
    }
  }

  static const Animation* animation_of(const Machine::State& state) {
    const auto* space = std::get_if<BlendSpace>(&state.play);
    return space ? &space->points().front().animation : std::get_if<Animation>(&state.play);
  }

  void find_skeleton() {
    for (const Machine::Layer& layer : definition_.layers) {
      for (const Machine::State& state : layer.states) {
        const Animation* animation = animation_of(state);
        if (animation && !machine_.skeleton) machine_.skeleton = animation->skeleton();
      }
    }
    require(machine_.skeleton.has_value(), Place{}.at("layers"), no_animation_fault);
  }

  void check_root() {
    if (!definition_.root || !machine_.skeleton) return;
    const Result<void> set = Mixer(*machine_.skeleton).set_root(definition_.root);
    require(static_cast<bool>(set), Place{}.at("root"), set.error().message);
  }

  Amount compile_amount(const Place& place, double times, const std::string& parameter) {
    require(std::fabs(times) <= fastest_rate, place,
            "the " + std::string(place.key) + " is not finite, or is over 1e9");
    if (parameter.empty()) return {times};
    const std::size_t index = look_up(place, "parameter", parameter, machine_.parameter_names);
    if (index == NameIndex::none) return {times};
    require(definition_.parameters[index].type != Machine::Type::trigger, place,
            quoted_name(parameter) + " is a trigger, and only a number or a flag will do here");
    return {times, static_cast<int>(index)};
  }

  LayerData compile_layer(const Place& place, Machine::Layer& layer) {
    LayerData data;
    data.additive = layer.additive;
    data.weight = compile_amount(place.at("weight"), layer.weight.times, layer.weight.parameter);
    if (machine_.skeleton) {
      const Result<void> fits = check_mask("the layer", layer.mask, RigAccess::data(*machine_.skeleton));
      require(static_cast<bool>(fits), place.at("mask"), fits.error().message);
    }
    if (!require(!layer.states.empty(), place.at("states"), "the layer has no states")) return data;

    data.state_names = NameIndex::of<Machine::State>(layer.states);
    for (std::size_t i = 0; i < layer.states.size(); ++i)
      data.states.push_back(compile_state({Place::Item::state, place.layer, i}, layer.states[i], data));
    if (layer.start.empty()) layer.start = layer.states.front().name;
    data.start = look_up(place.at("start"), "state", layer.start, data.state_names);
    for (std::size_t i = 0; i < layer.transitions.size(); ++i)
      add_transition({Place::Item::transition, place.layer, i}, layer, data);
    return data;
  }

  StateData compile_state(const Place& place, const Machine::State& state, const LayerData& layer) {
    check_name(place, state.name, layer.state_names);
    require(state.name != any_state, place, R"("any" stands for every state, so none may have that name)");
    require(state.wrap <= Wrap::ping_pong, place.at("wrap"), "the wrap is unknown");
    const auto* space = std::get_if<BlendSpace>(&state.play);
    require(!space || !state.x.empty(), place.at("x"), "a blend space needs a parameter for its x");
    StateData data{std::nullopt, compile_amount(place.at("x"), state.x.empty() ? 0 : 1, state.x),
                   compile_amount(place.at("y"), state.y.empty() ? 0 : 1, state.y),
                   compile_amount(place.at("rate"), state.rate.times, state.rate.parameter)};

    const Animation* animation = animation_of(state);
    if (!animation || !check_animation(place.at(space ? "blend" : "play"), *animation, layer)) return data;
    if (!space) {
      data.source = as_played(*animation, state.wrap, layer.additive);
      return data;
    }
    std::vector<BlendPoint> points(space->points().begin(), space->points().end());
    for (BlendPoint& point : points) point.animation = as_played(point.animation, state.wrap, layer.additive);
    data.source = *BlendSpace::make(points);
    return data;
  }

  bool check_animation(const Place& place, const Animation& animation, const LayerData& layer) {
    return require(animation.skeleton() == *machine_.skeleton, place,
                   quoted_name(animation.name()) +
                       " is of another skeleton than the machine's first animation; see Animation::rebind") &&
           require(!RigAccess::data(animation).wrong_reference, place, wrong_reference_fault) &&
           require(layer.additive || !animation.is_additive(), place,
                   "an additive animation needs an additive layer");
  }

  Animation as_played(const Animation& animation, Wrap wrap, bool additive) {
    AnimationData data = RigAccess::data(animation);
    data.wrap = wrap;
    data.wrap_is_a_states = true;
    if (additive && !data.reference) {
      auto known = additives_.find(&data.frames());
      if (known == additives_.end()) known = additives_.emplace(&data.frames(), animation.additive()).first;
      data.reference = RigAccess::data(known->second).reference;
    }
    return RigAccess::make<Animation>(std::move(data));
  }

  void add_transition(const Place& place, const Machine::Layer& definition, LayerData& layer) {
    const Machine::Transition& transition = definition.transitions[place.index];
    const bool from_any = transition.from == any_state;
    const std::size_t from =
        from_any ? 0 : look_up(place.at("from"), "state", transition.from, layer.state_names);
    const std::size_t to = look_up(place.at("to"), "state", transition.to, layer.state_names);

    std::vector<ConditionFault> faults;
    Condition when = parse_condition(transition.when, definition_.parameters, machine_.parameter_names,
                                     faults_.errors.size(), faults);
    for (ConditionFault& fault : faults)
      require(false, place.at("when", fault.offset), std::move(fault.message));

    const double phase = transition.at_phase.value_or(0);
    require(phase >= 0 && phase <= latest_phase, place.at("at_phase"),
            "the phase is not from 0 to 1,000,000");
    require(is_span(transition.fade), place.at("fade"), "the fade is negative, not finite or over 100 years");
    const Result<void> ease = transition.ease.validate();
    require(static_cast<bool>(ease), place.at("ease"), ease.error().message);
    if (from == NameIndex::none || to == NameIndex::none) return;
    if (!from_any && phase > 1 && definition.states[from].wrap == Wrap::clamp) {
      faults_.warnings.push_back(
          {place.at("at_phase"), quoted_name(transition.from) + " ends at phase 1, so this never happens"});
    }

    TransitionList& list = from_any ? layer.from_any : layer.states[from].transitions;
    list.reads |= when.reads;
    if (transition.at_phase) list.timed_reads |= when.reads;
    list.all.push_back({to,
                        from_any && !transition.reenter ? to : NameIndex::none,
                        transition.at_phase,
                        std::move(when),
                        transition.interruptible,
                        {.fade = transition.fade,
                         .layer = static_cast<int>(place.layer),
                         .ease = transition.ease,
                         .inertial = transition.inertial,
                         .keep_phase = transition.keep_phase}});
    if (transition.fade > Time{}) (transition.inertial ? layer.has_inertia : layer.cross_fades) = true;
  }

  void warn_of_unreachable_states(std::size_t index) {
    const LayerData& layer = machine_.layers[index];
    std::vector<bool> reached(layer.states.size());
    std::vector<std::size_t> waiting{layer.start};
    for (const TransitionData& transition : layer.from_any.all) waiting.push_back(transition.to);
    while (!waiting.empty()) {
      const std::size_t state = waiting.back();
      waiting.pop_back();
      if (reached[state]) continue;
      reached[state] = true;
      for (const TransitionData& transition : layer.states[state].transitions.all)
        waiting.push_back(transition.to);
    }
    const Machine::Layer& definition = definition_.layers[index];
    for (std::size_t i = 0; i < reached.size(); ++i) {
      if (reached[i]) continue;
      faults_.warnings.push_back({{Place::Item::state, index, i},
                                  "the state " + quoted_name(definition.states[i].name) +
                                      " cannot be reached from " + quoted_name(definition.start)});
    }
  }

  MachineData& machine_;
  Machine::Definition& definition_;
  MachineFaults faults_;
  std::map<const Frames*, Animation> additives_;  // so that states share a first frame
};

// For a definition that has no lines.
Error in_words(const MachineFault& fault, const Machine::Definition& definition) {
  const MachinePlace& place = fault.place;
  std::string where = "layer " + std::to_string(place.layer);
  switch (place.item) {
    case MachinePlace::Item::machine: return {fault.message};
    case MachinePlace::Item::parameter: where = "parameter " + std::to_string(place.index); break;
    case MachinePlace::Item::layer: break;
    case MachinePlace::Item::state:
      where += ", state " + quoted_name(definition.layers[place.layer].states[place.index].name);
      break;
    case MachinePlace::Item::transition:
      where += ", transition " + std::to_string(place.index);
      if (place.key == "when") where += ", at " + std::to_string(place.offset + 1) + " in its condition";
      break;
  }
  return {where + ": " + fault.message};
}

}  // namespace

MachineFaults compile_machine(MachineData& machine) { return MachineCompiler(machine).compile(); }

}  // namespace detail

Machine::Machine(detail::MachineData&& data) : data_(std::move(data)) {}

Result<Machine> Machine::make(Definition definition, std::vector<Error>* warnings) {
  detail::MachineData data{std::move(definition)};
  const detail::MachineFaults faults = detail::compile_machine(data);
  if (warnings) {
    warnings->clear();
    for (const detail::MachineFault& fault : faults.warnings)
      warnings->push_back(detail::in_words(fault, data.definition));
  }
  if (!faults.errors.empty()) return detail::in_words(faults.errors.front(), data.definition);
  return Machine{std::move(data)};
}

const Machine::Definition& Machine::definition() const { return data_->definition; }
const Skeleton& Machine::skeleton() const { return *data_->skeleton; }

}  // namespace twixt::rig
