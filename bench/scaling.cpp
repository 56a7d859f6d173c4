// Work that would cost the square of its size if it were done in the obvious way. A cost is for one item, so
// it should hardly grow with the size.

#include <twixt/twixt.hpp>

#include <algorithm>
#include <optional>

#include "workload.hpp"

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;

// A job on a new Animator, with a target for each item.
class Job : public Contender {
 public:
  explicit Job(std::size_t size) : Contender{"twixt"}, values_(size) {}

  void prepare() override {
    anim_.emplace(AnimatorSettings{.max_callbacks = 100'000'000});
    std::fill(values_.begin(), values_.end(), 0.f);
    calls_ = 0;
  }

 protected:
  std::size_t size() const { return values_.size(); }
  bool all_are(float value) const {
    return std::all_of(values_.begin(), values_.end(), [&](float each) { return each == value; });
  }
  // A time of its own for each item, within `whole`.
  Time share(std::size_t item, Time whole) const { return whole * (item + 1) / (size() + 1); }
  Timeline raise_all(Time duration) {
    Timeline steps;
    for (float& value : values_) steps.to(&value, 1, {duration}, At::time({}));
    return steps;
  }
  void run(Time time) {
    for (Time done; done < time; done += frame) anim_->update(frame);
  }

  std::vector<float> values_;
  std::size_t calls_ = 0;
  std::optional<Animator> anim_;
};

struct NestedLoops final : Job {
  using Job::Job;

  void step() override {
    Timeline all;
    for (std::size_t i = 0; i < size(); ++i) {
      Timeline loop;
      loop.to(&values_[i], 1, {100ms}).call([this] { ++calls_; }).cycles(2);
      all.add(loop, At::time({}));
    }
    anim_->play(all);
    run(200ms);
  }
  bool correct(Time /*elapsed*/) override { return calls_ == 2 * size() && all_are(1); }
};

struct LoopingCues final : Job {
  using Job::Job;

  void step() override {
    Timeline all;
    for (std::size_t i = 0; i < size(); ++i)
      all.add(Timeline{}.wait(50ms + share(i, 50ms)).call([this] { ++calls_; }).cycles(2), At::time({}));
    anim_->play(all);
    run(200ms);
  }
  bool correct(Time /*elapsed*/) override { return calls_ == 2 * size(); }
};

// Every running target must be exact in every call, so calls that are `apart` do cost the square.
template <bool apart>
struct CallsAmongTargets final : Job {
  using Job::Job;

  void step() override {
    Timeline steps = raise_all(200ms);
    for (std::size_t i = 0; i < size(); ++i)
      steps.call([this] { ++calls_; }, At::time(apart ? share(i, 200ms) : Time{20ms} * (i % 10)));
    anim_->play(steps);
    run(200ms);
  }
  bool correct(Time /*elapsed*/) override { return calls_ == size() && all_are(1); }
};

// The least that those calls can cost: before each, a loop writes every target.
class WritesBeforeCalls final : public Contender {
 public:
  explicit WritesBeforeCalls(std::size_t size) : Contender{"floor"}, values_(size) {
    for (float& value : values_) items_.push_back({&value, 0, 1});
  }

  void prepare() override { calls_ = 0; }
  void step() override {
    for (std::size_t call = 1; call <= items_.size(); ++call) {
      const float t = static_cast<float>(call) / static_cast<float>(items_.size());
      for (const Item& item : items_) *item.target = item.from + item.change * t;
      call_();
    }
  }
  bool correct(Time /*elapsed*/) override { return calls_ == values_.size() && values_.back() == 1; }

 private:
  struct Item {
    float* target;
    float from;
    float change;
  };
  std::vector<float> values_;
  std::vector<Item> items_;
  std::size_t calls_ = 0;
  Callback<void()> call_ = [this] { ++calls_; };
};

struct DelayedOnOneTarget final : Job {
  using Job::Job;

  void step() override {
    for (std::size_t i = 0; i < size(); ++i) {
      anim_->to(values_.data(), static_cast<float>(i), {.duration = 10ms, .delay = share(i, 150ms)},
                {.on_end = [this](End) { ++calls_; }});
    }
    run(200ms);
  }
  bool correct(Time /*elapsed*/) override {
    return calls_ == size() && values_[0] == static_cast<float>(size() - 1);
  }
};

struct SmallSeeks final : Job {
  using Job::Job;

  void step() override {
    Timeline steps;
    for (float& value : values_) steps.to(&value, 1, {10ms});
    const Handle handle = anim_->play(steps);
    for (std::size_t i = 1; i <= size(); ++i) anim_->seek(handle, 10ms * i);
  }
  bool correct(Time /*elapsed*/) override { return all_are(1); }
};

struct ReloadWithLosses final : Job {
  using Job::Job;

  void step() override {
    const Handle handle = anim_->play(raise_all(1s));
    for (std::size_t i = 0; i < size(); i += 2) anim_->cancel_target(&values_[i]);
    anim_->reload(handle, raise_all(2s), 2s);
  }
  bool correct(Time /*elapsed*/) override {
    return static_cast<std::size_t>(std::count(values_.begin(), values_.end(), 1.f)) == size() / 2;
  }
};

template <class... Works>
Scores time_job(const Plan& plan) {
  return race({plan.size, std::min(plan.rounds, 5), 1}, Pace::one_shot, plan.size,
              line_up(std::make_unique<Works>(plan.size)...));
}

}  // namespace

Workloads scaling_workloads() {
  const std::vector<std::size_t> sizes{1'000, 10'000};
  return {
      {"nested-loops", "a timeline of that many looping ones, each with a call", "ns/each", sizes,
       time_job<NestedLoops>},
      {"looping-cues", "that many looping calls, each with its own period", "ns/each", sizes,
       time_job<LoopingCues>},
      {"calls", "that many running targets, and as many calls at ten instants", "ns/each", sizes,
       time_job<CallsAmongTargets<false>>},
      {"calls-apart",
       "the same with each call at its own instant",
       "ns/each",
       {100, 1'000},
       time_job<CallsAmongTargets<true>, WritesBeforeCalls>},
      {"one-target", "that many delayed tweens on one target", "ns/each", sizes,
       time_job<DelayedOnOneTarget>},
      {"small-seeks", "a seek to each of that many steps", "ns/each", sizes, time_job<SmallSeeks>},
      {"reload", "reloading a timeline that has lost half of its targets", "ns/each", sizes,
       time_job<ReloadWithLosses>},
  };
}

}  // namespace twixt::bench
