#include "common/imgui/inspector_overlay.hpp"

#include <SDL.h>

#include <cfloat>
#include <deque>
#include <map>
#include <twixt/imgui.hpp>

#include "common/imgui/font.hpp"
#include "common/imgui/painter.hpp"
#include "common/imgui/versions.hpp"

namespace twixt::app {

class InspectorOverlay::Context {
 public:
  explicit Context(Window& window) : window_{window} {
    constexpr float text_scale = 0.87f;
    start_imgui(window.handle());
    load_font(text_scale * window.scale());
    ImGui::GetStyle().ScaleAllSizes(window.scale());
  }
  ~Context() { stop_imgui(); }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  void queue(const SDL_Event& event) { events_.push_back(event); }

  void draw(Image& image, const InspectedList& subjects, bool& is_open) {
    take_input();
    new_imgui_frame(image.size(), mouse_);
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const float margin = ImGui::GetFontSize() / 2;
    ImGui::SetNextWindowPos({room.x - margin, room.y - margin}, ImGuiCond_Appearing, {1, 1});
    ImGui::SetNextWindowBgAlpha(1);
    // The middle of the screen stays in view.
    ImGui::SetNextWindowSize({room.x * 0.47f, room.y * 0.89f}, ImGuiCond_Appearing);
    if (ImGui::Begin("Inspector (F1)", &is_open)) draw_tabs(subjects);
    ImGui::End();
    ImGui::Render();
    paint(*ImGui::GetDrawData(), image);
  }

 private:
  // ImGui sees only the state of the input in each frame, so each press and release gets a frame to itself.
  void take_input() {
    for (bool moved = false; !events_.empty(); events_.pop_front()) {
      const SDL_Event event = events_.front();
      const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
      const bool is_change = is_button || event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
      if (is_change && moved) return;
      pass_to_imgui(event);
      if (event.type == SDL_MOUSEMOTION) {
        mouse_.position = {static_cast<float>(event.motion.x) * window_.pixel_ratio(),
                           static_cast<float>(event.motion.y) * window_.pixel_ratio()};
        moved = true;
      }
      if (is_button && event.button.button == SDL_BUTTON_LEFT)
        mouse_.buttons[0] = event.type == SDL_MOUSEBUTTONDOWN;
      if (is_change) return events_.pop_front();
    }
  }

  void draw_tabs(const InspectedList& subjects) {
    if (subjects.empty())
      return ImGui::TextWrapped(
          "Nothing here plays on an Animator or a Mixer: its values are functions of time, or Animated.");
    if (!ImGui::BeginTabBar("subjects", ImGuiTabBarFlags_FittingPolicyScroll)) return;
    for (const Inspected& inspected : subjects) {
      if (!ImGui::BeginTabItem(inspected.name.c_str())) continue;
      if (Animator* const* animator = std::get_if<Animator*>(&inspected.subject))
        inspectors_[inspected.name].draw(**animator);
      if (const auto* mixer = std::get_if<const rig::Mixer*>(&inspected.subject)) imgui::draw(**mixer);
      if (const auto* controller = std::get_if<const rig::Controller*>(&inspected.subject))
        imgui::draw(**controller);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }

  Window& window_;
  std::deque<SDL_Event> events_;
  Mouse mouse_{{-FLT_MAX, -FLT_MAX}};
  std::map<std::string, imgui::Inspector> inspectors_;
};

InspectorOverlay::InspectorOverlay(Window& window) : window_{window} {}

InspectorOverlay::~InspectorOverlay() = default;

bool InspectorOverlay::take(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F1) {
    if (event.key.repeat == 0) is_open_ = !is_open_;
    if (!context_) context_ = std::make_unique<Context>(window_);
    return true;
  }
  if (!is_open_) return false;
  context_->queue(event);
  // The program hears every release, so that nothing stays held.
  const ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL) return io.WantCaptureMouse;
  return (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT) && io.WantTextInput;
}

void InspectorOverlay::draw(Image& image, const InspectedList& subjects) {
  context_->draw(image, subjects, is_open_);
  if (ImGui::GetIO().WantTextInput && SDL_IsTextInputActive() == SDL_FALSE) SDL_StartTextInput();
}

}  // namespace twixt::app
