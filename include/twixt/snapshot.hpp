#pragma once

namespace twixt {

namespace detail {
struct Access;
struct Saved;
}  // namespace detail

/// The whole state of an Animator at one instant; see Animator::save and Animator::restore.
///
/// It lives in that Animator's memory, so use the two on one thread at a time. It becomes empty when
/// the Animator is destroyed.
class Snapshot {
 public:
  /// Empty.
  Snapshot() = default;
  ~Snapshot();

  /// @name Copying and moving
  /// A copy is empty if the allocator fails.
  /// @{
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&& other) noexcept;
  /// @}

  /// True if there is nothing to restore.
  bool empty() const { return saved_ == nullptr; }

 private:
  friend struct detail::Access;

  detail::Saved* saved_ = nullptr;
};

}  // namespace twixt
