#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <new>

#include "playback/memory/array.hpp"
#include "playback/memory/poison.hpp"

namespace twixt::detail {

// Hands out blocks of any size from slabs that never move and are never given back. So a warm Animator does
// not call its allocator, and a snapshot is a copy of the slabs' bytes, in which every pointer stays good.
//
// A block is aligned to 16 bytes, and to a cache line if its size is a multiple of one.
class Arena {
 public:
  static constexpr std::size_t alignment = 16;
  static constexpr std::size_t cache_line = 64;

  explicit Arena(const Heap& heap) : slabs_(heap) {}
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // The size of the block that a request gets: at most an eighth more.
  static constexpr std::size_t rounded(std::size_t size) {
    const std::size_t step = size <= fine_limit ? alignment : std::bit_floor(size - 1) / steps_a_doubling;
    return (size + step - 1) & ~(step - 1);
  }

  // Null for want of memory. The size is above zero.
  void* allocate(std::size_t size) {
    if (size > class_limit) [[unlikely]]
      return allocate_large(size);
    void*& first = free_[class_of(size)];
    void* const block = first;
    if (!block) return carve(rounded(size));
    unpoison(block, rounded(size));
    std::memcpy(&first, block, sizeof first);
    return block;
  }

  void release(void* block, std::size_t size) {
    if (size > class_limit) [[unlikely]]
      return release_large(block);
    void*& first = free_[class_of(size)];
    std::memcpy(block, &first, sizeof first);
    first = block;
    poison(block, rounded(size));
  }

  template <class T>
  T* make() {
    void* const block = allocate(sizeof(T));
    return block ? ::new (block) T{} : nullptr;
  }

  // After this, new blocks of that many bytes in all need no allocator.
  bool reserve(std::size_t bytes);

  void transfer(StateCopier& copier);

 private:
  struct Slab {
    unsigned char* bytes;
    std::size_t size;
    std::size_t used;
  };
  // Stands before a block that is too large for the size classes.
  struct alignas(cache_line) Large {
    std::size_t size;
    Large* next_free;
  };

  static constexpr std::size_t fine_limit = 256;
  static constexpr std::size_t class_limit = 32768;
  static constexpr std::size_t steps_a_doubling = 8;
  static constexpr std::size_t class_count = 72;

  static constexpr std::size_t class_of(std::size_t size) {
    if (size <= fine_limit) return (size - 1) / alignment;
    const auto doublings = static_cast<std::size_t>(std::bit_width((size - 1) / (2 * fine_limit)));
    return steps_a_doubling * (doublings + 1) + ((size - 1) >> (doublings + 5));
  }

  void* carve(std::size_t size);
  void* carve_from(std::size_t slab, std::size_t size);
  bool add_slab(std::size_t size);
  void* allocate_large(std::size_t size);
  void release_large(void* block);
  void poison_free_blocks() const;

  Array<Slab> slabs_;
  std::size_t current_ = 0;   // the slab that is being carved; those after it are unused
  std::size_t leftover_ = 0;  // an earlier slab, whose end may still serve small blocks
  std::size_t total_ = 0;     // bytes in all slabs
  Large* free_large_ = nullptr;
  void* free_[class_count]{};
};

}  // namespace twixt::detail
