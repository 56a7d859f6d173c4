#pragma once

#include <twixt/handle.hpp>

#include <cstddef>
#include <cstring>

#include "playback/memory/array.hpp"
#include "playback/memory/poison.hpp"
#include "playback/store/record.hpp"
#include "support/prefetch.hpp"

namespace twixt::detail {

// All records, by Index and by Handle, and all outputs by OutputId.
class Records {
 public:
  // There may be this many records, and this many channels.
  static constexpr std::size_t limit = std::size_t{1} << 30;

  // Generations count from a number that is the Animator's own, so that another's handles name nothing here.
  Records(const Heap& heap, std::uint32_t first_generation)
      : pages_(heap), sequences_(heap), first_generation_(first_generation), channels_(heap) {}
  ~Records();
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  static std::size_t rounded(std::size_t count) { return (count + page_size - 1) / page_size * page_size; }
  bool reserve(std::size_t count);
  std::size_t capacity() const { return pages_.size() * page_size; }
  std::size_t spare() const { return capacity() - taken_; }
  std::size_t taken() const { return taken_; }
  // Every record below this has been used.
  Index used() const { return used_; }

  TWIXT_INLINE Record& operator[](Index index) const {
    return pages_[index / page_size]->records[index % page_size];
  }
  TWIXT_INLINE BeforeValue& before_of(Index index) const {
    return pages_[index / page_size]->befores[index % page_size];
  }
  // The order of creation. These lie side by side, so that sorting events need not fetch their records.
  TWIXT_INLINE std::uint64_t& sequence_of(Index index) const { return sequences_[index]; }

  // Null if it is dead.
  TWIXT_INLINE Record* find(Handle handle) const {
    if (Access::slot(handle) >= used_) return nullptr;
    Record& record = (*this)[Access::slot(handle)];
    return record.alive() && record.generation == Access::generation(handle) ? &record : nullptr;
  }
  TWIXT_INLINE static Handle handle_of(const Record& record) {
    Handle handle;
    Access::slot(handle) = record.index;
    Access::generation(handle) = record.generation;
    return handle;
  }

  // There must be one to spare. Only its index and its generation are set.
  TWIXT_INLINE Record& acquire() {
    ++taken_;
    if (first_free_ != none) {
      if constexpr (poisons) unpoison_record(first_free_);
      Record& record = (*this)[first_free_];
      first_free_ = record.next_claim;
      if (first_free_ != none) prefetch(first_free_);
      return record;
    }
    if constexpr (poisons) unpoison_record(used_);
    Record& record = (*this)[used_];
    record.index = used_++;
    record.generation = first_generation_;
    return record;
  }

  // A record that has run out of generations is never used again.
  TWIXT_INLINE void release(Record& record) {
    record.flags = 0;
    if (record.generation != UINT32_MAX) {
      record.next_claim = std::exchange(first_free_, record.index);
      --taken_;
    }
    if constexpr (poisons) poison_record(record.index);
  }

  TWIXT_INLINE void prefetch(Index index) const { prefetch_bytes(&(*this)[index], sizeof(Record)); }

  // After this, that many more channels can be added.
  bool reserve_channels(std::size_t count) {
    return count < limit - channel_count_ && channels_.reserve(channel_count_ + count);
  }
  std::size_t channel_count() const { return channel_count_; }
  OutputId add_channel(ChannelOutput& output);
  void remove_channel(OutputId id);

  TWIXT_INLINE void prefetch_channel(OutputId id) const { detail::prefetch(&channels_[id - limit]); }
  TWIXT_INLINE static bool is_channel(OutputId id) { return id >= limit; }
  TWIXT_INLINE ChannelOutput& channel(OutputId id) const { return *channels_[id - limit].output; }
  TWIXT_INLINE Output& output(OutputId id) const {
    return is_channel(id) ? static_cast<Output&>(channel(id)) : (*this)[id];
  }
  TWIXT_INLINE Record& owner_of(OutputId id) const {
    return (*this)[is_channel(id) ? channel(id).owner : id];
  }

  void transfer(StateCopier& copier);

 private:
  friend struct HandleTable;

  static constexpr Index page_size = 32;

  struct Page {
    Record records[page_size];
    BeforeValue befores[page_size];
  };
  union ChannelEntry {
    ChannelOutput* output;
    OutputId next_free;
  };

  // Of a free record, only its flags, its index and its generation stay open: they tell that a Handle is
  // dead.
  void poison_record(Index index) const;
  void unpoison_record(Index index) const;
  void poison_free_records() const;
  void unpoison_pages() const;

  Array<Page*> pages_;
  Array<std::uint64_t> sequences_;
  std::uint32_t first_generation_;
  Index used_ = 0;
  Index first_free_ = none;
  std::size_t taken_ = 0;
  Array<ChannelEntry> channels_;
  OutputId first_free_channel_ = none;
  std::size_t channel_count_ = 0;
};

// Gives a record that has no options a block of them, all zero. False for want of memory.
TWIXT_INLINE bool make_options(Record& record, OptionSet set, Ticks stamp, Arena& arena) {
  const std::size_t bytes = Options::bytes(set);
  void* const block = arena.allocate(bytes);
  if (!block) return false;
  record.options = ::new (block) Options{set, 0, stamp};
  // In pieces of a known size, which cost less than a call. The arena rounds a block up to the same.
  for (std::size_t offset = sizeof(Options); offset < bytes; offset += Arena::alignment)
    std::memset(static_cast<unsigned char*>(block) + offset, 0, Arena::alignment);
  return true;
}

// Moves a record's options to a block that has these as well. False, and unchanged, for want of memory.
bool extend_options(Record& record, OptionSet set, Arena& arena);

// Does nothing if it has them.
inline bool ensure_options(Record& record, OptionSet set, Arena& arena) {
  return (record.options && (set & ~(record.options->set | Options::head_only)) == 0) ||
         extend_options(record, set, arena);
}

}  // namespace twixt::detail
