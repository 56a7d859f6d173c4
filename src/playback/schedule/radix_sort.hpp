#pragma once

#include <cstdint>
#include <span>

namespace twixt::detail {

// Sorts numbers that have no bit from `last_bit` up. Those that are equal from `first_bit` up may come in any
// order. It is quickest if `scratch` has room for them all.
void radix_sort(std::span<std::uint64_t> numbers, std::span<std::uint64_t> scratch, int first_bit,
                int last_bit);

}  // namespace twixt::detail
