#pragma once

#include <twixt/settings.hpp>

#include <cstddef>
#include <new>

namespace twixt::detail {

// The user's allocator, or operator new. Nothing in playback throws for want of memory: a failure gives null.
class Heap {
 public:
  explicit Heap(const Allocator& allocator)
      : allocator_(allocator.allocate && allocator.deallocate ? allocator
                                                              : Allocator{new_block, delete_block}) {}
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  void* allocate(std::size_t size, std::size_t alignment) const {
    return allocator_.allocate(allocator_.user, size, alignment);
  }
  void release(void* block, std::size_t size, std::size_t alignment) const {
    allocator_.deallocate(allocator_.user, block, size, alignment);
  }

 private:
  static void* new_block(void*, std::size_t size, std::size_t alignment) {
    return ::operator new(size, std::align_val_t{alignment}, std::nothrow);
  }
  static void delete_block(void*, void* block, std::size_t, std::size_t alignment) {
    ::operator delete(block, std::align_val_t{alignment});
  }

  Allocator allocator_;
};

}  // namespace twixt::detail
