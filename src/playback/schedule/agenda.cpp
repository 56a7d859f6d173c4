#include "playback/schedule/agenda.hpp"

#include <bit>

namespace twixt::detail {

namespace {

constexpr int most_digit_bits = 11;

int bits_of(std::uint64_t value) { return static_cast<int>(std::bit_width(value)); }

}  // namespace

// Events fill the array from its start, and expiries from its end.
std::span<const Agenda::Entry> Agenda::collect(const Kernels& kernels, Ticks limit) {
  Entry* last = sorted_.begin();
  Entry* const end = last + sorted_.capacity();
  Entry* expired = end;
  due_.collect(
      kernels, limit,
      [&](Index index) {
        // The sort reads it at a tie.
        prefetch(&records_[index].sequence);
        (last++)->index = index;
      },
      [&](Index index) { (--expired)->index = index; });
  sorted_.set_size(static_cast<std::size_t>(last - sorted_.begin()));
  return {expired, end};
}

void Agenda::open() {
  late_.set_size(0);
  position_ = 0;
  if (sorted_.size() > 1) sort(sorted_.begin(), sorted_.size(), By::time);
}

bool Agenda::add(Index index) {
  if (!late_.reserve(late_.size() + 1)) return false;
  late_.push({due_[index], records_[index].sequence, index, chain_});
  std::push_heap(late_.begin(), late_.end());
  return true;
}

Index Agenda::next_of_both() {
  while (position_ < sorted_.size() && !due_.still_collected(sorted_[position_].index)) ++position_;
  while (!late_.empty()) {
    const Late late = late_[0];
    const bool stands = due_[late.index] == late.due && records_[late.index].sequence == late.sequence;
    if (const Index rival = ahead(0); stands && rival != none) {
      if (late < Late{due_[rival], records_[rival].sequence, rival, 0}) break;
    }
    std::pop_heap(late_.begin(), late_.end());
    late_.pop();
    if (stands) {
      chain_ = late.chain;
      return late.index;
    }
  }
  return position_ < sorted_.size() ? take_sorted() : none;
}

// Sorts by the top bits of the values' range, which parts nearly all of them, and then sorts each run
// that those left tied.
void Agenda::sort(Entry* entries, std::size_t count, By by) {
  const auto value = [&](const Entry& entry) {
    constexpr std::uint64_t sign = std::uint64_t{1} << 63;
    return by == By::time ? static_cast<std::uint64_t>(due_[entry.index]) ^ sign
                          : records_[entry.index].sequence;
  };
  std::uint64_t low = UINT64_MAX;
  std::uint64_t high = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t here = value(entries[i]);
    low = std::min(low, here);
    high = std::max(high, here);
  }
  if (low == high) return sort(entries, count, By::sequence);

  const int digit_bits = count <= few ? 16 : std::min(bits_of(count), most_digit_bits);
  const int shift = std::max(bits_of(high - low) - 2 * digit_bits, 0);
  for (std::size_t i = 0; i < count; ++i)
    entries[i].key = static_cast<std::uint32_t>((value(entries[i]) - low) >> shift);
  sort_by_key(entries, count, digit_bits);

  for (std::size_t first = 0, last = 1; last <= count; ++last) {
    if (last < count && entries[last].key == entries[first].key) continue;
    if (last - first > 1) sort(entries + first, last - first, shift > 0 ? by : By::sequence);
    first = last;
  }
}

void Agenda::sort_by_key(Entry* entries, std::size_t count, int digit_bits) {
  if (count <= few) {
    for (std::size_t i = 1; i < count; ++i) {
      const Entry entry = entries[i];
      std::size_t place = i;
      for (; place > 0 && entries[place - 1].key > entry.key; --place) entries[place] = entries[place - 1];
      entries[place] = entry;
    }
    return;
  }
  const auto by_key = [](Entry a, Entry b) { return a.key < b.key; };
  if (std::is_sorted(entries, entries + count, by_key)) return;
  // So many are seldom due at once that the second array would be a waste at their size.
  if (count > scratch_.capacity()) {
    const std::size_t half = count / 2;
    std::nth_element(entries, entries + half, entries + count, by_key);
    sort_by_key(entries, half, digit_bits);
    return sort_by_key(entries + half, count - half, digit_bits);
  }

  // A radix sort of two digits.
  const std::uint32_t digits = 1U << digit_bits;
  std::uint32_t low[1U << most_digit_bits];
  std::uint32_t high[1U << most_digit_bits];
  std::fill_n(low, digits, 0);
  std::fill_n(high, digits, 0);
  for (std::size_t i = 0; i < count; ++i) {
    ++low[entries[i].key & (digits - 1)];
    ++high[entries[i].key >> digit_bits];
  }
  for (std::uint32_t digit = 0, low_sum = 0, high_sum = 0; digit < digits; ++digit) {
    low_sum += std::exchange(low[digit], low_sum);
    high_sum += std::exchange(high[digit], high_sum);
  }
  Entry* const scratch = scratch_.begin();
  for (std::size_t i = 0; i < count; ++i) scratch[low[entries[i].key & (digits - 1)]++] = entries[i];
  for (std::size_t i = 0; i < count; ++i) entries[high[scratch[i].key >> digit_bits]++] = scratch[i];
}

}  // namespace twixt::detail
