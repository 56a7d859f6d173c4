#include "caplets/ui/lists.hpp"

#include <algorithm>
#include <cmath>

#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

// In ems.
constexpr float indent_per_level = 0.5f;
constexpr float deepest_indent = 5;

bool double_clicked() { return ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left); }

/// Scrolls the current window no further than it takes to show a line.
void scroll_to_line(std::size_t line) {
  const float pitch = ImGui::GetTextLineHeightWithSpacing();
  const float top = float(line) * pitch;
  ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), top + pitch - ImGui::GetWindowHeight()), top));
}

std::size_t line_of(const std::vector<TreeEntry>& tree, std::size_t caplet) {
  return std::size_t(std::ranges::find(tree, caplet, &TreeEntry::caplet) - tree.begin());
}

}  // namespace

bool CapletTree::show() {
  std::vector<TreeEntry> tree = editor_.figure().tree();
  tree.insert(tree.begin(), {root_index, 0});
  ImGui::BeginChild("caplets");
  if (editor_.active() && editor_.active() != last_active_) scroll_to_line(line_of(tree, *editor_.active()));
  last_active_ = editor_.active();

  bool renaming = false;
  ImGuiListClipper clipper;
  clipper.Begin(int(tree.size()), ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line)
      renaming |= show_entry(tree, std::size_t(line));
  }
  ImGui::EndChild();
  return renaming;
}

bool CapletTree::show_entry(const std::vector<TreeEntry>& tree, std::size_t line) {
  const auto [index, depth] = tree[line];
  const std::string name = editor_.figure().at(index).name;
  const ImU32 dot =
      index == root_index
          ? 0
          : to_ink(std::get<Color>(value_at(editor_.figure(), {index, Property::color}, editor_.moment())));
  const float indent = std::round(em(std::min(indent_per_level * float(depth), deepest_indent)));
  if (text_row(name, editor_.is_selected(index), dot, indent)) click(tree, line);
  const bool renaming = double_clicked() && index != root_index;
  if (index != root_index && ImGui::BeginDragDropSource()) {
    dragged_ = index;
    ImGui::SetDragDropPayload("caplet", nullptr, 0);
    ImGui::TextUnformatted("Drop it on its new parent");
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (ImGui::AcceptDragDropPayload("caplet") != nullptr) {
      if (!editor_.is_selected(dragged_)) editor_.select({dragged_});
      editor_.set_parent(index);
    }
    ImGui::EndDragDropTarget();
  }
  return renaming;
}

void CapletTree::click(const std::vector<TreeEntry>& tree, std::size_t line) {
  if (ImGui::GetIO().KeyCtrl) return editor_.toggle_selected(tree[line].caplet);
  if (!ImGui::GetIO().KeyShift || !editor_.active()) return editor_.select({tree[line].caplet});
  std::vector<std::size_t> indices = editor_.selection();
  const std::size_t from = line_of(tree, *editor_.active());
  for (std::size_t i = std::min(from, line); i <= std::max(from, line); ++i)
    indices.push_back(tree[i].caplet);
  indices.push_back(tree[line].caplet);
  editor_.select(indices);
}

bool show_animation_list(Editor& editor) {
  if (text_row("Shape at rest", editor.resting())) editor.show_rest();
  tooltip("Edit the figure itself, apart from its animations (E)");
  ImGui::Separator();
  ImGui::BeginChild("animations", {0, -ImGui::GetFrameHeightWithSpacing()});
  int& last_shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("last shown"));
  if (std::exchange(last_shown, int(editor.animation_index())) != int(editor.animation_index()))
    scroll_to_line(editor.animation_index());
  bool renaming = false;
  for (std::size_t i = 0; i < editor.figure().animation_count(); ++i) {
    if (text_row(editor.figure().animation(i).name, !editor.resting() && i == editor.animation_index()))
      editor.show_animation(i);
    renaming |= double_clicked();
  }
  ImGui::EndChild();
  if (button("New")) {
    editor.add_animation();
    renaming = true;
  }
  ImGui::SameLine();
  if (button("Copy", !editor.resting())) {
    editor.copy_animation();
    renaming = true;
  }
  ImGui::SameLine();
  if (button("Delete", !editor.resting() && editor.figure().animation_count() > 1)) editor.delete_animation();
  return renaming;
}

}  // namespace twixt::caplets
