#include <cstdio>
#include <string_view>

#include "contenders.hpp"

namespace twixt::bench {
namespace {

constexpr int exit_wrong_output = 1;
constexpr int exit_wrong_call = 2;

constexpr const char* usage =
    "Usage: twixt-bench-rig [--quick | FILE]\n\n"
    "Times a crowd of characters beside a plain GLM loop, in turns and in CPU time, and checks every\n"
    "output. Beside each other cost stands the median of its ratios to Twixt's.\n\n"
    "  --quick   a small, short run that only shows that the outputs are right\n"
    "  FILE      a glTF model: its animations' bytes beside their keys', and the cost of a fade";

bool report_race(const char* name, const Scores& scores) {
  bool correct = true;
  std::printf("%-22s", name);
  for (const Score& score : scores) {
    std::printf("  %s %6.2f", score.name.c_str(), score.cost);
    if (&score != &scores.front()) std::printf(" %5.2fx", score.ratio);
    if (!score.correct) std::printf(" (wrong output)");
    correct = correct && score.correct;
  }
  std::puts("");
  return correct;
}

int run(const Plan& plan) {
  std::printf("%zu characters of %d joints, in nanoseconds a joint\n", plan.size, joint_count);
  bool correct = report_race("sample", race_characters(plan, Work::sample, Spacing::even));
  correct &= report_race("fade to model space", race_characters(plan, Work::fade, Spacing::even));
  correct &= report_race("the same, uneven keys", race_characters(plan, Work::fade, Spacing::uneven));
  correct &= report_race("machine, one animation", race_controllers(plan, Playing::one));
  correct &= report_race("the same, with a phase", race_controllers(plan, Playing::timed));
  correct &= report_race("machine, blend space", race_controllers(plan, Playing::blend));

  const Scaling scaling = measure_scaling(plan);
  std::printf("two threads: %.2fx the speed of one%s\n", scaling.speedup,
              scaling.correct ? "" : " (wrong output)");
  correct &= report_memory();
  return correct && scaling.correct ? 0 : exit_wrong_output;
}

}  // namespace
}  // namespace twixt::bench

int main(int argc, char** argv) {
  using namespace twixt::bench;
  constexpr Plan full_plan{.size = 500, .rounds = 21, .steps = 10};
  if (argc == 1) return run(full_plan);
  const std::string_view flag = argv[1];
  if (argc == 2 && flag == "--quick") return run({.size = 10, .rounds = 2, .steps = 10});
#if defined(TWIXT_BENCH_MODELS)
  if (argc == 2 && !flag.starts_with('-')) return report_model(full_plan, argv[1]) ? 0 : exit_wrong_output;
#endif
  const bool help = argc == 2 && (flag == "--help" || flag == "-h");
  std::fprintf(help ? stdout : stderr, "%s\n", usage);
  return help ? 0 : exit_wrong_call;
}
