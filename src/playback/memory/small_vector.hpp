#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace twixt::detail {

// A vector of trivially copyable items that holds the first few in place, and the rest with operator new.
template <class T, std::size_t in_place>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SmallVector() {}  // NOLINT(modernize-use-equals-default): that would clear the storage.
  SmallVector(const SmallVector& other) { append(other.begin(), other.size()); }
  SmallVector(SmallVector&& other) noexcept : size_(std::exchange(other.size_, 0)) {
    if (other.capacity_ == in_place) {
      std::memcpy(storage_, other.storage_, size_ * sizeof(T));
    } else {
      items_ = std::exchange(other.items_, reinterpret_cast<T*>(other.storage_));
      capacity_ = std::exchange(other.capacity_, in_place);
    }
  }
  SmallVector& operator=(const SmallVector&) = delete;
  ~SmallVector() { release(); }

  // Gives the first of `count` more items, which are not initialised.
  T* extend(std::size_t count) {
    if (count > capacity_ - size_) [[unlikely]]
      grow(size_ + count);
    return items_ + std::exchange(size_, size_ + count);
  }
  void append(const T* items, std::size_t count) { std::memcpy(extend(count), items, count * sizeof(T)); }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return items_[index]; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }

 private:
  static constexpr std::size_t alignment = 16;

  void grow(std::size_t count) {
    count = std::max(count, 2 * capacity_);
    T* const items = static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{alignment}));
    std::memcpy(items, items_, size_ * sizeof(T));
    release();
    items_ = items;
    capacity_ = count;
  }

  void release() {
    if (capacity_ > in_place) ::operator delete(items_, std::align_val_t{alignment});
  }

  alignas(alignment) unsigned char storage_[in_place * sizeof(T)];
  T* items_ = reinterpret_cast<T*>(storage_);
  std::size_t size_ = 0;
  std::size_t capacity_ = in_place;
};

}  // namespace twixt::detail
