// Animations as the manual tells a game to write them: each entity has a Scope, and starts its next animation
// as the last one ends.

#include <twixt/twixt.hpp>

#include <array>
#include <cmath>

#include "game_world.hpp"
#include "rivals.hpp"
#include "workload.hpp"

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;

void add_tweeny_step(tweeny::tween<float>& tween, float to, int ticks, std::size_t ease) {
  tween.to(to).during(ticks * tick_ms);
  switch (ease) {
    case 0: tween.via(tweeny::easing::quadraticOut); break;
    case 1: tween.via(tweeny::easing::cubicOut); break;
    case 2: tween.via(tweeny::easing::sinusoidalInOut); break;
    default: tween.via(tweeny::easing::backOut); break;
  }
}

class TwixtMoves final : public OnTwixt<ErrandGame<false>> {
 public:
  using OnTwixt::OnTwixt;
  void start(std::size_t i) {
    const Errand& next = next_errand(i);
    anim_.to(&entities_[i].position, next.goal,
             {std::chrono::milliseconds{next.ticks * tick_ms}, eases[next.ease],
              std::chrono::milliseconds{next.delay_ticks * tick_ms}},
             {.scope = &scopes_[i], .on_complete = [this, i] { start(i); }});
  }
};

class TwixtSequences final : public OnTwixt<ErrandGame<true>> {
 public:
  using OnTwixt::OnTwixt;
  void start(std::size_t i) {
    constexpr Time flourish = tick * flourish_ticks;
    const Errand& next = next_errand(i);
    Entity& entity = entities_[i];
    Timeline steps;
    steps.to(&entity.position, next.goal, {std::chrono::milliseconds{next.ticks * tick_ms}, eases[next.ease]})
        .from_to(&entity.scale, 1, 2, {flourish, ease::out_back})
        .from_to(&entity.alpha, 1, 0, {flourish, ease::out_quad});
    anim_.play(steps, {.scope = &scopes_[i], .on_complete = [this, i] { start(i); }});
  }
};

// Tweeny's cheapest use: one float for a whole entity, with the delay and the mixing by hand.
template <bool is_sequence>
class TweenyErrands final : public ErrandGame<is_sequence> {
 public:
  explicit TweenyErrands(std::size_t size) : ErrandGame<is_sequence>{TweenyTween::name, size}, walks_(size) {}

  void start(std::size_t i) {
    const Errand& next = this->next_errand(i);
    Walk& walk = walks_[i];
    walk = {tweeny::from(0.f), this->entities_[i].position, next.goal, is_sequence ? 0 : next.delay_ticks};
    add_tweeny_step(walk.tween, 1, next.ticks, next.ease);
    if (!is_sequence) return;
    add_tweeny_step(walk.tween, 2, flourish_ticks, 3);
    add_tweeny_step(walk.tween, 3, flourish_ticks, 0);
  }

 private:
  struct Walk {
    tweeny::tween<float> tween;
    Vec2 from;
    Vec2 to;
    int wait = 0;
    int ticks = 0;
  };

  void advance() override {
    for (std::size_t i = 0; i < walks_.size(); ++i) {
      Walk& walk = walks_[i];
      Entity& entity = this->entities_[i];
      if (walk.wait-- > 0) continue;
      const float value = walk.tween.step(std::int32_t{tick_ms}, /*suppress callbacks*/ true);
      const int part = is_sequence ? walk.tween.point() : 0;
      entity.position = part == 0 ? walk.from + (walk.to - walk.from) * value : walk.to;
      if (part == 1) entity.scale = value;
      if (part == 2) entity.alpha = 3 - value;
      // By the count of frames, since Tweeny's own progress is a sum of floats.
      if (++walk.ticks * tick_ms >= static_cast<int>(walk.tween.duration())) start(i);
    }
  }

  std::vector<Walk> walks_;
};

// The entities share a few looping tracks, each from a phase of its own.
class TrackGame : public World {
 public:
  TrackGame(const char* name, std::size_t size) : World{name, size} {
    Random random;
    for (auto& values : values_) {
      for (Vec3& value : values) value = {random.between(0, 4), random.between(0, 4), random.between(0, 4)};
      values.back() = values.front();
    }
  }

 protected:
  static constexpr std::size_t track_count = 8;
  static constexpr int key_count = 16;
  static constexpr int key_ms = 125;
  static constexpr int loop_ms = key_count * key_ms;

  static int phase_ms(std::size_t i) { return static_cast<int>(i * 7919 % loop_ms); }

  float error_of(std::size_t i) const override {
    const int time = (phase_ms(i) + ticks_ * tick_ms) % loop_ms;
    const Vec3* const key = &values_[i % track_count][static_cast<std::size_t>(time / key_ms)];
    return entities_[i].place.y -
           (key[0].y + (key[1].y - key[0].y) * static_cast<float>(time % key_ms) / key_ms);
  }

  std::array<std::array<Vec3, key_count + 1>, track_count> values_{};
};

class TwixtTracks final : public OnTwixt<TrackGame> {
 public:
  explicit TwixtTracks(std::size_t size) : OnTwixt{size} {
    for (const auto& values : values_) {
      std::vector<Key<Vec3>> keys(key_count);
      for (std::size_t k = 0; k < keys.size(); ++k)
        keys[k] = {std::chrono::milliseconds{k * key_ms}, values[k]};
      tracks_.push_back(
          *Track<Vec3>::make(keys, {.wrap = Wrap::loop, .length = std::chrono::milliseconds{loop_ms}}));
    }
  }
  void start(std::size_t i) {
    const Handle handle = anim_.play(&entities_[i].place, tracks_[i % track_count], {.scope = &scopes_[i]});
    anim_.seek(handle, std::chrono::milliseconds{phase_ms(i)});
  }

 private:
  std::vector<Track<Vec3>> tracks_;
};

// A cursor for each entity, over keys that may be at any times.
class HandTracks final : public TrackGame {
 public:
  explicit HandTracks(std::size_t size) : TrackGame{"hand loop", size}, cursors_(size) {
    for (std::size_t track = 0; track < track_count; ++track) {
      for (const Vec3& value : values_[track])
        keys_[track].push_back({static_cast<float>(keys_[track].size() * key_ms), value});
    }
  }
  void start(std::size_t i) { cursors_[i].ms = phase_ms(i); }

 private:
  struct HandKey {
    float time;
    Vec3 value;
  };
  struct Cursor {
    int ms = 0;
    std::size_t key = 0;
  };

  void advance() override {
    for (std::size_t i = 0; i < cursors_.size(); ++i) {
      const std::vector<HandKey>& keys = keys_[i % track_count];
      auto& [ms, key] = cursors_[i];
      ms = (ms + tick_ms) % loop_ms;
      const auto now = static_cast<float>(ms);
      if (keys[key].time > now) key = 0;
      while (keys[key + 1].time <= now) ++key;
      const HandKey& a = keys[key];
      const HandKey& b = keys[key + 1];
      entities_[i].place = a.value + (b.value - a.value) * ((now - a.time) / (b.time - a.time));
    }
  }

  std::array<std::vector<HandKey>, track_count> keys_;
  std::vector<Cursor> cursors_;
};

// Each entity springs to a new goal about twice a second: always after the same other one, or in no order.
template <bool in_order>
class SpringGame : public World {
 public:
  using World::World;

 protected:
  static constexpr std::size_t goal_ticks = 30;
  static constexpr float damping = 9;

  static float stiffness_of(std::size_t i) { return 60 + static_cast<float>(i % 97); }
  // Calls `visit` for the entities that get a goal in this frame.
  template <class Visit>
  void for_each_due(Visit visit) {
    const auto ticks = static_cast<std::size_t>(ticks_);
    for (std::size_t first = 0; first < entities_.size(); first += goal_ticks) {
      if (const std::size_t i = first + turn_of(first, ticks); i < entities_.size()) visit(i);
    }
  }
  // Which of the entities from `first` on has its turn.
  static std::size_t turn_of(std::size_t first, std::size_t ticks) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    const std::uint64_t bits = (first * odd + ticks / goal_ticks) * odd;
    return (ticks + (in_order ? 0 : static_cast<std::size_t>((bits ^ bits >> 32) * odd >> 48))) % goal_ticks;
  }

  // One frame of a spring, in closed form.
  struct Swing {
    explicit Swing(float stiffness)
        : frequency{std::sqrt(stiffness - decay * decay)},
          cosine{std::exp(-decay * seconds) * std::cos(frequency * seconds)},
          sine{std::exp(-decay * seconds) * std::sin(frequency * seconds)} {}

    void move(float& x, float& velocity, float goal) const {
      const float along = x - goal;
      const float across = (velocity + decay * along) / frequency;
      x = goal + along * cosine + across * sine;
      velocity = velocity * cosine - (decay * across + frequency * along) * sine;
    }

    static constexpr float seconds = tick_ms / 1000.f;
    static constexpr float decay = damping / 2;
    float frequency;
    float cosine;
    float sine;
  };

  // By small steps of the equation itself.
  float error_of(std::size_t i) const override {
    constexpr int small_steps = 64;
    constexpr double dt = tick_ms / 1000.0 / small_steps;
    std::size_t goals = 1;
    double x = 0;
    double velocity = 0;
    for (std::size_t frame = 0; frame < static_cast<std::size_t>(ticks_); ++frame) {
      goals += turn_of(i - i % goal_ticks, frame) == i % goal_ticks ? 1U : 0U;
      for (int k = 0; k < small_steps; ++k) {
        velocity += (stiffness_of(i) * (errand(i, goals - 1).goal.x - x) - damping * velocity) * dt;
        x += velocity * dt;
      }
    }
    return entities_[i].position.x - static_cast<float>(x);
  }
};

template <bool in_order>
class TwixtSprings final : public OnTwixt<SpringGame<in_order>> {
 public:
  explicit TwixtSprings(std::size_t size) : OnTwixt<SpringGame<in_order>>{size} {}
  void start(std::size_t i) {
    this->anim_.spring(&this->entities_[i].position, this->next_errand(i).goal,
                       {this->stiffness_of(i), this->damping}, {.scope = &this->scopes_[i]});
  }

 private:
  void advance() override {
    this->for_each_due([this](std::size_t i) { start(i); });
    this->anim_.update(tick);
  }
};

template <bool in_order>
class HandSprings final : public SpringGame<in_order> {
 public:
  explicit HandSprings(std::size_t size) : SpringGame<in_order>{"hand loop", size}, states_(size) {}
  void start(std::size_t i) { states_[i].goal = this->next_errand(i).goal; }

 private:
  struct State {
    Vec2 goal;
    Vec2 velocity;
  };

  void advance() override {
    this->for_each_due([this](std::size_t i) { start(i); });
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const typename SpringGame<in_order>::Swing swing{this->stiffness_of(i)};
      Vec2& position = this->entities_[i].position;
      swing.move(position.x, states_[i].velocity.x, states_[i].goal.x);
      swing.move(position.y, states_[i].velocity.y, states_[i].goal.y);
    }
  }

  std::vector<State> states_;
};

}  // namespace

Workloads game_workloads() {
  const std::vector<std::size_t> sizes{1'000, 10'000, 100'000};
  return {
      {"moves", "a Vec2 with a scope, a delay and an on_complete that starts the next", "ns/entity", sizes,
       duel<TwixtMoves, TweenyErrands<false>>},
      {"sequences", "a Timeline of three steps, built anew each time", "ns/entity", sizes,
       duel<TwixtSequences, TweenyErrands<true>>},
      {"tracks", "a shared, looping Track<Vec3> of 16 keys", "ns/entity", sizes,
       duel<TwixtTracks, HandTracks>},
      {"chases", "a Vec2 spring, with a new goal twice a second", "ns/entity", sizes,
       duel<TwixtSprings<true>, HandSprings<true>>},
      {"random-chases", "the same, with the goals in no order", "ns/entity", sizes,
       duel<TwixtSprings<false>, HandSprings<false>>},
  };
}

}  // namespace twixt::bench
