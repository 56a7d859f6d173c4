// Turns a file into a Machine::Definition. What must hold of any machine is checked by the core.

#include "io/machine/machine_reader.hpp"

#include <set>
#include <utility>

#include "io/clip/value_reader.hpp"
#include "io/limits.hpp"
#include "io/machine/places.hpp"
#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"

namespace twixt::io {
namespace {

using rig::Machine;
using rig::detail::NameIndex;
template <std::size_t Count>
using Words = std::array<std::string_view, Count>;

constexpr int machine_version = 1;
constexpr std::size_t max_mask_entries = 1024;

constexpr Words<4> machine_words{machine_version_key, "parameters", "layers", "root"};
constexpr Shape machine_shape{"a machine", machine_words, 0b101, true};
constexpr Words<2> root_words{"joint", "turn"};
constexpr Shape root_shape{"the root", root_words, 0b1, true};
constexpr Words<7> layer_words{"states", "name", "start", "transitions", "weight", "mask", "additive"};
constexpr Shape layer_shape{"a layer", layer_words, 0b1, true};
constexpr Words<5> state_words{"play", "blend", "wrap", "rate", "cues"};
constexpr Shape state_shape{"a state", state_words, 0, true};
constexpr Words<3> blend_words{"x", "points", "y"};
constexpr Shape blend_shape{"a blend", blend_words, 0b11, true};
constexpr Words<3> point_words{"play", "at", "cues"};
constexpr Shape point_shape{"a point", point_words, 0b11, true};
constexpr Words<3> state_cue_words{"time", "name", "data"};
constexpr Shape state_cue_shape{"a cue", state_cue_words, 0b1, true};
constexpr Words<2> factor_words{"parameter", "times"};
constexpr Shape factor_shape{"a factor", factor_words, 0b1, true};
constexpr Words<10> transition_words{"from", "to",       "when",       "at_phase",      "fade",
                                     "ease", "inertial", "keep_phase", "interruptible", "reenter"};
constexpr Shape transition_shape{"a transition", transition_words, 0b11, true};

class MachineReader {
 public:
  MachineReader(const JsonDocument& document, const MachineAnimations& animations, Faults& faults)
      : document_(document),
        faults_(faults),
        reader_(document, faults),
        animations_(animations),
        animation_names_(
            rig::detail::index_animations(animations.value_or(std::span<const rig::Animation>{}))),
        places_{document.root()} {}

  std::optional<Machine> read() {
    const Json root = document_.root();
    if (!reader_.has_version(root, machine_version_key, machine_version, "a machine file"))
      return std::nullopt;
    const auto [version, parameters, layers, root_joint] = members(root, machine_words, machine_shape);
    if (parameters) read_parameters(*parameters);
    if (!layers || !is_list(*layers, "layers")) return std::nullopt;
    for (const Json layer : layers->elements()) {
      if (has_room(definition_.layers.size(), rig::Mixer::max_layers, layer, "layers")) read_layer(layer);
    }
    if (past_a_limit_) return std::nullopt;
    // Joints are those of the first animation, which any layer may have.
    if (skeleton_ != nullptr) read_joints(root_joint);
    return compile();
  }

 private:
  template <std::size_t Count>
  Members<Count> members(Json object, const Words<Count>&, const Shape& shape) {
    return reader_.members<Count>(object, shape, nullptr);
  }
  bool is_list(Json value, std::string_view key) {
    return reader_.expect(value.is_array(), value, quote(key), "a list in [ ]");
  }
  bool is_table(Json value, std::string_view key) {
    return reader_.expect(value.is_object(), value, quote(key), "an object in { } that names each");
  }
  bool has_room(std::size_t count, std::size_t most, Json where, const char* what) {
    if (count >= most && !std::exchange(past_a_limit_, true)) reader_.error(where, past_limit(most, what));
    return !past_a_limit_;
  }
  /// One that is too long is cut to a size that the core still refuses.
  std::string name(Json value, std::string_view key, std::size_t most = Machine::max_name_size) {
    return reader_.text(value, key).substr(0, most + 1);
  }
  void read_flag(const std::optional<Json>& value, std::string_view key, bool& flag) {
    if (value) flag = reader_.flag(*value, key).value_or(flag);
  }
  std::optional<std::size_t> look_up(Json value, std::string_view noun, const NameIndex& names) {
    if (!reader_.expect(value.is_string() || value.is_number(), value, "this", "a name")) return std::nullopt;
    const std::string text = value.text();
    if (const std::size_t index = names.find(text); index != NameIndex::none) return index;
    reader_.error(value, names.unknown(noun, text, reader_.error_count()));
    return std::nullopt;
  }

  void read_parameters(Json parameters) {
    if (!is_table(parameters, "parameters")) return;
    for (const JsonMember member : parameters.members()) {
      if (!has_room(definition_.parameters.size(), Machine::max_parameters, member.name, "parameters"))
        return;
      Machine::Parameter& parameter = definition_.parameters.emplace_back();
      places_.parameters.push_back(member);
      parameter.name = name(member.name, "name");
      const std::string text = member.value.text();
      if (const Result<float> number = parse_float(text)) {
        parameter.start = *number;
      } else if (same_word(text, "true") || same_word(text, "false")) {
        parameter.type = Machine::Type::flag;
        parameter.start = same_word(text, "true") ? 1 : 0;
      } else {
        parameter.type = same_word(text, "trigger") ? Machine::Type::trigger : Machine::Type::number;
        if (!reader_.expect(parameter.type == Machine::Type::trigger, member.value, cite(parameter.name),
                            R"(its first value (a number, true or false) or "trigger")"))
          untyped_.insert(rig::detail::quoted_name(parameter.name));
      }
    }
  }

  Machine::Factor read_factor(Json value, std::string_view key) {
    if (value.is_object()) {
      const auto [parameter, times] = members(value, factor_words, factor_shape);
      return {times ? reader_.precise_number(*times).value_or(1) : 1,
              parameter ? name(*parameter, "parameter") : ""};
    }
    if (!reader_.expect(value.is_number() || value.is_string(), value, quote(key), "a number or a parameter"))
      return {};
    if (rig::detail::is_parameter_name(value.text())) return {1, name(value, key)};
    return {reader_.precise_number(value).value_or(1)};
  }

  void read_layer(Json object) {
    const auto [states, layer_name, start, transitions, weight, mask, additive] =
        members(object, layer_words, layer_shape);
    if (!states || !is_table(*states, "states")) return;
    Machine::Layer& layer = definition_.layers.emplace_back();
    places_.layers.push_back({object});
    masks_.push_back(mask);
    if (layer_name) layer.name = name(*layer_name, "name");
    if (start) layer.start = name(*start, "start");
    if (weight) layer.weight = read_factor(*weight, "weight");
    read_flag(additive, "additive", layer.additive);
    for (const JsonMember member : states->members()) {
      if (!has_room(state_count_++, Machine::max_states, member.name, "states")) return;
      layer.states.push_back(read_state(member));
      places_.layers.back().states.push_back(member);
    }
    if (!start && layer.states.size() > 1) {
      reader_.warning(object, R"(with no "start", the layer starts in its first state, )" +
                                  cite(layer.states[0].name) + ", which a tool that sorts keys would change");
    }
    if (!transitions || !is_list(*transitions, "transitions")) return;
    for (const Json transition : transitions->elements()) {
      if (!past_a_limit_) read_transition(transition, layer);
    }
  }

  Machine::State read_state(JsonMember member) {
    Machine::State state{name(member.name, "name")};
    const auto [play, blend, wrap, rate, cues] = members(member.value, state_words, state_shape);
    if (wrap) state.wrap = reader_.wrap(*wrap).value_or(state.wrap);
    if (rate) state.rate = read_factor(*rate, "rate");
    if (play && blend) reader_.error(*blend, R"(a state has "play" or "blend", but not both)");
    if (cues && !play) reader_.warning(*cues, R"("cues" has no effect here; it belongs beside a "play")");
    if (blend) read_blend(*blend, state);
    if (const std::optional<rig::Animation> animation = read_animation(play, cues)) state.play = *animation;
    return state;
  }

  std::optional<rig::Animation> find_animation(Json play) {
    if (!animations_) {
      return *rig::Animation::make(
          *rig::Skeleton::make({}), {},
          {.name = reader_.text(play, "play"), .length = std::chrono::seconds(max_seconds)});
    }
    const std::optional<std::size_t> index = look_up(play, "animation", animation_names_);
    if (!index) return std::nullopt;
    if (skeleton_ == nullptr) skeleton_ = &(*animations_)[*index].skeleton();
    return (*animations_)[*index];
  }

  std::optional<rig::Animation> read_animation(const std::optional<Json>& play,
                                               const std::optional<Json>& cues) {
    std::optional<rig::Animation> animation = play ? find_animation(*play) : std::nullopt;
    if (!animation || !cues || !is_list(*cues, "cues")) return animation;
    std::vector<Cue> all(animation->cues().begin(), animation->cues().end());
    for (const Json cue : cues->elements()) all.push_back(read_cue(cue, *animation));
    return animation->with_cues(all);
  }

  Cue read_cue(Json object, const rig::Animation& animation) {
    const auto [time, cue_name, data] = members(object, state_cue_words, state_cue_shape);
    Cue cue;
    if (cue_name) cue.name = reader_.text(*cue_name, "name");
    if (data) cue.data = data->is_string() ? data->text() : data->clean();
    if (const std::optional<WrittenTime> written = time ? reader_.time(*time, "time") : std::nullopt)
      cue.time = written->time;
    if (cue.time > animation.length()) {
      reader_.warning(*time, "this cue is past the length of " + format_seconds(animation.length()) +
                                 " s, so it comes at the end");
    }
    return cue;
  }

  void read_blend(Json object, Machine::State& state) {
    const std::size_t errors_before = reader_.error_count();
    const auto [x, points, y] = members(object, blend_words, blend_shape);
    if (x) state.x = name(*x, "x");
    if (y) state.y = name(*y, "y");
    if (!points || !is_list(*points, "points")) return;
    std::vector<rig::BlendPoint> read;
    std::size_t count = 0;
    for (const Json point : points->elements()) {
      if (!has_room(count++, rig::BlendSpace::max_points, point, "points in a blend")) return;
      const auto [play, at, cues] = members(point, point_words, point_shape);
      const std::optional<rig::Animation> animation = read_animation(play, cues);
      const std::optional<Vec2> position = at ? read_position(*at, y.has_value()) : std::nullopt;
      if (!animation || !position) continue;
      if (std::ranges::find(read, *position, &rig::BlendPoint::position) != read.end())
        reader_.error(*at, "another point has the same position");
      read.push_back({*animation, *position});
    }
    if (reader_.error_count() > errors_before) return;
    if (const Result<rig::BlendSpace> space = rig::BlendSpace::make(read)) {
      state.play = *space;
    } else {
      reader_.error(*points, space.error().message);
    }
  }

  std::optional<Vec2> read_position(Json at, bool in_plane) {
    const std::size_t count = at.is_array() ? at.elements().count() : 1;
    if (!reader_.expect(
            count == (in_plane ? 2 : 1), at, R"("at")",
            in_plane ? R"([x, y], as the blend has a "y")" : R"(a number, as the blend has no "y")"))
      return std::nullopt;
    JsonItems<Json> items = at.elements();
    const std::optional<float> x = reader_.number(at.is_array() ? *items : at);
    if (in_plane) ++items;
    const std::optional<float> y = in_plane ? reader_.number(*items) : 0.f;
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
  }

  void read_transition(Json object, Machine::Layer& layer) {
    const auto [from, to, when, at_phase, fade, ease, inertial, keep_phase, interruptible, reenter] =
        members(object, transition_words, transition_shape);
    Machine::Transition transition;
    if (when)
      transition.when = when->is_bool() ? when->text() : name(*when, "when", Machine::max_condition_size);
    if (at_phase) transition.at_phase = reader_.precise_number(*at_phase);
    if (fade) transition.fade = reader_.time(*fade, "fade").value_or(WrittenTime{}).time;
    if (ease) transition.ease = reader_.ease(*ease).value_or(Ease{});
    read_flag(inertial, "inertial", transition.inertial);
    read_flag(keep_phase, "keep_phase", transition.keep_phase);
    read_flag(interruptible, "interruptible", transition.interruptible);
    read_flag(reenter, "reenter", transition.reenter);
    if (!from || !to) return;
    transition.to = name(*to, "to");

    const auto add = [&](Json origin) {
      if (!has_room(transition_count_++, Machine::max_transitions, origin, "transitions")) return;
      transition.from = name(origin, "from");
      const bool is_any =
          transition.from != "any" && same_word(transition.from, "any") &&
          std::ranges::find(layer.states, transition.from, &Machine::State::name) == layer.states.end();
      if (is_any) transition.from = "any";
      layer.transitions.push_back(transition);
      places_.layers.back().transitions.push_back({object, origin});
    };
    if (!from->is_array()) return add(*from);
    if (from->elements().empty()) reader_.error(*from, R"("from" names no state)");
    for (const Json origin : from->elements()) add(origin);
  }

  void read_joints(const std::optional<Json>& root) {
    const NameIndex joints = NameIndex::of(skeleton_->joints());
    for (std::size_t i = 0; i < masks_.size(); ++i) {
      if (masks_[i]) definition_.layers[i].mask = read_mask(*masks_[i], joints);
    }
    if (!root) return;
    const auto [joint, turn] = root->is_object() ? members(*root, root_words, root_shape) : Members<2>{root};
    if (const std::optional<std::size_t> index = joint ? look_up(*joint, "joint", joints) : std::nullopt)
      definition_.root = static_cast<int>(*index);
    read_flag(turn, "turn", definition_.root_settings.turn);
  }

  rig::Mask read_mask(Json value, const NameIndex& joints) {
    std::vector<std::pair<int, float>> subtrees;
    std::size_t count = 0;
    const auto add = [&](Json joint, float weight) {
      if (!has_room(count++, max_mask_entries, joint, "names in a mask")) return;
      if (const std::optional<std::size_t> index = look_up(joint, "joint", joints))
        subtrees.emplace_back(static_cast<int>(*index), weight);
    };
    if (!value.is_array() && !value.is_object()) add(value, 1);
    for (const Json joint : value.elements()) add(joint, 1);
    for (const auto [joint, number] : value.members()) {
      const float weight = reader_.number(number).value_or(0);
      add(joint,
          reader_.expect(weight >= 0 && weight <= 1, number, "a joint's weight", "from 0 to 1") ? weight : 0);
    }
    // Parents come first, so that a joint takes the weight of its nearest ancestor whatever the file's order.
    const rig::detail::SkeletonData& skeleton = rig::detail::RigAccess::data(*skeleton_);
    std::ranges::sort(subtrees, {}, [&](const auto& subtree) { return skeleton.joint_slot(subtree.first); });
    rig::Mask mask(*skeleton_, 0);
    for (const auto& [joint, weight] : subtrees) mask = mask.with_subtree(joint, weight);
    return mask;
  }

  std::optional<Machine> compile() {
    const bool read_cleanly = reader_.error_count() == 0;
    if (!read_cleanly && definition_.layers.empty()) return std::nullopt;
    rig::detail::MachineData data{std::move(definition_)};
    const rig::detail::MachineFaults found = rig::detail::compile_machine(data);
    // The reader may have been there first, and a list in "from" makes several transitions with the same
    // faults.
    std::set<std::size_t> reported = faults_.error_offsets();
    for (const auto& [place, message] : found.errors) {
      if (!read_cleanly && message == rig::detail::no_animation_fault) continue;
      if (place.key == "when" && untyped_.contains(message.substr(0, message.find(" is ")))) continue;
      const std::size_t offset = places_.offset_of(place, document_.text());
      if (reported.insert(offset).second) faults_.error(offset, message);
    }
    if (reader_.error_count() > 0) return std::nullopt;
    for (const auto& [place, message] : found.warnings)
      faults_.warning(places_.offset_of(place, document_.text()), message);
    return rig::detail::RigAccess::make<Machine>(std::move(data));
  }

  const JsonDocument& document_;
  Faults& faults_;
  ValueReader reader_;
  MachineAnimations animations_;
  NameIndex animation_names_;
  const rig::Skeleton* skeleton_ = nullptr;

  Machine::Definition definition_;
  MachinePlaces places_;
  std::vector<std::optional<Json>> masks_;  // by layer
  std::set<std::string> untyped_;  // quoted parameters whose type is wrong, so that no use of them is
  std::size_t state_count_ = 0;
  std::size_t transition_count_ = 0;
  bool past_a_limit_ = false;
};

}  // namespace

std::optional<Machine> read_machine(const JsonDocument& document, const MachineAnimations& animations,
                                    Faults& faults) {
  return MachineReader(document, animations, faults).read();
}

}  // namespace twixt::io
