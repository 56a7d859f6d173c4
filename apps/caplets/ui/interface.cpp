#include "caplets/ui/interface.hpp"

#include <imgui_internal.h>

#include <numeric>

#include "caplets/export/sounds.hpp"
#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

// In ems.
constexpr float list_width = 12.5f;
constexpr float inspector_width = 18;
constexpr float status_height = 1.6f;
constexpr float least_timeline_height = 9;
constexpr float least_view_height = 14;
constexpr float animation_panel_height = 12;

constexpr Time hint_time = std::chrono::seconds{4};
/// ImGui needs a frame to size a new window, one to find the field to focus, and one to focus it.
constexpr int frames_to_settle = 4;

template <class Show>
void panel(const char* name, glm::vec2 corner, glm::vec2 size, ImGuiWindowFlags flags, const Show& show) {
  ImGui::SetNextWindowPos(im(corner));
  ImGui::SetNextWindowSize(im(size));
  flags |= ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
           ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (ImGui::Begin(name, nullptr, flags)) show();
  ImGui::End();
}

void draw_top_edge() {
  const glm::vec2 corner = vec(ImGui::GetWindowPos());
  ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + glm::vec2{ImGui::GetWindowWidth(), 1}),
                                            ink::control);
}

}  // namespace

Interface::Interface(Workspace& workspace, std::vector<std::filesystem::path> examples)
    : workspace_{workspace}, editor_{workspace.editor}, examples_{std::move(examples)} {
  inspector_.play_sound = [this](const std::string& sound) {
    sounds_.erase(sound);
    play_sound(sound);
  };
  inspector_.choose_wav = [this] { dialogs_.choose_wav(); };
}

bool Interface::animating() const {
  return editor_.transport.playing() || view_.gliding() || dialogs_.exporting() || settling();
}

void Interface::show(Time dt, std::optional<KeyPress> key) {
  settling_frames_ = std::max(settling_frames_ - 1, 0);
  workspace_.update(dt);
  if (dialogs_.is_up() && editor_.transport.playing()) editor_.toggle_playing();
  for (const SoundEvent& event : editor_.advance(dt)) play_sound(event.sound);
  // Files are read afresh each time that playing starts.
  if (!editor_.transport.playing()) sounds_.clear();

  const std::vector<Menu> all = menus();
  const Command* command = key && !dialogs_.is_up() ? command_for(all, *key) : nullptr;
  // What is being typed is taken before the command runs.
  if (command != nullptr && ImGui::GetIO().WantTextInput) ImGui::ClearActiveID();
  if (const Command* chosen = show_menus(all)) command = chosen;
  show_panels(dt);
  if (command != nullptr) command->run();
  if (!ImGui::IsAnyMouseDown()) start_renaming();
  if (dialogs_.show()) settling_frames_ = frames_to_settle;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) editor_.end_gesture();
}

const Command* Interface::command_for(const std::vector<Menu>& menus, const KeyPress& key) {
  const Command* command = find_command(menus, key.shortcut);
  if (command == nullptr || (key.repeat && !command->repeats)) return nullptr;
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return nullptr;
  if (ImGui::IsAnyMouseDown()) return key.shortcut.key == SDLK_ESCAPE ? command : nullptr;
  // A text field has its own use for all keys but those of the File menu.
  const bool on_files = find_command({menus.front()}, key.shortcut) != nullptr;
  return !ImGui::GetIO().WantTextInput || on_files ? command : nullptr;
}

void Interface::show_panels(Time dt) {
  if (std::exchange(documents_seen_, workspace_.documents_seen()) != workspace_.documents_seen()) {
    view_.reset_camera();
    timeline_.fit();
    const bool worth_playing = !editor_.resting() && editor_.animation().wrap == Wrap::loop;
    if (worth_playing && !editor_.document().unsaved()) editor_.transport.play(editor_.animation().length);
  }
  const glm::vec2 screen = vec(ImGui::GetIO().DisplaySize);
  const float top = ImGui::GetFrameHeight();
  const float left = std::round(em(list_width));
  const float right = screen.x - std::round(em(inspector_width));
  const float bottom = screen.y - std::round(em(status_height));
  const float middle = bottom - timeline_height(bottom, bottom - top - em(least_view_height));
  const float corner_top = bottom - std::round(em(animation_panel_height));
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

  // First, so that a name being typed goes to its caplet before a click selects another.
  panel("inspector", {right, top}, {screen.x - right, corner_top - top}, 0, [&] { inspector_.show(); });
  panel("animation", {right, corner_top}, {screen.x - right, bottom - corner_top}, fixed, [&] {
    draw_top_edge();
    animation_panel_.show();
  });
  panel("tree", {0, top}, {left, middle - top}, fixed, [&] {
    if (tree_.show()) rename_due_ = Renaming::caplet;
  });
  panel("animations", {0, middle}, {left, bottom - middle}, fixed, [&] {
    draw_top_edge();
    if (show_animation_list(editor_)) rename_due_ = Renaming::animation;
  });
  panel("timeline", {left, middle}, {right - left, bottom - middle}, fixed, [&] { timeline_.show(); });
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  panel("view", {left, top}, {right - left, middle - top}, fixed | ImGuiWindowFlags_NoBackground,
        [&] { view_.show(); });
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink::well);
  panel("status", {0, bottom}, {screen.x, screen.y - bottom}, fixed, [&] { show_status(dt); });
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
}

float Interface::timeline_height(float bottom, float most) {
  float& height = timeline_heights_[timeline_.curves ? 1 : 0];
  const auto in_pixels = [&] {
    return std::round(std::max(std::min(em(height), most), em(least_timeline_height)));
  };
  const ImVec2 mouse = ImGui::GetMousePos();
  const float below_edge = mouse.y - (bottom - in_pixels());
  const bool on_edge = below_edge >= 0 && below_edge < ImGui::GetStyle().WindowPadding.y &&
                       mouse.x < ImGui::GetIO().DisplaySize.x - em(inspector_width) &&
                       !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  resizing_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left)
                  ? on_edge
                  : resizing_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (on_edge || resizing_) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (resizing_) height = (bottom - mouse.y + ImGui::GetStyle().WindowPadding.y / 2) / em();
  return in_pixels();
}

void Interface::show_status(Time dt) {
  hint_left_ = hint_left_ - dt;
  if (!editor_.hint.empty()) {
    hint_ = std::exchange(editor_.hint, {});
    hint_left_ = hint_time;
  }
  ImGui::SetCursorPos({std::round(em(0.7f)), std::round(em(0.3f))});
  if (hint_left_ > Time{}) {
    paragraph(hint_, ink::selected);
  } else {
    paragraph(timeline_.advice() != nullptr ? timeline_.advice() : view_.advice(), ink::faint);
  }
}

void Interface::play_sound(const std::string& sound) {
  const auto [entry, is_new] = sounds_.try_emplace(sound);
  if (is_new) {
    if (auto samples = load_sound(sound)) {
      entry->second = app::make_sound(std::move(*samples));
    } else {
      editor_.hint = samples.error().message;
    }
  }
  speaker_.play(entry->second);
}

void Interface::start_renaming() {
  const Renaming due = std::exchange(rename_due_, Renaming::nothing);
  if (due == Renaming::caplet) inspector_.start_renaming();
  if (due == Renaming::animation) animation_panel_.start_renaming();
  if (due != Renaming::nothing) settling_frames_ = frames_to_settle;
}

void Interface::select_all() {
  if (timeline_.advice() != nullptr && !editor_.resting()) return timeline_.select_all_keys();
  std::vector<std::size_t> all(editor_.figure().caplets().size());
  std::iota(all.begin(), all.end(), 0);
  editor_.select(all);
}

void Interface::escape() {
  if (view_.cancel()) return;
  if (ImGui::IsAnyMouseDown()) {
    editor_.cancel_gesture();
    timeline_.cancel();
    ImGui::ClearActiveID();
  } else if (!editor_.selected_keys().empty()) {
    editor_.select_keys({});
  } else {
    editor_.select({});
  }
}

}  // namespace twixt::caplets
