// Carries a saved game from one process, or one machine, to another.
//
//   test-resume write FILE   plays the scene, and saves it on the way
//   test-resume read FILE    goes on from that file, with each kernel that this machine has
//
// Either way, the rest of the scene must have the bits that are pinned here.

#include <twixt/io/file.hpp>

#include <iostream>

#include "saves/scene.hpp"

namespace {

using namespace twixt;
using test::SavedScene;

constexpr std::uint64_t pinned = 0x53c3fe1ac2a023c9;

bool plays_as_pinned(SavedScene& scene) {
  const std::uint64_t hash = scene.play_from(SavedScene::sample_frame);
  std::cout << "kernel " << static_cast<int>(scene.anim.kernel()) << ": " << std::hex << hash
            << (hash == pinned ? " as pinned\n" : " DIFFERS\n");
  return hash == pinned;
}

Result<void> write(const char* file) {
  SavedScene scene({.identity = 1});
  scene.start();
  for (int frame = 0; frame < SavedScene::sample_frame; ++frame) scene.play_frame(frame);
  const Result<std::string> text = io::save_state(scene.anim, scene.names);
  if (!text) return text.error();
  if (Result<void> saved = io::save_file(file, *text); !saved) return saved;
  return plays_as_pinned(scene) ? Result<void>{} : Error{"the run that was saved has other bits"};
}

Result<void> read(const char* file) {
  const Result<std::string> text = io::read_file(file);
  if (!text) return text.error();
  for (const Kernel kernel : {Kernel::scalar, Kernel::sse2, Kernel::avx2, Kernel::neon, Kernel::wasm_simd}) {
    if (!kernel_supported(kernel)) continue;
    SavedScene scene({.kernel = kernel});
    if (Result<void> loaded = io::load_state(scene.anim, *text, scene.names); !loaded) return loaded;
    if (!plays_as_pinned(scene)) return Error{"the run that was loaded has other bits"};
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view verb = argc == 3 ? argv[1] : "";
  if (verb != "write" && verb != "read") {
    std::cerr << "usage: test-resume write|read FILE\n";
    return 2;
  }
  const Result<void> done = verb == "write" ? write(argv[2]) : read(argv[2]);
  if (!done) std::cerr << io::describe(argv[2], done.error()) << '\n';
  return done ? 0 : 1;
}
