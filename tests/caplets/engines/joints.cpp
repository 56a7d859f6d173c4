// Prints where the editor has each caplet of a figure, for check.mjs. With no argument the figure is the man.
// A line is a link's two indices, or an animation, a time, a caplet, its centre and its radius.
#include <cstdio>

#include "caplets/model/figure_file.hpp"
#include "caplets/model/man.hpp"
#include "caplets/model/pose.hpp"

int main(int argc, char** argv) {
  using namespace twixt;
  using namespace twixt::caplets;
  constexpr int samples = 23;
  std::vector<Error> warnings;
  const Figure figure = argc > 1 ? *load_figure(argv[1], warnings) : make_man();
  for (const Link& link : figure.links()) std::printf("%zu\t%zu\n", link.a, link.b);
  for (std::size_t a = 0; a < figure.animation_count(); ++a) {
    const Animation& animation = figure.animation(a);
    for (int i = 0; i <= samples; ++i) {
      const Time time = animation.length * (double(i) / samples);
      const Pose pose = pose_at(figure, Moment{&animation, time}.closing());
      for (std::size_t k = 0; k < pose.spheres.size(); ++k) {
        const Sphere& sphere = pose.spheres[k];
        std::printf("%s\t%.9f\t%s\t%.9g\t%.9g\t%.9g\t%.9g\n", animation.name.c_str(), time.seconds(),
                    figure.at(k).name.c_str(), sphere.center.x, sphere.center.y, sphere.center.z,
                    sphere.radius);
      }
    }
  }
}
