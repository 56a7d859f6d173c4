#include <twixt/twixt.hpp>

#include <algorithm>

#include "counting_allocator.hpp"
#include "legs.hpp"
#include "workload.hpp"

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;

// Legs that follow each other on one float.
class Journey {
 public:
  Journey(Random& random, std::size_t steps, Time shortest, Time longest) : legs_(steps) {
    for (Leg& leg : legs_) leg = random_leg(random, shortest, longest);
    for (std::size_t i = 1; i < steps; ++i) legs_[i].from = legs_[i - 1].to;
    value_ = legs_[0].from;
  }

  Handle play(Animator& anim) {
    Timeline timeline;
    for (const Leg& leg : legs_) timeline.to(&value_, leg.to, leg.timing());
    return anim.play(timeline);
  }

  bool is_at(Time elapsed) const {
    for (const Leg& leg : legs_) {
      if (elapsed <= leg.duration()) return agrees(value_, leg, elapsed);
      elapsed -= leg.duration();
    }
    return false;
  }

 private:
  Legs legs_;
  float value_ = 0;
};

class Timelines final : public Contender {
 public:
  Timelines(std::size_t count, std::size_t steps, Time shortest, Time longest, Time head_start = {})
      : Contender{"twixt"}, head_start_{head_start} {
    Random random;
    journeys_.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      journeys_.emplace_back(random, steps, shortest, longest).play(anim_);
    anim_.update(head_start);
  }

  void step() override { anim_.update(frame); }
  bool correct(Time elapsed) override {
    return std::all_of(journeys_.begin(), journeys_.end(),
                       [&](const Journey& journey) { return journey.is_at(head_start_ + elapsed); });
  }

 private:
  Time head_start_;
  std::vector<Journey> journeys_;
  Animator anim_;
};

Scores many_timelines(const Plan& plan) {
  constexpr std::size_t steps = 5;
  const Time shortest = plan.length() / steps + frame;
  return race(plan, Pace::frames, plan.size,
              line_up(std::make_unique<Timelines>(plan.size, steps, shortest, shortest * 2)));
}

// It is timed from about its middle, for as many frames as it is sure to last.
Scores long_timeline(const Plan& plan) {
  constexpr int most_steps = 1'000;
  const Time shortest = 100ms;
  const Time half = shortest * plan.size / 2;
  const auto steps = static_cast<int>(half.ticks() / frame.ticks() / plan.rounds) - 1;
  const Plan longer{plan.size, plan.rounds, std::clamp(steps, 1, most_steps)};
  const Time each = std::max(shortest, longer.length() * 2 / plan.size + frame);
  return race(longer, Pace::frames, 1,
              line_up(std::make_unique<Timelines>(1, plan.size, each, each * 2, half)));
}

// Keys a tenth of a second apart, sampled at a list of times.
class Sampling : public Contender {
 public:
  Sampling(const char* name, const std::vector<Key<float>>& keys, const std::vector<Time>& times)
      : Contender{name}, keys_{keys}, times_{times}, values_(times.size()) {}

  static constexpr Time key_spacing = 100ms;

  bool correct(Time /*elapsed*/) override {
    for (std::size_t i = 0; i < times_.size(); ++i) {
      const auto key = static_cast<std::size_t>(times_[i].ticks() / key_spacing.ticks());
      const Leg leg{keys_[key].value, keys_[key + 1].value, 100, out_cubic_index};
      if (!agrees(values_[i], leg, times_[i] - keys_[key].time)) return false;
    }
    return true;
  }

 protected:
  const std::vector<Key<float>>& keys_;
  const std::vector<Time>& times_;
  std::vector<float> values_;
};

class TrackSampling final : public Sampling {
 public:
  TrackSampling(const std::vector<Key<float>>& keys, const std::vector<Time>& times)
      : Sampling{"twixt", keys, times}, track_{*Track<float>::make(keys)} {}

  void step() override {
    TrackCursor cursor;
    for (std::size_t i = 0; i < times_.size(); ++i) values_[i] = track_.at(times_[i], cursor);
  }

 private:
  Track<float> track_;
};

class SearchSampling final : public Sampling {
 public:
  SearchSampling(const std::vector<Key<float>>& keys, const std::vector<Time>& times)
      : Sampling{"bisection", keys, times} {
    for (const Key<float>& key : keys) points_.push_back({key.time.ticks(), key.value});
  }

  void step() override {
    for (std::size_t i = 0; i < times_.size(); ++i) {
      const std::int64_t now = times_[i].ticks();
      const auto to =
          std::partition_point(points_.begin(), points_.end(), [&](Point p) { return p.time <= now; });
      const auto from = to - 1;
      const float progress = static_cast<float>(now - from->time) / static_cast<float>(to->time - from->time);
      values_[i] = from->value + (to->value - from->value) * curves[out_cubic_index].plain(progress);
    }
  }

 private:
  struct Point {
    std::int64_t time;
    float value;
  };
  std::vector<Point> points_;
};

template <bool in_order>
Scores track(const Plan& plan) {
  constexpr std::size_t samples = 20'000;
  Random random;
  std::vector<Key<float>> keys;
  for (std::size_t i = 0; i <= plan.size; ++i) {
    keys.push_back({Sampling::key_spacing * i, random.between(0, extent), ease::out_cubic});
  }
  const auto frame_count = static_cast<std::size_t>(keys.back().time.ticks() / frame.ticks());
  std::vector<Time> times(samples);
  for (std::size_t i = 0; i < samples; ++i) {
    times[i] = frame * (in_order ? (frame_count / 2 + i) % frame_count : random.below(frame_count));
  }
  return race(
      plan, Pace::frames, samples,
      line_up(std::make_unique<TrackSampling>(keys, times), std::make_unique<SearchSampling>(keys, times)));
}

class Updating : public Contender {
 public:
  Updating(const char* name, const Legs& legs, const Play& play)
      : Contender{name}, legs_{legs}, values_(legs.size()), anim_{{.allocator = counter_.allocator()}} {
    for (std::size_t i = 0; i < legs.size(); ++i) {
      anim_.from_to(&values_[i], legs[i].from, legs[i].to, legs[i].timing(), play);
    }
  }

  void step() override { anim_.update(frame); }
  bool correct(Time elapsed) override { return all_agree(values_, legs_, elapsed); }

 protected:
  const Legs& legs_;
  std::vector<float> values_;
  CountingAllocator counter_;
  Animator anim_;
};

// Its output is also wrong if it allocates once warm.
class RollingBack final : public Updating {
 public:
  RollingBack(const Legs& legs, const Play& play) : Updating{"twixt", legs, play} {
    step();
    warm_allocations_ = counter_.allocations();
  }

  void step() override { refused_ = !anim_.save(snapshot_) || !anim_.restore(snapshot_) || refused_; }
  bool correct(Time elapsed) override {
    if (refused_ || counter_.allocations() != warm_allocations_) return false;
    anim_.cancel_all();
    if (!anim_.restore(snapshot_)) return false;
    anim_.update(elapsed);
    return Updating::correct(elapsed);
  }

 private:
  Snapshot snapshot_;
  std::size_t warm_allocations_ = 0;
  bool refused_ = false;
};

// The worst case: every tween has had a command since the last save, and the snapshot is an older one.
class AllChanged final : public Updating {
 public:
  static constexpr Group group{1};

  explicit AllChanged(const Legs& legs) : Updating{"twixt", legs, {.group = group}} {
    refused_ = !anim_.save(older_);
  }

  void prepare() override {
    anim_.pause(group);
    anim_.resume(group);
  }
  void step() override { refused_ = !anim_.save(newer_) || !anim_.restore(older_) || refused_; }
  bool correct(Time elapsed) override {
    anim_.update(elapsed);
    return !refused_ && Updating::correct(elapsed);
  }

 private:
  Snapshot older_;
  Snapshot newer_;
  bool refused_ = false;
};

Scores snapshot_changed(const Plan& plan) {
  const Legs legs = lasting_legs(plan);
  return race(
      plan, Pace::one_shot, plan.size,
      line_up(std::make_unique<AllChanged>(legs), std::make_unique<Updating>("an update", legs, Play{})));
}

template <bool kept>
Scores snapshot(const Plan& plan) {
  const Legs legs = lasting_legs(plan);
  const Play play{.keep = kept};
  return race(plan, Pace::frames, plan.size,
              line_up(std::make_unique<RollingBack>(legs, play),
                      std::make_unique<Updating>("an update", legs, play)));
}

}  // namespace

Workloads composition_workloads() {
  const std::vector<std::size_t> sizes{10'000, 100'000};
  const std::vector<std::size_t> key_counts{100'000, 1'000'000};
  return {
      {"timelines", "playing timelines of five steps each", "ns/each", sizes, many_timelines},
      {"long-timeline", "one timeline of that many steps", "ns/update", sizes, long_timeline},
      {"track", "a track of that many keys, frame by frame", "ns/sample", key_counts, track<true>},
      {"track-random", "the same at random times", "ns/sample", key_counts, track<false>},
      {"snapshot", "save and restore, which may not allocate once warm", "ns/tween", sizes, snapshot<false>},
      {"snapshot-full", "the same for tweens with options", "ns/tween", sizes, snapshot<true>},
      {"snapshot-changed", "the same when all of those have changed", "ns/tween", {10'000}, snapshot_changed},
  };
}

}  // namespace twixt::bench
