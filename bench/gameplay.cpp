// The game's moves with a shake, through accessors and on subclocks, each beside its parts done apart.

#include "game_world.hpp"

namespace twixt::bench {
namespace {

enum class Extra : unsigned char { shake, accessor, subclock };

// With `joined` the library puts the parts together. Without, the moves go to bare addresses, and beside them
// the shakes play on other targets, the setter is called by hand, or groups carry the rates.
template <Extra extra, bool joined>
class Moves final : public OnTwixt<ErrandGame<false>> {
 public:
  explicit Moves(std::size_t size) : OnTwixt{size, joined ? "twixt" : "its parts"}, second_(size) {
    for (std::size_t clock = 0; extra == Extra::subclock && clock < clocks; ++clock)
      anim_.set_rate(Subclock{clock}, rate);
  }

  void start(std::size_t i) {
    move(i);
    if constexpr (extra == Extra::shake) shake(i);
  }

 private:
  static constexpr std::size_t clocks = 16;
  // Each errand takes that much longer, so that it ends when it would have.
  static constexpr int rate = extra == Extra::subclock ? 2 : 1;

  auto place_of(std::size_t i) {
    return accessor(i, &Entity::position, [this, i] { return &entities_[i]; });
  }

  void move(std::size_t i) {
    const Errand& next = next_errand(i);
    const Timing timing{tick * (rate * next.ticks), eases[next.ease], tick * (rate * next.delay_ticks)};
    Play play{.scope = &scopes_[i], .on_complete = [this, i] { move(i); }};
    if constexpr (extra == Extra::accessor && joined) {
      anim_.to(place_of(i), next.goal, timing, play);
    } else if constexpr (extra == Extra::accessor) {
      anim_.to(&second_[i], next.goal, timing, play);
    } else if constexpr (extra == Extra::subclock && !joined) {
      play.group = Group{i % clocks};
      anim_.set_rate(anim_.to(&entities_[i].position, next.goal, timing, play), rate);
    } else {
      if constexpr (extra == Extra::subclock) play.clock = Subclock{i % clocks};
      anim_.to(&entities_[i].position, next.goal, timing, play);
    }
  }

  // Along y, since the check is of x.
  void shake(std::size_t i) {
    const Shake<Vec2> motion{{0, 1}, {.duration = tick * (20 + i % 40), .seed = i}};
    const Play play{.scope = &scopes_[i], .on_complete = [this, i] { shake(i); }};
    joined ? anim_.offset(&entities_[i].position, motion, play) : anim_.play(&second_[i], motion, play);
  }

  void advance() override {
    anim_.update(tick);
    if constexpr (extra == Extra::accessor && !joined) {
      for (std::size_t i = 0; i < entities_.size(); ++i) setter_(i, second_[i]);
    }
  }

  std::vector<Vec2> second_;
  Callback<void(std::size_t, const Vec2&)> setter_ = [this](std::size_t i, const Vec2& value) {
    entities_[i].position = value;
  };
};

template <Extra extra>
constexpr auto beside_its_parts = duel<Moves<extra, true>, Moves<extra, false>>;

}  // namespace

Workloads gameplay_workloads() {
  const std::vector<std::size_t> sizes{10'000};
  return {
      {"shaken", "moves that each carry a shake", "ns/entity", sizes, beside_its_parts<Extra::shake>},
      {"accessors", "moves through accessors", "ns/entity", sizes, beside_its_parts<Extra::accessor>},
      {"subclocks", "moves on sixteen subclocks", "ns/entity", sizes, beside_its_parts<Extra::subclock>},
  };
}

}  // namespace twixt::bench
