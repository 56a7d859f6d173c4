#include "gallery/scenes/man.hpp"

#include <twixt/io/machine.hpp>

namespace twixt::gallery {

extern const std::string_view man_glb, man_machine_json;

const ModelFile& the_man() {
  static const ModelFile file{"man.glb", *io::parse_model(man_glb), *parse_meshes(man_glb)};
  return file;
}

rig::Machine make_man_machine() { return *io::parse_machine(man_machine_json, the_man().model.animations); }

void ManPainter::draw(app::Canvas& canvas, const rig::Pose& pose, const Placing& placing, app::Rect clip) {
  // In metres from his origin, which no pose takes him past.
  constexpr float sideways = 1.1f, above = 2.9f, below = 0.5f;
  const auto [origin, scale, yaw, pitch] = placing;
  const float left = std::max(clip.x, origin.x - sideways * scale);
  const float top = std::max(clip.y, origin.y - above * scale);
  const app::Rect box{left, top, std::min(clip.x + clip.width, origin.x + sideways * scale) - left,
                      std::min(clip.y + clip.height, origin.y + below * scale) - top};
  if (box.width <= 0 || box.height <= 0) return;
  posed_.set(the_man(), pose);
  rasterizer_.draw(canvas, Orbit::from_afar(origin, scale, yaw, pitch), the_man().primitives,
                   posed_.surfaces(), {.area = box, .closed = true});
}

}  // namespace twixt::gallery
