#include "cli/skeleton_info.hpp"

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "cli/text.hpp"

namespace twixt::cli {
namespace {

/// Deeper joints name their parent instead, so that a long chain does not take the square of its length.
constexpr std::size_t deepest_indent = 32;

std::string quoted(const std::string& name) { return name.empty() ? "" : " \"" + printable(name) + '"'; }

/// What each joint is besides a transform: "skins 0, 1; 3 morph weights".
std::vector<std::string> joint_notes(const io::Model& model) {
  std::vector<std::vector<std::size_t>> skins(model.skeleton.size());
  for (std::size_t skin = 0; skin < model.skins.size(); ++skin) {
    for (const int joint : model.skins[skin].joints) {
      std::vector<std::size_t>& list = skins[static_cast<std::size_t>(joint)];
      if (list.empty() || list.back() != skin) list.push_back(skin);
    }
  }
  std::vector<std::string> notes(skins.size());
  for (std::size_t joint = 0; joint < notes.size(); ++joint) {
    for (const std::size_t skin : skins[joint]) {
      notes[joint] += !notes[joint].empty() ? ", " : skins[joint].size() == 1 ? "skin " : "skins ";
      notes[joint] += std::to_string(skin);
    }
  }
  for (const io::Morph& morph : model.morphs) {
    std::string& note = notes[static_cast<std::size_t>(morph.joint)];
    note += (note.empty() ? "" : "; ") + counted(static_cast<std::size_t>(morph.count), "morph weight");
  }
  return notes;
}

void print_tree(const io::Model& model) {
  const std::span<const rig::Joint> joints = model.skeleton.joints();
  const std::vector<std::string> notes = joint_notes(model);
  std::vector<std::vector<std::size_t>> children(joints.size());
  // Joints and their depths, the next one last.
  std::vector<std::pair<std::size_t, std::size_t>> pending;
  for (std::size_t i = joints.size(); i-- > 0;) {
    if (joints[i].parent < 0) pending.emplace_back(i, 1);
    if (joints[i].parent >= 0) children[static_cast<std::size_t>(joints[i].parent)].push_back(i);
  }
  while (!pending.empty()) {
    const auto [joint, depth] = pending.back();
    pending.pop_back();
    std::cout << std::string(2 * std::min(depth, deepest_indent), ' ') << joint << quoted(joints[joint].name);
    if (depth >= deepest_indent) std::cout << " under " << joints[joint].parent;
    std::cout << (notes[joint].empty() ? "" : "  (" + notes[joint] + ')') << '\n';
    for (const std::size_t child : children[joint]) pending.emplace_back(child, depth + 1);
  }
}

}  // namespace

void print_skeleton(const io::Model& model) {
  std::cout << "skeleton: " << counted(model.skeleton.size(), "joint") << ", "
            << counted(model.skins.size(), "skin") << ", "
            << counted(model.skeleton.channels().size(), "morph weight") << '\n';
  print_tree(model);
  for (std::size_t i = 0; i < model.skins.size(); ++i) {
    const rig::Skin& skin = model.skins[i];
    std::cout << (i == 0 ? "\n" : "") << "skin " << i << quoted(skin.name) << ": "
              << counted(skin.joints.size(), "joint") << '\n';
  }
}

}  // namespace twixt::cli
