#pragma once

#include <optional>
#include <string>
#include <vector>

namespace twixt::cli {

/// What the command line gave. Each command uses its own part.
struct Arguments {
  std::string file;
  std::vector<std::string> inputs;
  std::optional<std::string> output;
  std::optional<std::string> clip;
  std::optional<std::string> model;
  std::vector<std::string> tracks;
  std::vector<std::string> times;
  std::optional<double> fps;
};

/// Each throws when it fails.
void sample(const Arguments& arguments);
void info(const Arguments& arguments);
void check(const Arguments& arguments);
void convert(const Arguments& arguments);
void plot(const Arguments& arguments);

}  // namespace twixt::cli
