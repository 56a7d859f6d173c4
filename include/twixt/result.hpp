#pragma once

#include <optional>
#include <string>
#include <utility>

namespace twixt {

/// Why something was refused.
struct Error {
  std::string message{};  ///< Names the cause.
  int line = 0;           ///< From 1, in the text that was read or in `file`; 0 where none applies.
  int column = 0;         ///< From 1; 0 where none applies.
  std::string file{};     ///< The source file of a start that an Animator or a Timeline refused; else empty.
};

namespace detail {
[[noreturn]] void abort_without_value(const Error& error);
}

/// A value, or the Error that stands in its place.
///
/// Test it before use: `*` and `->` on a failure print its message and abort.
template <class T>
class Result {
 public:
  /// A success.
  Result(T value) : value_(std::move(value)) {}
  /// A failure.
  Result(Error error) : error_(std::move(error)) {}

  /// True on success.
  explicit operator bool() const { return value_.has_value(); }

  /// @name The value
  /// @{
  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T operator*() && { return std::move(*operator->()); }
  T* operator->() { return const_cast<T*>(std::as_const(*this).operator->()); }
  const T* operator->() const {
    if (!value_) detail::abort_without_value(error_);
    return value_.operator->();
  }
  /// @}

  /// The failure; its message is empty on success.
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

/// Success, or an Error.
template <>
class Result<void> {
 public:
  /// A success.
  Result() = default;
  /// A failure.
  Result(Error error) : error_(std::move(error)), failed_(true) {}

  /// True on success.
  explicit operator bool() const { return !failed_; }
  /// The failure; its message is empty on success.
  const Error& error() const { return error_; }

 private:
  Error error_;
  bool failed_ = false;
};

}  // namespace twixt
