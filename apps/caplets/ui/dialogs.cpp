#include "caplets/ui/dialogs.hpp"

#include <glm/common.hpp>

#include "caplets/export/sounds.hpp"
#include "caplets/model/paths.hpp"
#include "caplets/ui/theme.hpp"
#include "common/gif.hpp"
#include "common/imgui/versions.hpp"

namespace twixt::caplets {
namespace {

constexpr float dialog_width = 34;  // In ems.
constexpr int largest_export = 4096;
/// In the order of Format.
constexpr std::array extensions{".png", ".gif", ".wav", ".glb", ".png"};
constexpr std::array export_titles{"Export a picture", "Export the animation as a GIF",
                                   "Export the animation's sound", "Export a glTF model with every animation",
                                   "Export a sprite sheet"};

constexpr std::array<std::pair<const char*, const char*>, 22> controls{{
    {"Double-click, or A", "Add a caplet, or stick a small one on another"},
    {"Ctrl+click, or G", "Grow a linked child from the selected caplet"},
    {"L or P, then click", "Link or unlink; choose a parent"},
    {"Shift+click, Ctrl+click", "Select more caplets or keys"},
    {"Shift+drag; drag among keys", "Select with a box"},
    {"Drag a caplet or an arrow", "Move it, or bend its limb"},
    {"Drag the knob on its ring", "Change its radius"},
    {"R, then drag a ring; W", "Turn it; go back to the arrows"},
    {"E", "Edit the shape at rest, or the animation"},
    {"Ctrl+M; M", "Mirror a limb; mirror the pose"},
    {"Ctrl+Shift+C, Ctrl+Shift+V", "Copy and paste the pose"},
    {"Drag; right-drag; scroll", "Orbit; pan; zoom"},
    {"1, 3, 7 and F", "Look from the front, side or top, and fit"},
    {"S, O and C", "Show the skeleton, onion skins and curves"},
    {"Space", "Play or pause"},
    {"Left, Right; Up, Down", "Step the playhead; go from key to key"},
    {"Double-click a row, or K", "Add a key"},
    {"Drag a key", "Move the selected keys, or with Ctrl copy them"},
    {"Drag the bar over the keys", "Stretch the selected keys, or move the end"},
    {"Drag the timeline's top edge", "Make it taller"},
    {"Delete", "Delete the selected keys, or else the caplets"},
    {"Esc", "Take back a drag, or select nothing"},
}};

bool accepted() { return !ImGui::IsWindowAppearing() && app::enter_pressed(); }
bool dismissed() { return !ImGui::IsWindowAppearing() && app::escape_pressed(false); }

/// Enter presses the first button, and Esc the last.
std::optional<Answer> ask(const std::string& text, const char* yes, const char* no = nullptr,
                          const char* cancel = nullptr) {
  paragraph(text);
  ImGui::Spacing();
  const ImVec2 size{em(8), 0};
  std::optional<Answer> answer;
  if (lit_button(yes, true, ink::accent, size) || accepted()) answer = Answer::yes;
  for (const auto& [label, meaning] : {std::pair{no, Answer::no}, {cancel, Answer::cancel}}) {
    if (label == nullptr) continue;
    ImGui::SameLine();
    if (button(label, true, size)) answer = meaning;
  }
  return dismissed() ? Answer::cancel : answer;
}

}  // namespace

const char* Dialogs::title() const {
  if (!workspace_.notice.empty()) return "Caplets";
  switch (workspace_.question()) {
    case Question::save_changes: return "Unsaved changes";
    case Question::reload: return "The file has changed";
    case Question::recover: return "Recover unsaved work";
    case Question::open_path: return "Open a figure";
    case Question::save_path: return "Save the figure";
    case Question::none: break;
  }
  switch (asked_) {
    case Asked::export_path: return export_titles[std::size_t(format_)];
    case Asked::progress: return "Exporting";
    case Asked::wav: return "Choose a sound";
    case Asked::help: return "Controls";
    case Asked::none: break;
  }
  return nullptr;
}

void Dialogs::start_export(Format format, const Camera& camera) {
  asked_ = Asked::export_path;
  if ((format == Format::sheet) != (format_ == Format::sheet)) std::swap(settings_.size, other_size_);
  format_ = format;
  settings_.camera = camera;
  settings_.at_rest = workspace_.editor.resting();
  settings_.at = workspace_.editor.time();
}

void Dialogs::prepare() {
  using Purpose = FileBrowser::Purpose;
  const std::filesystem::path& path = workspace_.editor.document().path();
  const std::string stem = path.empty() ? "figure" : to_utf8(path.stem());
  const char* extension = extensions[std::size_t(format_)];
  if (workspace_.question() == Question::open_path) {
    browser_.start(Purpose::read, ".json", path.parent_path());
  } else if (workspace_.question() == Question::save_path) {
    browser_.start(Purpose::write, ".json", path.parent_path(), stem + ".json");
  } else if (asked_ == Asked::export_path) {
    browser_.start(Purpose::write, extension, path.parent_path(), stem + extension);
  } else if (asked_ == Asked::wav) {
    browser_.start(Purpose::read, ".wav", path.parent_path());
  }
}

bool Dialogs::show() {
  const char* now = title();
  const bool changed = std::exchange(last_title_, now) != now;
  if (now == nullptr && !ImGui::IsPopupOpen("###dialog")) return changed;
  if (changed) prepare();
  if (now != nullptr && !ImGui::IsPopupOpen("###dialog")) ImGui::OpenPopup("###dialog");

  ImGui::SetNextWindowPos(im(glm::floor(vec(ImGui::GetIO().DisplaySize) * glm::vec2{0.5f, 0.45f})),
                          ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({em(asked_ == Asked::help ? dialog_width + 6 : dialog_width), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(), em()});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4f));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  const std::string name = std::string{now != nullptr ? now : ""} + "###dialog";
  const bool open =
      ImGui::BeginPopupModal(name.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(3);
  if (!open) return changed;
  if (!workspace_.notice.empty()) {
    if (ask(workspace_.notice, "OK")) workspace_.notice.clear();
  } else if (workspace_.question() != Question::none) {
    show_question();
  } else {
    show_asked();
  }
  if (!is_up()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return changed || title() != now;
}

void Dialogs::show_question() {
  const std::string name = workspace_.document_name();
  std::optional<Answer> answer;
  switch (workspace_.question()) {
    case Question::save_changes:
      answer = ask("Save the changes to " + name + "?", "Save", "Don't save", "Cancel");
      break;
    case Question::reload:
      answer = ask(name +
                       " has changed on disk, and you have unsaved edits. Reload it? Undo would bring your "
                       "edits back.",
                   "Reload", "Keep mine");
      break;
    case Question::recover:
      answer = ask("Caplets stopped before " + workspace_.abandoned_name() + " was saved. Recover it?",
                   "Recover", "Delete it", "Later");
      break;
    default:
      const auto outcome = browser_.show(workspace_.question() == Question::open_path ? "Open" : "Save");
      if (outcome.path) workspace_.choose(*outcome.path);
      if (outcome.cancelled) answer = Answer::cancel;
  }
  if (answer) workspace_.answer(*answer);
}

void Dialogs::show_asked() {
  if (asked_ == Asked::export_path) return show_export_path();
  if (asked_ == Asked::progress) return show_progress();
  if (asked_ == Asked::help) {
    for (const auto& [how, what] : controls) {
      ImGui::TextDisabled("%s", how);
      ImGui::SameLine(em(15));
      ImGui::TextUnformatted(what);
    }
    if (ask("", "OK")) asked_ = Asked::none;
  } else if (asked_ == Asked::wav) {
    const auto outcome = browser_.show("Choose");
    if (outcome.cancelled || outcome.path) asked_ = Asked::none;
    if (!outcome.path) return;
    const std::string sound = to_utf8(outcome.path->lexically_normal());
    if (extension_of(*outcome.path) != ".wav") {
      workspace_.notice = "The name of a sound file must end in .wav.";
    } else if (const auto loaded = load_sound(sound); !loaded) {
      workspace_.notice = loaded.error().message;
    } else {
      workspace_.editor.set_sound(sound);
    }
  }
}

void Dialogs::show_export_path() {
  if (format_ != Format::wav && format_ != Format::glb) {
    std::array size{settings_.size.width, settings_.size.height};
    ImGui::SetNextItemWidth(em(8));
    ImGui::InputInt2("pixels", size.data());
    settings_.size = {std::clamp(size[0], 1, largest_export), std::clamp(size[1], 1, largest_export)};
    if (format_ != Format::png) {
      int fps = int(settings_.fps);
      ImGui::SameLine(0, em());
      ImGui::SetNextItemWidth(em(2.6f));
      ImGui::InputInt("frames a second", &fps, 0);
      settings_.fps = std::clamp(fps, 1, app::GifEncoder::max_fps);
    }
    ImGui::Checkbox("Fit the whole figure in the picture", &settings_.fit_figure);
  }
  if (format_ == Format::sheet) ImGui::Checkbox("Every animation, and not only the open one", &whole_sheet_);
  const bool all = format_ == Format::glb || (format_ == Format::sheet && whole_sheet_);
  settings_.animation = all ? std::nullopt : std::optional{workspace_.editor.animation_index()};
  for (const std::string& note : export_notes(workspace_.editor.figure(), format_, settings_))
    paragraph(note, ink::selected);
  const auto outcome = browser_.show("Export");
  if (outcome.cancelled) asked_ = Asked::none;
  if (!outcome.path) return;

  asked_ = Asked::progress;
  export_name_ = to_utf8(outcome.path->filename());
  if (format_ == Format::sheet) export_name_ += " and " + to_utf8(sheet_json_path(outcome.path->filename()));
  export_done_ = 0;
  cancel_export_ = false;
  export_ = std::async(std::launch::async, export_figure, workspace_.editor.figure(), *outcome.path, format_,
                       settings_, [this](double done) {
                         export_done_ = done;
                         return !cancel_export_;
                       });
}

void Dialogs::show_progress() {
  paragraph(export_name_);
  ImGui::ProgressBar(float(export_done_));
  if (button("Cancel", true, {em(6), 0}) || dismissed()) cancel_export_ = true;
  if (export_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return;
  asked_ = Asked::none;
  if (const Result<void> result = export_.get()) {
    workspace_.editor.hint = "Exported " + export_name_;
  } else if (!cancel_export_) {
    workspace_.notice = "The export failed.\n\n" + result.error().message;
  }
}

}  // namespace twixt::caplets
