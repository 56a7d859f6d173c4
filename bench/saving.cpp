// Saved games, beside a Snapshot of the same moves.

#include <twixt/io/state.hpp>
#include <twixt/twixt.hpp>

#include <algorithm>
#include <optional>

#include "workload.hpp"

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;

// Pieces on their way to new squares, each with a callback.
struct Board {
  explicit Board(std::size_t size) : pieces(size) {
    names.targets("pieces", pieces);
    names.event("landed", [this] { ++landed; });
  }

  void start() {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      anim->to(&pieces[i], square(i), {1s + 1ms * (i % 977), ease::out_cubic},
               {.on_complete = names.call("landed", static_cast<std::int64_t>(i))});
    }
    anim->update(frame * 7);
  }
  bool all_land() {
    landed = 0;
    anim->update(2s);
    std::size_t i = 0;
    return landed == pieces.size() &&
           std::ranges::all_of(pieces, [&](Vec2 piece) { return piece == square(i++); });
  }
  static Vec2 square(std::size_t i) {
    return {static_cast<float>(i % 313) * 0.7f, static_cast<float>(i % 71)};
  }

  std::vector<Vec2> pieces;
  std::size_t landed = 0;
  io::Catalog names;
  std::optional<Animator> anim{std::in_place};
};

template <bool loads>
class SavedGame final : public Contender {
 public:
  explicit SavedGame(std::size_t size) : Contender{"twixt"}, first_(size), second_(size) {
    first_.start();
    save();
  }

  void prepare() override { second_.anim.emplace(); }
  void step() override { loads ? load() : save(); }
  bool correct(Time /*elapsed*/) override {
    if (!loads) load();
    return is_loaded_ && second_.all_land();
  }
  std::size_t bytes_held() const override { return text_.size(); }

 private:
  void save() { text_ = *io::save_state(*first_.anim, first_.names); }
  void load() { is_loaded_ = static_cast<bool>(io::load_state(*second_.anim, text_, second_.names)); }

  Board first_;
  Board second_;
  std::string text_;
  bool is_loaded_ = false;
};

class FirstSnapshot final : public Contender {
 public:
  explicit FirstSnapshot(std::size_t size) : Contender{"snapshot"}, board_(size) { board_.start(); }

  void prepare() override { snapshot_ = {}; }
  void step() override { static_cast<void>(board_.anim->save(snapshot_)); }
  bool correct(Time /*elapsed*/) override {
    board_.anim->cancel_all();
    return board_.anim->restore(snapshot_) && board_.all_land();
  }

 private:
  Board board_;
  Snapshot snapshot_;
};

template <bool loads>
Scores time_saved_game(const Plan& plan) {
  return race(
      {plan.size, std::min(plan.rounds, 5), 1}, Pace::one_shot, plan.size,
      line_up(std::make_unique<SavedGame<loads>>(plan.size), std::make_unique<FirstSnapshot>(plan.size)));
}

}  // namespace

Workloads saving_workloads() {
  const std::vector<std::size_t> sizes{1'000, 10'000, 100'000};
  return {{"save-state", "saving that many moves as JSON; the bytes are the file's", "ns/each", sizes,
           time_saved_game<false>},
          {"load-state", "loading those into a new Animator", "ns/each", sizes, time_saved_game<true>}};
}

}  // namespace twixt::bench
