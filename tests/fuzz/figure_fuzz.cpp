// Any bytes are either refused with a cause, or give a figure that can be posed, saved and read back the
// same.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "caplets/model/figure_file.hpp"
#include "caplets/model/pose.hpp"

namespace {

void require(bool condition, const std::string& what) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", what.c_str());
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace twixt;
  using namespace twixt::caplets;
  std::vector<Error> warnings;
  const auto figure = parse_figure({reinterpret_cast<const char*>(data), size}, "/figures", warnings);
  if (!figure) {
    require(!figure.error().message.empty(), "refused without a cause");
    return 0;
  }
  const auto text = write_figure(*figure, "/figures");
  require(bool(text), "cannot be saved: " + text.error().message);
  const auto again = parse_figure(*text, "/figures", warnings);
  require(bool(again), "cannot be read back: " + again.error().message);
  require(again->links() == figure->links(), "the links differ");
  require(again->animation_count() == figure->animation_count(), "the animations differ");

  for (std::size_t k = 0; k < figure->animation_count(); ++k) {
    const Animation& animation = figure->animation(k);
    const Animation& read_back = again->animation(k);
    require(animation.length > Time{} && animation.length == read_back.length, "the length is wrong");
    require(animation.sounds_between({}, seconds(5)) == read_back.sounds_between({}, seconds(5)),
            "the sounds differ");
    for (const Time time : {Time{}, animation.length * 0.37, animation.length, seconds(86'400.1)}) {
      const Pose pose = shown_pose(*figure, {&animation, time, true});
      const Pose other = shown_pose(*again, {&read_back, time, true});
      for (std::size_t i = 0; i < pose.spheres.size(); ++i) {
        const Sphere& a = pose.spheres[i];
        const Sphere& b = other.spheres.at(i);
        require(std::isfinite(a.center.x + a.center.y + a.center.z) && a.radius > 0,
                "the pose cannot be drawn");
        require(a.center == b.center && a.radius == b.radius && a.color == b.color, "the poses differ");
      }
    }
  }
  return 0;
}
