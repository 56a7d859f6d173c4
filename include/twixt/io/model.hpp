#pragma once

#include <twixt/io/clip.hpp>
#include <twixt/io/machine.hpp>
#include <twixt/io/report.hpp>
#include <twixt/rig/animation.hpp>
#include <twixt/rig/skeleton.hpp>
#include <twixt/rig/skin.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace twixt::io {

/// The morph weights of a node's mesh, as a run of the skeleton's channels.
struct Morph {
  int joint = 0;          ///< The node.
  int first_channel = 0;  ///< That of the mesh's first morph target; the others follow it.
  int count = 0;          ///< Of morph targets.
};

/// All that moves a glTF model. Its meshes are the renderer's business.
struct Model {
  /// Joint `i` is node `i` of the file, with its name. Each morph weight is a channel, named like
  /// `Face.smile` after its node and its target, or like `Face.0` if the target has no name.
  rig::Skeleton skeleton;
  /// In the order of the file, and with Wrap::clamp. For another model's skeleton, see
  /// rig::Animation::rebind.
  std::vector<rig::Animation> animations{};
  /// In the order of the file, each with an inverse bind matrix for every joint.
  std::vector<rig::Skin> skins{};
  std::vector<Morph> morphs{};  ///< In the order of their nodes.

  /// The first animation with this name, or null.
  const rig::Animation* find(std::string_view name) const;
};

/// Reads a glTF 2.0 model (.gltf or .glb), with its buffers found as load_clips finds them.
///
/// A channel that moves no joint or morph weight, such as a material's, is left out with a warning. The error
/// is the first in the file; `report` gets them all.
[[nodiscard]] Result<Model> load_model(const std::filesystem::path& path, Report* report = nullptr);

/// The same for the bytes of a file. With an empty `folder`, no file is read.
[[nodiscard]] Result<Model> parse_model(std::string_view bytes, const std::filesystem::path& folder = {},
                                        Report* report = nullptr);

/// Binds a clip's tracks to a skeleton by name, and keeps the clip's name, wrap, length and cues.
///
/// A track from glTF goes to the joint that its label names, or without a label to the joint with its node's
/// index, if that has no name either. Any other is named like `Hips.translation` (or `.position`),
/// `Hips.rotation`, `Hips.scale` or `Face.weights`, or is a `float` track with the name of a channel.
/// `unbound` gets the names of the tracks that found no place. It fails for a track whose type does not
/// suit its place, or that has a cycle of its own.
[[nodiscard]] Result<rig::Animation> make_animation(const Clip& clip, const rig::Skeleton& skeleton,
                                                    std::vector<std::string>* unbound = nullptr);

}  // namespace twixt::io
