#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>

#include "contenders.hpp"

namespace twixt::bench {
namespace {

struct Cost {
  double wall;
  double cpu;
};

void play_frames(std::span<rig::Mixer> mixers, int steps) {
  std::vector<rig::Mat4> matrices(joint_count);
  for (int step = 0; step < steps; ++step) {
    for (rig::Mixer& mixer : mixers) {
      mixer.update(frame);
      rig::to_model(mixer.pose(), matrices);
    }
  }
}

Cost time_threads(std::span<rig::Mixer> mixers, int steps, bool two) {
  const auto wall = std::chrono::steady_clock::now();
  const std::clock_t cpu = std::clock();
  if (two) {
    std::thread other(play_frames, mixers.first(mixers.size() / 2), steps);
    play_frames(mixers.subspan(mixers.size() / 2), steps);
    other.join();
  } else {
    play_frames(mixers, steps);
  }
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - wall).count(),
          std::max(static_cast<double>(std::clock() - cpu), 1.0)};
}

}  // namespace

Scaling measure_scaling(const Plan& plan) {
  const std::vector<rig::Mixer> start = make_crowd(make_skeleton(), plan.size, Spacing::even);
  std::vector<rig::Mixer> alone, shared;
  std::vector<double> speedups, cpu_ratios;
  // A turn is long enough to dwarf the start of a thread.
  const int steps = plan.steps * 10;
  for (int round = 0; round < plan.rounds; ++round) {
    alone = shared = start;
    const Cost one = time_threads(alone, steps, false);
    const Cost two = time_threads(shared, steps, true);
    speedups.push_back(one.wall / two.wall);
    cpu_ratios.push_back(two.cpu / one.cpu);
  }
  std::ranges::sort(speedups);
  std::ranges::sort(cpu_ratios);
  const bool same = std::ranges::equal(alone, shared, [](const rig::Mixer& a, const rig::Mixer& b) {
    return a.pose().get(joint_count - 1) == b.pose().get(joint_count - 1);
  });
  return {speedups[speedups.size() / 2], speedups.back(), cpu_ratios[cpu_ratios.size() / 2], same};
}

}  // namespace twixt::bench
