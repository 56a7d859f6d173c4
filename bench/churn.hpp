#pragma once

#include <algorithm>
#include <array>

#include "legs.hpp"

namespace twixt::bench {

// Tweens without end. Each walker goes through one shared ring of legs, from a place of its own.
class Churn : public Contender {
 public:
  Churn(const char* name, std::size_t size, Time shortest, Time longest, Tolerance tolerance)
      : Contender{name}, walkers_(size), tolerance_{tolerance} {
    Random random;
    for (Leg& leg : ring_) leg = random_leg(random, shortest, longest);
    for (std::size_t i = 0; i < ring_size; ++i) ring_[(i + 1) % ring_size].from = ring_[i].to;
    for (Walker& walker : walkers_) {
      walker.next = static_cast<std::uint32_t>(random.below(ring_size));
      walker.value = ring_[walker.next].from;
      firsts_.push_back(walker.next);
    }
  }

  bool correct(Time elapsed) override {
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      const auto reference = [&](double time) {
        std::size_t leg = firsts_[i];
        for (; time > ring_[leg].seconds(); leg = (leg + 1) % ring_size) time -= ring_[leg].seconds();
        return ring_[leg].value_at(time);
      };
      if (!agrees(walkers_[i].value, reference, elapsed + frame * settling_frames, tolerance_)) return false;
    }
    return true;
  }

 protected:
  struct Walker {
    float value = 0;
    std::uint32_t next = 0;
  };

  const Leg& next_leg(Walker& walker) const { return ring_[walker.next++ % ring_size]; }

  // The walkers all set out together, and their ends take a while to spread evenly over the frames.
  void settle() {
    for (int i = 0; i < settling_frames; ++i) step();
  }

  std::vector<Walker> walkers_;

 private:
  static constexpr std::size_t ring_size = 4096;
  static constexpr int settling_frames = 30;

  std::array<Leg, ring_size> ring_;
  std::vector<std::uint32_t> firsts_;
  Tolerance tolerance_;
};

// The rivals have no callback to call and no order of events to keep: they restart in the loop.
template <class Rival>
class RivalChurn final : public Churn {
 public:
  RivalChurn(std::size_t size, Time shortest, Time longest)
      : Churn{Rival::name, size, shortest, longest, whole_milliseconds} {
    items_.reserve(size);
    for (Walker& walker : walkers_) items_.push_back({Rival{next_leg(walker)}, &walker});
    settle();
  }
  void step() override {
    for (auto& [tween, walker] : items_) {
      float frames = 1;
      if (tween.ends_next_frame()) {
        frames -= tween.frames_left();
        tween = Rival{next_leg(*walker)};
      }
      walker->value = tween.advance(std::max(frames, 0.f));
    }
  }

 private:
  struct Item {
    Rival tween;
    Walker* walker;
  };
  std::vector<Item> items_;
};

}  // namespace twixt::bench
