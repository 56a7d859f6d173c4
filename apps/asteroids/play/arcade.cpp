#include "asteroids/play/arcade.hpp"

#include "asteroids/model/pilot.hpp"

namespace asteroids {
namespace {

using namespace std::chrono_literals;
namespace ease = twixt::ease;

constexpr int rewind_speed = 2;
constexpr int steps_between_rewind_cues = drone_steps * rewind_speed;
// After the last ship is lost, time slows to a halt. That leaves most of the five seconds to rewind.
constexpr auto slowing_time = 3s;
constexpr auto tint_time = 150ms;
constexpr auto curtain_time = 500ms;
constexpr auto sound_notice_time = 1500ms;

}  // namespace

Arcade::Arcade(Script script, ScoreFile scores, std::uint64_t entropy,
               std::function<void(const Replay&)> on_game_end)
    : script_{std::move(script)},
      scores_{std::move(scores)},
      seeds_{entropy},
      on_game_end_{std::move(on_game_end)},
      menus_{script_.single_game() ? Screen::playing : Screen::title} {
  if (script_.single_game()) {
    start_game();
  } else {
    start_demo();
  }
}

void Arcade::begin(std::uint64_t seed, bool demo) {
  session_.emplace(seed, demo ? 0 : Session::five_seconds);
  demo_ = demo;
  phase_ = {};
  clock_rate_.set(1);
  curtain_.set(1);
  curtain_.to(0, {curtain_time, ease::out_quad});
}

void Arcade::start_demo() { begin(seeds_.next(), true); }

void Arcade::start_game() {
  begin(script_.seed.value_or(seeds_.next()), false);
  new_row_.reset();
  show(Screen::playing);
  cues_.push_back({Cue::Name::wave});
}

void Arcade::end_game() {
  const Replay replay = session_->replay();
  on_game_end_(replay);
  if (script_.single_game()) {
    running_ = false;
    return;
  }
  entry_.score = replay.outcome.score;
  entry_.wave = replay.outcome.wave;
  start_demo();
  show(scores_.table().row_for(entry_.score) ? Screen::initials : Screen::title);
}

// As when the window closes, a good score goes into the table under the last initials.
void Arcade::restart() {
  if (!script_.single_game()) {
    end_game();
    if (menus_.screen() == Screen::initials) enter_score();
  }
  start_game();
}

void Arcade::toggle_sound() {
  volume_.toggle();
  sound_notice_.set(1);
  sound_notice_.to(0, {sound_notice_time, ease::in_quart});
}

void Arcade::set_volume(int level) {
  volume_.set(level);
  cues_.push_back({Cue::Name::menu_move});
}

void Arcade::enter_score() {
  new_row_ = scores_.add(entry_);
  show(Screen::high_scores);
}

void Arcade::quit() {
  if (running_ && !demo_) end_game();
  if (menus_.screen() == Screen::initials) enter_score();
  running_ = false;
}

void Arcade::lose_focus() {
  if (menus_.screen() == Screen::playing && !script_.single_game()) show(Screen::paused);
}

void Arcade::show(Screen screen) {
  menus_.show(screen);
  keys_.forget_presses();
}

void Arcade::move_selection(int by, std::size_t count) {
  menus_.move(by, count);
  cues_.push_back({Cue::Name::menu_move});
}

void Arcade::command(Command command) {
  if (!running_) return;
  const bool leave = command == Command::confirm || command == Command::back;
  switch (menus_.screen()) {
    case Screen::title:
    case Screen::paused: command_menu(command); break;
    case Screen::playing:
      if (command == Command::pause || command == Command::back) show(Screen::paused);
      break;
    case Screen::game_over:
      // Fire also confirms, and the player is still hammering it.
      if (leave && menus_.settled()) end_game();
      break;
    case Screen::initials: command_initials(command); break;
    case Screen::high_scores:
      if (leave) show(Screen::title);
      break;
  }
}

void Arcade::command_menu(Command command) {
  const std::span<const MenuItem> items = menu_of(menus_.screen());
  const bool paused = menus_.screen() == Screen::paused;
  if (command == Command::up) move_selection(-1, items.size());
  if (command == Command::down) move_selection(1, items.size());
  if (items[menus_.selected()].choice == Choice::volume) {
    if (command == Command::left) set_volume(volume_.level() - 1);
    if (command == Command::right) set_volume(volume_.level() + 1);
  }
  if (command == Command::confirm) choose(items[menus_.selected()].choice);
  if (command == Command::back) choose(paused ? Choice::resume : Choice::quit);
  if (command == Command::pause && paused) choose(Choice::resume);
}

void Arcade::choose(Choice choice) {
  cues_.push_back({Cue::Name::menu_choose});
  switch (choice) {
    case Choice::play: start_game(); break;
    case Choice::high_scores: show(Screen::high_scores); break;
    case Choice::quit: quit(); break;
    case Choice::resume: show(Screen::playing); break;
    case Choice::end_game: end_game(); break;
    case Choice::restart: restart(); break;
    case Choice::volume: toggle_sound(); break;
  }
}

// The selection runs over the letters and then the button that accepts them.
void Arcade::command_initials(Command command) {
  constexpr std::size_t places = initials_length + 1;
  const std::size_t place = menus_.selected();
  const bool on_letter = place < initials_length;
  if ((command == Command::up || command == Command::down) && on_letter) {
    const std::size_t ahead = command == Command::up ? 1 : initials_alphabet.size() - 1;
    char& letter = entry_.initials[place];
    letter = initials_alphabet[(initials_alphabet.find(letter) + ahead) % initials_alphabet.size()];
    cues_.push_back({Cue::Name::menu_move});
  } else if ((command == Command::left || command == Command::erase) && place > 0) {
    move_selection(-1, places);
  } else if ((command == Command::right || command == Command::confirm) && on_letter) {
    move_selection(1, places);
  } else if (command == Command::confirm || command == Command::back) {
    cues_.push_back({Cue::Name::menu_choose});
    enter_score();
  }
}

bool Arcade::type(char letter) {
  if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  if (menus_.screen() != Screen::initials || initials_alphabet.find(letter) == std::string_view::npos)
    return false;
  if (menus_.selected() < initials_length) {
    entry_.initials[menus_.selected()] = letter;
    move_selection(1, initials_length + 1);
  }
  return true;
}

void Arcade::update(Time dt) {
  if (!running_) return;
  const Screen screen = menus_.screen();
  rewinding_ = keys_.rewind && (screen == Screen::playing || screen == Screen::game_over);
  if (rewinding_) {
    run_backward(dt * rewind_speed);
  } else if (screen != Screen::paused) {
    run_forward(dt * static_cast<double>(clock_rate_.value()));
  }

  if (demo_) {
    if (Script{}.finished(*session_)) start_demo();
  } else if (script_.single_game() ? script_.finished(*session_) : session_->steps() >= most_steps) {
    end_game();
  } else if (session_->world().over() && screen == Screen::playing && !script_.single_game()) {
    show(Screen::game_over);
    clock_rate_.to(0, {slowing_time, ease::out_sine});
  } else if (!session_->world().over() && screen == Screen::game_over) {
    show(Screen::playing);
    clock_rate_.set(1);
  }

  if (!rewinding_ && (screen == Screen::paused || clock_rate_.value() == 0)) session_->settle_score();
  rewind_tint_.to(rewinding_ ? 1.f : 0.f, {tint_time});
  for (twixt::Animated<float>* value : {&clock_rate_, &rewind_tint_, &curtain_, &sound_notice_})
    value->update(dt);
  menus_.update(dt);
}

void Arcade::run_forward(Time dt) {
  for (phase_ = phase_ + dt; phase_ >= tuning::step; phase_ = phase_ - tuning::step) {
    if (demo_) {
      session_->step(autopilot(session_->world()));
    } else if (!script_.finished(*session_)) {
      session_->step(script_.buttons(*session_, keys_.take()));
      add_cues(session_->world(), cues_);
    }
  }
}

void Arcade::run_backward(Time dt) {
  keys_.forget_presses();
  for (phase_ = phase_ - dt; phase_ < Time{}; phase_ = phase_ + tuning::step) {
    if (!session_->step_back()) {
      phase_ = {};
      session_->settle_score();
      return;
    }
    if (session_->steps() % steps_between_rewind_cues == 0) cues_.push_back({Cue::Name::rewind});
  }
}

float Arcade::blend() const { return static_cast<float>(phase_.seconds()) / tuning::step_seconds; }

}  // namespace asteroids
