#pragma once

// Lets AddressSanitizer see a use of memory that is free inside the Animator's own pools.

#include <cstddef>

#if defined(__SANITIZE_ADDRESS__)
#define TWIXT_POISON
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TWIXT_POISON
#endif
#endif
#if defined(TWIXT_POISON)
#include <sanitizer/asan_interface.h>
#endif

namespace twixt::detail {

#if defined(TWIXT_POISON)
inline constexpr bool poisons = true;
inline void poison(const void* bytes, std::size_t size) { __asan_poison_memory_region(bytes, size); }
inline void unpoison(const void* bytes, std::size_t size) { __asan_unpoison_memory_region(bytes, size); }
#else
inline constexpr bool poisons = false;
inline void poison(const void*, std::size_t) {}
inline void unpoison(const void*, std::size_t) {}
#endif

}  // namespace twixt::detail
