#include "playback/memory/arena.hpp"

#include <algorithm>
#include <cstdint>

namespace twixt::detail {

Arena::~Arena() {
  static_assert(class_of(fine_limit + 1) == class_of(fine_limit) + 1 &&
                class_of(class_limit) == class_count - 1);
  for (const Slab& slab : slabs_) {
    unpoison(slab.bytes, slab.size);
    slabs_.heap().release(slab.bytes, slab.size, cache_line);
  }
}

bool Arena::add_slab(std::size_t size) {
  if (!slabs_.reserve(slabs_.size() + 1)) return false;
  void* const bytes = slabs_.heap().allocate(size, cache_line);
  if (!bytes) return false;
  slabs_.push({static_cast<unsigned char*>(bytes), size, 0});
  poison(bytes, size);
  total_ += size;
  return true;
}

// Null if it does not fit.
void* Arena::carve_from(std::size_t number, std::size_t size) {
  Slab& slab = slabs_[number];
  const std::size_t align = size % cache_line == 0 ? cache_line : alignment;
  const std::size_t start = (slab.used + align - 1) & ~(align - 1);
  if (start > slab.size || size > slab.size - start) return nullptr;
  unpoison(slab.bytes + slab.used, start + size - slab.used);
  // What the alignment skips is a small block of its own.
  if (start > slab.used) release(slab.bytes + slab.used, start - slab.used);
  slab.used = start + size;
  return slab.bytes + start;
}

void* Arena::carve(std::size_t size) {
  // Slabs grow fast until several pages of rows fit into one, and then so slowly that the last wastes little.
  constexpr std::size_t least_slab = 4096;
  constexpr std::size_t roomy_slab = 32768;
  constexpr std::size_t largest_slab = std::size_t{1} << 21;
  const std::size_t slab_size =
      std::clamp(std::max(std::min(total_ / 4, roomy_slab), total_ / 32), least_slab, largest_slab);
  if (void* block = leftover_ < current_ ? carve_from(leftover_, size) : nullptr) return block;
  for (std::size_t number = current_;; ++number) {
    if (number == slabs_.size() && !add_slab(std::max(slab_size, size))) return nullptr;
    if (void* block = carve_from(number, size)) {
      if (number != current_) leftover_ = std::exchange(current_, number);
      return block;
    }
  }
}

bool Arena::reserve(std::size_t bytes) {
  std::size_t unused = 0;
  for (std::size_t number = current_; number < slabs_.size(); ++number)
    unused += slabs_[number].size - slabs_[number].used;
  return unused >= bytes || add_slab(std::max(bytes - unused, total_ / 8));
}

void* Arena::allocate_large(std::size_t size) {
  if (size > SIZE_MAX / 4) return nullptr;
  for (Large** link = &free_large_; *link; link = &(*link)->next_free) {
    Large* const large = *link;
    if (large->size < size || large->size / 2 > size) continue;
    *link = large->next_free;
    unpoison(large + 1, large->size);
    return large + 1;
  }
  void* const block = carve(sizeof(Large) + rounded(size));
  return block ? ::new (block) Large{rounded(size), nullptr} + 1 : nullptr;
}

void Arena::release_large(void* block) {
  Large* const large = static_cast<Large*>(block) - 1;
  large->next_free = std::exchange(free_large_, large);
  poison(block, large->size);
}

void Arena::transfer(StateCopier& copier) {
  std::size_t count = slabs_.empty() ? 0 : current_ + 1;
  for (std::size_t number = 0; copier.restoring() && number < count; ++number) slabs_[number].used = 0;
  copier(count);
  copier(current_);
  copier(leftover_);
  copier(free_large_);
  copier(free_);
  for (std::size_t number = 0; number < count; ++number) {
    copier(slabs_[number].used);
    unpoison(slabs_[number].bytes, slabs_[number].used);
    copier(slabs_[number].bytes, slabs_[number].used);
  }
  if constexpr (poisons) poison_free_blocks();
}

void Arena::poison_free_blocks() const {
  for (const Slab& slab : slabs_) poison(slab.bytes + slab.used, slab.size - slab.used);
  for (std::size_t size = alignment; size <= class_limit; size = rounded(size + 1)) {
    for (void* next = free_[class_of(size)]; next;) {
      const void* const block = next;
      std::memcpy(&next, block, sizeof next);
      poison(block, size);
    }
  }
  for (const Large* large = free_large_; large; large = large->next_free) poison(large + 1, large->size);
}

}  // namespace twixt::detail
