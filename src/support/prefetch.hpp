#pragma once

#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && !defined(__clang__) && (defined(_M_X64) || defined(_M_IX86))
#include <xmmintrin.h>
#endif

namespace twixt::detail {

// Asks for the cache line at `offset` from an address. One that is not mapped is harmless, but slow: the CPU
// walks its page tables for it every time.
static inline void prefetch([[maybe_unused]] const void* address,
                            [[maybe_unused]] std::uintptr_t offset = 0) {
  // NOLINTBEGIN(performance-no-int-to-ptr)
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset));
  // Without a side effect, GCC deletes the calls to a function that does nothing but prefetch.
  asm volatile("");
#elif defined(_M_X64) || defined(_M_IX86)
  _mm_prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(address) + offset),
               _MM_HINT_T0);
#endif
  // NOLINTEND(performance-no-int-to-ptr)
}

static inline void prefetch_bytes(const void* first, std::size_t size) {
  constexpr std::size_t cache_line = 64;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 8
#endif
  for (std::size_t offset = 0; offset < size; offset += cache_line) prefetch(first, offset);
}

// Does nothing for null.
static inline void prefetch_any(const void* first, std::size_t size = 1) {
  if (first) prefetch_bytes(first, size);
}

}  // namespace twixt::detail
