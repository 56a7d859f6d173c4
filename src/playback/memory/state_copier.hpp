#pragma once

// A part of the Animator lists its bytes once, in a `transfer(copier)`. That one list measures,
// saves and restores it. Sizes go before what they measure, and no capacity ever shrinks, so restoring
// needs no memory.

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace twixt::detail {

class StateCopier {
 public:
  enum class Mode : unsigned char { measure, save, restore };

  explicit StateCopier(Mode mode, unsigned char* buffer = nullptr) : mode_(mode), buffer_(buffer) {}

  void operator()(void* state, std::size_t size) {
    if (size == 0) return;
    if (mode_ == Mode::save) std::memcpy(buffer_ + size_, state, size);
    if (mode_ == Mode::restore) std::memcpy(state, buffer_ + size_, size);
    size_ += size;
  }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  void operator()(T& state) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it may well be a pointer
    (*this)(&state, sizeof state);
  }

  bool restoring() const { return mode_ == Mode::restore; }
  std::size_t size() const { return size_; }

 private:
  Mode mode_;
  unsigned char* buffer_;
  std::size_t size_ = 0;
};

}  // namespace twixt::detail
