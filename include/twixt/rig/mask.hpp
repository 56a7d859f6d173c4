#pragma once

#include <twixt/rig/skeleton.hpp>

#include <optional>

namespace twixt::rig {

namespace detail {
struct MaskData;
}

/// A weight from 0 to 1 for each joint and channel, which confines a blend to a part of the body.
///
/// It is immutable and cheap to copy. One that is made with a wrong joint or weight remembers the
/// error, and is refused with it wherever it is used.
class Mask {
 public:
  /// 1 everywhere, for any skeleton.
  Mask() = default;
  /// The same weight everywhere.
  Mask(const Skeleton& skeleton, float weight);

  /// `weight` for a joint, for all beneath it and for their channels, and 0 elsewhere.
  static Mask subtree(const Skeleton& skeleton, std::optional<int> joint, float weight = 1);

  /// @name A copy with some weights changed
  /// The mask must have been made for a skeleton.
  /// @{
  [[nodiscard]] Mask with_subtree(std::optional<int> joint, float weight) const;
  [[nodiscard]] Mask with_joint(std::optional<int> joint, float weight) const;
  [[nodiscard]] Mask with_channel(std::optional<int> channel, float weight) const;
  /// @}

  /// The first error in making it, if there was one.
  Result<void> validate() const;

 private:
  friend struct detail::RigAccess;

  explicit Mask(detail::MaskData&& data);

  std::optional<twixt::detail::Shared<detail::MaskData>> data_;
};

}  // namespace twixt::rig
