#include "io/state/rig_format.hpp"

namespace twixt::io {

AnimationFinder::AnimationFinder(std::span<const rig::Animation> animations) : animations_(animations) {
  for (const rig::Animation& animation : animations) by_name_.emplace(animation.name(), &animation);
}

const rig::Animation* AnimationFinder::find(const std::string& name, Wrap wrap, bool additive) {
  const std::tuple key(name, wrap, additive);
  if (const auto known = found_.find(key); known != found_.end()) return &known->second;
  const auto fit = [&](const rig::Animation& animation) {
    return (animation.is_additive() == additive ? 2 : 0) + (animation.wrap() == wrap ? 1 : 0);
  };
  const rig::Animation* best = nullptr;
  for (auto [at, end] = by_name_.equal_range(name); at != end; ++at) {
    const rig::Animation& candidate = *at->second;
    if ((additive || !candidate.is_additive()) && (!best || fit(candidate) > fit(*best))) best = &candidate;
  }
  if (!best) return nullptr;
  const rig::Animation wrapped = best->wrap() == wrap ? *best : best->with_wrap(wrap);
  return &found_.emplace(key, wrapped.is_additive() == additive ? wrapped : wrapped.additive()).first->second;
}

std::string AnimationFinder::missing(const std::string& name, std::size_t faults_so_far) const {
  if (faults_so_far >= rig::detail::NameIndex::most_advised)
    return "unknown animation " + rig::detail::quoted_name(name);
  if (by_name_.contains(name))
    return "the animation " + rig::detail::quoted_name(name) + " was given only as an additive one";
  return rig::detail::index_animations(animations_).unknown("animation", name, faults_so_far);
}

}  // namespace twixt::io
