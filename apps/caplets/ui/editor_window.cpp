#include "caplets/ui/editor_window.hpp"

#include <SDL.h>

#include <cfloat>

#include "caplets/model/paths.hpp"
#include "caplets/ui/theme.hpp"
#include "common/imgui/painter.hpp"

namespace twixt::caplets {
namespace {

constexpr app::Size smallest_size{1000, 560};
/// ImGui finishes reacting, and a dialog finishes fading in, within this many frames.
constexpr int frames_after_input = 12;
constexpr int idle_wait_ms = 200;
const ImVec2 no_mouse{-FLT_MAX, -FLT_MAX};

/// The figures that are installed with the program, found from where it is.
std::vector<std::filesystem::path> find_examples() {
  std::vector<std::filesystem::path> paths;
  const std::unique_ptr<char, decltype(&SDL_free)> base{SDL_GetBasePath(), SDL_free};
  if (!base) return paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry{to_path(base.get()) / TWIXT_FIGURES_FROM_BIN, error}, end;
       !error && entry != end; entry.increment(error)) {
    // A name with two dots is of something else, such as man.machine.json.
    if (extension_of(entry->path()) == ".json" && !entry->path().stem().has_extension())
      paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

bool is_press_or_release(const SDL_Event& event) {
  return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONDOWN ||
         event.type == SDL_MOUSEBUTTONUP;
}

}  // namespace

EditorWindow::EditorWindow(Workspace& workspace, app::Size size)
    : workspace_{workspace},
      window_{"Caplets", size},
      interface_{workspace, find_examples()},
      mouse_{no_mouse} {
  window_.set_smallest_size(smallest_size);
  app::start_imgui(window_.handle());
}

EditorWindow::~EditorWindow() { app::stop_imgui(); }

void EditorWindow::run() {
  while (!workspace_.finished()) {
    const bool idle = events_.empty() && frames_since_input_ > frames_after_input && !interface_.animating();
    if (idle) SDL_WaitEventTimeout(nullptr, idle_wait_ms);
    frame(window_.wait_for_next_frame());
  }
}

void EditorWindow::frame(double seconds_passed) {
  const std::optional<KeyPress> key = take_input();
  image_.resize(window_.pixel_size());
  // The scale changes when the window moves to a display of another density.
  if (const float scale = window_.scale(); std::exchange(theme_scale_, scale) != scale) apply_theme(scale);
  app::new_imgui_frame(image_.size(), mouse_);
  interface_.show(seconds(seconds_passed), key);
  ImGui::Render();
  app::paint(*ImGui::GetDrawData(), image_);
  window_.present(image_);

  const std::string title =
      (workspace_.editor.document().unsaved() ? "*" : "") + workspace_.document_name() + " - Caplets";
  if (std::exchange(title_, title) != title) window_.set_title(title);
}

// ImGui sees only the state of the input in each frame. So that a quick click is not lost in a slow
// frame, each press and each release gets a frame to itself, after the motion that led to it.
std::optional<KeyPress> EditorWindow::take_input() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) events_.push_back(event);
  frames_since_input_ = events_.empty() ? std::min(frames_since_input_, frames_after_input) + 1 : 0;
  std::optional<KeyPress> key;
  bool moved = false;
  while (!events_.empty() && !interface_.settling()) {
    const SDL_Event event = events_.front();
    if (moved && is_press_or_release(event)) break;
    events_.pop_front();
    apply(event, key);
    moved = moved || event.type == SDL_MOUSEMOTION || event.type == SDL_TEXTINPUT;
    // Repeats that come faster than frames would pile up, and go on after the key is let go.
    const bool repeats_again = event.type == SDL_KEYDOWN && event.key.repeat != 0 && !events_.empty();
    if (is_press_or_release(event) && !repeats_again) break;
  }
  return key;
}

void EditorWindow::apply(const SDL_Event& event, std::optional<KeyPress>& key) {
  app::pass_to_imgui(event);
  const auto in_pixels = [this](int x, int y) { return im(glm::vec2{x, y} * window_.pixel_ratio()); };
  switch (event.type) {
    case SDL_QUIT: workspace_.quit(); break;
    case SDL_DROPFILE:
      if (workspace_.question() == Question::none) workspace_.open(to_path(event.drop.file));
      SDL_free(event.drop.file);
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) mouse_.position = no_mouse;
      break;
    case SDL_MOUSEMOTION: mouse_.position = in_pixels(event.motion.x, event.motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
      constexpr std::array<Uint8, 3> in_imgui_order{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
      for (std::size_t i = 0; i < mouse_.buttons.size(); ++i) {
        if (event.button.button == in_imgui_order[i]) mouse_.buttons[i] = event.type == SDL_MOUSEBUTTONDOWN;
      }
      mouse_.position = in_pixels(event.button.x, event.button.y);
      break;
    }
    case SDL_KEYDOWN: {
      const SDL_Keysym& pressed = event.key.keysym;
      if ((pressed.mod & KMOD_ALT) != 0) break;
      // On a Cyrillic or Greek layout, shortcuts go by where the Latin letters would be.
      const bool letter_key = pressed.scancode >= SDL_SCANCODE_A && pressed.scancode <= SDL_SCANCODE_Z;
      const SDL_Keycode code = letter_key && pressed.sym > SDLK_DELETE
                                   ? SDLK_a + (pressed.scancode - SDL_SCANCODE_A)
                                   : pressed.sym;
      key = {{code, (pressed.mod & (KMOD_CTRL | KMOD_GUI)) != 0, (pressed.mod & KMOD_SHIFT) != 0},
             event.key.repeat != 0};
      break;
    }
    default: break;
  }
}

}  // namespace twixt::caplets
