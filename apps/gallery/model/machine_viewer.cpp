#include "gallery/model/machine_viewer.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <twixt/io/file.hpp>
#include <twixt/io/machine.hpp>

#include "gallery/model/model_view.hpp"
#include "gallery/model/widgets.hpp"

namespace twixt::gallery {
namespace {

using namespace viewer;
using rig::Machine;

constexpr std::size_t controls_a_page = 11;
constexpr float control_height = 36;
constexpr float line_height = 18;
constexpr float status_width = 170;
constexpr std::size_t shown_changes = 5;

std::string with_two_decimals(double number) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.2f", number);
  return text.data();
}

// The numbers that stand next to a parameter in a condition, as in "speed > 2".
std::vector<float> thresholds(std::string_view condition, std::string_view parameter) {
  constexpr std::string_view separators = " \t\n<>=!&|()";
  std::vector<float> numbers;
  std::string_view previous;
  for (std::size_t begin = 0;
       (begin = condition.find_first_not_of(separators, begin)) != std::string_view::npos;) {
    const std::string_view word = condition.substr(begin, condition.find_first_of(separators, begin) - begin);
    if (word == parameter || previous == parameter) {
      const std::string other{word == parameter ? previous : word};
      if (const float number = std::strtof(other.c_str(), nullptr); std::isfinite(number))
        numbers.push_back(number);
    }
    previous = word;
    begin += word.size();
  }
  return numbers;
}

class MachineViewer : public Scene {
 public:
  explicit MachineViewer(const SceneOptions& options)
      : file_{options.model},
        watcher_{options.machine->path},
        controller_{options.machine->machine},
        view_{file_, nullptr, view_area} {
    // Any state may leap or fall, so there is more room than for one animation.
    view_.camera().zoom(-2);
    // The file may have changed since the program started.
    load();
  }

  void move(Vec2 pointer) override {
    if (orbiting_) view_.camera().turn(pointer - pointer_);
    if (dragged_) {
      const Rect slider = slider_of(*dragged_);
      const float part = std::clamp((pointer.x - slider.x) / slider.width, 0.f, 1.f);
      controller_.set(parameters()[*dragged_].name,
                      mix(ranges_[*dragged_].low, ranges_[*dragged_].high, part));
    }
    pointer_ = pointer;
  }

  void press(Vec2 pointer) override {
    orbiting_ = view_area.contains(pointer);
    if (pause_button.contains(pointer)) paused_ = !paused_;
    if (mesh_button.contains(pointer)) mesh_ = !mesh_;
    if (skeleton_button.contains(pointer)) skeleton_ = !skeleton_;
    if (page_button.contains(pointer)) page_ = (page_ + 1) % pages();
    for (std::size_t i = page_ * controls_a_page; i < page_end(); ++i) {
      if (!row_of(i).contains(pointer)) continue;
      const Machine::Parameter& parameter = parameters()[i];
      if (parameter.type == Machine::Type::number) dragged_ = i;
      if (parameter.type == Machine::Type::flag) controller_.set(parameter.name, value_of(i) == 0);
      if (parameter.type == Machine::Type::trigger) controller_.trigger(parameter.name);
    }
    move(pointer);
  }

  void release() override {
    orbiting_ = false;
    dragged_.reset();
  }
  void scroll(float notches) override { view_.camera().zoom(notches); }
  void type(std::string_view utf8) override {
    if (utf8 == " ") paused_ = !paused_;
  }

  void update(Time dt) override {
    if (watcher_.changed()) load();
    update_fault_ = controller_.update(paused_ ? Time{} : dt).error().message;
  }

  void expose(app::InspectedList& list) override { list.push_back({"machine", &controller_}); }

  void draw(Canvas& canvas) const override {
    canvas.fill_rect(stage_area, theme::panel, theme::corner);
    view_.draw(canvas, controller_.mixer().pose(), mesh_, skeleton_);
    draw_layers(canvas);
    draw_changes(canvas);
    draw_label(canvas, {8, control_top - 26, view_area.width, line_height},
               update_fault_.empty() ? file_fault_ : update_fault_, theme::coral);
    draw_button(canvas, pause_button, paused_ ? "Play" : "Pause", true);
    draw_button(canvas, mesh_button, "Mesh", mesh_);
    draw_button(canvas, skeleton_button, "Skeleton", skeleton_);
    draw_list_panel(canvas, parameters().empty() ? "No parameters" : "Parameters", page_, pages());
    for (std::size_t i = page_ * controls_a_page; i < page_end(); ++i) draw_control(canvas, i);
  }

  // Drags the first number up and down, and then presses the first trigger.
  std::vector<Gesture> script() const override {
    const auto first = [&](Machine::Type type) {
      return static_cast<std::size_t>(std::ranges::find(parameters(), type, &Machine::Parameter::type) -
                                      parameters().begin());
    };
    std::vector<Gesture> script;
    if (const std::size_t number = first(Machine::Type::number); number < page_end()) {
      const Rect slider = slider_of(number);
      const Vec2 low{slider.x, slider.center().y}, high = low + Vec2{slider.width, 0};
      script = {{100ms, low, true}, {1600ms, high, true}, {2200ms, high, true}, {3200ms, low}};
    }
    if (const std::size_t trigger = first(Machine::Type::trigger); trigger < page_end())
      script.insert(script.end(),
                    {{3600ms, row_of(trigger).center(), true}, {3750ms, row_of(trigger).center()}});
    return script;
  }

 private:
  const std::vector<Machine::Parameter>& parameters() const {
    return controller_.machine().definition().parameters;
  }
  float value_of(std::size_t parameter) const { return *controller_.value(parameters()[parameter].name); }
  std::size_t pages() const {
    return std::max<std::size_t>((parameters().size() + controls_a_page - 1) / controls_a_page, 1);
  }
  std::size_t page_end() const { return std::min(parameters().size(), (page_ + 1) * controls_a_page); }

  static Rect row_of(std::size_t parameter) {
    return {list_area.x + 8, 40 + control_height * static_cast<float>(parameter % controls_a_page),
            list_width - 16, control_height - 4};
  }
  static Rect slider_of(std::size_t parameter) {
    const Rect row = row_of(parameter);
    return {row.x + 12, row.y + row.height / 2, row.width - 24, row.height / 2};
  }

  void load() {
    io::Report report;
    if (const Result<Machine> machine = io::load_machine(watcher_.path(), file_->model.animations, &report))
      controller_.set_machine(*machine);
    const std::vector<Error>& faults = report.errors.empty() ? report.warnings : report.errors;
    file_fault_ = faults.empty() ? "" : io::describe(watcher_.path().filename(), faults.front());
    ranges_.clear();
    for (const Machine::Parameter& parameter : parameters())
      ranges_.push_back(slider_range(controller_.machine(), parameter));
    page_ = std::min(page_, pages() - 1);
    dragged_.reset();
  }

  void draw_control(Canvas& canvas, std::size_t index) const {
    const Machine::Parameter& parameter = parameters()[index];
    const Rect row = row_of(index);
    const float value = value_of(index);
    if (parameter.type == Machine::Type::number) {
      draw_label(canvas, {row.x, row.y, row.width, line_height},
                 parameter.name + " = " + with_two_decimals(value), theme::ink);
      const auto [low, high] = ranges_[index];
      return draw_slider(canvas, slider_of(index), std::clamp((value - low) / (high - low), 0.f, 1.f));
    }
    canvas.fill_rect(row, row.contains(pointer_) ? theme::rule : theme::raised, 6);
    draw_label(canvas, {row.x, row.y, row.width - 32, row.height}, parameter.name, theme::ink);
    const Vec2 mark{row.x + row.width - 16, row.center().y};
    if (parameter.type == Machine::Type::trigger) {
      canvas.fill_polygon(std::array{mark + Vec2{-5, -6}, mark + Vec2{6, 0}, mark + Vec2{-5, 6}},
                          theme::amber);
    } else {
      canvas.stroke_circle(mark, 7, theme::mint, 1.5f);
      if (value != 0) canvas.fill_circle(mark, 4.5f, theme::mint);
    }
  }

  // Each layer's state, over what it plays.
  void draw_layers(Canvas& canvas) const {
    const auto saved = canvas.save();
    canvas.clip({0, 0, stage_area.width, control_top - 2 * line_height});
    Rect row{8, 10, status_width, line_height - 2};
    int index = 0;
    for (const Machine::Layer& layer : controller_.machine().definition().layers) {
      const std::string name = layer.name.empty() ? "layer " + std::to_string(index) : layer.name;
      draw_label(canvas, row, name + ": " + std::string{controller_.state(index)}, theme::ink);
      for (const rig::Mixer::Playing& playing : controller_.mixer().playing(index)) {
        row.y += line_height;
        draw_weight(canvas, row, playing.weight);
        draw_label(canvas, row, playing.animation.name(), theme::dim);
      }
      row.y += 1.5f * line_height;
      ++index;
    }
  }

  void draw_changes(Canvas& canvas) const {
    const std::span<const rig::StateChange> all = controller_.recent_changes();
    Rect row{stage_area.width - status_width - 8, 10, status_width, line_height};
    for (const rig::StateChange& change : all.last(std::min(all.size(), shown_changes))) {
      draw_label(canvas, row,
                 with_two_decimals(change.time.seconds()) + "  " + std::string{change.from} + " → " +
                     std::string{change.to},
                 &change == &all.back() ? theme::ink : theme::dim);
      row.y += line_height;
    }
  }

  std::shared_ptr<const ModelFile> file_;
  io::FileWatcher watcher_;
  rig::Controller controller_;
  ModelView view_;
  std::vector<SliderRange> ranges_;  // by parameter
  std::string file_fault_, update_fault_;
  std::size_t page_ = 0;
  std::optional<std::size_t> dragged_;
  bool orbiting_ = false, paused_ = false, mesh_ = true, skeleton_ = false;
  Vec2 pointer_;
};

}  // namespace

SliderRange slider_range(const Machine& machine, const Machine::Parameter& parameter) {
  SliderRange range;
  const auto include = [&](float value) {
    range = {std::min(range.low, value), std::max(range.high, value)};
  };
  include(parameter.start);
  for (const Machine::Layer& layer : machine.definition().layers) {
    if (layer.weight.parameter == parameter.name) include(1);
    for (const Machine::State& state : layer.states) {
      if (state.rate.parameter == parameter.name) include(2);
      const auto* space = std::get_if<rig::BlendSpace>(&state.play);
      for (const rig::BlendPoint& point : space ? space->points() : std::span<const rig::BlendPoint>{}) {
        if (state.x == parameter.name) include(point.position.x);
        if (state.y == parameter.name) include(point.position.y);
      }
    }
    // With room to pass them.
    for (const Machine::Transition& transition : layer.transitions) {
      for (const float threshold : thresholds(transition.when, parameter.name)) include(1.25f * threshold);
    }
  }
  return range.low == range.high ? SliderRange{-1, 1} : range;
}

const SceneInfo machine_scene{.name = "model",
                              .summary = "A glTF model, posed by a state machine",
                              .hint = "Set the parameters, or edit the machine's file",
                              .make = make_scene<MachineViewer>};

}  // namespace twixt::gallery
