#pragma once

#include <twixt/detail/rig_block.hpp>
#include <twixt/detail/shared.hpp>
#include <twixt/result.hpp>
#include <twixt/rig/transform.hpp>
#include <twixt/settings.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twixt::rig {

namespace detail {
struct SkeletonData;
}

/// A node of a Skeleton.
struct Joint {
  std::string name{};  ///< It may be empty, or the same as another's.
  int parent = -1;     ///< The index of any other joint, or -1 for a root.
  Transform rest{};    ///< Relative to the parent.
  /// An affine matrix in place of `rest`, which is then taken from it. to_model uses this very matrix,
  /// shear included, for as long as the joint is at rest.
  std::optional<Mat4> matrix{};
};

/// A number that is animated and blended with the joints, such as a morph weight.
struct FloatChannel {
  std::string name{};  ///< It may be empty, or the same as another's.
  float rest = 0;      ///< Its value where no animation has it.
  int joint = -1;      ///< The joint whose weight it takes in Mask::subtree, or -1 for none.
};

/// What a Skeleton has besides its joints.
struct SkeletonSettings {
  std::vector<FloatChannel> channels{};  ///< They keep these indices.
  Kernel kernel = Kernel::automatic;     ///< For all work on its poses. All give the same bits.
};

/// A tree of joints, or several. It is immutable; copies share their data, and may be used on different
/// threads.
class Skeleton {
 public:
  /// The most joints, and the most channels.
  static constexpr std::size_t max_joints = 65'536;

  /// Joints keep their indices, in any order. Rest rotations are brought to unit length.
  /// Fails for a parent that is no joint, a cycle, a number that is not finite or a kernel that is not
  /// supported.
  static Result<Skeleton> make(std::span<const Joint> joints, const SkeletonSettings& settings = {});
  /// The same from a braced list.
  static Result<Skeleton> make(std::initializer_list<Joint> joints, const SkeletonSettings& settings = {}) {
    return make(std::span<const Joint>{joints.begin(), joints.size()}, settings);
  }

  /// The count of joints.
  std::size_t size() const;
  /// The first joint with this name.
  std::optional<int> find(std::string_view name) const;
  /// The first channel with this name.
  std::optional<int> find_channel(std::string_view name) const;

  /// @name What it was made with
  /// These last as long as any copy of the skeleton.
  /// @{
  std::span<const Joint> joints() const;
  std::span<const FloatChannel> channels() const;
  /// @}

  /// True if they have the same joints and channels. Such skeletons take each other's poses and animations.
  bool operator==(const Skeleton& other) const;

 private:
  friend struct detail::RigAccess;

  explicit Skeleton(detail::SkeletonData&& data);

  twixt::detail::Shared<detail::SkeletonData> data_;
};

}  // namespace twixt::rig
