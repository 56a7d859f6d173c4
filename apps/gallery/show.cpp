#include "gallery/show.hpp"

#include <SDL.h>

#include "common/imgui/inspector_overlay.hpp"
#include "common/window.hpp"

namespace twixt::gallery {
namespace {

std::string title_of(const SceneInfo& info) { return "Twixt gallery: " + std::string{info.name}; }

void paste(Scene& scene) {
  const std::unique_ptr<char, decltype(&SDL_free)> text{SDL_GetClipboardText(), SDL_free};
  if (text) scene.type(text.get());
}

// Letters are left free, for the scene that takes text.
void handle_key(const SDL_KeyboardEvent& key, Gallery& gallery, app::Window& window) {
  switch (key.keysym.sym) {
    case SDLK_RIGHT: return gallery.key(EditKey::right);
    case SDLK_LEFT: return gallery.key(EditKey::left);
    case SDLK_HOME: return gallery.key(EditKey::home);
    case SDLK_END: return gallery.key(EditKey::end);
    case SDLK_BACKSPACE: return gallery.key(EditKey::backspace);
    case SDLK_DELETE: return gallery.key(EditKey::erase);
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return gallery.key(EditKey::enter);
    case SDLK_F5: return gallery.open(gallery.current());
    case SDLK_F11:
      if (key.repeat == 0) window.toggle_fullscreen();
      return;
    case SDLK_v:
      if ((key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) paste(gallery.scene());
      return;
    default: return;
  }
}

// By their places, so that they lie well on any keyboard.
void handle_button(const SDL_KeyboardEvent& key, Scene& scene) {
  if (key.repeat != 0) return;
  const bool down = key.state == SDL_PRESSED;
  switch (key.keysym.scancode) {
    case SDL_SCANCODE_W: return scene.hold(Button::walk, down);
    case SDL_SCANCODE_LSHIFT:
    case SDL_SCANCODE_RSHIFT: return scene.hold(Button::run, down);
    case SDL_SCANCODE_A: return scene.hold(Button::left, down);
    case SDL_SCANCODE_D: return scene.hold(Button::right, down);
    case SDL_SCANCODE_SPACE: return scene.hold(Button::jump, down);
    case SDL_SCANCODE_F: return scene.hold(Button::attack, down);
    default: return;
  }
}

void handle(const SDL_Event& event, Gallery& gallery, app::Window& window) {
  const auto on_stage = [&window](int x, int y) {
    const Vec2 position{static_cast<float>(x), static_cast<float>(y)};
    return stage_point(position * window.pixel_ratio(), window.pixel_size());
  };
  switch (event.type) {
    case SDL_KEYDOWN:
      handle_button(event.key, gallery.scene());
      return handle_key(event.key, gallery, window);
    case SDL_KEYUP: return handle_button(event.key, gallery.scene());
    case SDL_TEXTINPUT: return gallery.scene().type(event.text.text);
    case SDL_MOUSEMOTION: return gallery.move(on_stage(event.motion.x, event.motion.y));
    case SDL_MOUSEBUTTONDOWN:
      if (event.button.button == SDL_BUTTON_LEFT) gallery.press(on_stage(event.button.x, event.button.y));
      return;
    case SDL_MOUSEBUTTONUP:
      if (event.button.button == SDL_BUTTON_LEFT) gallery.release();
      return;
    case SDL_MOUSEWHEEL: return gallery.scene().scroll(static_cast<float>(event.wheel.y));
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && SDL_GetMouseState(nullptr, nullptr) == 0) {
        gallery.move(nowhere);
      }
      return;
    default: return;
  }
}

bool is_request_to_quit(const SDL_Event& event) {
  return event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
}

}  // namespace

void show(Gallery& gallery, app::Size size) {
  const SceneInfo* titled = &gallery.current();
  app::Window window{title_of(*titled), size};
  app::InspectorOverlay inspector{window};
  app::Image image;
  for (;;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (inspector.take(event)) continue;
      if (is_request_to_quit(event)) return;
      handle(event, gallery, window);
    }
    if (titled != &gallery.current()) {
      titled = &gallery.current();
      window.set_title(title_of(*titled));
    }
    if ((SDL_GetWindowFlags(window.handle()) & SDL_WINDOW_MINIMIZED) == 0) {
      image.resize(window.pixel_size());
      gallery.draw(image);
      if (inspector.is_open()) {
        app::InspectedList subjects;
        gallery.scene().expose(subjects);
        inspector.draw(image, subjects);
      }
      window.present(image);
    }
    gallery.update(seconds(window.wait_for_next_frame()));
  }
}

}  // namespace twixt::gallery
