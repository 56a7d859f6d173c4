#pragma once

#include <twixt/result.hpp>

#include <memory>
#include <mutex>
#include <utility>

namespace twixt::io {

/// What was last built from some data, and for which `Settings`. Clips on several threads may share it.
/// A copy is empty, since data is copied in order to be changed.
template <class Settings>
class Cache {
 public:
  Cache() = default;
  Cache(const Cache&) {}
  Cache& operator=(const Cache& other) {
    if (this != &other) clear();
    return *this;
  }

  void clear() { built_.reset(); }

  /// `make` gives a Result<T>, with the same T on every call.
  template <class T, class Make>
  Result<std::shared_ptr<const T>> get(const Settings& settings, Make make) const {
    const std::lock_guard lock(mutex_);
    if (!built_ || settings_ != settings) {
      Result<T> made = make();
      if (!made) return made.error();
      built_ = std::make_shared<const T>(std::move(*made));
      settings_ = settings;
    }
    return std::static_pointer_cast<const T>(built_);
  }

 private:
  mutable std::mutex mutex_;
  mutable Settings settings_{};
  mutable std::shared_ptr<const void> built_;
};

}  // namespace twixt::io
