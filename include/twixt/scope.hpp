#pragma once

#include <cstdint>

namespace twixt {

class Animator;

namespace detail {

struct Access;
class Engine;

struct ScopeState {
  Engine* engine;  // null once the Animator is gone
  std::uint32_t first_member = UINT32_MAX;
  std::uint64_t id = 0;
  ScopeState* previous = nullptr;
  ScopeState* next = nullptr;
};

}  // namespace detail

/// Ties animations to the life of whatever owns their targets. Make it a member of that owner.
///
/// When it ends it drops the animations that were started with it, and calls none of their callbacks.
/// It may end inside a callback, and it may outlive its Animator.
class Scope {
 public:
  /// For animations of this Animator. It allocates nothing.
  explicit Scope(Animator& animator);
  ~Scope();

  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

 private:
  friend struct detail::Access;

  detail::ScopeState state_;
};

}  // namespace twixt
