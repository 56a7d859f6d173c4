#pragma once

// The inspector's view of a Mixer and a Controller.

#include <twixt/detail/imgui/widgets.hpp>
#include <twixt/rig/controller.hpp>

#include <vector>

namespace twixt::imgui::detail {

inline void draw_blend_space(const rig::BlendSpace& space, Vec2 position) {
  Vec2 low = position;
  Vec2 high = position;
  for (const rig::BlendPoint& point : space.points()) {
    low = {(std::min)(low.x, point.position.x), (std::min)(low.y, point.position.y)};
    high = {(std::max)(high.x, point.position.x), (std::max)(high.y, point.position.y)};
  }
  const float em = ImGui::GetFontSize();
  const Plot plot("space", {ImGui::GetContentRegionAvail().x, (high.y > low.y ? 8.f : 3.f) * em});
  const auto place = [&](Vec2 at) {
    const auto part = [](float value, float first, float last) {
      return last > first ? (value - first) / (last - first) : 0.5f;
    };
    return plot.at(0.08f + 0.8f * part(at.x, low.x, high.x), 0.9f - 0.65f * part(at.y, low.y, high.y));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const rig::BlendPoint& point : space.points()) {
    const ImVec2 at = place(point.position);
    list.AddCircleFilled(at, em / 5, ImGui::GetColorU32(ImGuiCol_SliderGrab));
    list.AddText({at.x - em, at.y - 1.5f * em}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 std::string(point.animation.name()).c_str());
  }
  list.AddCircle(place(position), em / 2.5f, series_color(3), 0, 2);
}

inline void draw_states(const rig::Machine::Layer& layer, std::string_view present) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  ImGui::TextDisabled("States");
  for (const rig::Machine::State& state : layer.states) {
    if (ImGui::GetItemRectMax().x + ImGui::GetFontSize() + ImGui::CalcTextSize(state.name.c_str()).x < right)
      ImGui::SameLine();
    ImGui::PushStyleColor(
        ImGuiCol_Text, state.name == present ? series_color(3) : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    text(state.name);
    ImGui::PopStyleColor();
  }
}

inline void draw_layer(const rig::Mixer& mixer, int layer, const rig::Controller* controller) {
  const rig::LayerSettings settings = mixer.layer_settings(layer);
  const auto index = static_cast<std::size_t>(layer);
  const rig::Machine::Layer* states = nullptr;
  if (controller && index < controller->machine().definition().layers.size())
    states = &controller->machine().definition().layers[index];
  ImGui::PushID(layer);
  ImGui::Separator();
  ImGui::Text("Layer %d %s  weight %.2f%s", layer, states ? states->name.c_str() : "",
              static_cast<double>(settings.weight), settings.additive ? ", additive" : "");
  if (states) draw_states(*states, controller->state(layer));
  const std::vector<rig::Mixer::Playing> all = mixer.playing(layer);
  for (const rig::Mixer::Playing& playing : all) {
    ImGui::ProgressBar(playing.weight, {8 * ImGui::GetFontSize(), ImGui::GetTextLineHeight()});
    ImGui::SameLine();
    text(std::string(playing.animation.name()) + " at " + time_text(playing.time) +
         number_text(", rate %.2f", playing.rate) + (playing.destination ? "" : ", fading out"));
  }
  const auto blend =
      std::find_if(all.rbegin(), all.rend(), [](const auto& playing) { return playing.space.has_value(); });
  if (blend != all.rend()) draw_blend_space(*blend->space, blend->position);
  ImGui::PopID();
}

inline void draw_parameters(const rig::Controller& controller) {
  if (!ImGui::BeginTable("parameters", 3)) return;
  for (const rig::Machine::Parameter& parameter : controller.machine().definition().parameters) {
    const float value = controller.value(parameter.name).value_or(0);
    const bool is_number = parameter.type == rig::Machine::Type::number;
    const char* const on = parameter.type == rig::Machine::Type::flag ? "true" : "triggered";
    const char* const off = parameter.type == rig::Machine::Type::flag ? "false" : "-";
    cell(parameter.name + ": " + (is_number ? number_text("%.3g", value) : value != 0 ? on : off));
  }
  ImGui::EndTable();
}

inline void draw_changes(const rig::Controller& controller) {
  constexpr std::size_t most_shown = 16;
  ImGui::Separator();
  ImGui::TextDisabled("Recent transitions");
  const std::span<const rig::StateChange> changes = controller.recent_changes();
  for (std::size_t age = 0; age < (std::min)(changes.size(), most_shown); ++age) {
    const rig::StateChange& change = changes[changes.size() - 1 - age];
    text(time_text(controller.elapsed() - change.time) + " ago, layer " + std::to_string(change.layer) +
         ": " + std::string(change.from) + " to " + std::string(change.to));
  }
}

}  // namespace twixt::imgui::detail
