// Loads a Mixer or a Controller. It fills a new one, and checks all that an update relies on.

#include <twixt/io/rig_state.hpp>

#include "io/state/rig_format.hpp"
#include "io/state/state_reader.hpp"
#include "io/text/quoting.hpp"

namespace twixt::io {
namespace {

using namespace rig::detail;
using rig::Animation;
using rig::BlendSpace;
using rig::Machine;
using rig::Mixer;

/// The keys of one kind of object. Those that must be there come first.
template <std::size_t Count>
struct Keys {
  std::string_view noun;
  unsigned required;
  std::array<std::string_view, Count> words;
};

constexpr Keys<5> mixer_keys{
    "a saved mixer", 4, {mixer_version_key, "skeleton", "steady_for", "layers", "root"}};
constexpr Keys<7> controller_keys{
    "a saved controller",
    6,
    {controller_version_key, "skeleton", "steady_for", "layers", "elapsed", "parameters", "root"}};
constexpr Keys<2> skeleton_keys{"the skeleton", 2, {"joints", "channels"}};
constexpr Keys<2> root_keys{"the root", 2, {"joint", "turn"}};
constexpr Keys<11> layer_keys{"a layer",
                              3,
                              {"weight", "position", "playing", "fade", "frozen", "inertia", "queue",
                               "additive", "mask", "state", "locked_for"}};
constexpr Keys<2> mask_keys{"a mask", 2, {"joints", "channels"}};
constexpr Keys<13> input_keys{"what is playing",
                              4,
                              {"destination", "rate", "played", "begun", "start_weight", "since", "position",
                               "since_cycle", "since_phase", "state", "animation", "wrap", "blend"}};
constexpr Keys<9> queued_keys{
    "what is queued",
    2,
    {"rate", "fade", "ease", "inertial", "keep_phase", "state", "animation", "wrap", "blend"}};
constexpr Keys<3> point_keys{"a point", 3, {"animation", "wrap", "at"}};
constexpr Keys<3> fade_keys{"a fade", 2, {"length", "elapsed", "ease"}};
constexpr Keys<3> frozen_keys{"a frozen blend", 3, {"start_weight", "joints", "channels"}};
constexpr Keys<4> inertia_keys{"an inertial transition", 4, {"length", "elapsed", "joints", "channels"}};

/// Sums of weights may round to a little over 1.
constexpr double most_start_weight = 1.000001;
constexpr float farthest = 1e18f;

class RigReader {
 public:
  /// `controller` is null for a mixer alone, and otherwise holds `mixer`.
  RigReader(const JsonDocument& document, Faults& faults, Mixer& mixer, ControllerState* controller,
            std::span<const Animation> animations)
      : in_(document, faults),
        mixer_(mixer),
        state_(RigAccess::state(mixer)),
        skeleton_(skeleton_of(state_.pose)),
        controller_(controller),
        finder_(animations) {}

  void read_mixer(Json root) {
    if (!in_.has_version(root, mixer_version_key, rig_state_version, mixer_keys.noun)) return;
    const auto [version, skeleton, steady_for, layers, root_joint] = members(root, mixer_keys);
    if (in_.error_count() == 0) read_what_plays(*skeleton, *steady_for, *layers, root_joint);
  }

  void read_controller(Json root) {
    if (!in_.has_version(root, controller_version_key, rig_state_version, controller_keys.noun)) return;
    const auto [version, skeleton, steady_for, layers, elapsed, parameters, root_joint] =
        members(root, controller_keys);
    if (in_.error_count() > 0) return;
    controller_->elapsed = Time::from_ticks(ticks(*elapsed, "elapsed"));
    read_parameters(*parameters);
    read_what_plays(*skeleton, *steady_for, *layers, root_joint);
  }

 private:
  /// The keys that say what something plays.
  struct SourceKeys {
    std::optional<Json> state, animation, wrap, blend;
  };

  template <std::size_t Count>
  Members<Count> members(Json object, const Keys<Count>& keys) {
    return in_.members<Count>(object, {keys.noun, keys.words, (1U << keys.required) - 1, true}, nullptr);
  }
  Ticks ticks(Json value, std::string_view what, Ticks least = 0, Ticks most = longest_time) {
    return in_.time_within(value, what, Time::from_ticks(least), Time::from_ticks(most)).ticks();
  }
  bool flag(const std::optional<Json>& value, std::string_view what) {
    return value && in_.flag(*value, what).value_or(false);
  }
  double rate(Json value) { return in_.double_within(value, "rate", -fastest_rate, fastest_rate); }
  double start_weight(Json value) { return in_.double_within(value, "start_weight", 0, most_start_weight); }
  Ease ease(const std::optional<Json>& value) { return value ? in_.ease(*value).value_or(Ease{}) : Ease{}; }

  Vec2 position(Json value, std::string_view what) {
    std::array<float, 2> at{};
    in_.any_floats(value, what, at);
    if (usable(at[0]) && usable(at[1])) return {at[0], at[1]};
    in_.error(value, std::string("the position") + not_usable);
    return {};
  }

  void read_parameters(Json parameters) {
    if (!in_.expect(parameters.is_object(), parameters, R"("parameters")", "an object in { }")) return;
    const MachineData& machine = RigAccess::data(controller_->machine);
    for (const auto [name, value] : parameters.members()) {
      const std::size_t index = look_up(name, "parameter", machine.parameter_names);
      if (index == NameIndex::none) continue;
      const Machine::Parameter& parameter = machine.definition.parameters[index];
      if (parameter.type == Machine::Type::number) {
        controller_->values[index] = in_.float_within(value, parameter.name, -farthest, farthest);
      } else {
        controller_->values[index] = flag(value, parameter.name) ? 1 : 0;
      }
    }
    controller_->triggered = true;
  }

  std::size_t look_up(Json name, std::string_view noun, const NameIndex& names) {
    const std::size_t index = names.find(name.text());
    if (index == NameIndex::none) in_.error(name, names.unknown(noun, name.text(), in_.error_count()));
    return index;
  }

  bool is_this_skeleton(Json object) {
    const auto [joints, channels] = members(object, skeleton_keys);
    const auto same_count = [&](const std::optional<Json>& value, const std::string& what,
                                std::size_t count) {
      if (!value) return;
      const std::int64_t saved = in_.integer_within(*value, what, 0, rig::Skeleton::max_joints);
      if (in_.error_count() > 0 || static_cast<std::size_t>(saved) == count) return;
      in_.error(*value, "it was saved with a skeleton of " + std::to_string(saved) + ' ' + what +
                            ", and this one has " + std::to_string(count));
    };
    same_count(joints, "joints", skeleton_.joints.size());
    same_count(channels, "channels", skeleton_.channels.size());
    return in_.error_count() == 0;
  }

  void read_what_plays(Json skeleton, Json steady_for, Json layers, const std::optional<Json>& root) {
    if (!is_this_skeleton(skeleton)) return;
    mixer_.clear_root();
    if (root) read_root(*root);
    state_.steady_ticks = ticks(steady_for, "steady_for");

    const std::size_t least = state_.layers.size();
    std::size_t count = 0;
    for (const Json layer : in_.list(layers, "layers", Mixer::max_layers)) {
      if (count == state_.layers.size()) state_.layers.emplace_back();
      read_layer(layer, count++);
    }
    if (count < least && in_.error_count() == 0)
      in_.error(layers,
                "there are " + std::to_string(count) + " layers, where it takes " + std::to_string(least));
  }

  void read_root(Json object) {
    const auto [joint, turn] = members(object, root_keys);
    if (!joint) return;
    const std::int64_t index = in_.integer_within(*joint, "joint", 0, rig::Skeleton::max_joints);
    if (const Result<void> set = mixer_.set_root(static_cast<int>(index), {flag(turn, "turn")}); !set)
      in_.error(*joint, set.error().message);
  }

  /// Null for a layer that is not a machine's.
  const LayerData* machine_layer(std::size_t index) const {
    if (!controller_ || index >= controller_->active.size()) return nullptr;
    return &RigAccess::data(controller_->machine).layers[index];
  }

  void read_layer(Json object, std::size_t index) {
    const auto [weight, at, playing, fade, frozen, inertia, queue, additive, mask, state, locked_for] =
        members(object, layer_keys);
    if (!weight || !at || !playing) return;
    Layer& layer = state_.layers[index];
    layer = {.settings = layer.settings, .position = position(*at, "position")};
    const LayerData* of_machine = machine_layer(index);
    if (of_machine ? !state || additive || mask : state || locked_for) {
      in_.error(object,
                of_machine
                    ? R"(this layer is the machine's, so it has a "state", and no "mask" or "additive")"
                    : "this layer has a state, but is no layer of a machine here");
      return;
    }
    if (of_machine) {
      controller_->active[index] = {look_up(*state, "state", of_machine->state_names),
                                    locked_for ? ticks(*locked_for, "locked_for") : 0};
    } else {
      layer.settings.additive = flag(additive, "additive");
      if (mask) layer.settings.mask = read_mask(*mask);
    }
    const float most = layer.settings.additive ? most_additive_weight : 1;
    layer.settings.weight = in_.float_within(*weight, "weight", layer.settings.additive ? -most : 0, most);

    if (fade) read_fade(*fade, layer);
    for (const Json input : in_.list(*playing, "playing", Mixer::max_playing)) read_input(input, index);
    if (frozen) read_frozen(*frozen, layer);
    if (inertia) read_inertia(*inertia, layer);
    if (!queue) return;
    for (const Json queued : in_.list(*queue, "queue", Mixer::max_queued)) read_queued(queued, index);
  }

  /// Calls `read(element, slot)` for each joint or channel.
  template <class Read>
  void read_slots(const std::optional<Json>& list, bool of_joints, Read read) {
    const std::size_t count = of_joints ? skeleton_.joints.size() : skeleton_.channels.size();
    if (!list) return;
    if (!list->is_array() || list->elements().count() != count)
      return in_.error(
          *list, "this must be a list of " + std::to_string(count) + (of_joints ? " joints" : " channels"));
    int index = 0;
    for (const Json element : list->elements())
      read(element, of_joints ? skeleton_.joint_slot(index++) : skeleton_.channel_slot(index++));
  }

  rig::Mask read_mask(Json object) {
    const auto [joints, channels] = members(object, mask_keys);
    MaskData mask{state_.pose.skeleton(), std::vector<float>(skeleton_.rest.size() * block_lanes)};
    const auto read = [&](Json weight, std::size_t slot) {
      mask.weights[slot] = in_.float_within(weight, "mask", 0, 1);
    };
    read_slots(joints, true, read);
    read_slots(channels, false, read);
    return RigAccess::make<rig::Mask>(std::move(mask));
  }

  template <class Block, std::size_t Count>
  void read_row(Json object, const std::array<RowField, Count>& fields, std::vector<Block>& blocks,
                std::size_t slot) {
    Keys<Count> keys{"this", Count, {}};
    std::ranges::transform(fields, keys.words.begin(), &RowField::key);
    const Members<Count> values = members(object, keys);
    for (std::size_t i = 0; i < Count && values[i]; ++i) {
      std::array<float, 4> numbers{};
      if (fields[i].count == 1) {
        numbers[0] = in_.any_float(*values[i]);
      } else {
        in_.any_floats(*values[i], fields[i].key, std::span(numbers).first(fields[i].count));
      }
      for (unsigned row = 0; row < fields[i].count; ++row)
        number_at(blocks, slot, fields[i].first_row + row) = numbers[row];
    }
  }

  template <class Block>
  void read_rows(const std::optional<Json>& joints, const std::optional<Json>& channels,
                 std::vector<Block>& blocks) {
    blocks.resize(skeleton_.rest.size());
    read_slots(joints, true,
               [&](Json row, std::size_t slot) { read_row(row, RowFormat<Block>::joint, blocks, slot); });
    read_slots(channels, false,
               [&](Json row, std::size_t slot) { read_row(row, RowFormat<Block>::channel, blocks, slot); });
  }

  Countdown read_countdown(const std::optional<Json>& length, const std::optional<Json>& elapsed) {
    if (!length || !elapsed) return {};
    const Ticks whole = ticks(*length, "length", 1);
    return {whole, ticks(*elapsed, "elapsed", 0, whole - 1)};
  }

  void read_fade(Json object, Layer& layer) {
    const auto [length, elapsed, curve] = members(object, fade_keys);
    layer.fade = read_countdown(length, elapsed);
    layer.ease = ease(curve);
  }

  void read_frozen(Json object, Layer& layer) {
    const auto [weight, joints, channels] = members(object, frozen_keys);
    if (!layer.fade.running()) in_.error(object, R"(only a layer with a "fade" has a frozen blend)");
    if (weight) layer.frozen_start_weight = start_weight(*weight);
    read_rows(joints, channels, layer.frozen);
  }

  void read_inertia(Json object, Layer& layer) {
    const auto [length, elapsed, joints, channels] = members(object, inertia_keys);
    layer.inertia = read_countdown(length, elapsed);
    read_rows(joints, channels, layer.offsets);
  }

  void read_input(Json object, std::size_t index) {
    const auto [destination, speed, played, begun, weight, since, at, since_cycle, since_phase, state,
                animation, wrap, blend] = members(object, input_keys);
    if (!destination || !speed || !played || !begun) return;
    const std::optional<Source> source = read_source(object, {state, animation, wrap, blend}, index);
    if (!source) return;
    Layer& layer = state_.layers[index];
    const bool is_space = std::holds_alternative<BlendSpace>(*source);
    if (is_space ? !at || !since_cycle || !since_phase : !since) {
      return in_.error(object, is_space ? R"(a blend space needs "position", "since_cycle" and "since_phase")"
                                        : R"(an animation needs "since")");
    }
    if (layer.fade.running() && !weight) return in_.error(object, R"(in a fade, this needs "start_weight")");

    Playback playback(*source, is_space ? position(*at, "position") : layer.position, rate(*speed));
    Ticks start = 0;
    if (is_space) {
      const Ticks most = longest_time / playback.cycle();
      start = in_.integer_within(*since_cycle, "since_cycle", -most, most) * playback.cycle();
      start += playback.progress_at(in_.double_within(*since_phase, "since_phase", 0, 1));
    } else {
      start = ticks(*since, "since", -longest_time);
    }
    playback.resume({start, ticks(*played, "played"), !flag(begun, "begun")});

    if (flag(destination, "destination")) {
      if (layer.destination != Layer::none) in_.error(*destination, "the layer has a destination already");
      layer.destination = layer.inputs.size();
    } else if (!layer.fade.running()) {
      in_.error(*destination, R"(in a layer with no "fade", only the destination plays)");
    }
    layer.inputs.push_back({std::move(playback), weight ? start_weight(*weight) : 1});
  }

  void read_queued(Json object, std::size_t index) {
    const auto [speed, fade, curve, inertial, keep_phase, state, animation, wrap, blend] =
        members(object, queued_keys);
    if (!speed || !fade) return;
    const std::optional<Source> source = read_source(object, {state, animation, wrap, blend}, index);
    if (!source) return;
    state_.layers[index].queue.push_back({*source,
                                          {.fade = Time::from_ticks(ticks(*fade, "fade")),
                                           .rate = rate(*speed),
                                           .layer = static_cast<int>(index),
                                           .restart = true,
                                           .ease = ease(curve),
                                           .inertial = flag(inertial, "inertial"),
                                           .keep_phase = flag(keep_phase, "keep_phase")}});
  }

  std::optional<Source> read_source(Json object, const SourceKeys& keys, std::size_t layer) {
    const LayerData* of_machine = machine_layer(layer);
    const int count = (keys.state ? 1 : 0) + (keys.animation ? 1 : 0) + (keys.blend ? 1 : 0);
    if (count != 1 || !keys.animation != !keys.wrap || (keys.state && !of_machine)) {
      in_.error(object, R"(this needs one of "animation" with "wrap", "blend", or a machine's "state")");
      return std::nullopt;
    }
    if (keys.blend) return read_blend(*keys.blend, layer);
    if (keys.animation) {
      const Animation* animation = read_animation(*keys.animation, *keys.wrap, layer);
      return animation ? std::optional<Source>(*animation) : std::nullopt;
    }
    const std::size_t state = look_up(*keys.state, "state", of_machine->state_names);
    if (state == NameIndex::none) return std::nullopt;
    if (!of_machine->states[state].source) in_.error(*keys.state, "this state plays nothing");
    return of_machine->states[state].source;
  }

  const Animation* read_animation(Json name, Json wrap, std::size_t layer) {
    const std::string text = name.text();
    const Animation* found =
        finder_.find(text, in_.wrap(wrap).value_or(Wrap::clamp), state_.layers[layer].settings.additive);
    if (found && found->skeleton() == state_.pose.skeleton() && !RigAccess::data(*found).wrong_reference)
      return found;
    in_.error(name,
              found ? cite(text) + " is of another skeleton" : finder_.missing(text, in_.error_count()));
    return nullptr;
  }

  std::optional<Source> read_blend(Json list, std::size_t layer) {
    const std::size_t errors_before = in_.error_count();
    std::vector<rig::BlendPoint> points;
    for (const Json point : in_.list(list, "blend", BlendSpace::max_points)) {
      const auto [name, wrap, at] = members(point, point_keys);
      const Animation* animation = name && wrap && at ? read_animation(*name, *wrap, layer) : nullptr;
      if (animation) points.push_back({*animation, position(*at, "at")});
    }
    if (in_.error_count() > errors_before) return std::nullopt;
    const Result<BlendSpace> space = BlendSpace::make(points);
    if (space) return *space;
    in_.error(list, space.error().message);
    return std::nullopt;
  }

  StateReader in_;
  Mixer& mixer_;
  MixerState& state_;
  const SkeletonData& skeleton_;
  ControllerState* controller_;
  AnimationFinder finder_;
};

Result<void> read_rig(std::string_view text, Mixer& mixer, ControllerState* controller,
                      std::span<const Animation> animations) {
  Faults faults;
  JsonDocument document;
  if (Result<void> parsed = document.parse(text, faults); !parsed) return parsed;
  RigReader reader(document, faults, mixer, controller, animations);
  if (controller) {
    reader.read_controller(document.root());
  } else {
    reader.read_mixer(document.root());
  }
  return first_fault(faults, document);
}

}  // namespace

Result<void> load_state(Mixer& mixer, std::string_view text, std::span<const Animation> animations) {
  Mixer loaded(RigAccess::state(mixer).pose.skeleton());
  Result<void> read = read_rig(text, loaded, nullptr, animations);
  if (read) mixer = std::move(loaded);
  return read;
}

Result<void> load_state(rig::Controller& controller, std::string_view text,
                        std::span<const Animation> animations) {
  ControllerState loaded = start_machine(controller.machine());
  Result<void> read = read_rig(text, loaded.mixer, &loaded, animations);
  if (read) RigAccess::state(controller) = std::move(loaded);
  return read;
}

}  // namespace twixt::io
