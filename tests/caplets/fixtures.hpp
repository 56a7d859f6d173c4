#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <ostream>
#include <vector>

#include "caplets/model/figure_file.hpp"
#include "caplets/model/man.hpp"
#include "caplets/model/pose.hpp"

namespace twixt::caplets {

using namespace std::chrono_literals;

inline void PrintTo(const SoundEvent& event, std::ostream* out) {
  *out << event.sound << " at " << event.time.seconds();
}

MATCHER_P3(IsAt, x, y, z, "") {
  constexpr double tolerance = 1e-5;
  *result_listener << "(" << arg.x << ", " << arg.y << ", " << arg.z << ")";
  return std::abs(arg.x - double(x)) < tolerance && std::abs(arg.y - double(y)) < tolerance &&
         std::abs(arg.z - double(z)) < tolerance;
}

inline constexpr const char* version_1_path = TWIXT_TEST_DIR "/caplets/samples/version-1.json";
inline constexpr const char* version_2_path = TWIXT_TEST_DIR "/caplets/samples/version-2.json";

/// Each row goes to the caplet whose index is beside it.
inline Figure figure_of(const std::vector<Caplet>& caplets, const std::vector<Link>& links = {},
                        const std::vector<std::pair<std::size_t, Row>>& rows = {}) {
  Figure figure;
  for (const Caplet& caplet : caplets) EXPECT_TRUE(figure.add(caplet));
  for (const Link& link : links) EXPECT_TRUE(figure.link(link.a, link.b));
  for (const auto& [caplet, row] : rows)
    figure.edit_animation().rows.emplace(RowId{caplet, row.property()}, row);
  return figure;
}

/// Made once, since that takes a while in a debug build.
inline const Figure& the_man() {
  static const Figure man = make_man();
  return man;
}

inline const Animation& named(const Figure& figure, const char* name) {
  return figure.animation(figure.find_animation(name).value());
}

/// In the first animation.
inline Pose posed(const Figure& figure, Time time) { return pose_at(figure, {&figure.animation(), time}); }

/// A radius that goes from 1 to 2 and back in `length`.
inline Row pulse(Time length) { return {{{0s, 1.f}, {length / 2, 2.f}}, {length}}; }

inline Row sound_at(Time time, const std::string& sound, Time length = 2s) {
  return {{{time, sound}}, {length}};
}

/// The file must load without a warning.
inline Figure loaded(const std::filesystem::path& path) {
  std::vector<Error> warnings;
  const Result<Figure> figure = load_figure(path, warnings);
  EXPECT_TRUE(figure) << figure.error().message;
  for (const Error& warning : warnings) ADD_FAILURE() << warning.message;
  return figure ? *figure : Figure{};
}

inline std::vector<double> key_seconds(const Row& row) {
  std::vector<double> times;
  for (const RowKey& key : row.keys()) times.push_back(key.time.seconds());
  return times;
}

}  // namespace twixt::caplets
