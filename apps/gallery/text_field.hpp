#pragma once

#include <string>
#include <string_view>

#include "gallery/scene.hpp"

namespace twixt::gallery {

/// One line of UTF-8 that a person edits. Typing or a click gives it the focus, and with that the arrow keys.
class TextField {
 public:
  explicit TextField(Rect area) : area_{area} {}

  const std::string& text() const { return text_; }
  /// Selects all of the new text, so that typing replaces it, and gives up the focus.
  void set(std::string_view utf8);

  void type(std::string_view utf8);
  /// False if the key is not for this field.
  bool key(EditKey key);
  void press(Vec2 pointer);

  void draw(Canvas& canvas, Color border) const;

 private:
  std::size_t before(std::size_t place) const;
  std::size_t after(std::size_t place) const;
  void erase(std::size_t from, std::size_t to);

  Rect area_;
  std::string text_;
  std::size_t caret_ = 0;  // in bytes
  bool selected_ = false;
  bool focused_ = false;
};

}  // namespace twixt::gallery
