#pragma once

#include <twixt/callback.hpp>
#include <twixt/handle.hpp>
#include <twixt/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace twixt {

class Scope;

namespace detail {

// Becomes false, null or empty, but not as a constant. If any member of a Play is one, GCC first clears the
// whole Play, with a slow instruction, for each start.
inline constexpr struct Unset {
  template <class T>
  TWIXT_INLINE operator T() const noexcept {
    return T{};
  }
} unset;

}  // namespace detail

/// The optional last argument of every call that starts an animation. What is left out is false or empty.
struct Play {
  Group group = detail::unset;   ///< A label for commands on many at once.
  Scope* scope = detail::unset;  ///< It ends with this Scope.
  bool keep = detail::unset;     ///< It stays alive at its ends, to be reversed or sought.
  /// If a tween's or spring's start equals its end, it completes inside the call and gives a dead Handle,
  /// which a Task awaits as End::gone.
  bool skip_if_equal = detail::unset;
  Callback<void()> on_start{};     ///< In the update in which the delay is over.
  Callback<void()> on_cycle{};     ///< At the end of each cycle but the last.
  Callback<void()> on_complete{};  ///< At its end. It is dead by then, unless kept.
  Callback<void(End)> on_end{};    ///< Once, when it dies, with the reason.
  /// If true, it waits until all that is on its targets now has ended or come to rest, and only then begins
  /// its delay.
  bool queue = detail::unset;
  Subclock clock = detail::unset;         ///< Its rate and pause apply on top of the animation's own.
  bool decorative = detail::unset;        ///< If true, it obeys Animator::set_reduced_motion.
  std::string_view name = detail::unset;  ///< For Animator::describe. It is copied.
};

/// How Animator::stop ends an animation.
struct StopOptions {
  bool jump_to_end = false;  ///< Writes the end value first.
  bool complete = false;     ///< Counts as completed, not as cancelled.
  /// Writes the value of this very instant first. In a callback, the target may still hold the last update's.
  bool catch_up = false;
};

/// Where an Animator gets its memory. With null functions it is `operator new`.
struct Allocator {
  /// May give null: the call that needed the memory is then refused.
  void* (*allocate)(void* user, std::size_t size, std::size_t alignment) = nullptr;
  /// Gets the size and alignment that the block was asked for with.
  void (*deallocate)(void* user, void* block, std::size_t size, std::size_t alignment) = nullptr;
  void* user = nullptr;  ///< Passed to both.
};

/// The instructions that an Animator updates with. All give the same bits.
enum class Kernel : unsigned char {
  automatic,  ///< The fastest that this machine runs.
  scalar,     ///< Plain C++.
  sse2,       ///< x86, four lanes.
  avx2,       ///< x86, eight lanes.
  neon,       ///< 64-bit Arm, four lanes.
  wasm_simd,  ///< WebAssembly, four lanes.
};

/// True if this build has the kernel and this machine runs it.
bool kernel_supported(Kernel kernel);

/// What an Animator is made with.
struct AnimatorSettings {
  std::size_t capacity = 0;  ///< Room to make at once; see Animator::reserve.
  /// Hears why a call was refused. If empty, one line goes to stderr.
  Callback<void(const Error&)> on_error{};
  Allocator allocator{};  ///< It must outlive the Animator.
  /// The most callbacks that one animation, or one chain of them, gets in an update.
  int max_callbacks = 10'000;
  Kernel kernel = Kernel::automatic;  ///< One that is not supported is an error, and gives the fastest.
  std::size_t history = 0;            ///< How many endings and refusals it remembers, for Animator::describe.
  /// What its Handles are marked with, so that another Animator knows them for foreign. With 0 it differs
  /// from run to run. Give a number if your game hashes Handles or sends them to other machines.
  std::uint32_t identity = 0;
};

}  // namespace twixt
