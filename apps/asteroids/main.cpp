#include <iostream>
#include <random>

#include "asteroids/view/painter.hpp"
#include "asteroids/window/run.hpp"
#include "common/command_line.hpp"
#include "common/png.hpp"
#include "common/window.hpp"

namespace asteroids {
namespace {

using twixt::app::Image;

constexpr std::uint64_t usual_headless_seed = 1;

constexpr const char* help_footer = R"(Keys:
  Left, Right or A, D   turn          Shift or H       hyperspace     M     sound on or off
  Up or W               thrust        hold R           rewind         F11   full screen
  Space                 fire          P or Escape      pause          F1    inspector

Examples:
  twixt-asteroids --record best.replay
  twixt-asteroids --replay best.replay
  twixt-asteroids --headless --autopilot --seed 7 --frames 3600 --screenshot minute.png

Each game ends by printing "score S wave W hash H".)";

struct Options {
  Script script;
  bool headless = false;
  std::optional<std::string> record;
  std::optional<std::string> replay;
  std::optional<std::string> screenshot;
  std::optional<std::string> scores;
};

// Prints and records each game as it ends. A failure waits for `finish`, so that it costs no high score.
class Scorer {
 public:
  explicit Scorer(const Options& options) : options_{options} {}

  void operator()(const Replay& played) {
    std::cout << to_string(played.outcome) << '\n' << std::flush;
    const std::optional<Replay>& original = options_.script.replay;
    if (original && original->inputs == played.inputs && original->outcome != played.outcome) {
      failure_ = *options_.replay + ": the replay went out of step: it was recorded ending on " +
                 to_string(original->outcome);
    } else if (options_.record) {
      try {
        save_replay(*options_.record, played);
      } catch (const std::runtime_error& error) {
        failure_ = error.what();
      }
    }
  }

  void finish() const {
    if (!failure_.empty()) throw std::runtime_error(failure_);
  }

 private:
  const Options& options_;
  std::string failure_;
};

Image play_headless(const Options& options, Scorer& scorer) {
  Session session{options.script.seed.value_or(usual_headless_seed), 0};
  while (!options.script.finished(session)) session.step(options.script.buttons(session, {}));
  scorer(session.replay());
  return options.screenshot ? Painter{}.paint(session, usual_size) : Image{};
}

Image play_in_window(const Options& options, Scorer& scorer) {
  const std::filesystem::path scores =
      options.scores ? std::filesystem::path{*options.scores} : usual_scores_path();
  Arcade arcade{options.script, ScoreFile{scores}, std::random_device{}(), std::ref(scorer)};
  try {
    return run_in_window(arcade);
  } catch (const twixt::app::NoDisplay& error) {
    throw std::runtime_error(std::string{error.what()} + "; --headless plays without one");
  }
}

int run(Options& options) {
  using twixt::app::UsageError;
  if (options.screenshot && twixt::app::lowercase_extension(*options.screenshot) != ".png") {
    throw UsageError("--screenshot writes a PNG, so its file must end in .png");
  }
  for (const auto* path : {&options.record, &options.replay, &options.scores}) {
    if (*path && (*path)->empty()) throw UsageError("a file name is empty");
  }
  if (options.replay) {
    options.script.replay = load_replay(*options.replay);
    options.script.seed = options.script.replay->seed;
  }
  if (options.record) require_room_for_replay(*options.record);

  Scorer scorer{options};
  const Image last_frame =
      options.headless ? play_headless(options, scorer) : play_in_window(options, scorer);
  if (options.screenshot) save_bytes(*options.screenshot, twixt::app::encode_png(last_frame));
  scorer.finish();
  return 0;
}

}  // namespace
}  // namespace asteroids

int main(int argc, char** argv) {
  asteroids::Options options;
  const twixt::app::Program program{"twixt-asteroids", "Asteroids, animated by Twixt."};
  program.flag("--headless", options.headless, "Play one game with no window or sound, as fast as possible");
  const auto autopilot = program.flag("--autopilot", options.script.autopilot, "Let the built-in pilot play");
  const auto seed =
      program
          .option("--seed", options.script.seed, "Seed of the game; otherwise random, or 1 with --headless")
          .value_name("N");
  program.option("--frames", options.script.steps, "Stop after N frames, of which there are 60 in a second")
      .value_name("N")
      .range(0, static_cast<double>(asteroids::most_steps));
  program.option("--record", options.record, "Save the game as a replay; of several, the last")
      .value_name("FILE");
  program.option("--replay", options.replay, "Play a recorded game")
      .value_name("FILE")
      .excludes(autopilot)
      .excludes(seed);
  program.option("--screenshot", options.screenshot, "Save a picture of the last frame")
      .value_name("FILE.png");
  program.option("--scores", options.scores, "Keep the high scores in this file").value_name("FILE");
  program.footer(asteroids::help_footer);
  return program.run(argc, argv, [&] { return asteroids::run(options); });
}
