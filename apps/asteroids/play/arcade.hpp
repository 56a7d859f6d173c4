#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "asteroids/play/cues.hpp"
#include "asteroids/play/files.hpp"
#include "asteroids/play/keys.hpp"
#include "asteroids/play/menus.hpp"
#include "asteroids/play/session.hpp"
#include "asteroids/play/volume.hpp"

namespace asteroids {

/// What a key means to the screens.
enum class Command { up, down, left, right, confirm, back, pause, erase };

/// The whole program but for its window: the screens, the game on them, and the high scores.
class Arcade {
 public:
  /// `on_game_end` hears of each game but the demo. `entropy` seeds the games that the script does not.
  Arcade(Script script, ScoreFile scores, std::uint64_t entropy,
         std::function<void(const Replay&)> on_game_end);

  void command(Command command);
  /// A letter of the player's initials. Gives false if it was not taken as one.
  bool type(char letter);
  Keys& keys() { return keys_; }
  /// The mouse, at a place as layout.hpp measures it.
  void point(Vec2 place);
  void click(Vec2 place);
  void toggle_sound();
  /// Pauses a game that a person is playing.
  void lose_focus();
  /// Ends a game in progress, and keeps its score.
  void quit();

  /// Takes as many fixed steps as fit; the rest of `dt` waits for the next call.
  void update(Time dt);
  std::vector<Cue> take_cues() { return std::exchange(cues_, {}); }

  bool running() const { return running_; }
  twixt::app::InspectedList inspected() {
    return {{"effects", &session_->animator()}, {"menus", &menus_.animator()}};
  }
  const Menus& menus() const { return menus_; }
  const ScoreFile& scores() const { return scores_; }
  const Script& script() const { return script_; }
  /// The player's game, or the demo.
  const Session& session() const { return *session_; }
  bool in_demo() const { return demo_; }
  /// How far the picture is from the last step but one to the last, from 0 to 1.
  float blend() const;
  bool rewinding() const { return rewinding_; }
  float rewind_tint() const { return rewind_tint_.value(); }
  /// Covers the change from one game to another: from 1 down to 0.
  float curtain() const { return curtain_.value(); }
  const Volume& volume() const { return volume_; }
  /// From 1 down to 0 after the sound is turned on or off.
  float sound_notice() const { return sound_notice_.value(); }
  /// The score that is being entered, or that was last.
  const HighScore& entry() const { return entry_; }
  std::optional<std::size_t> new_row() const { return new_row_; }

 private:
  void start_game();
  void start_demo();
  void begin(std::uint64_t seed, bool demo);
  void end_game();
  void restart();
  void enter_score();
  void set_volume(int level);
  void click_menu(Vec2 place);
  void click_initials(Vec2 place);
  void select(std::size_t place, std::size_t count);
  void choose(Choice choice);
  void command_menu(Command command);
  void command_initials(Command command);
  void show(Screen screen);
  void move_selection(int by, std::size_t count);
  void run_forward(Time dt);
  void run_backward(Time dt);

  Script script_;
  ScoreFile scores_;
  Random seeds_;
  std::function<void(const Replay&)> on_game_end_;

  Menus menus_;
  Keys keys_;
  std::optional<Session> session_;
  bool demo_ = false;
  bool running_ = true;
  bool rewinding_ = false;
  Time phase_{};  // since the last step
  twixt::Animated<float> clock_rate_{1};
  twixt::Animated<float> rewind_tint_{0};
  twixt::Animated<float> curtain_{0};
  twixt::Animated<float> sound_notice_{0};
  Volume volume_;
  HighScore entry_{.initials = std::string(initials_length, 'A')};
  std::optional<std::size_t> new_row_;
  std::vector<Cue> cues_;
};

}  // namespace asteroids
