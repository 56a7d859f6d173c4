#include <cstdio>
#include <cstdlib>
#include <new>

#include "contenders.hpp"

namespace {

thread_local std::size_t allocated_bytes = 0;

void* counted(std::size_t size, void* block) {
  if (!block) std::abort();
  allocated_bytes += size;
  return block;
}

}  // namespace

void* operator new(std::size_t size) { return counted(size, std::malloc(size + 1)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return counted(size, std::aligned_alloc(unit, (size / unit + 1) * unit));
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t) noexcept { std::free(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { std::free(block); }

namespace twixt::bench {
namespace {

// As glTF stores them: a float for each component, and one for the time, which a joint's parts share.
std::size_t gltf_bytes(const std::vector<rig::JointKeys>& joints) {
  std::size_t floats = 0;
  for (const rig::JointKeys& keys : joints) floats += keys.rotation.size() * (3 + 4 + 3 + 1);
  return floats * sizeof(float);
}

}  // namespace

bool report_memory() {
  constexpr std::size_t mixer_budget = 8192;
  const rig::Skeleton skeleton = make_skeleton();
  for (const Spacing spacing : {Spacing::even, Spacing::uneven}) {
    std::printf("an animation with %s keys: %zu bytes, against %zu as glTF keys\n",
                spacing == Spacing::even ? "even" : "uneven", make_animation(skeleton, 1, spacing).bytes(),
                gltf_bytes(make_keys(1, spacing)));
  }

  // Everything that the mixer ever allocated is counted, though it may have given some back.
  const rig::Animation walk = make_animation(skeleton, 1, Spacing::even).with_cues({{seconds(1), "step"}});
  const rig::Animation run = make_animation(skeleton, 2, Spacing::even);
  bool within_budget = true;
  for (const bool inertial : {false, true}) {
    const std::size_t before = allocated_bytes;
    rig::Mixer mixer{skeleton};
    mixer.play(run);
    mixer.play(walk, {.fade = fade_length, .inertial = inertial});
    const std::size_t warm = allocated_bytes;
    for (int i = 0; i < 1000; ++i) mixer.update(frame);
    const std::size_t bytes = sizeof mixer + warm - before;
    std::printf("a mixer in %s: %zu bytes, and %zu more in 1,000 updates\n",
                inertial ? "an inertial transition" : "a fade", bytes, allocated_bytes - warm);
    within_budget = within_budget && bytes < mixer_budget && allocated_bytes == warm;
  }
  return within_budget;
}

}  // namespace twixt::bench
