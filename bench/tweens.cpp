#include <twixt/animator.hpp>

#include <array>
#include <functional>

#include "churn.hpp"
#include "legs.hpp"
#include "rivals.hpp"
#include "workload.hpp"

namespace twixt::bench {
namespace {

// Each kind of target says how Twixt starts a tween on it, and how a rival's value reaches it.

struct FloatTarget {
  float value = 0;

  struct Link {
    float* target;
    void write(float eased) const { *target = eased; }
  };

  void start(Animator& anim, const Leg& leg) { anim.from_to(&value, leg.from, leg.to, leg.timing()); }
  Link link(const Leg& /*leg*/) { return {&value}; }
  static Leg for_rival(const Leg& leg) { return leg; }
  bool holds(const Leg& leg, Time time, Tolerance tolerance) const {
    return agrees(value, leg, time, tolerance);
  }
};

struct SetterTarget : FloatTarget {
  struct Link {
    std::function<void(float)> write;
  };

  auto setter() {
    return [this](float eased) { value = eased; };
  }
  void start(Animator& anim, const Leg& leg) { anim.from_to(setter(), leg.from, leg.to, leg.timing()); }
  Link link(const Leg& /*leg*/) { return {setter()}; }
};

// The rivals ease one number from 0 to 1 and blend by hand, which is cheaper than Tweeny's three values.
struct Entity {
  Vec3 position;
  std::array<float, 13> rest{};

  struct Link {
    Vec3* target;
    Vec3 from;
    Vec3 change;
    void write(float eased) const { *target = from + change * eased; }
  };

  static Vec3 point(float x) { return {x, extent - x, x / 2}; }

  void start(Animator& anim, const Leg& leg) {
    anim.from_to(&position, point(leg.from), point(leg.to), leg.timing());
  }
  Link link(const Leg& leg) { return {&position, point(leg.from), point(leg.to) - point(leg.from)}; }
  static Leg for_rival(const Leg& leg) { return {0, 1, leg.milliseconds, leg.curve_index}; }
  bool holds(const Leg& leg, Time time, Tolerance tolerance) const {
    return agrees(position.x, leg, time, tolerance) && agrees(extent - position.y, leg, time, tolerance) &&
           agrees(position.z * 2, leg, time, tolerance);
  }
};
static_assert(sizeof(Entity) == 64);

template <class Target>
class LegPlayer : public Contender {
 public:
  LegPlayer(const char* name, const Legs& legs, Tolerance tolerance)
      : Contender{name}, targets_(legs.size()), legs_{legs}, tolerance_{tolerance} {}

  bool correct(Time elapsed) override {
    for (std::size_t i = 0; i < legs_.size(); ++i) {
      if (!targets_[i].holds(legs_[i], elapsed, tolerance_)) return false;
    }
    return true;
  }

 protected:
  std::vector<Target> targets_;

 private:
  const Legs& legs_;
  Tolerance tolerance_;
};

template <class Target>
class TwixtPlayer final : public LegPlayer<Target> {
 public:
  explicit TwixtPlayer(const Legs& legs) : LegPlayer<Target>{"twixt", legs, tight} {
    for (std::size_t i = 0; i < legs.size(); ++i) this->targets_[i].start(anim_, legs[i]);
  }
  void step() override { anim_.update(frame); }

 private:
  Animator anim_;
};

template <class Target, class Rival>
class RivalPlayer final : public LegPlayer<Target> {
 public:
  explicit RivalPlayer(const Legs& legs) : LegPlayer<Target>{Rival::name, legs, Rival::tolerance} {
    items_.reserve(legs.size());
    for (std::size_t i = 0; i < legs.size(); ++i) {
      items_.push_back({Rival{Target::for_rival(legs[i])}, this->targets_[i].link(legs[i])});
    }
  }
  void step() override {
    for (Item& item : items_) item.link.write(item.tween.advance());
  }

 private:
  struct Item {
    Rival tween;
    typename Target::Link link;
  };
  std::vector<Item> items_;
};

// The least that any library must do: read a pointer and two floats, and write a + b * t.
class Floor final : public Contender {
 public:
  Floor(const Plan& plan, const Legs& legs)
      : Contender{"floor"},
        legs_{legs},
        values_(legs.size()),
        frames_{plan.length().ticks() / frame.ticks()} {
    items_.reserve(legs.size());
    for (std::size_t i = 0; i < legs.size(); ++i) {
      items_.push_back({&values_[i], legs[i].from, legs[i].to - legs[i].from});
    }
  }
  void step() override {
    const float t = static_cast<float>(++frame_) / static_cast<float>(frames_);
    for (const Item& item : items_) *item.target = item.from + item.change * t;
  }
  bool correct(Time /*elapsed*/) override { return all_agree(values_, legs_, Time::endless()); }

 private:
  struct Item {
    float* target;
    float from;
    float change;
  };
  const Legs& legs_;
  std::vector<float> values_;
  std::vector<Item> items_;
  std::int64_t frames_;
  std::int64_t frame_ = 0;
};

template <class Target, Eases eases>
Scores lasting(const Plan& plan) {
  const Legs legs = lasting_legs(plan, eases);
  return race(
      plan, Pace::frames, plan.size,
      line_up(std::make_unique<TwixtPlayer<Target>>(legs),
              std::make_unique<RivalPlayer<Target, TweenyTween>>(legs),
              std::make_unique<RivalPlayer<Target, PoolTween>>(legs), std::make_unique<Floor>(plan, legs)));
}

constexpr Time shortest_churn = std::chrono::milliseconds{100};
constexpr Time longest_churn = std::chrono::milliseconds{500};

class TwixtChurn final : public Churn {
 public:
  explicit TwixtChurn(std::size_t size) : Churn{"twixt", size, shortest_churn, longest_churn, tight} {
    for (Walker& walker : walkers_) start(walker);
    settle();
  }
  void step() override { anim_.update(frame); }

 private:
  void start(Walker& walker) {
    const Leg& leg = next_leg(walker);
    anim_.to(&walker.value, leg.to, leg.timing(), {.on_complete = [this, &walker] { start(walker); }});
  }

  Animator anim_;
};

Scores churn(const Plan& plan) {
  const Legs legs = lasting_legs(plan);
  return race(plan, Pace::frames, plan.size,
              line_up(std::make_unique<TwixtChurn>(plan.size),
                      std::make_unique<RivalChurn<TweenyTween>>(plan.size, shortest_churn, longest_churn),
                      std::make_unique<RivalChurn<PoolTween>>(plan.size, shortest_churn, longest_churn),
                      std::make_unique<Floor>(plan, legs)));
}

}  // namespace

Workloads tween_workloads() {
  const std::vector<std::size_t> sizes{1'000, 10'000, 100'000, 1'000'000};
  return {
      {"one-ease", "floats in an array, out_cubic, none ending", "ns/tween", sizes,
       lasting<FloatTarget, Eases::one>},
      {"mixed", "the same with the 30 named eases", "ns/tween", sizes, lasting<FloatTarget, Eases::mixed>},
      {"vec3", "a Vec3 in a 64-byte entity, mixed eases", "ns/tween", sizes, lasting<Entity, Eases::mixed>},
      {"setter", "a lambda receives each value, mixed eases", "ns/tween", sizes,
       lasting<SetterTarget, Eases::mixed>},
      {"churn", "0.1 to 0.5 s each; each on_complete starts the next", "ns/tween", sizes, churn},
  };
}

}  // namespace twixt::bench
