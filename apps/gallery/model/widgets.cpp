#include "gallery/model/widgets.hpp"

#include <string>

namespace twixt::gallery::viewer {
namespace {

// Too long a text loses its middle, since the names of animations often differ only at their ends.
std::string shortened(Canvas& canvas, std::string_view text, float width, const app::TextStyle& style) {
  constexpr std::size_t most_bytes = 100;
  if (text.size() <= 2 * most_bytes && canvas.text_width(text, style) <= width) return std::string{text};
  const auto boundary = [&](std::size_t place) {
    while (place > 0 && (static_cast<unsigned char>(text[place]) & 0xc0) == 0x80) --place;
    return place;
  };
  for (std::size_t kept = std::min(text.size() / 2, most_bytes); kept > 0; --kept) {
    std::string shorter{text.substr(0, boundary(kept - 1))};
    shorter.append("…").append(text.substr(boundary(text.size() - kept)));
    if (canvas.text_width(shorter, style) <= width) return shorter;
  }
  return "…";
}

}  // namespace

void draw_label(Canvas& canvas, Rect area, std::string_view text, Color color) {
  constexpr float margin = 8;
  const app::TextStyle style{.size = 12, .color = color};
  canvas.text({area.x + margin, area.center().y + 4.5f}, shortened(canvas, text, area.width - margin, style),
              style);
}

void draw_button(Canvas& canvas, Rect area, std::string_view text, bool lit) {
  canvas.fill_rect(area, theme::raised, 7);
  canvas.text({area.center().x, area.center().y + 4.5f}, text,
              {.size = 12, .color = lit ? theme::ink : theme::rule, .align = Align::center});
}

void draw_slider(Canvas& canvas, Rect area, float part) {
  const Vec2 start{area.x, area.center().y};
  canvas.line(start, start + Vec2{area.width, 0}, theme::rule, 4);
  canvas.fill_circle(start + Vec2{area.width * part, 0}, 7, theme::amber);
}

void draw_weight(Canvas& canvas, Rect row, float weight) {
  if (weight <= 0) return;
  const auto saved = canvas.save();
  canvas.clip({row.x, row.y, row.width * weight, row.height});
  canvas.fill_rect(row, faded(theme::mint, 0.35f), 6);
}

void draw_list_panel(Canvas& canvas, std::string_view title, std::size_t page, std::size_t pages) {
  canvas.fill_rect(list_area, theme::panel, theme::corner);
  canvas.text({list_area.x + 16, 26}, title, {.size = 13, .color = theme::ink, .bold = true});
  if (pages > 1)
    draw_button(canvas, page_button, "Page " + std::to_string(page + 1) + "/" + std::to_string(pages), true);
}

}  // namespace twixt::gallery::viewer
