#include <twixt/rig/animation.hpp>

#include <cstring>
#include <utility>

#include "rig/animation/animation_data.hpp"

namespace twixt::rig {

namespace detail {

namespace {

std::vector<Cue> cues_in_order(std::span<const Cue> given, Ticks length) {
  std::vector<Cue> cues(given.begin(), given.end());
  for (Cue& cue : cues) cue.time = Time::from_ticks(std::clamp<Ticks>(cue.time.ticks(), 0, length));
  sort_by_time(cues);
  return cues;
}

template <class T>
std::size_t bytes_of(const std::vector<T>& items) {
  return items.size() * sizeof(T);
}

template <class T>
std::size_t bytes_of(const Track<T>* track) {
  if (!track) return 0;
  const std::size_t spline =
      track->interpolation() == Interpolation::smooth ? sizeof(twixt::detail::Cubic<T>) : 0;
  return track->keys().size() * (sizeof(Key<T>) + sizeof(Ticks) + spline);
}

Result<void> check_sample(const char* call, const AnimationData& animation, Time time, const Pose& pose) {
  if (!fits(pose, RigAccess::data(animation.skeleton))) return wrong_pose(call, pose);
  if (animation.wrong_reference) return refusal(call, wrong_reference_fault);
  if (!time.valid()) return refusal(call, "the time is not valid");
  return {};
}

}  // namespace

bool same_motion(const AnimationData& a, const AnimationData& b) {
  if (&a.frames() != &b.frames() || a.wrap != b.wrap) return false;
  const Block* first = a.reference_blocks();
  const Block* second = b.reference_blocks();
  if (first == second || !first || !second) return first == second;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that must be the same.
  return std::memcmp(first, second, bytes_of(RigAccess::data(a.skeleton).rest)) == 0;
}

}  // namespace detail

Animation::Animation(detail::AnimationData&& data) : data_(std::move(data)) {}

Result<Animation> Animation::make(const Skeleton& skeleton, std::span<const JointKeys> joints,
                                  std::span<const ChannelKeys> channels, const AnimationSettings& settings) {
  if (settings.wrap > Wrap::ping_pong) return Error{"the wrap is unknown"};
  detail::Ticks length = settings.length.ticks();
  if (length < 0 || length >= detail::longest_time) {
    return Error{"the length is negative, not finite or over 100 years"};
  }
  Result<detail::Frames> frames =
      detail::read_keys(detail::RigAccess::data(skeleton), joints, channels, settings.wrap, length);
  if (!frames) return frames.error();
  for (const Cue& cue : settings.cues) {
    if (cue.time.ticks() < 0 || cue.time.ticks() > length) {
      return Error{"the time of the cue \"" + cue.name + "\" is not from 0 to the animation's length"};
    }
  }
  return Animation{{skeleton, twixt::detail::Shared(*std::move(frames)), length, settings.wrap, std::nullopt,
                    detail::cues_in_order(settings.cues, length), settings.name}};
}

const Skeleton& Animation::skeleton() const { return data_->skeleton; }
const std::string& Animation::name() const { return data_->name; }
Wrap Animation::wrap() const { return data_->wrap; }
std::span<const Cue> Animation::cues() const { return data_->cues; }
Time Animation::length() const { return Time::from_ticks(data_->length); }
bool Animation::is_additive() const { return data_->reference.has_value(); }

std::size_t Animation::bytes() const {
  using detail::bytes_of;
  const detail::Frames& frames = data_->frames();
  std::size_t total = sizeof frames + bytes_of(frames.chunks) + bytes_of(frames.runs) +
                      bytes_of(frames.strips) + bytes_of(frames.times) + bytes_of(frames.rows) +
                      bytes_of(frames.eased);
  for (const detail::EasedCurve& curve : frames.eased) {
    total += bytes_of(std::get_if<Track<float>>(&curve.track)) +
             bytes_of(std::get_if<Track<Vec3>>(&curve.track)) +
             bytes_of(std::get_if<Track<Quat>>(&curve.track));
  }
  return total;
}

Animation Animation::with_name(std::string name) const {
  detail::AnimationData data = detail::RigAccess::data(*this);
  data.name = std::move(name);
  return Animation{std::move(data)};
}

Animation Animation::with_wrap(Wrap wrap) const {
  detail::AnimationData data = detail::RigAccess::data(*this);
  data.wrap = wrap > Wrap::ping_pong ? Wrap::clamp : wrap;
  return Animation{std::move(data)};
}

Animation Animation::with_cues(std::span<const Cue> cues) const {
  detail::AnimationData data = detail::RigAccess::data(*this);
  data.cues = detail::cues_in_order(cues, data.length);
  return Animation{std::move(data)};
}

Animation Animation::additive() const {
  detail::AnimationData plain = detail::RigAccess::data(*this);
  plain.reference.reset();
  plain.wrong_reference = false;
  Pose first{skeleton()};
  sample(Animation{std::move(plain)}, {}, first);
  return additive(first);
}

Animation Animation::additive(const Pose& reference) const {
  detail::AnimationData data = detail::RigAccess::data(*this);
  data.wrong_reference = !detail::fits(reference, detail::RigAccess::data(skeleton()));
  data.reference.emplace(data.wrong_reference ? Pose{skeleton()} : Pose{reference});
  return Animation{std::move(data)};
}

Result<void> sample(const Animation& animation, Time time, Pose& pose) {
  const detail::AnimationData& data = detail::RigAccess::data(animation);
  if (Result<void> checked = detail::check_sample("sample", data, time, pose); !checked) return checked;
  const detail::SkeletonData& skeleton = detail::skeleton_of(pose);
  const detail::Ticks local = detail::local_time(data, time.ticks());
  detail::Block* const blocks = detail::RigAccess::blocks(pose).data();
  detail::for_each_chunk(skeleton, [&](detail::Chunk chunk) {
    detail::sample_chunk(data, *skeleton.kernels, local, chunk, {blocks + chunk.first, nullptr, 1, nullptr});
  });
  return {};
}

Result<void> add(const Animation& animation, Time time, float weight, Pose& pose, const Mask& mask) {
  const detail::AnimationData& data = detail::RigAccess::data(animation);
  const detail::SkeletonData& skeleton = detail::skeleton_of(pose);
  if (Result<void> checked = detail::check_sample("add", data, time, pose); !checked) return checked;
  if (Result<void> checked = detail::check_mask("add", mask, skeleton); !checked) return checked;
  if (!(std::fabs(weight) <= detail::most_additive_weight)) {
    return detail::refusal("add", "the weight is not finite, or is over 1,000");
  }
  if (!data.reference)
    return detail::refusal("add", "the animation is not additive; see Animation::additive");
  const detail::Ticks local = detail::local_time(data, time.ticks());
  detail::for_each_chunk(skeleton, [&](detail::Chunk chunk) {
    detail::Sum sums[detail::chunk_blocks];
    skeleton.kernels->clear(sums, chunk.count);
    detail::sample_chunk(data, *skeleton.kernels, local, chunk, {nullptr, sums, 1, nullptr});
    detail::Block* const blocks = detail::RigAccess::blocks(pose).data() + chunk.first;
    skeleton.kernels->add(sums, detail::influence_of(weight, mask, chunk.first), blocks, blocks, chunk.count);
  });
  return {};
}

}  // namespace twixt::rig
