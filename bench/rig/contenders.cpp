#include "contenders.hpp"

#include <twixt/track.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace twixt::bench {
namespace {

constexpr float tolerance = 1e-3f;

struct Local {
  glm::vec3 translation;
  glm::quat rotation;
  glm::vec3 scale;
};

glm::vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }
glm::quat to_glm(Quat q) { return {q.w, q.x, q.y, q.z}; }

bool agrees(const rig::Transform& a, const Local& b) {
  return glm::length(to_glm(a.translation) - b.translation) + glm::length(to_glm(a.rotation) - b.rotation) +
             glm::length(to_glm(a.scale) - b.scale) <
         tolerance;
}

// The keys of one part of a joint, as a tutorial keeps them.
template <class T>
class PlainChannel {
 public:
  template <class Value>
  explicit PlainChannel(const std::vector<Key<Value>>& keys) {
    for (const Key<Value>& key : keys) {
      times_.push_back(static_cast<float>(key.time.seconds()));
      values_.push_back(to_glm(key.value));
    }
  }

  T at(float time) const {
    const auto next = static_cast<std::size_t>(std::upper_bound(times_.begin() + 1, times_.end() - 1, time) -
                                               times_.begin());
    const float part = (time - times_[next - 1]) / (times_[next] - times_[next - 1]);
    if constexpr (std::is_same_v<T, glm::quat>) {
      return glm::slerp(values_[next - 1], values_[next], part);
    } else {
      return glm::mix(values_[next - 1], values_[next], part);
    }
  }

 private:
  std::vector<float> times_;
  std::vector<T> values_;
};

struct PlainJoint {
  explicit PlainJoint(const rig::JointKeys& keys)
      : translation(keys.translation), rotation(keys.rotation), scale(keys.scale) {}

  Local at(float time) const { return {translation.at(time), rotation.at(time), scale.at(time)}; }

  PlainChannel<glm::vec3> translation;
  PlainChannel<glm::quat> rotation;
  PlainChannel<glm::vec3> scale;
};

std::vector<PlainJoint> plain_animation(const std::vector<rig::JointKeys>& keys) {
  return {keys.begin(), keys.end()};
}

Time within_loop(Time time) { return Time::from_ticks(time.ticks() % loop_length.ticks()); }

class PlainLoop final : public Contender {
 public:
  PlainLoop(std::size_t size, Work work, Spacing spacing)
      : Contender("GLM loop"),
        work_(work),
        walk_keys_(make_keys(1, spacing)),
        walk_(plain_animation(walk_keys_)),
        run_(plain_animation(make_keys(2, spacing))),
        locals_(size * joint_count),
        matrices_(size * joint_count) {}

  void step() override {
    now_ += frame;
    const auto run_time = static_cast<float>(within_loop(now_).seconds());
    const auto weight = static_cast<float>(std::min(now_.seconds() / fade_length.seconds(), 1.0));
    for (std::size_t first = 0; first < locals_.size(); first += joint_count) {
      const auto walk_time =
          static_cast<float>(within_loop(now_ + head_start(first / joint_count)).seconds());
      for (std::size_t joint = 0; joint < joint_count; ++joint) {
        const Local& a = locals_[first + joint] = walk_[joint].at(walk_time);
        if (work_ == Work::sample) continue;
        const glm::mat4 local = blended_matrix(a, run_[joint].at(run_time), weight);
        const int parent = parent_of(static_cast<int>(joint));
        matrices_[first + joint] =
            parent < 0 ? local : matrices_[first + static_cast<std::size_t>(parent)] * local;
      }
    }
  }

  bool correct(Time elapsed) override {
    return std::ranges::all_of(walk_keys_, [&](const rig::JointKeys& keys) {
      const Time time = within_loop(elapsed);
      return agrees({Track<Vec3>::make(keys.translation)->at(time),
                     Track<Quat>::make(keys.rotation)->at(time), Track<Vec3>::make(keys.scale)->at(time)},
                    local(0, keys.joint));
    });
  }

  const Local& local(std::size_t character, int joint) const { return locals_[index(character, joint)]; }
  const glm::mat4& matrix(std::size_t character, int joint) const {
    return matrices_[index(character, joint)];
  }

 private:
  static std::size_t index(std::size_t character, int joint) {
    return character * joint_count + static_cast<std::size_t>(joint);
  }

  static glm::mat4 blended_matrix(const Local& a, const Local& b, float weight) {
    const float share = glm::dot(a.rotation, b.rotation) < 0 ? -weight : weight;
    glm::mat4 matrix = glm::mat4_cast(glm::normalize(a.rotation * (1 - weight) + b.rotation * share));
    const glm::vec3 scale = glm::mix(a.scale, b.scale, weight);
    for (int column = 0; column < 3; ++column) matrix[column] *= scale[column];
    matrix[3] = glm::vec4(glm::mix(a.translation, b.translation, weight), 1);
    return matrix;
  }

  Work work_;
  std::vector<rig::JointKeys> walk_keys_;
  std::vector<PlainJoint> walk_, run_;
  std::vector<Local> locals_;
  std::vector<glm::mat4> matrices_;
  Time now_;
};

class TwixtSampling final : public Contender {
 public:
  TwixtSampling(const char* name, const rig::Skeleton& skeleton, std::size_t size, Spacing spacing,
                const PlainLoop& judge)
      : Contender(name),
        walk_(make_animation(skeleton, 1, spacing)),
        poses_(size, rig::Pose{skeleton}),
        judge_(judge) {}

  void step() override {
    now_ += frame;
    for (std::size_t i = 0; i < poses_.size(); ++i) rig::sample(walk_, now_ + head_start(i), poses_[i]);
  }

  bool correct(Time) override {
    for (std::size_t i = 0; i < poses_.size(); ++i) {
      for (int joint = 0; joint < joint_count; ++joint) {
        if (!agrees(poses_[i].get(joint), judge_.local(i, joint))) return false;
      }
    }
    return true;
  }

 private:
  rig::Animation walk_;
  std::vector<rig::Pose> poses_;
  const PlainLoop& judge_;
  Time now_;
};

class TwixtFading final : public Contender {
 public:
  TwixtFading(const char* name, const rig::Skeleton& skeleton, std::size_t size, Spacing spacing,
              const PlainLoop& judge)
      : Contender(name),
        mixers_(make_crowd(skeleton, size, spacing)),
        matrices_(size * joint_count),
        judge_(judge) {}

  void step() override {
    for (std::size_t i = 0; i < mixers_.size(); ++i) {
      mixers_[i].update(frame);
      rig::to_model(mixers_[i].pose(), std::span(matrices_).subspan(i * joint_count, joint_count));
    }
  }

  bool correct(Time) override {
    for (std::size_t i = 0; i < matrices_.size(); ++i) {
      const glm::mat4 error = glm::make_mat4(matrices_[i].m.data()) -
                              judge_.matrix(i / joint_count, static_cast<int>(i % joint_count));
      if (!(glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) + glm::length(error[3]) <
            tolerance))
        return false;
    }
    return mixers_[0].fading();
  }

 private:
  std::vector<rig::Mixer> mixers_;
  std::vector<rig::Mat4> matrices_;
  const PlainLoop& judge_;
};

}  // namespace

Scores race_characters(const Plan& plan, Work work, Spacing spacing) {
  auto loop = std::make_unique<PlainLoop>(plan.size, work, spacing);
  Contenders contenders;
  const auto enter = [&](const char* name, Kernel kernel) {
    if (work == Work::sample) {
      contenders.push_back(
          std::make_unique<TwixtSampling>(name, make_skeleton(kernel), plan.size, spacing, *loop));
    } else {
      contenders.push_back(
          std::make_unique<TwixtFading>(name, make_skeleton(kernel), plan.size, spacing, *loop));
    }
  };
  enter("twixt", Kernel::automatic);
  if (kernel_supported(Kernel::avx2)) enter("sse2", Kernel::sse2);
  enter("scalar", Kernel::scalar);
  contenders.push_back(std::move(loop));
  return race(plan, Pace::frames, plan.size * joint_count, contenders);
}

}  // namespace twixt::bench
