#include "race.hpp"

#include <algorithm>
#include <ctime>

namespace twixt::bench {
namespace {

// Unlike the wall clock, this stands still while another process has the core.
std::int64_t cpu_nanoseconds() {
  constexpr std::int64_t per_second = 1'000'000'000;
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * per_second + now.tv_nsec;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::int64_t time_steps(Contender& contender, int steps) {
  const std::int64_t start = cpu_nanoseconds();
  for (int i = 0; i < steps; ++i) contender.step();
  return cpu_nanoseconds() - start;
}

std::int64_t time_turn(Contender& contender, Pace pace, int steps) {
  if (pace == Pace::frames) {
    contender.step();
    return time_steps(contender, steps);
  }
  contender.prepare();
  contender.step();
  std::int64_t total = 0;
  for (int i = 0; i < steps; ++i) {
    contender.prepare();
    total += time_steps(contender, 1);
  }
  return total;
}

}  // namespace

Scores race(const Plan& plan, Pace pace, std::size_t items, const Contenders& contenders) {
  const double work = static_cast<double>(items) * plan.steps;
  std::vector<std::vector<double>> costs(contenders.size());
  for (int round = 0; round < plan.rounds; ++round) {
    for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
      const std::size_t who = (turn + static_cast<std::size_t>(round)) % contenders.size();
      const std::int64_t took = std::max<std::int64_t>(time_turn(*contenders[who], pace, plan.steps), 1);
      costs[who].push_back(static_cast<double>(took) / work);
    }
  }

  Scores scores;
  for (std::size_t who = 0; who < contenders.size(); ++who) {
    std::vector<double> ratios = costs[who];
    for (std::size_t round = 0; round < ratios.size(); ++round) ratios[round] /= costs[0][round];
    const double bytes = static_cast<double>(contenders[who]->bytes_held()) / static_cast<double>(items);
    scores.push_back({contenders[who]->name(), median(costs[who]), median(ratios),
                      contenders[who]->correct(plan.length()), bytes});
  }
  return scores;
}

}  // namespace twixt::bench
