#include <twixt/io.hpp>
#include <twixt/io/model.hpp>

#include <cstdio>
#include <set>

#include "contenders.hpp"

namespace twixt::bench {
namespace {

// As floats, with each list of times counted once.
std::size_t key_bytes(const Clip& clip) {
  std::set<std::vector<Time>> times;
  std::size_t floats = 0;
  for (const ClipTrack& track : clip.tracks()) {
    const std::size_t values = track.options.interpolation == Interpolation::hermite ? 3 : 1;
    floats +=
        track.key_times.size() * (track.components * values + (times.insert(track.key_times).second ? 1 : 0));
  }
  return floats * sizeof(float);
}

// Each character fades from one of the model's animations to the next.
class ModelCrowd final : public Contender {
 public:
  ModelCrowd(const io::Model& model, std::size_t size)
      : Contender("twixt"),
        mixers_(size, rig::Mixer{model.skeleton}),
        matrices_(size, std::vector<rig::Mat4>(model.skeleton.size())) {
    const auto loop = [&](std::size_t i) {
      return model.animations[i % model.animations.size()].with_wrap(Wrap::loop);
    };
    for (std::size_t i = 0; i < size; ++i) {
      mixers_[i].play(loop(i));
      mixers_[i].seek(head_start(i));
      mixers_[i].play(loop(i + 1), {.fade = fade_length, .restart = true});
    }
  }

  void step() override {
    for (std::size_t i = 0; i < mixers_.size(); ++i) {
      mixers_[i].update(frame);
      rig::to_model(mixers_[i].pose(), matrices_[i]);
    }
  }
  bool correct(Time) override { return mixers_[0].fading(); }

 private:
  std::vector<rig::Mixer> mixers_;
  std::vector<std::vector<rig::Mat4>> matrices_;
};

}  // namespace

bool report_model(const Plan& plan, const char* path) {
  const Result<io::Model> model = io::load_model(path);
  const Result<std::vector<Clip>> clips = io::load_clips(path);
  if (!model || !clips || model->animations.empty() || model->skeleton.size() == 0) {
    const Error error = !model   ? model.error()
                        : !clips ? clips.error()
                                 : Error{"the model has nothing to play"};
    std::fprintf(stderr, "%s\n", io::describe(path, error).c_str());
    return false;
  }
  std::size_t ours = 0, theirs = 0;
  for (const rig::Animation& animation : model->animations) ours += animation.bytes();
  for (const Clip& clip : *clips) theirs += key_bytes(clip);
  std::printf("%zu animations: %zu bytes, against %zu as glTF keys\n", model->animations.size(), ours,
              theirs);

  const std::size_t joints = model->skeleton.size();
  const Scores scores =
      race(plan, Pace::frames, plan.size * joints, line_up(std::make_unique<ModelCrowd>(*model, plan.size)));
  std::printf("fade to model space: %.2f ns for each of %zu joints\n", scores[0].cost, joints);
  return scores[0].correct;
}

}  // namespace twixt::bench
