// Plays each scene on each kernel that this machine runs, and fails unless each gives its pinned hash.

#include <cstdint>
#include <cstdio>

#include "characters.hpp"
#include "gameplay.hpp"
#include "gestures.hpp"
#include "scene.hpp"

namespace {

struct PinnedScene {
  const char* name;
  determinism::Outcome (*play)(twixt::Kernel);
  std::uint64_t hash;
};

// A change of one of these numbers is a change of released behaviour: it breaks users' replays and rollback.
constexpr PinnedScene scenes[] = {
    {"tweens", determinism::play_scene, 0xe085f3925a44a7a2},
    {"characters", determinism::play_characters, 0x6ed276dcec76e56a},
    {"gameplay", determinism::play_gameplay, 0x6dfebc5879201e42},
    {"gestures", determinism::play_gestures, 0x43c6bfdc5a409a19},
    {"machines", determinism::play_machine, 0x2796c82713c72219},
};

struct NamedKernel {
  twixt::Kernel kernel;
  const char* name;
};

constexpr NamedKernel kernels[] = {{twixt::Kernel::scalar, "scalar"},
                                   {twixt::Kernel::sse2, "sse2"},
                                   {twixt::Kernel::avx2, "avx2"},
                                   {twixt::Kernel::neon, "neon"},
                                   {twixt::Kernel::wasm_simd, "wasm"}};

// In halves, as old Windows runtimes have no %llx.
void print_hash(const char* name, std::uint64_t hash) {
  std::printf("%-6s  %08x%08x", name, static_cast<unsigned>(hash >> 32), static_cast<unsigned>(hash));
}

const char* fault_of(const determinism::Outcome& outcome, std::uint64_t pinned_hash) {
  if (outcome.errors > 0) return "a call was refused";
  if (!outcome.rollback_agrees) return "the rollback gave another future";
  return outcome.hash == pinned_hash ? nullptr : "not the pinned hash";
}

}  // namespace

int main() {
  int passes = 0;
  int failures = 0;
  for (const PinnedScene& scene : scenes) {
    print_hash("pinned", scene.hash);
    std::printf("  %s\n", scene.name);
    for (const auto& [kernel, name] : kernels) {
      if (!twixt::kernel_supported(kernel)) continue;
      const determinism::Outcome outcome = scene.play(kernel);
      const char* fault = fault_of(outcome, scene.hash);
      print_hash(name, outcome.hash);
      std::printf("  %d events  %s\n", outcome.events, fault ? fault : "ok");
      ++(fault ? failures : passes);
    }
  }
  return passes > 0 && failures == 0 ? 0 : 1;
}
