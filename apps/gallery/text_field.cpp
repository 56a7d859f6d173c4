#include "gallery/text_field.hpp"

#include <algorithm>

namespace twixt::gallery {
namespace {

constexpr float padding = 14;
// More than fit on either side of the caret. A huge paste then costs nothing to draw.
constexpr std::size_t most_drawn_bytes = 256;

bool continues_character(char c) { return (c & 0xc0) == 0x80; }

}  // namespace

void TextField::set(std::string_view utf8) {
  erase(0, text_.size());
  type(utf8);
  selected_ = true;
  focused_ = false;
}

void TextField::type(std::string_view utf8) {
  if (utf8.empty()) return;
  if (selected_) erase(0, text_.size());
  std::string line{utf8};
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  text_.insert(caret_, line);
  caret_ += line.size();
  selected_ = false;
  focused_ = true;
}

bool TextField::key(EditKey key) {
  if (!focused_ && (key == EditKey::left || key == EditKey::right)) return false;
  switch (key) {
    case EditKey::left: caret_ = before(caret_); break;
    case EditKey::right: caret_ = after(caret_); break;
    case EditKey::home: caret_ = 0; break;
    case EditKey::end: caret_ = text_.size(); break;
    // These two spare the rest of a selection, so that one number of it can be changed.
    case EditKey::backspace: erase(before(caret_), caret_); break;
    case EditKey::erase: erase(caret_, after(caret_)); break;
    case EditKey::enter: caret_ = text_.size(); break;
  }
  selected_ = key == EditKey::enter;
  focused_ = !selected_;
  return true;
}

void TextField::press(Vec2 pointer) {
  focused_ = area_.contains(pointer);
  selected_ = !focused_ || !selected_;
  caret_ = text_.size();
}

std::size_t TextField::before(std::size_t place) const {
  if (place > 0) --place;
  while (place > 0 && continues_character(text_[place])) --place;
  return place;
}

std::size_t TextField::after(std::size_t place) const {
  if (place < text_.size()) ++place;
  while (place < text_.size() && continues_character(text_[place])) ++place;
  return place;
}

void TextField::erase(std::size_t from, std::size_t to) {
  text_.erase(from, to - from);
  caret_ = from;
}

void TextField::draw(Canvas& canvas, Color border) const {
  canvas.fill_rect(area_, theme::backdrop, 9);
  canvas.stroke_rect(area_, border, focused_ ? 2.5f : 1.5f, 9);
  const auto saved = canvas.save();
  canvas.clip({area_.x + 4, area_.y, area_.width - 8, area_.height});

  const app::TextStyle style{.size = 17, .color = theme::ink, .monospace = true};
  const std::size_t first = caret_ - std::min(caret_, most_drawn_bytes);
  const std::string_view shown = std::string_view{text_}.substr(first, 2 * most_drawn_bytes);
  const float caret = canvas.text_width(shown.substr(0, caret_ - first), style);
  const float left = area_.x + std::min(padding, area_.width - padding - caret);
  if (selected_) canvas.fill_rect({left - 2, area_.y + 10, caret + 4, 24}, theme::raised, 3);
  canvas.text({left, area_.y + 28}, shown, style);
  if (focused_) canvas.fill_rect({left + caret, area_.y + 10, 2, 24}, theme::amber);
}

}  // namespace twixt::gallery
