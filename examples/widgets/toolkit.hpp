#pragma once

// A stand-in for a widget toolkit. It knows nothing of animation, and has only getters and setters.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace widgets {

class Widget {
 public:
  bool visible() const { return visible_; }
  void set_visible(bool visible) { visible_ = visible; }
  float opacity() const { return opacity_; }
  void set_opacity(float opacity) { opacity_ = opacity; }
  float scale() const { return scale_; }
  void set_scale(float scale) { scale_ = scale; }
  /// How far it is drawn below its place in the layout.
  float shift() const { return shift_; }
  void set_shift(float shift) { shift_ = shift; }

 private:
  bool visible_ = true;
  float opacity_ = 1;
  float scale_ = 1;
  float shift_ = 0;
};

class Button : public Widget {
 public:
  float highlight() const { return highlight_; }
  void set_highlight(float highlight) { highlight_ = highlight; }

 private:
  float highlight_ = 0;
};

class Label : public Widget {
 public:
  const std::string& text() const { return text_; }
  void set_text(std::string text) { text_ = std::move(text); }
  /// How many bytes of the text are drawn.
  std::size_t length() const { return length_; }
  void set_length(std::size_t length) { length_ = length; }
  std::string_view shown() const { return std::string_view{text_}.substr(0, length_); }

 private:
  std::string text_;
  std::size_t length_ = std::string::npos;
};

class List : public Widget {
 public:
  static constexpr float row_height = 48;
  static constexpr int rows = 24;
  static constexpr int rows_in_view = 5;
  static constexpr float max_scroll = (rows - rows_in_view) * row_height;

  float scroll() const { return scroll_; }
  void set_scroll(float scroll) { scroll_ = scroll; }

 private:
  float scroll_ = 0;
};

}  // namespace widgets
