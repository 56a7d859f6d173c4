#include "playback/schedule/agenda.hpp"

#include <tuple>

#include "playback/schedule/radix_sort.hpp"

namespace twixt::detail {

namespace {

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
        // For the sort.
        prefetch(&records_.sequence_of(index));
        *last++ = index;
      },
      [&](Index index) { *--expired = index; });
  sorted_.set_size(static_cast<std::size_t>(last - sorted_.begin()));
  return {expired, end};
}

void Agenda::open() {
  late_.set_size(0);
  position_ = 0;
  if (sorted_.size() > 1) sort();
}

bool Agenda::add(Index index) {
  if (!late_.reserve(late_.size() + 1)) return false;
  late_.push({due_[index], records_.sequence_of(index), index, chain_});
  std::push_heap(late_.begin(), late_.end());
  return true;
}

Index Agenda::next_of_both() {
  while (position_ < sorted_.size() && !due_.still_collected(index_at(position_))) ++position_;
  while (!late_.empty()) {
    const Late late = late_[0];
    const bool stands = due_[late.index] == late.due && records_.sequence_of(late.index) == late.sequence;
    if (stands && position_ < sorted_.size()) {
      const Index rival = index_at(position_);
      if (late < Late{due_[rival], records_.sequence_of(rival), rival, 0}) break;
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

// Each entry becomes one number: its time, its sequence and its index, each in as few bits as tell them all
// apart. If those are too many, the lowest of the first two are left out, and what that leaves tied is sorted
// afterwards.
void Agenda::sort() {
  const std::span<Entry> entries(sorted_.begin(), sorted_.size());
  const auto time_of = [this](Entry entry) {
    constexpr std::uint64_t sign = std::uint64_t{1} << 63;
    return static_cast<std::uint64_t>(due_[static_cast<Index>(entry)]) ^ sign;
  };
  const auto sequence_of = [this](Entry entry) { return records_.sequence_of(static_cast<Index>(entry)); };

  const std::uint64_t first_time = time_of(entries[0]);
  std::uint64_t earliest = first_time;
  std::uint64_t latest = first_time;
  std::uint64_t changing = 0;  // the bits in which times differ
  std::uint64_t oldest = UINT64_MAX;
  std::uint64_t newest = 0;
  for (const Entry entry : entries) {
    const std::uint64_t time = time_of(entry);
    const std::uint64_t sequence = sequence_of(entry);
    earliest = std::min(earliest, time);
    latest = std::max(latest, time);
    changing |= time ^ first_time;
    oldest = std::min(oldest, sequence);
    newest = std::max(newest, sequence);
  }

  const int index_bits = bits_of(records_.used());
  const int same_bits = changing == 0 ? 0 : std::countr_zero(changing);
  const int all_time_bits = bits_of((latest - earliest) >> same_bits);
  const int all_sequence_bits = bits_of(newest - oldest);
  const int time_bits = std::min(all_time_bits, 63 - index_bits);
  const int sequence_bits = std::min(all_sequence_bits, 63 - index_bits - time_bits);
  const int time_shift = same_bits + all_time_bits - time_bits;
  const int sequence_shift = all_sequence_bits - sequence_bits;  // below 64, as every sequence is below 2^63
  for (Entry& entry : entries) {
    entry |= ((time_of(entry) - earliest) >> time_shift << sequence_bits |
              (sequence_of(entry) - oldest) >> sequence_shift)
             << index_bits;
  }
  // The end of the array is free, and mostly larger.
  const std::size_t free = sorted_.capacity() - entries.size();
  radix_sort(entries,
             free > scratch_.capacity() ? std::span(sorted_.end(), free)
                                        : std::span(scratch_.begin(), scratch_.capacity()),
             index_bits, index_bits + sequence_bits + time_bits);

  const std::uint64_t index_mask = (std::uint64_t{1} << index_bits) - 1;
  const auto is_before = [&](Entry a, Entry b) {
    a &= index_mask;
    b &= index_mask;
    return std::tuple(time_of(a), sequence_of(a)) < std::tuple(time_of(b), sequence_of(b));
  };
  for (auto first = entries.begin(); sequence_bits < all_sequence_bits && first != entries.end();) {
    const auto last =
        std::find_if(first, entries.end(), [&](Entry entry) { return (entry ^ *first) > index_mask; });
    std::sort(std::exchange(first, last), last, is_before);
  }
  for (Entry& entry : entries) entry &= index_mask;
}

}  // namespace twixt::detail
