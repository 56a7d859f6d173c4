#include "playback/store/records.hpp"

namespace twixt::detail {

Ticks Record::steered_position(Ticks now) const { return head().position(now); }

Ticks Record::steered_time_of(Ticks position) const { return head().time_of(position); }

// A slow playhead is rounded up to a position half a tick of its own before it gets there. What a callback
// starts shares its subclock, so each link of a chain would gain that much; there an event waits for the
// nearest tick of the clock.
Ticks Record::event_time(const Playhead& head, Ticks position) const {
  const Ticks first = head.time_of(position);
  if (!has(Option::clock) || head.rate == own_rate() || first == never || first == head.anchor) return first;
  const double run = static_cast<double>(plus(position, -head.base)) / head.velocity();
  return std::max(first, plus(head.anchor, nearest_ticks<Playhead>(run)));
}

Ticks Record::steered_event_time(Ticks position) const { return event_time(head(), position); }

Records::~Records() {
  unpoison_pages();
  for (Page* page : pages_) pages_.heap().release(page, sizeof(Page), alignof(Page));
}

bool Records::reserve(std::size_t count) {
  if (!pages_.reserve(rounded(count) / page_size) || !sequences_.reserve(rounded(count))) return false;
  sequences_.extend_to(rounded(count), 0);
  while (capacity() < count) {
    void* const memory = pages_.heap().allocate(sizeof(Page), alignof(Page));
    if (!memory) return false;
    pages_.push(::new (memory) Page);
    poison(memory, sizeof(Page));
  }
  return true;
}

void Records::poison_record(Index index) const {
  const Record& record = (*this)[index];
  poison(&record, sizeof record);
  poison(&before_of(index), sizeof(BeforeValue));
  unpoison(&record.flags, sizeof record.flags);
  unpoison(&record.index, sizeof record.index + sizeof record.generation);
}

void Records::unpoison_record(Index index) const {
  unpoison(&(*this)[index], sizeof(Record));
  unpoison(&before_of(index), sizeof(BeforeValue));
}

void Records::poison_free_records() const {
  for (Index index = 0; index < capacity(); ++index) {
    if (index >= used_) {
      poison(&(*this)[index], sizeof(Record));
      poison(&before_of(index), sizeof(BeforeValue));
    } else if ((*this)[index].flags == 0) {
      poison_record(index);
    }
  }
}

void Records::unpoison_pages() const {
  for (const Page* page : pages_) unpoison(page, sizeof(Page));
}

OutputId Records::add_channel(ChannelOutput& output) {
  ++channel_count_;
  OutputId id = first_free_channel_;
  if (id == none) {
    id = static_cast<OutputId>(limit + channels_.size());
    channels_.push({});
  } else {
    first_free_channel_ = channels_[id - limit].next_free;
  }
  channels_[id - limit].output = &output;
  return id;
}

void Records::remove_channel(OutputId id) {
  --channel_count_;
  channels_[id - limit].next_free = std::exchange(first_free_channel_, id);
}

void Records::transfer(StateCopier& copier) {
  unpoison_pages();
  copier(first_generation_);
  copier(used_);
  copier(first_free_);
  copier(taken_);
  for (std::size_t first = 0; first < used_; first += page_size) {
    const std::size_t count = std::min<std::size_t>(page_size, used_ - first);
    copier(pages_[first / page_size]->records, count * sizeof(Record));
    copier(pages_[first / page_size]->befores, count * sizeof(BeforeValue));
  }
  copier(sequences_.begin(), used_ * sizeof(std::uint64_t));
  if constexpr (poisons) poison_free_records();
  channels_.transfer(copier);
  copier(first_free_channel_);
  copier(channel_count_);
}

bool extend_options(Record& record, OptionSet set, Arena& arena) {
  Options* const old = record.options;
  const OptionSet had = old ? old->set & ~Options::head_only : 0;
  // Without a block, its anchor has stood for its stamp.
  if (!make_options(record, had | set, old ? old->stamp : record.anchor, arena)) return false;
  for (OptionSet left = had; left != 0; left &= left - 1) {
    const auto option = static_cast<Option>(std::countr_zero(left));
    std::memcpy(record.options->find(option), old->find(option),
                Options::bytes(set_of(option)) - sizeof(Options));
  }
  // These are the options that mean something other than zero while they are absent.
  const OptionSet added = set & ~had;
  if ((added & set_of(Option::rate)) != 0) record.get<Option::rate>() = 1;
  if ((added & set_of(Option::cycles)) != 0) record.get<Option::cycles>() = 1;
  if ((added & set_of(Option::knot)) != 0) record.get<Option::knot>().position = -1;
  if (old) {
    record.options->revision = old->revision;
    arena.release(old, Options::bytes(had));
  }
  return true;
}

}  // namespace twixt::detail
