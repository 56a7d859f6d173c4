#pragma once

/// @file
/// An inspector, drawn with your own Dear ImGui, 1.86 or later. It is not in <twixt/twixt.hpp>.

#include <twixt/detail/imgui/characters.hpp>
#include <twixt/detail/imgui/details.hpp>
#include <twixt/detail/imgui/list.hpp>

namespace twixt::imgui {

/// Shows what an Animator is playing and what has ended, and lets you steer it. Keep one for each Animator,
/// and call it once a frame, outside Animator::update.
class Inspector {
 public:
  /// In a window of its own. With `open`, that has a button that closes it.
  void show(Animator& animator, const char* title = "Twixt", bool* open = nullptr) {
    ImGui::SetNextWindowSize({52 * ImGui::GetFontSize(), 34 * ImGui::GetFontSize()}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin(title, open)) draw(animator);
    ImGui::End();
  }

  /// In the current window.
  void draw(Animator& animator) {
    ImGui::PushID(&animator);
    survey_.advance(animator);
    draw_clock(animator);
    if (ImGui::BeginTabBar("pages")) {
      if (ImGui::BeginTabItem("Playing")) {
        draw_playing(animator);
        ImGui::EndTabItem();
      }
      if (ImGui::BeginTabItem("By line")) {
        detail::draw_lines(survey_.lines());
        ImGui::EndTabItem();
      }
      if (ImGui::BeginTabItem("History")) {
        detail::draw_history(animator);
        ImGui::EndTabItem();
      }
      ImGui::EndTabBar();
    }
    ImGui::PopID();
  }

  /// Shows the details of this one, as a click in the list does.
  void select(Handle handle) { selected_ = handle; }

 private:
  void draw_clock(Animator& animator) {
    const bool is_stopped = animator.time_scale() == 0;
    if (!is_stopped) speed_ = static_cast<float>(animator.time_scale());
    if (ImGui::Button(is_stopped ? "Resume all###stop" : "Pause all###stop", {6 * ImGui::GetFontSize(), 0}))
      animator.set_time_scale(is_stopped ? speed_ : 0);
    ImGui::SameLine();
    if (ImGui::Button("Step")) {
      animator.set_time_scale(1);
      animator.update(frames(1, 60));
      animator.set_time_scale(0);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(10 * ImGui::GetFontSize());
    const ImGuiSliderFlags flags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
    if (ImGui::SliderFloat("##speed", &speed_, 0.01f, 4, "speed %.2f", flags) && !is_stopped)
      animator.set_time_scale(speed_);
    ImGui::SameLine();
    if (ImGui::Button("1x")) animator.set_time_scale(speed_ = 1);
    ImGui::SameLine();
    ImGui::Text("%llu alive", static_cast<unsigned long long>(animator.size()));
  }

  void draw_playing(Animator& animator) {
    const bool has_details = animator.alive(selected_);
    const float room = ImGui::GetContentRegionAvail().y;
    detail::draw_list(animator, survey_, selected_, has_details ? room * 0.42f : room);
    if (!has_details) return;
    if (ImGui::BeginChild("details")) details_.draw(animator, selected_);
    ImGui::EndChild();
  }

  detail::Survey survey_;
  detail::Details details_;
  Handle selected_;
  float speed_ = 1;
};

/// In the current window: each layer's weight, what it plays, and its blend space.
inline void draw(const rig::Mixer& mixer) {
  for (int layer = 0; layer < mixer.layer_count(); ++layer) detail::draw_layer(mixer, layer, nullptr);
}

/// The same with its states, its parameters and its recent transitions.
inline void draw(const rig::Controller& controller) {
  detail::draw_parameters(controller);
  for (int layer = 0; layer < controller.mixer().layer_count(); ++layer)
    detail::draw_layer(controller.mixer(), layer, &controller);
  detail::draw_changes(controller);
}

}  // namespace twixt::imgui
