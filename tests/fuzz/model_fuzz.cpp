#include <twixt/io/model.hpp>
#include <twixt/rig.hpp>

#include <cstdint>

#include "clip_checks.hpp"

// Whatever loads can be sampled and skinned.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace twixt;
  // With no folder, no file is read.
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const Result<io::Model> model = io::parse_model(bytes);
  if (!model) return 0;
  const auto require = [](const Result<void>& done) {
    fuzz::require(static_cast<bool>(done), done.error().message);
  };

  rig::Pose pose(model->skeleton);
  std::vector<rig::Mat4> matrices(model->skeleton.size());
  for (const rig::Animation& animation : model->animations) {
    require(sample(animation, animation.length() * 0.37, pose));
    require(sample(animation.rebind(model->skeleton), animation.length(), pose));
  }
  require(to_model(pose, matrices));
  for (const rig::Skin& skin : model->skins) {
    std::vector<rig::Mat4> palette(skin.joints.size());
    require(skin_matrices(skin, matrices, palette));
  }
  const Result<std::vector<Clip>> clips = io::parse_clips(bytes);
  if (!clips) return 0;
  for (const Clip& clip : *clips) {
    if (const Result<rig::Animation> bound = io::make_animation(clip, model->skeleton))
      require(sample(*bound, {}, pose));
  }
  return 0;
}
