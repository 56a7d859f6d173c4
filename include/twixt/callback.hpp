#pragma once

#include <twixt/detail/config.hpp>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace twixt {

namespace detail {

struct Access;

// How to copy and end a stored callable. The functions are all null when copying its bytes will do.
struct ClosureOps {
  void (*copy)(void* to, const void* from) = nullptr;
  void (*relocate)(void* to, void* from) = nullptr;
  void (*destroy)(void* closure) = nullptr;
  std::size_t size = 0;  // of those bytes
};

// False for a null function pointer and for an empty std::function.
template <class F>
TWIXT_INLINE bool is_callable([[maybe_unused]] const F& callable) {
  if constexpr (std::is_pointer_v<F> ||
                (std::is_constructible_v<bool, F> && !std::is_convertible_v<F, bool>)) {
    return static_cast<bool>(callable);
  } else {
    return true;
  }
}

// The part of a Callback that does not depend on its signature.
class Closure {
 public:
  static constexpr std::size_t capacity = 24;
  static constexpr std::size_t alignment = 8;

  // Not defaulted, so that `Closure{}` does not clear the storage.
  TWIXT_INLINE Closure() noexcept {}  // NOLINT(modernize-use-equals-default)
  Closure(const Closure& other);
  Closure(Closure&& other) noexcept;
  Closure& operator=(const Closure& other);
  Closure& operator=(Closure&& other) noexcept;
  TWIXT_INLINE ~Closure() {
    if (home_ == this) ops_->destroy(storage_);
  }

 protected:
  friend struct Access;

  const ClosureOps* ops_ = nullptr;
  // Where an owning closure was built. Inside a co_await expression GCC 12 copies the members of a
  // braced argument bit by bit and destroys both; the copy is not at home, and so owns nothing.
  const Closure* home_ = nullptr;
  alignas(alignment) mutable unsigned char storage_[capacity];

 private:
  void copy(const Closure& other);
  void take(Closure& other) noexcept;
};

}  // namespace detail

/// Holds any copyable callable, as `std::function` does. One of up to 24 bytes needs no allocation.
template <class Signature>
class Callback;

/// See Callback.
template <class R, class... Args>
class Callback<R(Args...)> : detail::Closure {
 public:
  /// Empty.
  TWIXT_INLINE Callback() noexcept {}  // NOLINT(modernize-use-equals-default)
  /// Empty.
  Callback(std::nullptr_t) noexcept {}

  /// @cond
  // Spelt out only so that the destructor, which every start runs four times, is inlined in a debug build.
  Callback(const Callback&) = default;
  Callback(Callback&&) noexcept = default;
  Callback& operator=(const Callback&) = default;
  Callback& operator=(Callback&&) noexcept = default;
  TWIXT_INLINE ~Callback() = default;
  /// @endcond

  /// Takes a callable. A null function pointer or an empty `std::function` leaves it empty.
  template <class F>
    requires(!std::is_same_v<F, Callback> && std::is_invocable_r_v<R, F&, Args...>)
  TWIXT_INLINE Callback(F callable) {
    static_assert(std::is_copy_constructible_v<F>, "twixt: a callback must be copyable");
    if (!detail::is_callable(callable)) return;
    if constexpr (fits<F>) {
      ::new (static_cast<void*>(storage_)) F(static_cast<F&&>(callable));
    } else {
      ::new (static_cast<void*>(storage_)) F*(new F(static_cast<F&&>(callable)));
    }
    ops_ = &ops_for<F>;
    if constexpr (!plain<F>) home_ = this;
  }

  /// True unless empty.
  explicit operator bool() const { return ops_ != nullptr; }

  /// Calls it. It must not be empty.
  R operator()(Args... args) const {
    return static_cast<const Ops*>(ops_)->call(storage_, static_cast<Args&&>(args)...);
  }

 private:
  friend struct detail::Access;

  struct Ops : detail::ClosureOps {
    R (*call)(void* closure, Args... args);
  };

  template <class F>
  static constexpr bool fits = sizeof(F) <= capacity && alignof(F) <= alignment;
  template <class F>
  static constexpr bool plain = fits<F> && std::is_trivially_copyable_v<F>;

  template <class F>
  static R call(void* closure, Args... args) {
    if constexpr (fits<F>) {
      return static_cast<R>((*static_cast<F*>(closure))(static_cast<Args&&>(args)...));
    } else {
      return static_cast<R>((**static_cast<F**>(closure))(static_cast<Args&&>(args)...));
    }
  }

  template <class F>
  static constexpr detail::ClosureOps lifetime() {
    if constexpr (plain<F>) {
      return {nullptr, nullptr, nullptr, sizeof(F)};
    } else if constexpr (fits<F>) {
      return {[](void* to, const void* from) { ::new (to) F(*static_cast<const F*>(from)); },
              [](void* to, void* from) {
                ::new (to) F(std::move(*static_cast<F*>(from)));
                static_cast<F*>(from)->~F();
              },
              [](void* closure) { static_cast<F*>(closure)->~F(); }};
    } else {
      return {[](void* to, const void* from) { ::new (to) F*(new F(**static_cast<F* const*>(from))); },
              [](void* to, void* from) { ::new (to) F*(*static_cast<F**>(from)); },
              [](void* closure) { delete *static_cast<F**>(closure); }};
    }
  }

  template <class F>
  static constexpr Ops ops_for{lifetime<F>(), &call<F>};
};

}  // namespace twixt
