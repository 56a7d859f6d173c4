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

  // A value of a digit costs about half of what a number does, so there are at most half as many.
  const int widest = std::min(static_cast<int>(std::bit_width(count)) - 2, most_digit_bits);
  const int passes = (last_bit - first_bit + widest - 1) / widest;
  const int digit_bits = (last_bit - first_bit + passes - 1) / passes;
  const std::uint32_t digits = 1U << digit_bits;
  std::uint64_t* from = numbers.data();
  std::uint64_t* to = scratch.data();
  // Each pass counts the digits of the next. Equal digits wait for each other's counts, and so the waits
  // overlap.
  std::uint32_t counts[1U << most_digit_bits];
  std::uint32_t places[1U << most_digit_bits];
  std::fill_n(counts, digits, 0);
  for (const std::uint64_t number : numbers) ++counts[number >> first_bit & (digits - 1)];
  for (int shift = first_bit; shift < last_bit; shift += digit_bits, std::swap(from, to)) {
    for (std::uint32_t digit = 0, sum = 0; digit < digits; ++digit) {
      places[digit] = sum;
      sum += std::exchange(counts[digit], 0);
    }
    const auto deal = [&](auto counts_next) {
      for (const std::uint64_t number : std::span(from, count)) {
        const std::uint64_t rest = number >> shift;
        to[places[rest & (digits - 1)]++] = number;
        if (counts_next) ++counts[rest >> digit_bits & (digits - 1)];
      }
    };
    shift + digit_bits < last_bit ? deal(std::true_type{}) : deal(std::false_type{});
  }
  if (from != numbers.data()) std::copy_n(from, count, numbers.data());
}

}  // namespace twixt::detail
