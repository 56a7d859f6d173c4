#pragma once

#include <string>
#include <variant>
#include <vector>

namespace twixt {
class Animator;
namespace rig {
class Controller;
class Mixer;
}  // namespace rig
}  // namespace twixt

namespace twixt::app {

/// Something that gets a tab of the inspector.
struct Inspected {
  std::string name;
  std::variant<Animator*, const rig::Mixer*, const rig::Controller*> subject;
};

using InspectedList = std::vector<Inspected>;

/// For AnimatorSettings::history.
inline constexpr std::size_t inspected_history = 128;

}  // namespace twixt::app
