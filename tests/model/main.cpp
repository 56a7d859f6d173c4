// Gives the same random commands to the Animator and to a slow model of its rules. Every value, event
// and result must agree. So must a run that is saved and loaded at random points, with another kernel, and
// there every Handle too.
//
//   test-model [commands [first seed]]

#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "model/arguments.hpp"
#include "model/script.hpp"

namespace {

using namespace twixt::model;

constexpr std::uint64_t default_commands = 100'000;

std::ostream& operator<<(std::ostream& out, const Fact& fact) {
  return out << fact.what << ' ' << fact.subject << ": " << std::setprecision(12) << fact.value;
}

struct Totals {
  std::uint64_t commands = 0;
  std::uint64_t loads = 0;
};

// False if they disagree.
bool compare(std::uint64_t seed, Totals& totals, std::ostream* story) {
  const bool saves = seed % 3 == 0;
  Script real(seed, saves ? Saving::never : Saving::impossible, nullptr, nullptr);
  real.play();
  totals.commands += real.commands();
  const char* other = "model: ";
  try {
    Script(seed, std::nullopt, &real.facts(), story).play();
    if (!saves) return true;
    other = "saved: ";
    if (story) *story << "\nThe same, with saved games:\n";
    Script saved(seed, Saving::often, &real.facts(), story);
    saved.play();
    totals.loads += saved.loads();
    if (saved.handles() == real.handles()) return true;
    if (story) *story << "The Handles differ.\n";
  } catch (const Disagreement& disagreement) {
    if (story) *story << "real:  " << disagreement.real << '\n' << other << disagreement.model << '\n';
  } catch (const std::runtime_error& error) {
    if (story) *story << error.what() << '\n';
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const std::optional<Arguments> arguments = read_arguments(argc, argv, default_commands);
  if (!arguments) {
    std::cerr << "usage: test-model [commands [first seed]]\n";
    return 2;
  }
  Totals totals;
  for (std::uint64_t seed = arguments->seed; totals.commands < arguments->count; ++seed) {
    if (compare(seed, totals, nullptr)) continue;
    compare(seed, totals, &std::cout);
    std::cout << "They disagree. To see it again: test-model 1 " << seed << '\n';
    return 1;
  }
  std::cout << "The Animator and the model agree over " << totals.commands << " commands, and "
            << totals.loads << " saved games changed nothing.\n";
}
