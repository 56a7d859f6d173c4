#pragma once

#include <cstdint>
#include <twixt/twixt.hpp>
#include <vector>

#include "asteroids/model/world.hpp"
#include "common/inspected.hpp"

namespace asteroids {

/// The values that Twixt animates over a game. A frame shows a mix of two steps' worth.
struct Look {
  double score = 0;  ///< Rolls up to the real one.
  float score_size = 1;
  float lives_size = 1;
  Vec2 shake{};
  float flash = 0;
  float shield = 0;  ///< How much of it there is, from 0 to 1.
  float shield_pulse = 0;
  float flame = 0;
  float banner_opacity = 0;
  float banner_spread = 0;  ///< Its letters close up from 1 to 0 as it comes.
  float banner_rise = 0;
  bool operator==(const Look&) const = default;
};

}  // namespace asteroids

template <>
struct twixt::Traits<asteroids::Look>
    : twixt::Fields<&asteroids::Look::score, &asteroids::Look::score_size, &asteroids::Look::lives_size,
                    &asteroids::Look::shake, &asteroids::Look::flash, &asteroids::Look::shield,
                    &asteroids::Look::shield_pulse, &asteroids::Look::flame, &asteroids::Look::banner_opacity,
                    &asteroids::Look::banner_spread, &asteroids::Look::banner_rise> {};

namespace asteroids {

enum class Banner { wave, cleared, game_over };

/// An event that is still to be seen. Its sparks are a function of its age and seed, so it holds no more.
struct Burst {
  static constexpr std::chrono::milliseconds lifetime{1500};
  Event event{};
  Time born{};
  std::uint64_t seed = 0;
};

/// A puff from the ship's engine.
struct Exhaust {
  static constexpr std::chrono::milliseconds lifetime{450};
  Vec2 position{};
  Vec2 velocity{};
  Time born{};
};

/// Everything that is shown of a game and that the rules know nothing of. It runs on the game's clock.
class Effects {
 public:
  /// The camera wraps after several universes, so that the stars, which move more slowly, wrap with it.
  static constexpr float camera_period = 8 * tuning::universe_size;

  struct State {
    Look look{};
    Look last_look{};
    Vec2 camera{};
    Vec2 camera_move{};  ///< In the last step.
    Banner banner = Banner::wave;
    int banner_wave = 0;
    std::vector<Burst> bursts{};
    std::vector<Exhaust> exhaust{};

    Vec2 ship_place{};
    twixt::Animated<Vec2> camera_lead{Vec2{}};
    Vec2 camera_lag{};
    twixt::Animated<float> shield{0};
    twixt::Animated<float> flame{0};
    twixt::Handle shield_pulse{};
    int score = 0;
    Random random{};
  };

  struct Saved {
    State state;
    twixt::Snapshot animations;
  };

  explicit Effects(const World& world);

  /// Call it after each step of the game.
  void step(const World& world);
  /// Shows the real score at once.
  void settle_score();

  const State& state() const { return state_; }
  twixt::Animator& animator() { return animator_; }

  void save(Saved& saved);
  void restore(const Saved& saved);

 private:
  void react(const Event& event, const World& world);
  void shake(float strength);
  void show_banner(Banner banner, int wave);
  void follow_ship(const World& world);
  void dress_ship(const World& world);

  State state_;  // the targets of animator_, so it is restored in place
  twixt::Animator animator_{{.history = twixt::app::inspected_history}};
};

}  // namespace asteroids
