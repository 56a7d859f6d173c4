#pragma once

// The inspector's view of one animation: its controls, its curve and a timeline's steps.

#include <twixt/detail/imgui/widgets.hpp>
#include <twixt/detail/inspection.hpp>

#include <cmath>
#include <vector>

namespace twixt::imgui::detail {

class Details {
 public:
  // It must be alive.
  void draw(Animator& animator, Handle handle) {
    if (std::exchange(shown_, handle) != handle) lane_ = 0;
    ImGui::Separator();
    std::string line = animator.describe(handle);
    const std::string_view file = animator.inspect(handle)->file;
    if (const std::size_t path = line.rfind(file); path != std::string::npos)
      line.erase(path, file.size() - base_name(file).size());
    ImGui::PushTextWrapPos();
    text(line);
    ImGui::PopTextWrapPos();
    draw_controls(animator, *animator.inspect(handle));
    // A command may have ended it.
    const std::optional<AnimationInfo> info = animator.inspect(handle);
    if (!info) return;
    draw_curve(animator, *info);
    if (info->kind == "timeline") draw_steps(animator, *info);
  }

 private:
  static constexpr std::size_t most_numbers = 8;
  using Numbers = std::array<double, most_numbers>;

  static void draw_controls(Animator& animator, const AnimationInfo& info) {
    const float em = ImGui::GetFontSize();
    const Handle handle = info.handle;
    const bool is_task = info.kind == "task";
    if (ImGui::Button(info.paused ? "Resume###pause" : "Pause###pause", {4.5f * em, 0}))
      info.paused ? animator.resume(handle) : animator.pause(handle);
    ImGui::SameLine();
    ImGui::BeginDisabled(is_task);
    if (ImGui::Button("Reverse")) animator.reverse(handle);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Finish")) animator.finish(handle);
    ImGui::SameLine();
    auto rate = static_cast<float>(info.rate);
    ImGui::SetNextItemWidth(7 * em);
    if (ImGui::SliderFloat("##rate", &rate, is_task ? 0.f : -2.f, 2, "rate %.2f"))
      animator.set_rate(handle, rate);
    if (is_task) return;
    ImGui::SameLine();
    const Window window(info);
    float part = window.part_at(info.elapsed);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##time", &part, 0, 1, time_text(info.elapsed).c_str(),
                           ImGuiSliderFlags_NoInput)) {
      // Or it would play on, and die at its end. An endless one stays in its cycle.
      animator.pause(handle);
      animator.seek(handle, window.time_at(info.total == Time::endless() ? (std::min)(part, 0.999f) : part));
    }
  }

  void draw_curve(const Animator& animator, const AnimationInfo& info) const {
    Numbers now{};
    const std::size_t count = twixt::detail::inspect_value(animator, info.handle, info.elapsed, now, lane_);
    if (count == 0) return;
    ImGui::TextDisabled("Value");
    for (std::size_t i = 0; i < count; ++i) {
      ImGui::SameLine();
      ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(series_color(i)), "%.5g", now[i]);
    }

    constexpr std::size_t samples = 160;
    const auto part_of = [](std::size_t sample) { return static_cast<float>(sample) / (samples - 1); };
    const Window window(info);
    std::array<Numbers, samples> curve{};
    double low = now[0];
    double high = now[0];
    for (std::size_t sample = 0; sample < samples; ++sample) {
      twixt::detail::inspect_value(animator, info.handle, window.time_at(part_of(sample)), curve[sample],
                                   lane_);
      for (std::size_t i = 0; i < count; ++i) {
        low = std::fmin(low, curve[sample][i]);
        high = std::fmax(high, curve[sample][i]);
      }
    }
    const Plot plot("curve", {ImGui::GetContentRegionAvail().x, 4.5f * ImGui::GetFontSize()});
    const auto point = [&](std::size_t sample, std::size_t i) {
      const double height = (curve[sample][i] - low) / (high - low);
      return plot.at(part_of(sample),
                     std::isfinite(height) ? 0.92f - 0.84f * static_cast<float>(height) : 0.5f);
    };
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t sample = 1; sample < samples; ++sample)
        ImGui::GetWindowDrawList()->AddLine(point(sample - 1, i), point(sample, i), series_color(i), 1.5f);
    }
    plot.mark(window.part_at(info.elapsed));
  }

  // A row for each target, under one for the calls and labels. A click on a row plots that target.
  void draw_steps(const Animator& animator, AnimationInfo info) {
    steps_.clear();
    animator.inspect_steps(info.handle, [this](const AnimationInfo::Step& step) { steps_.push_back(step); });
    if (steps_.empty()) return;
    const auto is_instant = [](const AnimationInfo::Step& step) {
      return step.kind == "call" || step.kind == "label";
    };
    const auto instants = std::find_if(steps_.begin(), steps_.end(), is_instant);
    const bool has_instants = instants != steps_.end();

    // The bars span one cycle, in the time of the steps.
    info.total = info.cycle;
    info.elapsed = info.step_time;
    const Window window(info);
    const std::size_t lanes = instants == steps_.begin() ? 0 : instants[-1].lane + 1;
    for_visible_rows(lanes + (has_instants ? 1 : 0), [&](std::size_t row) {
      const Plot plot("lane", {ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()});
      const std::size_t lane = has_instants ? row - 1 : row;
      auto first = instants;
      auto last = steps_.end();
      if (row > 0 || !has_instants) {
        first = std::partition_point(steps_.begin(), instants,
                                     [&](const auto& step) { return step.lane < lane; });
        last = std::partition_point(first, instants, [&](const auto& step) { return step.lane == lane; });
        if (ImGui::IsItemClicked()) lane_ = lane;
      }
      for (; first != last; ++first) draw_step(plot, window, *first, is_instant(*first));
      plot.mark(window.part_at(info.elapsed));
    });
  }

  void draw_step(const Plot& plot, const Window& window, const AnimationInfo::Step& step,
                 bool is_instant) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImVec2 low = plot.at(window.part_at(step.start), 0);
    ImVec2 high = plot.at(window.part_at(step.start + step.length), 1);
    constexpr float least_width = 3;
    low.x = (std::min)(low.x, plot.at(1, 0).x - least_width);
    high.x = (std::max)(high.x - 1, low.x + least_width);
    if (step.kind == "loop") return list.AddRect(low, high, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    const ImGuiCol bar = step.lost            ? ImGuiCol_ScrollbarGrab
                         : step.lane == lane_ ? ImGuiCol_ButtonHovered
                                              : ImGuiCol_Button;
    list.AddRectFilled(low, high,
                       is_instant ? series_color(step.kind == "call" ? 3 : 1) : ImGui::GetColorU32(bar));
    const std::string words =
        is_instant ? std::string(step.name) : std::string(step.kind) + ' ' + place_text(step.file, step.line);
    list.PushClipRect(low, is_instant ? plot.at(1, 1) : high, true);
    list.AddText({low.x + 2 * least_width, low.y}, ImGui::GetColorU32(ImGuiCol_Text), words.c_str());
    list.PopClipRect();
    if (ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(low, high)) {
      ImGui::SetTooltip("%s at %s%s", words.empty() ? "call" : words.c_str(), time_text(step.start).c_str(),
                        step.lost ? "; it has lost its target" : "");
    }
  }

  Handle shown_;
  std::size_t lane_ = 0;
  std::vector<AnimationInfo::Step> steps_;
};

}  // namespace twixt::imgui::detail
