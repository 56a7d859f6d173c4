#include "playback/schedule/radix_sort.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace twixt::detail {

void radix_sort(std::span<std::uint64_t> numbers, std::span<std::uint64_t> scratch, int first_bit,
                int last_bit) {
  constexpr std::size_t few = 16;
  constexpr int most_digit_bits = 11;
  const std::size_t count = numbers.size();
  if (first_bit >= last_bit || std::is_sorted(numbers.begin(), numbers.end())) return;
  if (count <= few) return std::sort(numbers.begin(), numbers.end());
  if (count > scratch.size()) {
    std::nth_element(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(count / 2),
                     numbers.end());
    radix_sort(numbers.first(count / 2), scratch, first_bit, last_bit);
    return radix_sort(numbers.subspan(count / 2), scratch, first_bit, last_bit);
  }

  // About as many values of a digit as there are numbers.
  const int widest = std::min(static_cast<int>(std::bit_width(count)), most_digit_bits);
  const int passes = (last_bit - first_bit + widest - 1) / widest;
  const int digit_bits = (last_bit - first_bit + passes - 1) / passes;
  const std::uint32_t digits = 1U << digit_bits;
  std::uint64_t* from = numbers.data();
  std::uint64_t* to = scratch.data();
  for (int shift = first_bit; shift < last_bit; shift += digit_bits, std::swap(from, to)) {
    std::uint32_t places[1U << most_digit_bits];
    std::fill_n(places, digits, 0);
    for (std::size_t i = 0; i < count; ++i) ++places[from[i] >> shift & (digits - 1)];
    for (std::uint32_t digit = 0, sum = 0; digit < digits; ++digit) sum += std::exchange(places[digit], sum);
    for (std::size_t i = 0; i < count; ++i) to[places[from[i] >> shift & (digits - 1)]++] = from[i];
  }
  if (from != numbers.data()) std::copy_n(from, count, numbers.data());
}

}  // namespace twixt::detail
