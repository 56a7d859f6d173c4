// Uses every feature of the Animator at once, while the user's code throws and calls back in, targets are
// freed and the allocator fails. It has no model of the values. It checks the rules that hold whatever
// happens, and that snapshots and saved games change nothing. It sees the most under AddressSanitizer.
//
//   test-stress [runs [first seed]]

#include <iostream>

#include "model/arguments.hpp"
#include "model/stress/stress.hpp"

namespace {

using twixt::stress::Hardships;
using twixt::stress::Stress;

constexpr std::uint64_t default_runs = 120;

// The first two must give the same without their detours and saves.
constexpr std::array<Hardships, 4> kinds{{
    {.detours = true, .saves = true},
    {.wild_accessors = true, .has_unsavable = true, .detours = true},
    {.wild_accessors = true, .frees_targets = true, .has_unsavable = true, .saves = true},
    {.wild_accessors = true, .frees_targets = true, .starves = true, .has_unsavable = true, .saves = true},
}};

// Nothing, or what is wrong.
std::string run(std::uint64_t seed, std::ostream* story) {
  Hardships hardships = kinds[seed % kinds.size()];
  Stress stress(seed, hardships, story);
  stress.play();
  if (!stress.fault().empty() || !hardships.detours) return stress.fault();
  if (story) *story << "\nThe same, with no detour and no save:\n";
  hardships.detours = hardships.saves = false;
  Stress straight(seed, hardships, story);
  straight.play();
  return straight.hash() == stress.hash() ? straight.fault() : "detours and saves change nothing";
}

}  // namespace

int main(int argc, char** argv) {
  const auto arguments = twixt::model::read_arguments(argc, argv, default_runs);
  if (!arguments) {
    std::cerr << "usage: test-stress [runs [first seed]]\n";
    return 2;
  }
  // A single run tells its story as it goes, since a sanitizer may cut it short.
  std::ostream* const story = arguments->count == 1 ? &(std::cout << std::unitbuf) : nullptr;
  int failures = 0;
  for (std::uint64_t i = 0; i < arguments->count; ++i) {
    const std::uint64_t seed = arguments->seed + i;
    const std::string fault = run(seed, story);
    if (fault.empty()) continue;
    ++failures;
    std::cout << "Broken: " << fault << ". To see it: test-stress 1 " << seed << '\n' << std::flush;
  }
  if (failures == 0) std::cout << "The rules held in " << arguments->count << " runs.\n";
  return failures == 0 ? 0 : 1;
}
