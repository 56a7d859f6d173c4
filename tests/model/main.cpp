// Gives the same random commands to the Animator and to a slow model of its rules. Every value, event
// and result must agree. So must a run that is saved and loaded at random points, with another kernel, and
// there every Handle too.
//
//   test-model [commands [first seed]]

#include <charconv>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string_view>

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

bool read_number(std::string_view text, std::uint64_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

int main(int argc, char** argv) {
  std::uint64_t wanted = default_commands;
  std::uint64_t seed = 1;
  if (argc > 3 || (argc > 1 && !read_number(argv[1], wanted)) || (argc > 2 && !read_number(argv[2], seed))) {
    std::cerr << "usage: test-model [commands [first seed]]\n";
    return 2;
  }
  Totals totals;
  for (; totals.commands < wanted; ++seed) {
    if (compare(seed, totals, nullptr)) continue;
    compare(seed, totals, &std::cout);
    std::cout << "They disagree. To see it again: test-model 1 " << seed << '\n';
    return 1;
  }
  std::cout << "The Animator and the model agree over " << totals.commands << " commands, and "
            << totals.loads << " saved games changed nothing.\n";
}
