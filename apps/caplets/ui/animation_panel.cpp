#include "caplets/ui/animation_panel.hpp"

#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

constexpr Time longest_fade = std::chrono::seconds{10};

}  // namespace

void AnimationPanel::show() {
  if (editor_.resting()) {
    paragraph("The shape at rest", ink::selected);
    paragraph(
        "Changes here set no keys, and every animation follows them. Press E, or choose an animation, to "
        "pose the figure.",
        ink::faint);
    return;
  }
  paragraph("Animation", ink::faint);
  if (const auto name = name_.show(editor_.animation().name)) editor_.rename_animation(*name);
  field("Length");
  if (const auto length = time_field("##length", editor_.animation().length, max_length))
    editor_.retime(*length);
  tooltip("Stretches all the keys.\nDrag, or double-click to type");
  if (bool loops = editor_.animation().wrap == Wrap::loop; ImGui::Checkbox("Loops", &loops))
    editor_.set_wrap(loops ? Wrap::loop : Wrap::clamp);
  tooltip("Each row glides from its last key\nback to its first");
  ImGui::SameLine(0, em());
  if (bool in_place = editor_.animation().in_place; ImGui::Checkbox("Show in place", &in_place))
    editor_.set_in_place(in_place);
  tooltip("Leaves the root's travel out of the view\nand the pictures. A .glb keeps it");
  if (editor_.figure().animation_count() > 1) show_fade();
}

void AnimationPanel::show_fade() {
  const Figure& figure = editor_.figure();
  std::size_t to =
      figure.find_animation(fade_to_).value_or((editor_.animation_index() + 1) % figure.animation_count());
  bool changed = false;
  ImGui::Separator();
  field("Fade to");
  if (ImGui::BeginCombo("##to", figure.animation(to).name.c_str())) {
    for (std::size_t i = 0; i < figure.animation_count(); ++i) {
      if (!text_row(figure.animation(i).name, i == to)) continue;
      to = i;
      fade_to_ = figure.animation(i).name;
      changed = true;
    }
    ImGui::EndCombo();
  }
  field("in");
  ImGui::SetNextItemWidth(em(5));
  if (const auto time = time_field("##fade", fade_time_, longest_fade)) {
    fade_time_ = *time;
    changed = true;
  }
  ImGui::SameLine();
  const std::optional<float> weight = editor_.fade_weight();
  const std::string label = weight ? std::to_string(int(*weight * 100)) + "%###preview" : "Preview###preview";
  const bool pressed = lit_button(label.c_str(), weight.has_value(), ink::accent, {-1, 0});
  if (pressed && weight) {
    editor_.toggle_playing();
  } else if (pressed || (changed && weight)) {
    editor_.preview_fade(to, fade_time_);
  }
}

}  // namespace twixt::caplets
