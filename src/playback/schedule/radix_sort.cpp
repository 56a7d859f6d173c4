#include "playback/schedule/radix_sort.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "lanes/scalar.hpp"

namespace twixt::detail {

namespace {

// Its tables take much of a small stack, so they stay out of the function that calls itself.
TWIXT_NO_INLINE void sort_by_digits(std::span<std::uint64_t> numbers, std::span<std::uint64_t> scratch,
                                    int first_bit, int last_bit) {
  constexpr int most_digit_bits = 11;
  const std::size_t count = numbers.size();
  // In a pass, each value of a digit costs about half of what a number does.
  const auto bits_for = [&](int rounds) { return (last_bit - first_bit + rounds - 1) / rounds; };
  const auto cost_of = [&](int rounds) {
    return static_cast<std::size_t>(rounds) * (2 * count + (std::size_t{1} << bits_for(rounds)));
  };
  int passes = (last_bit - first_bit + most_digit_bits - 1) / most_digit_bits;
  while (cost_of(passes + 1) < cost_of(passes)) ++passes;
  const int digit_bits = bits_for(passes);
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

}  // namespace

void radix_sort(std::span<std::uint64_t> numbers, std::span<std::uint64_t> scratch, int first_bit,
                int last_bit) {
  constexpr std::size_t few = 16;
  const std::size_t count = numbers.size();
  if (first_bit >= last_bit || std::is_sorted(numbers.begin(), numbers.end())) return;
  if (count <= few) return std::sort(numbers.begin(), numbers.end());
  if (count > scratch.size()) {
    std::nth_element(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(count / 2),
                     numbers.end());
    radix_sort(numbers.first(count / 2), scratch, first_bit, last_bit);
    return radix_sort(numbers.subspan(count / 2), scratch, first_bit, last_bit);
  }
  sort_by_digits(numbers, scratch, first_bit, last_bit);
}

}  // namespace twixt::detail
