#include "caplets/model/loop.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace twixt::caplets {
namespace {

constexpr Time longest_exact_loop = std::chrono::seconds{60};
constexpr Time longest_fitted_loop = std::chrono::seconds{20};
constexpr std::int64_t most_fitted_cycles = 100;

std::set<Time> periods_of(const Animation& animation) {
  std::set<Time> periods;
  for (const auto& [id, row] : animation.rows) {
    if (row.period() > Time{}) periods.insert(row.period());
  }
  return periods;
}

std::optional<Time> common_multiple(const std::set<Time>& periods) {
  const std::int64_t limit = std::max(longest_exact_loop, *periods.rbegin()).ticks();
  std::int64_t ticks = 1;
  for (const Time period : periods) {
    const std::int64_t factor = period.ticks() / std::gcd(ticks, period.ticks());
    if (factor > limit / ticks) return std::nullopt;
    ticks *= factor;
  }
  return Time::from_ticks(ticks);
}

double worst_stretch(const std::set<Time>& periods, Time length) {
  double worst = 0;
  for (const Time period : periods) worst = std::max(worst, std::abs(fitting_rate(period, length) - 1));
  return worst;
}

Time nearest_fit(const std::set<Time>& periods) {
  const Time longest = *periods.rbegin();
  Time best = longest;
  // A longer loop makes a larger file, so it must fit markedly better.
  constexpr double worthwhile = 0.7;
  for (std::int64_t cycles = 2; cycles <= most_fitted_cycles && longest * cycles <= longest_fitted_loop;
       ++cycles) {
    if (worst_stretch(periods, longest * cycles) < worthwhile * worst_stretch(periods, best))
      best = longest * cycles;
  }
  return best;
}

}  // namespace

Loop common_loop(const Animation& animation) {
  const std::set<Time> periods = periods_of(animation);
  Time settled{};
  for (const auto& [id, row] : animation.rows) {
    if (row.animated() && row.period() == Time{}) settled = std::max(settled, row.length());
  }
  if (periods.empty()) return {settled > Time{} ? settled : default_length};
  const std::optional<Time> exact = common_multiple(periods);
  Time length = exact ? *exact : nearest_fit(periods);
  if (settled > length) length = length * ((settled.ticks() - 1) / length.ticks() + 1);
  return {std::min(length, max_length), true};
}

double misfit(const Animation& animation) {
  return animation.wrap == Wrap::loop ? worst_stretch(periods_of(animation), animation.length) : 0;
}

bool ends_elsewhere(const Animation& animation) {
  return std::ranges::any_of(animation.rows, [](const auto& entry) {
    const Row& row = entry.second;
    return row.property() != Property::sound && row.animated() && row.period() == Time{} &&
           !nearly_equal(row.keys().front().value, row.keys().back().value);
  });
}

double fitting_rate(Time period, Time fit) {
  if (period == Time{} || fit.ticks() % period.ticks() == 0) return 1;
  const double cycles = double(fit.ticks()) / double(period.ticks());
  return std::max(std::round(cycles), 1.0) / cycles;
}

}  // namespace twixt::caplets
