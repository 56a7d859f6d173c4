#include "caplets/ui/file_browser.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "caplets/model/paths.hpp"
#include "caplets/ui/theme.hpp"
#include "common/imgui/versions.hpp"

namespace twixt::caplets {

namespace fs = std::filesystem;

void FileBrowser::start(Purpose purpose, std::string extension, const fs::path& folder, std::string name) {
  purpose_ = purpose;
  extension_ = std::move(extension);
  name_ = std::move(name);
  enter(!folder.empty() ? folder : !folder_.empty() ? folder_ : ".");
}

void FileBrowser::enter(const fs::path& folder) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(made_absolute(folder), error);
  folder_ = error ? folder : resolved;
  entries_.clear();
  for (fs::directory_iterator entry{folder_, error}, end; !error && entry != end; entry.increment(error)) {
    std::error_code unreadable;
    const bool is_file = !entry->is_directory(unreadable);
    const std::string name = to_utf8(entry->path().filename());
    if (!name.starts_with('.') && (!is_file || extension_of(entry->path()) == extension_))
      entries_.push_back({is_file, name});
  }
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return Entry{entry.is_file, lowercase(entry.name)}; });
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {false, ".."});
  problem_ = error ? "This folder cannot be read: " + error.message() : "";
  to_replace_.clear();
  focus_name_ = true;
}

std::optional<fs::path> FileBrowser::accept() {
  focus_name_ = true;
  if (name_.empty()) return std::nullopt;
  const char* home = std::getenv("HOME");
  fs::path path =
      folder_ / to_path(home != nullptr && name_.starts_with("~/") ? home + name_.substr(1) : name_);
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    name_.clear();
    enter(path);
    return std::nullopt;
  }
  if (extension_of(path) != extension_ && (purpose_ == Purpose::write || !is_present(path)))
    path += extension_;
  if (purpose_ == Purpose::read && !is_present(path)) {
    problem_ = "There is no file called " + to_utf8(path.filename());
    return std::nullopt;
  }
  if (purpose_ == Purpose::write && is_present(path) && std::exchange(to_replace_, path) != path) {
    problem_ = to_utf8(path.filename()) + " exists already. Replace it?";
    return std::nullopt;
  }
  return path;
}

FileBrowser::Outcome FileBrowser::show(const char* action) {
  paragraph(to_utf8(folder_), ink::faint);
  bool accepted = false;
  std::optional<fs::path> next_folder;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::well);
  ImGui::BeginChild("files", {0, em(15)}, true);
  for (const Entry& entry : entries_) {
    const bool clicked =
        text_row(entry.is_file ? entry.name : entry.name + "/", entry.is_file && entry.name == name_);
    const bool double_clicked = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (entry.is_file && (clicked || double_clicked)) name_ = entry.name;
    if (entry.is_file) accepted |= double_clicked;
    if (!entry.is_file && double_clicked) next_folder = folder_ / to_path(entry.name);
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (next_folder) enter(*next_folder);

  const std::string before = name_;
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::IsAnyMouseDown() && std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  accepted |=
      ImGui::InputTextWithHint("##name", "A name or a path", &name_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (name_ != before) {
    problem_.clear();
    to_replace_.clear();
  }
  if (!problem_.empty()) paragraph(problem_, ink::error);

  accepted |= lit_button(to_replace_.empty() ? action : "Replace", true, ink::accent, {em(6), 0});
  ImGui::SameLine();
  Outcome outcome;
  outcome.cancelled = button("Cancel", true, {em(6), 0}) || app::escape_pressed();
  if (accepted) outcome.path = accept();
  return outcome;
}

}  // namespace twixt::caplets
