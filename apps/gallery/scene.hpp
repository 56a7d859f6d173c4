#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <twixt/twixt.hpp>
#include <type_traits>
#include <vector>

#include "common/inspected.hpp"
#include "gallery/theme.hpp"

namespace twixt::gallery {

using namespace std::chrono_literals;

/// A scene fills a square beside its code, or else the whole width. Its origin is its top left corner.
inline constexpr float scene_height = 448;
inline constexpr Rect square_area{0, 0, scene_height, scene_height};
inline constexpr Rect wide_area{0, 0, 920, scene_height};

/// Every scene, played by its script, repeats after this long, so that a GIF of it loops.
inline constexpr std::chrono::seconds loop_length{6};

/// How far `time` is into a loop of the given length.
constexpr Time phase_of(Time time, Time length) { return Time::from_ticks(time.ticks() % length.ticks()); }

/// Where the scripted pointer is at a time, and whether its button is down from then on.
struct Gesture {
  Time time{};
  Vec2 position{};
  bool down = false;
};

enum class EditKey { left, right, home, end, backspace, erase, enter };

/// The keys that steer a figure.
enum class Button { walk, run, left, right, jump, attack };

class ClipFile;
struct MachineFile;
struct ModelFile;

struct SceneOptions {
  std::string ease = "cubic-bezier(.2, .8, .2, 1)";
  /// Null for a temporary one.
  std::shared_ptr<const ClipFile> clip{};
  /// A wide scene must fit the square, as a tile of the overview.
  bool tile = false;
  /// For the model viewer, with the index of the animation to begin with.
  std::shared_ptr<const ModelFile> model{};
  std::optional<std::size_t> animation{};
  std::shared_ptr<const MachineFile> machine{};
};

/// One demonstration. It knows nothing of the window, and it never moves in memory, so it can hold the
/// targets of its own Animator.
class Scene {
 public:
  Scene() = default;
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  virtual ~Scene() = default;

  virtual void update(Time dt) = 0;
  virtual void draw(Canvas& canvas) const = 0;

  /// A press comes after a move to the same place.
  virtual void move(Vec2 /*pointer*/) {}
  virtual void press(Vec2 /*pointer*/) {}
  virtual void release() {}
  /// In notches of the wheel, away from the person.
  virtual void scroll(float /*notches*/) {}
  virtual void type(std::string_view /*utf8*/) {}
  /// False if the scene has no use for the key at present.
  virtual bool key(EditKey /*key*/) { return false; }
  virtual void hold(Button /*button*/, bool /*down*/) {}

  /// Called as the scene closes, to store what a person has typed or edited for when it opens again.
  virtual void keep(SceneOptions& /*options*/) const {}

  /// Adds what the inspector is to show.
  virtual void expose(app::InspectedList& /*list*/) {}

  /// The name of the scene that a click here opens, if any.
  virtual std::string_view link_at(Vec2 /*pointer*/) const { return {}; }

  /// How a person might play with the scene, in order of time and within loop_length.
  virtual std::vector<Gesture> script() const { return {}; }
};

struct SceneInfo {
  std::string_view name{};
  std::string_view summary{};
  std::string_view hint{};
  /// Shown beside the scene. A scene with none is wide.
  std::string_view code{};
  std::unique_ptr<Scene> (*make)(const SceneOptions&) = nullptr;
};

template <class S>
std::unique_ptr<Scene> make_scene(const SceneOptions& options) {
  if constexpr (std::is_constructible_v<S, const SceneOptions&>) {
    return std::make_unique<S>(options);
  } else {
    return std::make_unique<S>();
  }
}

}  // namespace twixt::gallery
