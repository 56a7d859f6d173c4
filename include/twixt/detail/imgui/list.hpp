#pragma once

// The inspector's three tables.

#include <twixt/detail/imgui/survey.hpp>

namespace twixt::imgui::detail {

inline void draw_row(const AnimationInfo& info) {
  text(info.name);
  cell(info.call == "offset" ? info.call : info.kind);
  cell(place_text(info.file, info.line));
  cell(info.group ? std::to_string(*info.group) : "");
  cell(info.subclock ? std::to_string(*info.subclock) : "");
  ImGui::TableNextColumn();
  const char* const why = why_still(info);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram,
                        ImGui::GetColorU32(*why != '\0' ? ImGuiCol_ScrollbarGrab : ImGuiCol_SliderGrab));
  ImGui::ProgressBar(Window(info).part_at(info.elapsed), {-1, ImGui::GetTextLineHeight()},
                     *why != '\0' ? why : time_text(info.elapsed).c_str());
  ImGui::PopStyleColor();
}

inline void draw_list(const Animator& animator, Survey& survey, Handle& selected, float height) {
  if (ImGui::BeginChild("list", {0, height})) {
    survey.filter.Draw("Filter", 16 * ImGui::GetFontSize());
    if (begin_table("animations",
                    {{"Name", 3},
                     {"Kind", 2},
                     {"Line", 4},
                     {"Group", 1.5f},
                     {"Subclock", 2},
                     {"Progress, by age", 4}},
                    ImGuiTableFlags_Sortable | ImGuiTableFlags_SortTristate)) {
      if (const ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs()) {
        survey.key =
            sort->SpecsCount > 0 ? static_cast<Survey::Key>(sort->Specs->ColumnIndex) : Survey::Key::age;
        survey.descending =
            sort->SpecsCount > 0 && sort->Specs->SortDirection == ImGuiSortDirection_Descending;
      }
      for_visible_rows(survey.rows().size(), [&](std::size_t index) {
        const Handle handle = survey.rows()[index].handle;
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        const float left = ImGui::GetCursorPosX();
        // On the press, since by the release another may have this row.
        ImGui::Selectable("##row", handle == selected, ImGuiSelectableFlags_SpanAllColumns);
        if (ImGui::IsItemClicked()) selected = handle == selected ? Handle{} : handle;
        ImGui::SameLine();
        ImGui::SetCursorPosX(left);
        const std::optional<AnimationInfo> info = animator.inspect(handle);
        info ? draw_row(*info) : ImGui::TextDisabled("(ended)");
      });
      ImGui::EndTable();
    }
  }
  ImGui::EndChild();
}

inline void draw_lines(const Survey::Lines& lines) {
  ImGui::TextDisabled("Many starts: it is restarted every frame. A long time: it never ends.");
  if (!begin_table("lines", {{"Line", 2}, {"Alive", 1}, {"Starts a second", 1}, {"Longest running", 1}}))
    return;
  for (const auto& [place, line] : lines) {
    ImGui::TableNextRow();
    cell(place_text(place.first, place.second));
    cell(std::to_string(line.alive));
    cell(number_text("%.0f", line.starts_a_second));
    cell(line.alive > 0 ? time_text(line.longest) : "");
  }
  ImGui::EndTable();
}

inline void draw_history(const Animator& animator) {
  std::vector<AnimationInfo> past;
  animator.inspect_history([&](const AnimationInfo& info) { past.push_back(info); });
  if (past.empty()) return ImGui::TextDisabled("Nothing has ended, or AnimatorSettings::history is 0.");
  if (!begin_table("history", {{"Ago", 1.5f}, {"Name", 2.5f}, {"Kind", 2}, {"Line", 4}, {"End", 7}})) return;
  for_visible_rows(past.size(), [&](std::size_t index) {
    const AnimationInfo& info = past[past.size() - 1 - index];
    std::string end(info.ending->how);
    if (info.ending->line != 0) end += " by " + place_text(info.ending->file, info.ending->line);
    if (!info.ending->why.empty()) end.append(": ").append(info.ending->why);
    ImGui::TableNextRow();
    cell(time_text(info.ending->ago));
    cell(info.name);
    cell(info.kind.empty() ? info.call : info.kind);
    cell(place_text(info.file, info.line));
    cell(end);
  });
  ImGui::EndTable();
}

}  // namespace twixt::imgui::detail
