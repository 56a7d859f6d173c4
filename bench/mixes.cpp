// Each type under each option. Every tween starts the next as it ends, about once a second, and the rival is
// always Tweeny on a bare float.

#include <twixt/twixt.hpp>

#include <array>
#include <cmath>

#include "churn.hpp"
#include "counting_allocator.hpp"
#include "rivals.hpp"
#include "workload.hpp"

namespace twixt::bench {
namespace {

// A type of a game's own.
struct Sprite {
  Vec2 position;
  float alpha = 0;
  int frame = 0;
  Angle heading;

  friend bool operator==(const Sprite&, const Sprite&) = default;
};

}  // namespace
}  // namespace twixt::bench

template <>
struct twixt::Traits<twixt::bench::Sprite> : twixt::Fields<&bench::Sprite::position, &bench::Sprite::alpha,
                                                           &bench::Sprite::frame, &bench::Sprite::heading> {};

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;

enum class Extra { bare, delay, group, callbacks, cycles, bezier, rate, retarget };
constexpr std::array extra_names{"bare",   "delay",  "group", "callbacks",
                                 "cycles", "bezier", "rate",  "retarget"};

constexpr Time shortest = 500ms;
constexpr Time longest = 1500ms;

template <class T>
T random_value(Random& random) {
  const auto number = [&] { return random.between(0, 1); };
  if constexpr (std::is_arithmetic_v<T>) return static_cast<T>(number() * extent);
  if constexpr (std::is_same_v<T, Vec2>) return {number(), number()};
  if constexpr (std::is_same_v<T, Vec3>) return {number(), number(), number()};
  if constexpr (std::is_same_v<T, Vec4> || std::is_same_v<T, Color>)
    return {number(), number(), number(), number()};
  if constexpr (std::is_same_v<T, Angle>) return degrees(number() * 360);
  if constexpr (std::is_same_v<T, Quat>) {
    const float half_turn = number() * 3;
    return {0.6f * std::sin(half_turn), 0.8f * std::sin(half_turn), 0, std::cos(half_turn)};
  }
  if constexpr (std::is_same_v<T, Sprite>)
    return {random_value<Vec2>(random), number(), random_value<int>(random), random_value<Angle>(random)};
}

template <class T>
class Mixed final : public Contender {
 public:
  Mixed(std::size_t size, Extra extra) : Contender{"twixt"}, extra_{extra}, items_(size) {
    Random random;
    for (Stop& stop : ring_)
      stop = {random_value<T>(random), timing_for(random_leg(random, shortest, longest))};
    for (Item& item : items_) {
      item.stop = static_cast<std::uint32_t>(random.below(ring_.size()));
      item.value = stop_of(item).value;
      start(item);
    }
    // Until their ends have spread over the frames.
    for (int i = 0; i < 2 * frame_rate; ++i) step();
  }

  void step() override {
    for (std::size_t i = frames_++ % frame_rate; extra_ == Extra::retarget && i < items_.size();
         i += frame_rate) {
      ++items_[i].stop;
      anim_.retarget(items_[i].handle, stop_of(items_[i]).value);
    }
    anim_.update(frame);
  }

  // A retargeted tween is checked at its end, and any other where it is.
  bool correct(Time /*elapsed*/) override {
    return std::all_of(items_.begin(), items_.end(), [&](const Item& item) {
      const Stop& stop = stop_of(item);
      if (extra_ == Extra::retarget)
        return anim_.stop(item.handle, {.jump_to_end = true}) && item.value == stop.value;
      const Tween<T> tween{ring_[(item.stop - 1) % ring_.size()].value, stop.value, stop.timing};
      return anim_.alive(item.handle) && item.value == tween.at(*anim_.elapsed(item.handle));
    });
  }
  std::size_t bytes_held() const override { return counter_.bytes_held(); }

 private:
  struct Stop {
    T value;
    Timing timing;
  };
  struct Item {
    T value;
    std::uint32_t stop;
    Handle handle;
  };

  Timing timing_for(const Leg& leg) const {
    switch (extra_) {
      case Extra::delay: return {leg.duration(), leg.curve().twixt, 50ms};
      case Extra::cycles: return {leg.duration() / 3, leg.curve().twixt, {}, 3, Repeat::ping_pong};
      case Extra::bezier: return {leg.duration(), ease::cubic_bezier(0.25f, leg.from / extent, 0.25f, 1)};
      default: return leg.timing();
    }
  }
  const Stop& stop_of(const Item& item) const { return ring_[item.stop % ring_.size()]; }

  void start(Item& item) {
    ++item.stop;
    Play play{.on_complete = [this, &item] { start(item); }};
    if (extra_ == Extra::group) play.group = Group{item.stop % 16};
    if (extra_ == Extra::callbacks) {
      play.on_start = [this] { ++heard_; };
      play.on_end = [this](End) { ++heard_; };
    }
    item.handle = anim_.to(&item.value, stop_of(item).value, stop_of(item).timing, play);
    if (extra_ == Extra::rate) anim_.set_rate(item.handle, 0.9);
  }

  Extra extra_;
  std::array<Stop, 512> ring_{};
  std::vector<Item> items_;
  std::size_t frames_ = 0;
  std::size_t heard_ = 0;
  CountingAllocator counter_;
  Animator anim_{{.allocator = counter_.allocator()}};
};

template <class T>
void add_mixes(Workloads& all, const std::string& type) {
  for (std::size_t number = 0; number < extra_names.size(); ++number) {
    const auto extra = static_cast<Extra>(number);
    const auto run = [extra](const Plan& plan) {
      // There are many of these, so each is short.
      constexpr int most_steps = 20;
      return race({plan.size, plan.rounds, std::min(plan.steps, most_steps)}, Pace::frames, plan.size,
                  line_up(std::make_unique<Mixed<T>>(plan.size, extra),
                          std::make_unique<RivalChurn<TweenyTween>>(plan.size, shortest, longest)));
    };
    all.push_back({type + "/" + extra_names[number],
                   "each type under each option; name one as in vec2/delay",
                   "ns/tween",
                   {10'000},
                   run,
                   "mixes"});
  }
}

}  // namespace

Workloads mix_workloads() {
  Workloads all;
  add_mixes<float>(all, "float");
  add_mixes<double>(all, "double");
  add_mixes<int>(all, "int");
  add_mixes<Angle>(all, "angle");
  add_mixes<Vec2>(all, "vec2");
  add_mixes<Vec3>(all, "vec3");
  add_mixes<Vec4>(all, "vec4");
  add_mixes<Color>(all, "color");
  add_mixes<Quat>(all, "quat");
  add_mixes<Sprite>(all, "fields");
  return all;
}

}  // namespace twixt::bench
