#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "playback/memory/heap.hpp"
#include "playback/memory/state_copier.hpp"

namespace twixt::detail {

// A vector of trivially copyable items. Room is reserved first, which may fail, and nothing else grows it.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Array(const Heap& heap) : heap_(heap) {}
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { release(); }

  bool reserve(std::size_t count) { return count <= capacity_ || grow(count); }

  void push(const T& item) { items_[size_++] = item; }
  T pop() { return items_[--size_]; }
  // New items are not initialised.
  void set_size(std::size_t count) { size_ = count; }
  void extend_to(std::size_t count, const T& item) {
    while (size_ < count) push(item);
  }

  // False, and unchanged, for want of memory.
  bool assign(const Array& other) {
    if (!reserve(other.size_)) return false;
    std::copy(other.begin(), other.end(), items_);
    size_ = other.size_;
    return true;
  }
  // Both must use one heap.
  void swap(Array& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void transfer(StateCopier& copier) {
    copier(size_);
    copier(items_, size_ * item_size);
  }

  const Heap& heap() const { return heap_; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  T& operator[](std::size_t index) const { return items_[index]; }
  T& back() const { return items_[size_ - 1]; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }

 private:
  static constexpr std::size_t item_size =
      sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.

  // By an eighth, not by doubling: these arrays count toward the bytes that an animation costs.
  bool grow(std::size_t count) {
    constexpr std::size_t least = 8;
    count = std::max({count, capacity_ + capacity_ / 8, least});
    if (count > SIZE_MAX / 2 / item_size) return false;
    T* items = static_cast<T*>(heap_.allocate(count * item_size, alignof(T)));
    if (!items) return false;
    if (size_ > 0) std::memcpy(items, items_, size_ * item_size);
    release();
    items_ = items;
    capacity_ = count;
    return true;
  }

  void release() {
    if (items_) heap_.release(items_, capacity_ * item_size, alignof(T));
  }

  const Heap& heap_;
  T* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace twixt::detail
