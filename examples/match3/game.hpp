#pragma once

// A match-3 game: all that moves in it. main.cpp checks it, and `twixt-gallery --scene match3` plays it.
//
// A cascade is two named events that start each other, so it can be paused, slowed, skipped and saved at any
// instant.

#include <twixt/io/state.hpp>
#include <twixt/twixt.hpp>

#include <memory>
#include <sstream>
#include <string>

#include "board.hpp"

namespace match3 {

using namespace twixt;
using namespace std::chrono_literals;

inline constexpr int points_a_gem = 10;
inline constexpr double slow_rate = 0.25;

/// What to draw, besides the gems.
struct View {
  Vec2 camera{};  ///< In cells.
  int score = 0;  ///< Counts up to the real one.
  float score_scale = 1;
  float pause_sign = 0;  ///< Its opacity.

  bool operator==(const View&) const = default;
};

class Game {
  // Gems move about in their vector, so a target is found by its gem's id and never by its address.
  template <class T>
  auto member_of(Id id, T Gem::* member) {
    return accessor(id, member, [this, id] { return board_.find(id); });
  }
  auto position(Id id) { return member_of(id, &Gem::position); }
  auto scale(Id id) { return member_of(id, &Gem::scale); }

 public:
  explicit Game(std::uint64_t seed) : Game{} {
    board_ = Board{seed};
    anim_.from_to(&view_.camera, {-0.2f, 0.05f}, {0.2f, -0.05f},
                  {.duration = 3s, .ease = ease::in_out_sine, .cycles = endless, .repeat = Repeat::ping_pong},
                  {.clock = world});
    deal();
  }

  void update(Time dt) { anim_.update(dt); }
  /// For an inspector.
  Animator& animator() { return anim_; }

  /// Selects a gem, or swaps it with the selected one next to it.
  void pick(Cell cell) {
    if (busy_ || paused() || !cell.on_board()) return;
    const Gem* first = board_.find(std::exchange(selected_, 0));
    anim_.revert(throb);
    if (first && first->cell.next_to(cell)) {
      swap({first->cell, cell});
    } else if (!first || first->cell != cell) {
      selected_ = board_.at(cell).id;
      const Timing beat{
          .duration = 250ms, .ease = ease::out_sine, .cycles = endless, .repeat = Repeat::ping_pong};
      anim_.offset(scale(selected_), Tween<float>{0, 0.2f, beat}, {.group = throb, .clock = world});
    }
  }

  /// The sign is not on the world's clock, so it fades in while the rest stands still.
  void set_paused(bool paused) {
    if (paused) {
      anim_.pause(world);
    } else {
      anim_.resume(world);
    }
    anim_.to(&view_.pause_sign, paused ? 1.f : 0.f, 200ms, {.keep = true});  // Kept, its value is saved.
  }
  void set_slow(bool slow) { anim_.set_rate(world, slow ? slow_rate : 1); }
  /// Runs the cascade to its end at once. The camera, which has no end, sways on.
  void skip() { anim_.skip_all(); }

  bool paused() const { return anim_.paused(world); }
  bool slow() const { return anim_.rate(world) < 1; }
  bool busy() const { return busy_; }
  /// How many times gems have popped in this cascade.
  int chain() const { return chain_; }
  int score() const { return score_; }
  /// The id of the selected gem, or 0.
  Id selected() const { return selected_; }
  const Board& board() const { return board_; }
  const View& view() const { return view_; }

  /// A line for the rules, and then what is playing.
  Result<std::string> save() const {
    const Result<std::string> playing = io::save_state(anim_, names_);
    if (!playing) return playing.error();
    std::ostringstream out;
    out << format << ' ' << score_ << ' ' << chain_ << ' ' << busy_ << ' ' << selected_ << ' ' << board_
        << '\n';
    return out.str() + *playing;
  }

  /// Gives a new game, so a file that is no good leaves the present one as it is.
  static Result<std::unique_ptr<Game>> load(const std::string& text) {
    std::unique_ptr<Game> game{new Game};
    const std::string rules = text.substr(0, text.find('\n'));
    std::istringstream in{rules};
    std::string version;
    in >> version >> game->score_ >> game->chain_ >> game->busy_ >> game->selected_ >> game->board_;
    if (!in || version != format) return Error{"the first line is not a board of this game", 1};
    game->view_.score = game->score_;
    const Result<void> loaded = io::load_state(game->anim_, text.substr(rules.size()), game->names_);
    if (!loaded) return loaded.error();
    return game;
  }

 private:
  static constexpr Subclock world{1};
  static constexpr Group throb{1};
  static constexpr const char* format = "match3-1";

  // Names what a file cannot hold.
  Game() {
    names_.accessors("position", [this](Id id) { return position(id); });
    names_.accessors("scale", [this](Id id) { return scale(id); });
    names_.target("camera", &view_.camera);
    names_.target("score", &view_.score);
    names_.target("score_scale", &view_.score_scale);
    names_.target("pause_sign", &view_.pause_sign);
    names_.event("pop", [this] { pop(); });
    names_.event("fall", [this] { fall(); });
  }

  void play(const Timeline& step, std::string_view next_event) {
    busy_ = true;
    anim_.play(step, {.on_complete = names_.call(next_event), .clock = world});
  }

  void deal() {
    board_.deal();
    Timeline entrance;
    entrance.stagger_from(board_.gems, [this](const Gem& gem) { return scale(gem.id); }, 0,
                          {300ms, ease::out_back}, {.each = 60ms, .from = Origin::center, .columns = side});
    play(entrance, "pop");
  }

  void swap(Move move) {
    Gem& a = board_.at(move.from);
    Gem& b = board_.at(move.to);
    const Timing glide{180ms, ease::in_out_quad};
    Timeline exchange;
    exchange.to(position(a.id), move.to.place(), glide)
        .to(position(b.id), move.from.place(), glide, At::previous());
    if (board_.matches(move).empty()) {
      exchange.cycles(2, Repeat::ping_pong);
    } else {
      std::swap(a.cell, b.cell);
    }
    play(exchange, "pop");
  }

  void pop() {
    const std::vector<Id> matches = board_.matches();
    if (matches.empty()) {
      busy_ = false;
      chain_ = 0;
      if (!board_.hint()) deal();
      return;
    }
    const int points = points_a_gem * static_cast<int>(matches.size()) * ++chain_;
    score_ += points;

    // Offsets add up, so these may overlap the last pop's, and the camera sways on beneath its shake.
    const float force = 0.05f * static_cast<float>(chain_);
    anim_.offset(&view_.camera, Shake<Vec2>{{force, force}, {.seed = matches[0]}}, {.clock = world});
    anim_.offset(&view_.score, Tween<int>{0, points, {900ms, ease::out_quad}}, {.clock = world});
    anim_.offset(&view_.score_scale, punch(0.3f, {.duration = 400ms, .frequency = 4}), {.clock = world});

    Timeline vanish;
    vanish.stagger(matches, [this](Id id) { return scale(id); }, 0, {220ms, ease::in_back}, {.total = 80ms});
    play(vanish, "fall");
  }

  void fall() {
    board_.collapse();
    Timeline drop;
    for (const Gem& gem : board_.gems) {
      const float rows = gem.cell.place().y - gem.position.y;
      if (rows > 0)
        drop.to(position(gem.id), gem.cell.place(), {300ms + 50ms * rows, ease::out_bounce}, At::time(0s));
    }
    play(drop, "pop");
  }

  Board board_;
  int score_ = 0;
  int chain_ = 0;
  bool busy_ = false;
  Id selected_ = 0;
  View view_;
  io::Catalog names_;
  Animator anim_{{.history = 64}};
};

}  // namespace match3
