#include "caplets/ui/inspector.hpp"

#include <algorithm>
#include <cmath>

#include "caplets/model/tones.hpp"
#include "caplets/ui/key_view.hpp"
#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

/// For a position, a rotation and a radius.
constexpr std::array units_per_pixel{0.005f, 0.5f, 0.0025f};
constexpr std::array number_formats{"%.3f", "%.1f°", "%.3f"};
constexpr std::array wraps{Wrap::loop, Wrap::clamp, Wrap::ping_pong};
constexpr std::array wrap_labels{"Loop", "Once", "Swing"};
constexpr std::array interpolations{Interpolation::linear, Interpolation::smooth, Interpolation::step};
constexpr std::array interpolation_labels{"Straight", "Smooth curve", "Jump"};
constexpr std::array<Color, 10> swatches{{{0.95f, 0.3f, 0.24f},
                                          default_color,
                                          {1, 0.82f, 0.25f},
                                          {0.42f, 0.78f, 0.3f},
                                          {0.15f, 0.72f, 0.7f},
                                          {0.25f, 0.5f, 0.92f},
                                          {0.6f, 0.4f, 0.88f},
                                          {1, 0.55f, 0.7f},
                                          {1, 1, 1},
                                          {0.08f, 0.08f, 0.12f}}};

}  // namespace

void Inspector::show() {
  if (editor_.selection().size() > 1)
    paragraph(std::to_string(editor_.selection().size()) + " are selected. The last:", ink::faint);
  if (editor_.caplet_active()) {
    if (const auto name = name_.show(editor_.figure().at(*editor_.active()).name)) editor_.rename(*name);
    show_parent();
  } else if (editor_.active()) {
    paragraph("The root moves and turns the whole figure. A game takes its travel as root motion.",
              ink::faint);
  } else if (editor_.selected_keys().empty()) {
    paragraph(editor_.figure().caplets().empty() ? "Double-click in the view to begin."
                                                 : "Click a caplet to change it.");
    ImGui::Spacing();
    paragraph(
        "A figure is a tree of spheres, the caplets. Each moves with its parent. Link two, and a limb fills "
        "the "
        "space between them.\n\n"
        "To animate, move the playhead and then drag, turn, resize or recolour a caplet.\n\n"
        "Ctrl+N starts a figure of your own. F1 lists the controls.",
        ink::faint);
  }
  if (editor_.active()) {
    show_numbers(Property::position);
    show_numbers(Property::rotation);
  }
  if (editor_.caplet_active()) {
    show_numbers(Property::radius);
    show_color();
  }
  if (!editor_.selected_keys().empty()) {
    show_keys();
  } else if (editor_.caplet_active()) {
    show_links();
  }
}

void Inspector::show_parent() {
  const Figure& figure = editor_.figure();
  const std::size_t parent = figure.at(*editor_.active()).parent;
  field("Parent");
  if (!ImGui::BeginCombo("##parent", figure.at(parent).name.c_str(), ImGuiComboFlags_HeightLarge)) return;
  std::optional<std::size_t> chosen;
  if (text_row(std::string{root_name}, parent == root_index)) chosen = root_index;
  for (const auto& [index, depth] : figure.tree()) {
    if (!editor_.is_selected(index) && text_row(figure.at(index).name, index == parent)) chosen = index;
  }
  ImGui::EndCombo();
  if (chosen) editor_.set_parent(*chosen);
}

void Inspector::show_numbers(Property property) {
  const auto which = std::size_t(property);
  const Value value = editor_.value(property);
  Components numbers = components_of(value, held_angles_);
  const std::size_t count = component_count(property);
  field(property_labels[which]);
  const float gap = std::round(em(0.2f));
  const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / float(count) - gap);
  bool in_use = false;
  for (std::size_t axis = 0; axis < count; ++axis) {
    if (axis > 0) ImGui::SameLine(0, gap);
    ImGui::PushID(int(which * numbers.size() + axis));
    ImGui::SetNextItemWidth(width);
    // Rounding must not show as "-0.000".
    constexpr float unseen = 5e-5f;
    if (std::abs(numbers[axis]) < unseen * (property == Property::rotation ? 100.f : 1.f)) numbers[axis] = 0;
    if (ImGui::DragFloat("##number", &numbers[axis], units_per_pixel[which], 0, 0, number_formats[which]) &&
        std::isfinite(numbers[axis])) {
      editor_.set_value(with_components(value, numbers));
    }
    in_use |= ImGui::IsItemActive();
    if (const ImVec2 corner = ImGui::GetItemRectMax(); count > 1) {
      ImGui::GetWindowDrawList()->AddRectFilled({corner.x - width + gap, corner.y - em(0.13f)},
                                                {corner.x - gap, corner.y}, ink::axes[axis]);
    }
    tooltip("Drag, or double-click to type");
    ImGui::PopID();
  }
  if (property == Property::rotation) held_angles_ = in_use ? numbers : Components{};
}

void Inspector::show_color() {
  const auto color = std::get<Color>(editor_.value(Property::color));
  std::array channels{color.r, color.g, color.b};
  field("Colour");
  const bool changed = ImGui::ColorEdit3(
      "##hex", channels.data(),
      ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoTooltip);
  // To eight bits, which a file can hold as "#rrggbb".
  const auto rounded = [](float channel) { return std::round(std::clamp(channel, 0.f, 1.f) * 255) / 255; };
  if (changed)
    editor_.set_value(Color{rounded(channels[0]), rounded(channels[1]), rounded(channels[2]), color.a});
  const float gap = std::round(em(0.2f));
  const float side = std::floor((ImGui::GetContentRegionAvail().x + gap) / swatches.size() - gap);
  for (std::size_t i = 0; i < swatches.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    ImGui::PushID(int(i));
    const Color swatch = swatches[i];
    if (ImGui::ColorButton("##swatch", {swatch.r, swatch.g, swatch.b, 1}, ImGuiColorEditFlags_NoTooltip,
                           {side, side}))
      editor_.set_value(swatch);
    ImGui::PopID();
  }
}

void Inspector::show_links() {
  heading("Links");
  std::optional<std::size_t> unlinked;
  bool any = false;
  for (const Link& link : editor_.figure().links()) {
    if (!link.touches(*editor_.active())) continue;
    const std::size_t other = link.a == editor_.active() ? link.b : link.a;
    any = true;
    ImGui::PushID(int(other));
    if (ImGui::SmallButton("Unlink")) unlinked = other;
    ImGui::PopID();
    ImGui::SameLine();
    ImGui::TextUnformatted(editor_.figure().at(other).name.c_str());
  }
  if (!any) paragraph("Press L and click another caplet to link it.", ink::faint);
  if (unlinked) editor_.toggle_link(*unlinked);
}

void Inspector::show_keys() {
  const KeySet& keys = editor_.selected_keys();
  const KeyRef first = *keys.begin();
  // A copy, since an edit ends the state that the animation is in.
  const Row row = *editor_.animation().find(first.row);
  if (editor_.active()) ImGui::Separator();
  paragraph(keys.size() > 1
                ? std::to_string(keys.size()) + " keys"
                : property_labels[std::size_t(first.row.property)] + (" key at " + seconds_text(first.time)),
            ink::selected);
  const RowKey& key = *row.find(first.time);
  if (const auto* sound = std::get_if<std::string>(&key.value)) {
    show_sounds(*sound);
  } else {
    if (const auto chosen = ease_picker_.show(key.ease)) editor_.set_ease(*chosen);
    if (ImGui::Button("Use it for the whole row", {-1, 0})) editor_.set_ease(key.ease, true);
    const auto* known = std::ranges::find(interpolations, row.playback().interpolation);
    int index = known == interpolations.end() ? 1 : int(known - interpolations.begin());
    field("Path");
    if (ImGui::Combo("##path", &index, interpolation_labels.data(), int(interpolations.size())))
      editor_.set_interpolation(interpolations[std::size_t(index)]);
    tooltip("How the whole row gets from key to key");
  }
  show_row(row);
}

void Inspector::show_sounds(const std::string& sound) {
  constexpr std::size_t columns = 3;
  const float width =
      (ImGui::GetContentRegionAvail().x - (columns - 1) * ImGui::GetStyle().ItemSpacing.x) / columns;
  for (std::size_t i = 0; i < tone_names.size(); ++i) {
    const std::string tone{tone_names[i]};
    if (lit_button(tone.c_str(), sound == tone, ink::accent, {width, 0})) {
      editor_.set_sound(tone);
      play_sound(tone);
    }
    if (i % columns != columns - 1) ImGui::SameLine();
  }
  if (lit_button("WAV...", !is_tone(sound), ink::accent, {width, 0})) choose_wav();
  if (is_tone(sound)) return;
  if (ImGui::SmallButton("Listen")) play_sound(sound);
  ImGui::SameLine();
  paragraph(sound_label(sound));
}

void Inspector::show_row(const Row& row) {
  const bool has_own = !editor_.animation().leads(row);
  field("Row");
  ImGui::SetNextItemWidth(em(5));
  if (const auto length = time_field("##row length", row.length(), max_length))
    editor_.set_row_length(*length);
  tooltip("Gives the row a length of its own,\nand stretches its keys to that");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  int wrap = int(std::ranges::find(wraps, row.playback().wrap) - wraps.begin());
  if (ImGui::Combo("##wrap", &wrap, wrap_labels.data(),
                   int(wraps.size()) - (row.property() == Property::sound ? 1 : 0)))
    editor_.set_row_wrap(wraps[std::size_t(wrap)]);
  tooltip(
      "Loop glides from the last key to the first.\nOnce stops at the last key.\nSwing plays forwards, then "
      "backwards.");
  if (has_own && ImGui::Button("Use the animation's length", {-1, 0})) editor_.drop_own_length();
}

}  // namespace twixt::caplets
