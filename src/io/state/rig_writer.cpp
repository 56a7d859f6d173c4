// Saves a Mixer or a Controller. docs/saving.md describes the format.

#include <twixt/io/clip.hpp>
#include <twixt/io/rig_state.hpp>

#include <set>

#include "io/state/rig_format.hpp"
#include "io/state/state_writer.hpp"
#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"
#include "rig/mixer/root_motion.hpp"

namespace twixt::io {
namespace {

using namespace rig::detail;
using rig::Animation;
using rig::BlendSpace;

constexpr auto one_line = StateWriter::Layout::one_line;
constexpr auto many_lines = StateWriter::Layout::many_lines;

bool same_cues(const Animation& a, const Animation& b) { return std::ranges::equal(a.cues(), b.cues()); }

bool plays_alike(const Source& a, const Source& b) {
  if (!same_source(a, b)) return false;
  const auto* space = std::get_if<BlendSpace>(&a);
  if (!space) return same_cues(first_animation(a), first_animation(b));
  return std::ranges::equal(space->points(), std::get_if<BlendSpace>(&b)->points(), same_cues,
                            &rig::BlendPoint::animation, &rig::BlendPoint::animation);
}

class RigWriter {
 public:
  /// `controller` is null for a mixer alone.
  RigWriter(const MixerState& mixer, const ControllerState* controller, std::span<const Animation> animations)
      : mixer_(mixer), skeleton_(skeleton_of(mixer.pose)), controller_(controller), finder_(animations) {}

  Result<std::string> write() {
    out_.begin_object(many_lines);
    out_.key(controller_ ? controller_version_key : mixer_version_key).integer(rig_state_version);
    out_.key("skeleton").begin_object(one_line);
    out_.key("joints").integer(std::ssize(skeleton_.joints));
    out_.key("channels").integer(std::ssize(skeleton_.channels));
    out_.end();
    if (controller_) write_parameters();
    if (mixer_.root) {
      out_.key("root").begin_object(one_line);
      out_.key("joint").integer((*mixer_.root)->joint);
      out_.key("turn").flag((*mixer_.root)->turns);
      out_.end();
    }
    write_ticks("steady_for", mixer_.steady_ticks);
    out_.key("layers").begin_list(many_lines);
    for (std::size_t i = 0; i < mixer_.layers.size(); ++i) write_layer(i);
    out_.end();
    out_.end();

    if (faults_.empty()) return out_.finish();
    std::string message;
    for (const std::string& fault : faults_) message += (message.empty() ? "save_state: " : "; ") + fault;
    return Error{message};
  }

 private:
  void write_ticks(std::string_view key, Ticks ticks) { out_.key(key).time(Time::from_ticks(ticks)); }
  void write_position(std::string_view key, Vec2 at) { out_.key(key).numbers(std::array{at.x, at.y}); }

  std::string_view checked_name(const std::string& name) {
    if (!is_utf8(name)) faults_.insert("the name " + cite(name) + " is not UTF-8");
    return name;
  }

  void write_parameters() {
    out_.key("elapsed").time(controller_->elapsed);
    out_.key("parameters").begin_object(many_lines);
    const float* value = controller_->values.data();
    for (const rig::Machine::Parameter& parameter : controller_->machine.definition().parameters) {
      out_.key(checked_name(parameter.name));
      if (parameter.type == rig::Machine::Type::number) {
        out_.number(*value++);
      } else {
        out_.flag(*value++ != 0);
      }
    }
    out_.end();
  }

  bool is_the_machines(std::size_t layer) const { return controller_ && layer < controller_->active.size(); }

  void write_state(std::size_t layer, std::size_t state) {
    out_.key("state").text(checked_name(controller_->machine.definition().layers[layer].states[state].name));
  }

  void write_layer(std::size_t index) {
    const Layer& layer = mixer_.layers[index];
    out_.begin_object(many_lines);
    if (is_the_machines(index)) {
      const ActiveState& active = controller_->active[index];
      write_state(index, active.index);
      if (active.locked_ticks > 0) write_ticks("locked_for", active.locked_ticks);
    } else {
      if (layer.settings.additive) out_.key("additive").flag(true);
      if (const MaskData* mask = RigAccess::weights(layer.settings.mask)) write_mask(*mask);
    }
    out_.key("weight").number(layer.settings.weight);
    write_position("position", layer.position);
    out_.key("playing").begin_list(many_lines);
    for (std::size_t i = 0; i < layer.inputs.size(); ++i) write_input(index, i);
    out_.end();
    if (layer.fade.running()) write_fade(layer);
    if (layer.inertia.running()) {
      out_.key("inertia").begin_object(many_lines);
      write_countdown(layer.inertia);
      write_rows(layer.offsets);
      out_.end();
    }
    if (!layer.queue.empty()) {
      out_.key("queue").begin_list(many_lines);
      for (const Layer::Queued& queued : layer.queue) write_queued(index, queued);
      out_.end();
    }
    out_.end();
  }

  void write_mask(const MaskData& mask) {
    out_.key("mask").begin_object(many_lines);
    out_.key("joints").begin_list(one_line);
    for (const std::uint32_t slot : skeleton_.slots) out_.number(mask.weights[slot]);
    out_.end();
    out_.key("channels")
        .numbers(std::span(mask.weights).subspan(skeleton_.channel_slot(0), skeleton_.channels.size()));
    out_.end();
  }

  void write_input(std::size_t index, std::size_t input) {
    const Layer& layer = mixer_.layers[index];
    const Playback& playback = layer.inputs[input].playback;
    const Playback::Course course = playback.course();
    out_.begin_object(one_line);
    write_source(index, playback.source());
    out_.key("destination").flag(input == layer.destination);
    if (layer.fade.running()) out_.key("start_weight").number(layer.inputs[input].start_weight);
    out_.key("rate").number(playback.rate());
    if (std::holds_alternative<BlendSpace>(playback.source())) {
      // In two parts, as one double would lose bits after some days.
      const Division cycles = divide(course.start, playback.cycle());
      write_position("position", playback.position());
      out_.key("since_cycle").integer(cycles.whole);
      out_.key("since_phase")
          .number(static_cast<double>(cycles.rest) / static_cast<double>(playback.cycle()));
    } else {
      write_ticks("since", course.start);
    }
    write_ticks("played", course.elapsed);
    out_.key("begun").flag(!course.fresh);
    out_.end();
  }

  void write_source(std::size_t layer, const Source& source) {
    if (is_the_machines(layer)) {
      const std::vector<StateData>& states = RigAccess::data(controller_->machine).layers[layer].states;
      const auto plays_it = [&](const StateData& state) {
        return state.source && plays_alike(*state.source, source);
      };
      const std::size_t present = controller_->active[layer].index;
      if (plays_it(states[present])) return write_state(layer, present);
      if (const auto found = std::ranges::find_if(states, plays_it); found != states.end())
        return write_state(layer, static_cast<std::size_t>(found - states.begin()));
    }
    const auto* space = std::get_if<BlendSpace>(&source);
    if (!space) return write_animation(first_animation(source));
    out_.key("blend").begin_list(one_line);
    for (const rig::BlendPoint& point : space->points()) {
      out_.begin_object(one_line);
      write_animation(point.animation);
      write_position("at", point.position);
      out_.end();
    }
    out_.end();
  }

  void write_animation(const Animation& animation) {
    out_.key("animation").text(checked_name(animation.name()));
    out_.key("wrap").text(to_string(animation.wrap()));
    const Animation* found = finder_.find(animation.name(), animation.wrap(), animation.is_additive());
    const char* fault = !found                            ? " is not among the animations"
                        : !same_source(*found, animation) ? " would be taken for another with that name"
                        : !same_cues(*found, animation)   ? " has other cues than the one that was given"
                                                          : nullptr;
    if (fault) faults_.insert(cite(animation.name()) + fault);
  }

  void write_ease(const Ease& ease) {
    if (ease == Ease{}) return;
    const std::string text = to_string(ease);
    if (!ease::parse(text)) faults_.insert("a fade has a custom ease");
    out_.key("ease").text(text);
  }

  void write_countdown(const Countdown& countdown) {
    write_ticks("length", countdown.length);
    write_ticks("elapsed", countdown.elapsed);
  }

  void write_fade(const Layer& layer) {
    out_.key("fade").begin_object(one_line);
    write_countdown(layer.fade);
    write_ease(layer.ease);
    out_.end();
    if (layer.frozen.empty()) return;
    out_.key("frozen").begin_object(many_lines);
    out_.key("start_weight").number(layer.frozen_start_weight);
    write_rows(layer.frozen);
    out_.end();
  }

  void write_queued(std::size_t layer, const Layer::Queued& queued) {
    out_.begin_object(one_line);
    write_source(layer, queued.source);
    out_.key("rate").number(queued.settings.rate);
    out_.key("fade").time(queued.settings.fade);
    write_ease(queued.settings.ease);
    if (queued.settings.inertial) out_.key("inertial").flag(true);
    if (queued.settings.keep_phase) out_.key("keep_phase").flag(true);
    out_.end();
  }

  template <class Block>
  void write_rows(const std::vector<Block>& blocks) {
    const auto write_slot = [&](std::size_t slot, std::span<const RowField> fields) {
      out_.begin_object(one_line);
      for (const RowField& field : fields) {
        out_.key(field.key);
        if (field.count > 1) out_.begin_list(one_line);
        for (unsigned i = 0; i < field.count; ++i) out_.number(number_at(blocks, slot, field.first_row + i));
        if (field.count > 1) out_.end();
      }
      out_.end();
    };
    out_.key("joints").begin_list(many_lines);
    for (const std::uint32_t slot : skeleton_.slots) write_slot(slot, RowFormat<Block>::joint);
    out_.end();
    out_.key("channels").begin_list(many_lines);
    for (std::size_t i = 0; i < skeleton_.channels.size(); ++i)
      write_slot(skeleton_.channel_slot(0) + i, RowFormat<Block>::channel);
    out_.end();
  }

  const MixerState& mixer_;
  const SkeletonData& skeleton_;
  const ControllerState* controller_;
  AnimationFinder finder_;
  StateWriter out_;
  std::set<std::string> faults_;
};

}  // namespace

Result<std::string> save_state(const rig::Mixer& mixer, std::span<const Animation> animations) {
  if (mixer.layer_count() == 0) return Error{"save_state: the mixer was moved from"};
  return RigWriter(RigAccess::state(mixer), nullptr, animations).write();
}

Result<std::string> save_state(const rig::Controller& controller, std::span<const Animation> animations) {
  const ControllerState& state = RigAccess::state(controller);
  if (!has_its_mixer(state))
    return Error{"save_state: the controller was moved from, or its mixer was replaced"};
  return RigWriter(RigAccess::state(state.mixer), &state, animations).write();
}

}  // namespace twixt::io
