#include <algorithm>
#include <atomic>
#include <chrono>
#include <limits>
#include <thread>

#include "contenders.hpp"

namespace twixt::bench {
namespace {

void play_frame(std::span<rig::Mixer> mixers, std::span<rig::Mat4> matrices) {
  for (std::size_t i = 0; i < mixers.size(); ++i) {
    mixers[i].update(frame);
    rig::to_model(mixers[i].pose(), matrices.subspan(i * joint_count, joint_count));
  }
}

// It spins at first, as a game's job system does, since waking a thread takes a good part of a frame's work.
void await(const std::atomic<int>& counter, int value) {
  constexpr int patience = 1'000'000;
  for (int spins = 0; counter.load() < value; spins = std::min(spins + 1, patience)) {
    if (spins == patience) std::this_thread::yield();
  }
}

// By the wall clock. The quickest is the one that no other process got in the way of.
template <class Frame>
double quickest_frame(int count, Frame play) {
  double quickest = std::numeric_limits<double>::max();
  for (int i = 1; i <= count; ++i) {
    const auto start = std::chrono::steady_clock::now();
    play(i);
    quickest =
        std::min(quickest, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return quickest;
}

}  // namespace

Scaling measure_scaling(const Plan& plan) {
  // Two to a step of the plan, all within the fade.
  const int count = 2 * plan.rounds * plan.steps;
  std::vector<rig::Mixer> alone = make_crowd(make_skeleton(), plan.size, Spacing::even), shared = alone;
  std::vector<rig::Mat4> expected(plan.size * joint_count), matrices = expected;
  const double one = quickest_frame(count, [&](int) { play_frame(alone, expected); });

  const std::size_t half = plan.size / 2;
  std::atomic<int> begun = 0, finished = 0;
  std::thread worker([&] {
    for (int i = 1; i <= count; ++i) {
      await(begun, i);
      play_frame(std::span(shared).first(half), matrices);
      finished = i;
    }
  });
  const double two = quickest_frame(count, [&](int i) {
    begun = i;
    play_frame(std::span(shared).subspan(half), std::span(matrices).subspan(half * joint_count));
    await(finished, i);
  });
  worker.join();
  return {one / two, matrices == expected};
}

}  // namespace twixt::bench
