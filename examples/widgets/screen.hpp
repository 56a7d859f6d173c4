#pragma once

// A screen of widgets: all that moves on it. main.cpp checks it, and `twixt-gallery --scene widgets` plays
// it.
//
// An accessor makes a target of a getter and a setter. The newest animation on a target replaces the older
// ones, so any call here may interrupt any other, and there is nothing to cancel first.

#include <twixt/text.hpp>
#include <twixt/twixt.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "toolkit.hpp"

namespace widgets {

using namespace twixt;
using namespace std::chrono_literals;

inline auto opacity(Widget& widget) { return accessor(&widget, &Widget::opacity, &Widget::set_opacity); }
inline auto scale(Widget& widget) { return accessor(&widget, &Widget::scale, &Widget::set_scale); }
inline auto shift(Widget& widget) { return accessor(&widget, &Widget::shift, &Widget::set_shift); }
inline auto highlight(Button& button) {
  return accessor(&button, &Button::highlight, &Button::set_highlight);
}
inline auto length(Label& label) { return accessor(&label, &Label::length, &Label::set_length); }

class Screen {
 public:
  std::array<Button, 3> buttons;
  Widget modal;
  Label toast;
  List list;
  Label dialogue;

  Screen() {
    modal.set_visible(false);
    modal.set_opacity(0);
    modal.set_scale(closed_scale);
    toast.set_opacity(0);
  }

  void update(Time dt) {
    anim_.update(dt);
    if (drag_) scroll_.drag_to(drag_->scroll, dt);
    scroll_.update(dt);
    list.set_scroll(scroll_.value());
  }

  /// For an inspector.
  Animator& animator() { return anim_; }

  /// When the pointer enters or leaves.
  void hover(Button& button, bool inside) {
    anim_.to(highlight(button), inside ? 1.f : 0.f, {inside ? 120ms : 300ms, ease::out_quad});
    anim_.spring(scale(button), inside ? 1.05f : 1.f);
  }

  /// As an offset, the kick leaves the hover's spring alone.
  void click(Button& button) {
    anim_.offset(scale(button), punch(-0.12f, {.duration = 300ms, .frequency = 4}));
  }

  void open_modal() {
    modal.set_visible(true);
    anim_.to(opacity(modal), 1, 200ms);
    anim_.spring(scale(modal), 1, SpringSettings::from_duration(400ms, 0.4f));
  }

  /// If it is opened again on the way, the fade is replaced and never completes, so it stays visible.
  void close_modal() {
    anim_.to(opacity(modal), 0, 300ms, {.on_complete = [this] { modal.set_visible(false); }});
    anim_.spring(scale(modal), closed_scale);
  }

  /// Each message waits for the ones before it.
  void notify(const std::string& message) {
    Timeline show;
    show.call([this, message] { toast.set_text(message); })
        .to(opacity(toast), 1, 200ms)
        .from_to(shift(toast), -40, 0, {300ms, ease::out_back}, At::previous())
        .wait(900ms)
        .to(opacity(toast), 0, 200ms);
    anim_.play(show, {.queue = true});
  }

  void say(const std::string& line) {
    dialogue.set_text(line);
    typing_ = anim_.play(length(dialogue), Typewriter{line, {.sentence_pause = 300ms, .comma_pause = 120ms}});
  }

  /// Shows the rest of the line. False if it was all there.
  bool finish_line() { return anim_.finish(typing_); }

  /// A finger stops the list where it is.
  void grab_list(float finger) {
    scroll_.set(scroll_.value());
    drag_ = Drag{finger, list.scroll()};
  }

  /// Beyond an end, it follows only part of the way.
  void drag_list(float finger) {
    if (!drag_) return;
    const bool beyond = drag_->scroll < 0 || drag_->scroll > List::max_scroll;
    drag_->scroll += (std::exchange(drag_->finger, finger) - finger) * (beyond ? 0.35f : 1);
  }

  /// It coasts on at the finger's speed and rests on a row, or springs back from beyond an end.
  void release_list() {
    if (std::exchange(drag_, std::nullopt))
      scroll_.fling({.low = 0, .high = List::max_scroll, .snap = List::row_height});
  }

  /// For a wheel or a key.
  void scroll_list(float rows) {
    const float row = std::round(scroll_.target() / List::row_height + rows);
    if (!drag_) scroll_.spring_to(std::clamp(row * List::row_height, 0.f, List::max_scroll));
  }

 private:
  static constexpr float closed_scale = 0.7f;

  struct Drag {
    float finger;
    float scroll;
  };

  Animator anim_{{.history = 64}};
  Handle typing_;
  Animated<float> scroll_;  // It measures the finger's velocity.
  std::optional<Drag> drag_;
};

}  // namespace widgets
