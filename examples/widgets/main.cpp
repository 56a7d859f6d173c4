// Uses the widgets of screen.hpp as a person would, and checks what is seen.

#include <cstdio>
#include <set>
#include <vector>

#include "screen.hpp"

using namespace widgets;

namespace {

constexpr Time frame = 10ms;

bool hover_never_sticks() {
  Screen screen;
  Button& button = screen.buttons[0];
  screen.hover(button, true);
  screen.update(60ms);
  const float part = button.highlight();
  screen.hover(button, false);
  const bool no_jump = part > 0 && part < 1 && button.highlight() == part;

  // The slow fade out would end last, if the quick fade in did not replace it.
  screen.hover(button, true);
  screen.click(button);
  screen.update(60ms);
  const bool kicked = button.scale() < 1;
  screen.update(2s);
  return no_jump && kicked && button.highlight() == 1 && button.scale() == 1.05f;
}

bool modal_turns_back() {
  Screen screen;
  screen.open_modal();
  screen.update(1s);
  screen.close_modal();
  screen.update(150ms);
  const float scale_before = screen.modal.scale();
  screen.open_modal();
  const bool no_jump = screen.modal.opacity() == 0.5f && screen.modal.scale() == scale_before;
  screen.update(2s);
  const bool stayed = screen.modal.visible() && screen.modal.opacity() == 1 && screen.modal.scale() == 1;
  screen.close_modal();
  screen.update(300ms);
  return no_jump && stayed && !screen.modal.visible();
}

bool toasts_take_turns() {
  const std::vector<std::string> messages{"Saved", "Level up", "New quest"};
  Screen screen;
  for (const std::string& message : messages) {
    screen.notify(message);
    screen.update(100ms);
  }
  std::vector<std::string> read;
  for (Time time; time < 5s; time += frame) {
    screen.update(frame);
    if (screen.toast.opacity() == 1 && (read.empty() || read.back() != screen.toast.text()))
      read.push_back(screen.toast.text());
  }
  return read == messages && screen.toast.opacity() == 0;
}

// Drags the list for 100 ms, holds it, and gives the row that it comes to rest on.
float row_after_drag(float distance, Time hold) {
  Screen screen;
  screen.grab_list(0);
  for (int step = 1; step <= 10; ++step) {
    screen.drag_list(-distance * static_cast<float>(step) / 10);
    screen.update(frame);
  }
  for (Time time; time < hold; time += frame) screen.update(frame);
  screen.release_list();
  screen.update(10s);
  return screen.list.scroll() / List::row_height;
}

bool list_coasts_and_snaps() {
  // At 1,000 a second it coasts for 325 more, and 425 is nearest to row 9.
  return row_after_drag(100, 0s) == 9 && row_after_drag(100, 500ms) == 2 && row_after_drag(-100, 0s) == 0 &&
         row_after_drag(800, 0s) == List::rows - List::rows_in_view;
}

bool dialogue_is_typed() {
  Screen screen;
  screen.say("Grüß 👋");
  std::set<std::string> seen;
  for (Time time; time < 1s; time += frame) {
    seen.emplace(screen.dialogue.shown());
    screen.update(frame);
  }
  const std::set<std::string> whole_characters{"", "G", "Gr", "Grü", "Grüß", "Grüß ", "Grüß 👋"};

  screen.say("A line that nobody waits for.");
  screen.update(100ms);
  const bool hurried = screen.dialogue.shown() == "A l" && screen.finish_line();
  return seen == whole_characters && hurried && screen.dialogue.shown() == screen.dialogue.text() &&
         !screen.finish_line();
}

}  // namespace

int main() {
  bool all = true;
  const auto report = [&](const char* claim, bool holds) {
    std::printf("%-4s %s\n", holds ? "ok" : "FAIL", claim);
    all = all && holds;
  };
  report("a hover never jumps or sticks", hover_never_sticks());
  report("a closing modal can be opened again", modal_turns_back());
  report("toasts take turns", toasts_take_turns());
  report("a flung list rests on a row, within its ends", list_coasts_and_snaps());
  report("dialogue is typed in whole characters, and can be hurried", dialogue_is_typed());
  return all ? 0 : 1;
}
