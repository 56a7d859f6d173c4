#pragma once

#include "keys.hpp"
#include "race.hpp"

namespace twixt::bench {

enum class Work {
  sample,  ///< One animation into a pose.
  fade,    ///< Two animations, their blend, and matrices in model space.
};

/// Twixt on its default kernel, on each slower one, and last a loop with a bisection and a GLM slerp for each
/// channel. Twixt's outputs are checked against that loop's, and the loop's against Track::at.
Scores race_characters(const Plan& plan, Work work, Spacing spacing);

enum class Playing {
  one,    ///< One animation, which is the least that a mixer can do.
  timed,  ///< The same, while a transition waits for a phase.
  blend,  ///< Two in a blend space, whose position is set in each frame.
};

/// Mixers that are driven by hand, and then Controllers that must give the same poses.
Scores race_controllers(const Plan& plan, Playing playing);

/// How many times as fast two threads update a crowd as one does, in the quickest frame of each.
struct Scaling {
  double speedup = 0;
  bool correct = false;
};
Scaling measure_scaling(const Plan& plan);

/// Prints the bytes of animations and mixers. False if a warm update allocates, or a mixer is over its
/// budget.
bool report_memory();

/// The same of a glTF model, with the cost of a fade. False if it cannot be read. It needs twixt::io.
bool report_model(const Plan& plan, const char* path);

}  // namespace twixt::bench
