// Checks a saved Mixer or Controller without its game: the real loader gets stand-ins for the skeleton, the
// animations and the machine that the text names. So whatever is wrong in the text is passed over here.

#include "io/state/rig_summary.hpp"

#include <twixt/io/rig_state.hpp>

#include <map>
#include <set>

#include "io/json/json.hpp"
#include "io/state/rig_format.hpp"
#include "io/text/quoting.hpp"
#include "io/text/spelling.hpp"
#include "io/text/words.hpp"

namespace twixt::io {
namespace {

class CharacterOutline {
 public:
  explicit CharacterOutline(Json root) : is_controller_(root.find_word(controller_version_key)) {
    if (const std::optional<Json> skeleton = member(root, "skeleton")) {
      joints_ = count_of(*skeleton, "joints");
      channels_ = count_of(*skeleton, "channels");
    }
    if (const std::optional<Json> parameters = member(root, "parameters")) {
      for (const auto [name, value] : parameters->members()) parameters_.emplace(name.text(), value.text());
    }
    for (const Json layer : items(root, "layers", rig::Mixer::max_layers)) add_layer(layer);
  }

  Result<void> check(std::string_view text) const {
    const rig::Skeleton skeleton =
        *rig::Skeleton::make(std::vector<rig::Joint>(joints_), {std::vector<rig::FloatChannel>(channels_)});
    const rig::Animation plain = *rig::Animation::make(skeleton, {}, {.length = seconds(1)});
    // Made once, as each would hold a whole pose.
    const rig::Animation additive = plain.additive();
    std::vector<rig::Animation> animations;
    for (const std::string& name : animations_)
      animations.insert(animations.end(), {plain.with_name(name), additive.with_name(name)});
    if (!is_controller_) {
      rig::Mixer mixer{skeleton};
      return load_state(mixer, text, animations);
    }
    const Result<rig::Machine> machine = rig::Machine::make(definition(additive));
    if (!machine) return machine.error();
    rig::Controller controller{*machine};
    return load_state(controller, text, animations);
  }

  std::string summary() const {
    std::string text = std::string("a saved ") + (is_controller_ ? "Controller" : "Mixer") + " with " +
                       counted(layer_count_, "layer") + ", for a skeleton of " + counted(joints_, "joint") +
                       " and " + counted(channels_, "channel") + '\n';
    for (const auto& [name, value] : parameters_) text += "parameter " + quote(name) + ": " + value + '\n';
    for (const std::string& name : animations_) text += "animation " + quote(name) + '\n';
    return text + layer_lines_;
  }

 private:
  /// For each name, whether the state plays a blend space.
  using States = std::map<std::string, bool>;

  static std::optional<Json> member(Json object, std::string_view key) {
    const std::optional<Json> value = object.find_word(key);
    return value && !value->is_null() ? value : std::nullopt;
  }

  static std::vector<Json> items(Json object, std::string_view key, std::size_t most) {
    std::vector<Json> found;
    for (const Json item : member(object, key).value_or(object).elements()) {
      if (found.size() == most) break;
      found.push_back(item);
    }
    return found;
  }

  static std::size_t count_of(Json skeleton, std::string_view key) {
    const std::optional<Json> value = member(skeleton, key);
    const Result<double> count = parse_double(value ? value->text() : "");
    return count && *count >= 0 && *count <= rig::Skeleton::max_joints ? static_cast<std::size_t>(*count) : 0;
  }

  void add_layer(Json layer) {
    const std::optional<Json> state = member(layer, "state");
    layer_lines_ += "layer " + std::to_string(layer_count_++);
    layer_lines_ += state ? ", in the state " + quote(state->text()) + '\n' : "\n";
    States states;
    for (const Json input : items(layer, "playing", rig::Mixer::max_playing)) {
      const std::optional<Json> destination = member(input, "destination");
      const bool is_fading = destination && same_word(destination->text(), "false");
      layer_lines_ += (is_fading ? "  fading out: " : "  playing: ") + add_source(input, states) + '\n';
    }
    for (const Json queued : items(layer, "queue", rig::Mixer::max_queued))
      layer_lines_ += "  queued: " + add_source(queued, states) + '\n';
    if (!state) return;
    states.emplace(state->text(), false);
    machine_layers_.push_back(std::move(states));
  }

  /// This and the next give what to call it.
  std::string add_source(Json source, States& states) {
    if (const std::optional<Json> state = member(source, "state")) {
      states.emplace(state->text(), member(source, "since_cycle").has_value());
      return "the state " + quote(state->text());
    }
    std::string blend;
    for (const Json point : items(source, "blend", rig::BlendSpace::max_points))
      blend.append(blend.empty() ? "a blend of " : ", ").append(add_animation(point));
    return blend.empty() ? add_animation(source) : blend;
  }

  std::string add_animation(Json source) {
    const std::optional<Json> name = member(source, "animation");
    return name ? quote(*animations_.insert(name->text()).first) : "";
  }

  /// Its layers are additive, since those take the most weights.
  rig::Machine::Definition definition(const rig::Animation& additive) const {
    using Type = rig::Machine::Type;
    rig::Machine::Definition machine;
    for (const auto& [name, value] : parameters_)
      machine.parameters.push_back({name, parse_double(value) ? Type::number : Type::flag});
    // A blend space needs one, and a machine needs a layer.
    if (machine.parameters.empty()) machine.parameters.push_back({"x"});
    const std::vector<States> one_layer{States{{"none", false}}};
    const rig::BlendSpace space = *rig::BlendSpace::make({{additive}});
    for (const States& states : machine_layers_.empty() ? one_layer : machine_layers_) {
      machine.layers.push_back({.additive = true});
      for (const auto& [name, is_space] : states) {
        rig::Machine::State state{.name = name, .play = additive, .x = machine.parameters.front().name};
        if (is_space) state.play = space;
        machine.layers.back().states.push_back(std::move(state));
      }
    }
    return machine;
  }

  bool is_controller_;
  std::size_t joints_ = 0;
  std::size_t channels_ = 0;
  std::size_t layer_count_ = 0;
  std::map<std::string, std::string> parameters_;
  std::set<std::string> animations_;
  std::vector<States> machine_layers_;
  std::string layer_lines_;
};

}  // namespace

Result<std::string> describe_character(std::string_view text) {
  Faults faults;
  JsonDocument document;
  if (const Result<void> parsed = document.parse(text, faults); !parsed) return parsed.error();
  const CharacterOutline outline(document.root());
  if (const Result<void> checked = outline.check(text); !checked) return checked.error();
  return outline.summary();
}

}  // namespace twixt::io
