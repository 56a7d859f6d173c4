// From a glTF file to the palette of a vertex shader, with a cross-fade on the way.
// Usage: example-character FILE.glb

#include <twixt/io/file.hpp>
#include <twixt/io/model.hpp>
#include <twixt/rig.hpp>

#include <cstdio>
#include <vector>

using namespace twixt;
using namespace twixt::rig;
using namespace std::chrono_literals;

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: example-character FILE.glb\n", stderr);
    return 2;
  }
  const Result<io::Model> model = io::load_model(argv[1]);
  if (!model || model->skins.empty() || model->animations.size() < 2) {
    const Error error = model ? Error{"the model needs a skin and two animations"} : model.error();
    std::fprintf(stderr, "%s\n", io::describe(argv[1], error).c_str());
    return 1;
  }
  const Animation first = model->animations[0].with_wrap(Wrap::loop);
  const Animation second = model->animations[1].with_wrap(Wrap::loop);
  const Skin& skin = model->skins[0];

  Mixer mixer{model->skeleton};
  std::vector<Mat4> matrices(model->skeleton.size());
  std::vector<Mat4> palette(skin.joints.size());
  for (int frame = 0; frame < 60; ++frame) {
    // Playing what is playing changes nothing, so a game can say each frame what it wants.
    mixer.play(frame < 30 ? first : second, {.fade = 250ms});
    mixer.update(frames(1, 60));
    if (!to_model(mixer.pose(), matrices) || !skin_matrices(skin, matrices, palette)) return 1;
    // A renderer would now call glUniformMatrix4fv(location, palette.size(), GL_FALSE, palette[0].m.data()).

    if (frame % 10 == 9) {
      std::printf("frame %d: %s %.2f, %s %.2f\n", frame, first.name().c_str(), mixer.weight(first),
                  second.name().c_str(), mixer.weight(second));
    }
  }
  return mixer.weight(first) == 0 && mixer.weight(second) == 1 ? 0 : 1;
}
