#include <twixt/animator.hpp>

#include <algorithm>

#include "counting_allocator.hpp"
#include "legs.hpp"
#include "rivals.hpp"
#include "workload.hpp"

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;

// An Animator with a float for each leg.
class Tweened : public Contender {
 public:
  explicit Tweened(Legs legs, const AnimatorSettings& settings = {})
      : Contender{"twixt"}, legs_{std::move(legs)}, values_(legs_.size()), anim_{settings} {}

  void step() override { anim_.update(frame); }

 protected:
  Handle start(std::size_t i, Time delay = {}) {
    const Leg& leg = legs_[i];
    return anim_.from_to(&values_[i], leg.from, leg.to, {leg.duration(), leg.curve().twixt, delay});
  }
  void start_all() {
    for (std::size_t i = 0; i < legs_.size(); ++i) start(i);
  }

  Legs legs_;
  std::vector<float> values_;
  Animator anim_;
};

class TwixtStart final : public Tweened {
 public:
  using Tweened::Tweened;

  void prepare() override {
    anim_.cancel_all();
    anim_.update(frame);
  }
  void step() override { start_all(); }
  bool correct(Time elapsed) override {
    anim_.update(elapsed);
    return all_agree(values_, legs_, elapsed);
  }
};

class TweenyStart final : public Contender {
 public:
  explicit TweenyStart(Legs legs) : Contender{TweenyTween::name}, legs_{std::move(legs)} {}

  void prepare() override { tweens_.clear(); }
  void step() override {
    for (const Leg& leg : legs_) tweens_.emplace_back(leg);
  }
  bool correct(Time elapsed) override {
    std::vector<float> values(tweens_.size());
    const auto frames = static_cast<float>(elapsed.seconds() * frame_rate);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = tweens_[i].advance(frames);
    return all_agree(values, legs_, elapsed, TweenyTween::tolerance);
  }

 private:
  Legs legs_;
  std::vector<TweenyTween> tweens_;
};

Scores start(const Plan& plan) {
  const Legs legs = lasting_legs(plan);
  return race(plan, Pace::one_shot, plan.size,
              line_up(std::make_unique<TwixtStart>(legs), std::make_unique<TweenyStart>(legs)));
}

// Every tween has run and ended, so the Animator is empty but has been full.
class Idle final : public Tweened {
 public:
  explicit Idle(Legs legs) : Tweened{std::move(legs)} {
    start_all();
    anim_.update(24h);
  }
  bool correct(Time /*elapsed*/) override {
    return anim_.size() == 0 && all_agree(values_, legs_, Time::endless());
  }
};

class Delayed final : public Tweened {
 public:
  explicit Delayed(Legs legs) : Tweened{std::move(legs)} {
    for (std::size_t i = 0; i < legs_.size(); ++i) start(i, 24h + legs_[i].duration());
  }
  bool correct(Time /*elapsed*/) override {
    return anim_.size() == legs_.size() && all_agree(values_, legs_, {});
  }
};

class Paused final : public Tweened {
 public:
  explicit Paused(Legs legs) : Tweened{std::move(legs)} {
    std::vector<Handle> handles(legs_.size());
    for (std::size_t i = 0; i < legs_.size(); ++i) handles[i] = start(i);
    anim_.update(frame);
    for (const Handle handle : handles) anim_.pause(handle);
  }
  bool correct(Time /*elapsed*/) override {
    return anim_.size() == legs_.size() && all_agree(values_, legs_, frame);
  }
};

// An update with nothing to do is far quicker than reading the clock, so it takes many to time one.
template <class Still>
Scores still(const Plan& plan) {
  constexpr int more_steps = 100;
  return race({plan.size, plan.rounds, plan.steps * more_steps}, Pace::frames, 1,
              line_up(std::make_unique<Still>(lasting_legs(plan))));
}

class Running final : public Tweened {
 public:
  Running(Legs legs, const AnimatorSettings& settings) : Tweened{std::move(legs), settings} {
    for (std::size_t i = 0; i < legs_.size(); ++i) start(i);
  }
  bool correct(Time elapsed) override { return all_agree(values_, legs_, elapsed); }
};

template <bool reserved>
Scores bytes(const Plan& plan) {
  CountingAllocator counter;
  Running running{lasting_legs(plan),
                  {.capacity = reserved ? plan.size : 0, .allocator = counter.allocator()}};
  running.step();
  const double each = static_cast<double>(counter.bytes_held()) / static_cast<double>(plan.size);
  return {{.name = running.name(), .cost = each, .correct = running.correct(frame) && each > 0}};
}

}  // namespace

Workloads overhead_workloads() {
  const std::vector<std::size_t> sizes{1'000, 100'000};
  return {
      {"start", "starting tweens once memory is warm", "ns/start", sizes, start},
      {"idle", "an Animator whose tweens have all ended", "ns/update", sizes, still<Idle>},
      {"delayed", "tweens that all wait for their delay", "ns/update", sizes, still<Delayed>},
      {"paused", "tweens that are all paused", "ns/update", sizes, still<Paused>},
      {"bytes", "memory held for float tweens, grown as needed", "B/tween", sizes, bytes<false>},
      {"bytes-reserved", "the same with the capacity given, which makes room for any tween", "B/tween", sizes,
       bytes<true>},

  };
}

}  // namespace twixt::bench
