#include "cli/plot/graph.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <stdexcept>

#include "cli/text.hpp"

namespace twixt::cli {
namespace {

using rig::Machine;

constexpr std::size_t most_states = 100;
constexpr std::size_t most_transitions = 400;

constexpr std::uint32_t ink = 0x1F2430, dim = 0x6B7280, accent = 0x2563EB;
constexpr float margin = 24;
constexpr float title_height = 36;
constexpr Vec2 half_box{70, 24};
constexpr std::size_t name_columns = 15, note_columns = 21, label_columns = 90;
constexpr float text_size = 12, row_height = 20, column_width = 7.4f;
constexpr float loop_size = 44;  // of an arrow from a state to itself

std::string number_text(double number) {
  std::string text;
  append_number(text, static_cast<float>(number));
  return text;
}

std::string what_it_plays(const Machine::State& state) {
  if (const auto* animation = std::get_if<rig::Animation>(&state.play)) return printable(animation->name());
  const auto* space = std::get_if<rig::BlendSpace>(&state.play);
  if (!space) return "nothing";
  return "a blend by " + printable(state.x + (state.y.empty() ? "" : ", ") + state.y);
}

std::string terms_of(const Machine::Transition& transition) {
  std::string text = transition.when.empty() ? "" : "when " + printable(transition.when);
  const auto add = [&](const std::string& term) { text += (text.empty() ? "" : ", ") + term; };
  if (transition.at_phase) add("at phase " + number_text(*transition.at_phase));
  if (text.empty()) add("at once");
  if (transition.fade > Time{})
    add((transition.inertial ? "inertial " : "fade ") + io::format_seconds(transition.fade) + " s");
  if (transition.keep_phase) add("keeps the phase");
  if (!transition.interruptible) add("not interruptible");
  if (transition.reenter) add("may re-enter");
  return text;
}

std::string title_of(const Machine::Layer& layer, std::size_t index) {
  return "layer " + std::to_string(index) + (layer.name.empty() ? "" : " \"" + printable(layer.name) + '"') +
         (layer.additive ? ", additive" : "");
}

float size_of(Vec2 v) { return std::hypot(v.x, v.y); }

/// Draws one layer, with its top left corner at a point.
class LayerPicture {
 public:
  LayerPicture(const Machine::Layer& layer, Vec2 corner, Drawing& drawing)
      : layer_(layer), drawing_(drawing) {
    for (const bool from_any : {true, false}) {
      for (const Machine::Transition& transition : layer.transitions) {
        if ((transition.from == "any") == from_any) transitions_.push_back(&transition);
      }
    }
    std::vector<std::string_view> names;
    if (!transitions_.empty() && transitions_.front()->from == "any") names.emplace_back("any");
    for (const Machine::State& state : layer.states) names.emplace_back(state.name);

    // Neighbours are far enough apart for an arrow and its number.
    const auto count = static_cast<float>(names.size());
    const float radius = names.size() == 1 ? 0 : 100 / std::sin(std::numbers::pi_v<float> / count);
    const Vec2 radii{radius * 1.25f, names.size() == 2 ? 0 : radius * 0.8f};
    const Vec2 half = radii + half_box + Vec2{loop_size, loop_size};
    center_ = corner + half;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / count;
      places_[names[i]] = center_ - Vec2{radii.x * std::cos(angle), radii.y * std::sin(angle)};
    }
    list_corner_ = corner + Vec2{2 * half.x + margin, 0};
    far_corner_ = center_ + half;
  }

  /// Gives its bottom right corner.
  Vec2 draw() {
    if (places_.contains("any")) draw_box(places_["any"], "any", "every state", dim, 1);
    for (const Machine::State& state : layer_.states) {
      const bool starts = state.name == layer_.start;
      draw_box(places_[state.name], printable(state.name), what_it_plays(state), starts ? accent : ink,
               starts ? 3 : 1.5f);
    }
    std::map<std::pair<std::string_view, std::string_view>, int> drawn;
    for (std::size_t i = 0; i < transitions_.size(); ++i) {
      const Machine::Transition& transition = *transitions_[i];
      const std::string number = std::to_string(i + 1);
      draw_arrow(transition, number, static_cast<float>(drawn[{transition.from, transition.to}]++));
      const std::string label = shortened(number + "  " + printable(transition.from) + " → " +
                                              printable(transition.to) + ": " + terms_of(transition),
                                          label_columns);
      const Vec2 at = list_corner_ + Vec2{0, row_height * static_cast<float>(i + 1)};
      drawing_.texts.push_back({at, label, ink, text_size});
      far_corner_ = {std::max(far_corner_.x, at.x + column_width * static_cast<float>(text_columns(label))),
                     std::max(far_corner_.y, at.y)};
    }
    return far_corner_;
  }

 private:
  void draw_box(Vec2 at, const std::string& name, const std::string& note, std::uint32_t color, float width) {
    const Vec2 other{half_box.x, -half_box.y};
    drawing_.lines.push_back(
        {{at - half_box, at + other, at + half_box, at - other, at - half_box}, color, width});
    drawing_.texts.push_back(
        {at + Vec2{0, -3}, shortened(name, name_columns), color, 13, app::Align::center, true});
    drawing_.texts.push_back({at + Vec2{0, 14}, shortened(note, note_columns), dim, 11, app::Align::center});
  }

  static bool is_near_box(Vec2 point, Vec2 box) {
    constexpr float gap = 4;
    return std::fabs(point.x - box.x) < half_box.x + gap && std::fabs(point.y - box.y) < half_box.y + gap;
  }

  /// It bends to its right, so that the way back is apart from it, and further for each `earlier` one.
  void draw_arrow(const Machine::Transition& transition, const std::string& number, float earlier) {
    const Vec2 from = places_[transition.from], to = places_[transition.to];
    Vec2 side{0, from.y > center_.y ? 1.f : -1.f};
    Vec2 first = from + Vec2{-70, 0} + side * (70 + 12 * earlier), second = first + Vec2{140, 0};
    if (from != to) {
      side = Vec2{from.y - to.y, to.x - from.x} / size_of(to - from);
      first = mix(from, to, 1 / 3.f) + side * (18 + 26 * earlier);
      second = first + (to - from) / 3;
    }
    constexpr int steps = 200, kept_every = 8;
    std::vector<Vec2> outside;
    for (int step = 0; step <= steps; ++step) {
      const float t = static_cast<float>(step) / steps, s = 1 - t;
      const Vec2 point =
          from * (s * s * s) + first * (3 * s * s * t) + second * (3 * s * t * t) + to * (t * t * t);
      if (!is_near_box(point, from) && !is_near_box(point, to)) outside.push_back(point);
    }
    if (outside.size() < 2) return;
    Drawing::Line line{{}, transition.from == "any" ? dim : ink, 1.25f};
    for (std::size_t i = 0; i + 1 < outside.size(); i += kept_every) line.points.push_back(outside[i]);
    const Vec2 tip = outside.back(), back = outside[outside.size() - 2] - tip;
    const Vec2 along = back * (9 / size_of(back)), across = Vec2{along.y, -along.x} * 0.45f;
    line.points.insert(line.points.end(), {tip, tip + along + across, tip, tip + along - across});
    drawing_.lines.push_back(std::move(line));
    // Off the middle, where arrows across the ring would all meet.
    const Vec2 label = outside[outside.size() * 2 / 5] + side * 10 + Vec2{0, 4};
    drawing_.texts.push_back({label, number, accent, text_size, app::Align::center, true});
  }

  const Machine::Layer& layer_;
  Drawing& drawing_;
  std::vector<const Machine::Transition*> transitions_;
  std::map<std::string_view, Vec2> places_;
  Vec2 center_, list_corner_, far_corner_;
};

}  // namespace

Drawing lay_out(const Machine& machine) {
  const std::vector<Machine::Layer>& layers = machine.definition().layers;
  std::size_t states = 0, transitions = 0;
  for (const Machine::Layer& layer : layers) {
    states += layer.states.size();
    transitions += layer.transitions.size();
  }
  if (states > most_states || transitions > most_transitions) {
    throw std::runtime_error("a picture has room for " + counted(most_states, "state") + " and " +
                             counted(most_transitions, "transition") + "; without -o, plot lists any number");
  }
  Drawing drawing;
  Vec2 size{0, 0};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    drawing.texts.push_back({{margin, size.y + title_height - 4},
                             shortened(title_of(layers[i], i), 24),
                             ink,
                             15,
                             app::Align::left,
                             true});
    const Vec2 corner = LayerPicture(layers[i], {margin, size.y + title_height}, drawing).draw();
    size = {std::max(size.x, corner.x), corner.y};
  }
  drawing.width = static_cast<int>(size.x + margin);
  drawing.height = static_cast<int>(size.y + margin);
  return drawing;
}

std::string to_text(const Machine& machine) {
  std::string text;
  std::size_t index = 0;
  for (const Machine::Layer& layer : machine.definition().layers) {
    std::map<std::string_view, std::string> arrows;
    for (const Machine::Transition& transition : layer.transitions)
      arrows[transition.from] += "    → " + printable(transition.to) + ": " + terms_of(transition) + '\n';
    if (index > 0) text += '\n';
    text += title_of(layer, index) + '\n';
    if (arrows.contains("any")) text += "  any\n" + arrows["any"];
    for (const Machine::State& state : layer.states) {
      text += "  " + printable(state.name) + (state.name == layer.start ? " (start)" : "") + " plays " +
              what_it_plays(state) + '\n' + arrows[state.name];
    }
    ++index;
  }
  return text;
}

}  // namespace twixt::cli
