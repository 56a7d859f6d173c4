#include "asteroids/window/run.hpp"

#include <array>
#include <iostream>

#include "asteroids/view/painter.hpp"
#include "asteroids/window/input.hpp"
#include "asteroids/window/sounds.hpp"
#include "common/audio/speaker.hpp"
#include "common/imgui/inspector_overlay.hpp"
#include "common/window.hpp"

namespace asteroids {
namespace {

constexpr const char* game_name = "Asteroids";
constexpr const char* scores_file_name = "high-scores.txt";

std::string status_of(const Arcade& arcade) {
  const World& world = arcade.session().world();
  if (arcade.rewinding()) return " - rewinding";
  switch (arcade.menus().screen()) {
    case Screen::title: break;
    case Screen::high_scores: return " - high scores";
    case Screen::playing:
      return " - wave " + std::to_string(world.wave) + ", score " + std::to_string(world.score);
    case Screen::paused: return " - paused";
    case Screen::game_over: return " - game over";
    case Screen::initials: return " - your initials";
  }
  return "";
}

void handle_mouse(const SDL_Event& event, const twixt::app::Window& window, Arcade& arcade) {
  const auto place = [&window](int x, int y) {
    return layout_place(Vec2{static_cast<float>(x), static_cast<float>(y)} * window.pixel_ratio(),
                        window.pixel_size());
  };
  if (event.type == SDL_MOUSEMOTION) arcade.point(place(event.motion.x, event.motion.y));
  if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
    arcade.click(place(event.button.x, event.button.y));
  }
}

class Jukebox {
 public:
  Jukebox() {
    for (std::size_t i = 0; speaker_.has_device() && i < sounds_.size(); ++i) {
      sounds_[i] = twixt::app::make_sound(synthesize(static_cast<Cue::Name>(i)));
    }
  }

  void play(const std::vector<Cue>& cues, float gain) {
    if (gain == 0) return speaker_.stop_all();
    for (const Cue& cue : cues)
      speaker_.play(sounds_[static_cast<std::size_t>(cue.name)], {cue.gain * gain, cue.pan});
  }

 private:
  twixt::app::Speaker speaker_;
  std::array<twixt::app::Sound, Cue::names> sounds_;
};

}  // namespace

std::filesystem::path usual_scores_path() {
  char* folder = SDL_GetPrefPath("twixt", "asteroids");
  if (folder == nullptr) return std::string{"asteroids-"} + scores_file_name;
  const std::filesystem::path path{reinterpret_cast<const char8_t*>(folder)};
  SDL_free(folder);
  return path / scores_file_name;
}

twixt::app::Image run_in_window(Arcade& arcade) {
  twixt::app::Window window{game_name, usual_size};
  SDL_StopTextInput();  // or an input method would take the letter keys
  Input input{arcade};
  Jukebox jukebox;
  Painter painter;
  twixt::app::InspectorOverlay inspector{window};
  std::string status;
  std::string reported_problem;

  while (arcade.running()) {
    const Time dt = twixt::seconds(window.wait_for_next_frame());
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (inspector.take(event)) continue;
      handle_mouse(event, window, arcade);
      const Input::Request request = input.handle(event);
      if (request == Input::Request::toggle_sound) arcade.toggle_sound();
      if (request == Input::Request::toggle_fullscreen) window.toggle_fullscreen();
    }
    arcade.update(dt);
    jukebox.play(arcade.take_cues(), arcade.volume().gain());
    SDL_ShowCursor(arcade.menus().screen() == Screen::playing && !inspector.is_open() ? SDL_DISABLE
                                                                                      : SDL_ENABLE);
    const twixt::app::Image& picture = painter.paint(arcade, window.pixel_size());
    if (inspector.is_open()) {
      twixt::app::Image covered = picture;
      inspector.draw(covered, arcade.inspected());
      window.present(covered);
    } else {
      window.present(picture);
    }

    if (std::string now = status_of(arcade); now != status) {
      status = std::move(now);
      window.set_title(game_name + status);
    }
    if (const std::string& problem = arcade.scores().problem(); problem != reported_problem) {
      reported_problem = problem;
      if (!problem.empty()) std::cerr << "twixt-asteroids: " << problem << '\n';
    }
  }
  return painter.paint(arcade, window.pixel_size());
}

}  // namespace asteroids
