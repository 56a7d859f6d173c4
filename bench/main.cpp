#include <getopt.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <iterator>
#include <optional>
#include <string_view>

#include "workload.hpp"

namespace twixt::bench {
namespace {

constexpr int exit_wrong_output = 1;
constexpr int exit_wrong_call = 2;

constexpr std::size_t quick_size = 300;
constexpr std::size_t largest_size = 10'000'000;

struct Options {
  Workloads workloads;
  std::vector<std::size_t> sizes;
  bool quick = false;
  bool tsv = false;
  bool help = false;
};

Workloads all_workloads() {
  Workloads all;
  for (const Workloads& some :
       {game_workloads(), gameplay_workloads(), mix_workloads(), tween_workloads(), overhead_workloads(),
        feature_workloads(), ending_workloads(), composition_workloads(), scaling_workloads()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
#ifdef TWIXT_BENCH_SAVING
  std::ranges::move(saving_workloads(), std::back_inserter(all));
#endif
  return all;
}

void print_help(const Workloads& workloads) {
  std::puts(
      "Usage: twixt-bench [--size N]... [--quick] [--tsv] [WORKLOAD]...\n\n"
      "Times Twixt beside its rivals, in turns and in CPU time, and checks every output.\n"
      "A cost is for one frame at 60 Hz, unless its unit says otherwise. Beside a rival's cost\n"
      "stands the median of its ratios to Twixt's: above 1, Twixt is ahead.\n\n"
      "  --size N  run at this size, not at each workload's own\n"
      "  --quick   a small, short run that only shows that the outputs are right\n"
      "  --tsv     print tab-separated values, which chart.py reads\n\n"
      "Workloads (all of them, if none is named):");
  std::string last;
  for (const Workload& workload : workloads) {
    const std::string& name = workload.family.empty() ? workload.name : workload.family;
    if (std::exchange(last, name) != name)
      std::printf("  %-16s %s\n", name.c_str(), workload.description.c_str());
  }
}

std::optional<std::size_t> read_size(std::string_view text) {
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  if (error != std::errc{} || end != text.data() + text.size() || size < 1 || size > largest_size) return {};
  return size;
}

// Says what is wrong on stderr, and gives nothing.
std::optional<Options> read_options(int argc, char** argv) {
  constexpr std::array<option, 5> flags{{{"size", required_argument, nullptr, 's'},
                                         {"quick", no_argument, nullptr, 'q'},
                                         {"tsv", no_argument, nullptr, 't'},
                                         {"help", no_argument, nullptr, 'h'},
                                         {}}};
  Options options;
  for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags.data(), nullptr)) != -1;) {
    switch (flag) {
      case 'q': options.quick = true; break;
      case 't': options.tsv = true; break;
      case 'h': options.help = true; break;
      case 's':
        if (const auto size = read_size(optarg)) {
          options.sizes.push_back(*size);
          break;
        }
        std::fprintf(stderr, "twixt-bench: --size takes a whole number from 1 to %zu, not '%s'\n",
                     largest_size, optarg);
        return {};
      default: return {};
    }
  }

  const Workloads all = all_workloads();
  for (int i = optind; i < argc; ++i) {
    const std::size_t before = options.workloads.size();
    std::copy_if(all.begin(), all.end(), std::back_inserter(options.workloads), [&](const Workload& w) {
      return w.name == argv[i] || (!w.family.empty() && w.family == argv[i]);
    });
    if (options.workloads.size() == before) {
      std::fprintf(stderr, "twixt-bench: there is no workload '%s'; --help lists them\n", argv[i]);
      return {};
    }
  }
  if (options.workloads.empty()) options.workloads = all;
  if (options.quick && options.sizes.empty()) options.sizes = {quick_size};
  return options;
}

Plan plan_for(std::size_t size, bool quick) {
  if (quick) return {.size = size, .rounds = 2, .steps = 20};
  // Enough steps to dwarf the cost of reading the clock, and so few that a leg, which may last three
  // times as long as the race, fits Tweeny's limit of 65 s.
  constexpr std::size_t items_a_turn = 2'000'000;
  return {.size = size,
          .rounds = 11,
          .steps = static_cast<int>(std::clamp<std::size_t>(items_a_turn / size, 3, 100))};
}

void print_row(const Workload& workload, std::size_t size, const Scores& scores, bool tsv) {
  if (tsv) {
    for (const Score& score : scores) {
      std::printf("%s\t%zu\t%s\t%s\t%.3f\t%.3f\t%.0f\n", workload.name.c_str(), size, workload.unit.c_str(),
                  score.name.c_str(), score.cost, score.ratio, score.bytes);
    }
  } else {
    std::printf("%-18s %8zu %9.2f %-10s", workload.name.c_str(), size, scores[0].cost, workload.unit.c_str());
    for (std::size_t i = 1; i < scores.size(); ++i) {
      std::printf(" %10s %7.2f %6.2fx", scores[i].name.c_str(), scores[i].cost, scores[i].ratio);
    }
    if (scores[0].bytes > 0) std::printf(" %6.0f bytes each", scores[0].bytes);
    std::puts("");
  }
  std::fflush(stdout);
}

int run(const Options& options) {
  std::puts(options.tsv
                ? "workload\tsize\tunit\tcontender\tcost\tratio\tbytes"
                : "workload               size     twixt unit        rivals: cost, and times Twixt's");
  int status = 0;
  for (const Workload& workload : options.workloads) {
    for (const std::size_t size : options.sizes.empty() ? workload.sizes : options.sizes) {
      const Scores scores = workload.run(plan_for(size, options.quick));
      print_row(workload, size, scores, options.tsv);
      for (const Score& score : scores) {
        if (score.correct) continue;
        std::fprintf(stderr, "twixt-bench: the output of '%s' is wrong in %s at %zu\n", score.name.c_str(),
                     workload.name.c_str(), size);
        status = exit_wrong_output;
      }
    }
  }
  return status;
}

}  // namespace
}  // namespace twixt::bench

int main(int argc, char** argv) {
  using namespace twixt::bench;
  const std::optional<Options> options = read_options(argc, argv);
  if (!options) return exit_wrong_call;
  if (!options->help) return run(*options);
  print_help(all_workloads());
  return 0;
}
