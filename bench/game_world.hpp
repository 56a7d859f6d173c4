#pragma once

// The entities of the game workloads, and the errands that they run.

#include <twixt/twixt.hpp>

#include <array>
#include <cmath>
#include <deque>

#include "counting_allocator.hpp"
#include "random.hpp"
#include "workload.hpp"

namespace twixt::bench {

// A whole number of milliseconds, since Tweeny counts in those.
inline constexpr int tick_ms = 16;
inline constexpr Time tick = std::chrono::milliseconds{tick_ms};
// Before the race, so that the entities' ends have spread over the frames.
inline constexpr int settling_ticks = 90;
inline constexpr float most_error = 0.02f;

struct alignas(64) Entity {
  Vec2 position;
  float scale = 0;
  float alpha = 0;
  Vec3 place;
  std::uint32_t errands = 0;
};

// Where an entity goes next, and how.
struct Errand {
  Vec2 goal;
  int ticks;
  int delay_ticks;
  std::size_t ease;
};

inline constexpr std::array eases{ease::out_quad, ease::out_cubic, ease::in_out_sine, ease::out_back};

class World : public Contender {
 public:
  World(const char* name, std::size_t size) : Contender{name}, entities_(size) {
    Random random;
    for (Errand& errand : errands_) {
      errand = {{random.between(0, 4), random.between(0, 4)},
                12 + static_cast<int>(random.below(48)),
                1 + static_cast<int>(random.below(6)),
                random.below(eases.size())};
    }
  }

  void step() final {
    advance();
    ++ticks_;
  }
  void settle() {
    while (ticks_ < settling_ticks) step();
  }
  bool correct(Time /*elapsed*/) final {
    for (std::size_t i = 0; i < entities_.size(); i += 7) {
      if (!(std::abs(error_of(i)) < most_error)) return false;
    }
    return true;
  }

 protected:
  virtual void advance() = 0;
  // How far an entity is from where arithmetic says that it should be.
  virtual float error_of(std::size_t i) const = 0;

  const Errand& errand(std::size_t i, std::size_t number) const {
    return errands_[(i * 31 + number) % errands_.size()];
  }
  const Errand& next_errand(std::size_t i) { return errand(i, entities_[i].errands++); }

  // For errands that each wait for their delay, or else are followed by `rest_ticks`.
  float error_on_errands(std::size_t i, bool delayed, int rest_ticks) const {
    int left = ticks_;
    float from = 0;
    for (std::size_t number = 0;; ++number) {
      const Errand& now = errand(i, number);
      left -= delayed ? now.delay_ticks : 0;
      if (left < now.ticks + rest_ticks) {
        const float weight = eases[now.ease](static_cast<float>(left) / static_cast<float>(now.ticks));
        return entities_[i].position.x - (from + (now.goal.x - from) * weight);
      }
      left -= now.ticks + rest_ticks;
      from = now.goal.x;
    }
  }

  std::vector<Entity> entities_;
  int ticks_ = 0;

 private:
  std::array<Errand, 1021> errands_{};
};

// Adds an Animator, and a Scope for each entity.
template <class Game>
class OnTwixt : public Game {
 public:
  explicit OnTwixt(std::size_t size, const char* name = "twixt") : Game{name, size} {
    for (std::size_t i = 0; i < size; ++i) scopes_.emplace_back(anim_);
  }
  std::size_t bytes_held() const override { return counter_.bytes_held(); }

 protected:
  void advance() override { anim_.update(tick); }

  CountingAllocator counter_;
  Animator anim_{{.allocator = counter_.allocator()}};
  std::deque<Scope> scopes_;
};

template <class Twixt, class Rival>
Scores duel(const Plan& plan) {
  auto twixt = std::make_unique<Twixt>(plan.size);
  auto rival = std::make_unique<Rival>(plan.size);
  for (std::size_t i = 0; i < plan.size; ++i) {
    twixt->start(i);
    rival->start(i);
  }
  twixt->settle();
  rival->settle();
  return race(plan, Pace::frames, plan.size, line_up(std::move(twixt), std::move(rival)));
}

// A move waits and then goes. A sequence goes, swells and fades.
inline constexpr int flourish_ticks = 10;

template <bool is_sequence>
class ErrandGame : public World {
 public:
  using World::World;
  float error_of(std::size_t i) const override {
    return error_on_errands(i, !is_sequence, is_sequence ? 2 * flourish_ticks : 0);
  }
};

}  // namespace twixt::bench
