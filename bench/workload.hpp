#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "race.hpp"

namespace twixt::bench {

struct Workload {
  std::string name;
  std::string description;
  std::string unit;                        ///< Of its costs.
  std::vector<std::size_t> sizes;          ///< Unless the command line gives others.
  std::function<Scores(const Plan&)> run;  ///< Twixt's score comes first.
  std::string family{};                    ///< If set, the command line names and lists it only by this.
};

using Workloads = std::vector<Workload>;

/// Animations as the manual tells a game to write them, each beside its cheapest rival.
Workloads game_workloads();
/// The same moves with offsets, accessors and subclocks, each beside its parts done apart.
Workloads gameplay_workloads();
/// Each type under each option, beside a bare float in Tweeny.
Workloads mix_workloads();
/// Bare tweens, beside Tweeny, a hand-written pool and the floor.
Workloads tween_workloads();
/// What is paid besides running tweens: starting, idling and memory.
Workloads overhead_workloads();
/// The other features and types, beside a loop that calls the same motion's at().
Workloads feature_workloads();
/// Many ends at once, and commands on a few tweens among many.
Workloads ending_workloads();
/// Timelines, tracks and snapshots.
Workloads composition_workloads();
/// Work on N things that must not cost N squared.
Workloads scaling_workloads();
/// Saved games. They need twixt::io.
Workloads saving_workloads();

}  // namespace twixt::bench
