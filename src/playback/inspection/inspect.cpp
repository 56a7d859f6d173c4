// The Animator's facts as data.

#include <twixt/detail/inspection.hpp>

#include <algorithm>
#include <vector>

#include "playback/engine/facts.hpp"
#include "playback/inspection/steps.hpp"
#include "playback/timeline/channels.hpp"

namespace twixt {

namespace detail {

namespace {

class NumberList {
 public:
  explicit NumberList(std::span<double> room) : room_(room) {}

  std::size_t size() const { return size_; }

  void add(Type type, const void* value) {
    if (type.layout != Layout::other) return add(type.layout, value);
    if (!type.ops->describe) return;
    PartList list(value);
    type.ops->describe(value, list);
    for (const Part part : std::span(list.parts, list.opaque ? 0 : list.count))
      add(part.layout, static_cast<const char*>(value) + part.offset);
  }

 private:
  template <class T>
  void add(const void* values, unsigned count = 1) {
    for (unsigned i = 0; i < count && size_ < room_.size(); ++i)
      room_[size_++] = static_cast<double>(load<T>(values, i));
  }

  void add(Layout layout, const void* value) {
    switch (layout) {
      case Layout::color:
      case Layout::quat: return add<float>(value, 4);
      case Layout::real:
      case Layout::angle: return add<double>(value);
      case Layout::int8: return add<std::int8_t>(value);
      case Layout::uint8: return add<std::uint8_t>(value);
      case Layout::int16: return add<std::int16_t>(value);
      case Layout::uint16: return add<std::uint16_t>(value);
      case Layout::int32: return add<std::int32_t>(value);
      case Layout::uint32: return add<std::uint32_t>(value);
      case Layout::int64: return add<std::int64_t>(value);
      case Layout::uint64: return add<std::uint64_t>(value);
      default: return add<float>(value, float_count(layout));
    }
  }

  std::span<double> room_;
  std::size_t size_ = 0;
};

std::size_t numbers_at(const Engine& engine, const Record& record, Ticks position, std::span<double> numbers,
                       std::size_t lane) {
  const Channel* channel = nullptr;
  if (record.kind->channels) {
    const std::span<const Channel> channels = plan_of(record)->channels();
    if (lane >= channels.size() || channels[lane].segments.count == 0) return 0;
    channel = &channels[lane];
  } else if (!record.kind->sample) {
    return 0;
  }
  // Only a value that is nothing but its bytes has numbers to tell.
  const Type type = channel ? channel->type() : record.type();
  alignas(64) unsigned char value[256]{};
  if (type.ops->object.copy || type.ops->object.size > sizeof value || type.ops->object.alignment > 64)
    return 0;
  if (type.layout == Layout::other && !type.ops->describe) return 0;
  channel ? sample_channel_at(engine, record, *channel, position, value)
          : record.kind->sample(engine, record, record.index, position, type, value);
  NumberList list(numbers);
  list.add(type, value);
  return list.size();
}

}  // namespace

std::size_t inspect_part(const Animator& animator, std::size_t start, std::size_t count,
                         const Callback<void(const AnimationInfo&)>& visit) {
  const Engine& engine = Access::engine(animator);
  const Records& records = engine.records;
  for (; start < records.used() && count > 0; ++start) {
    const Record& record = records[static_cast<Index>(start)];
    if (!record.alive()) continue;
    --count;
    if (visit) visit(info_of(engine, record));
  }
  return start < records.used() ? start : 0;
}

std::size_t inspect_value(const Animator& animator, Handle handle, Time time, std::span<double> numbers,
                          std::size_t lane) {
  const Engine& engine = Access::engine(animator);
  const Record* const record = engine.records.find(handle);
  if (!record || !time.valid()) return 0;
  const Ticks last = std::min(record->total(), never - 1);
  return numbers_at(engine, *record, std::clamp<Ticks>(time.ticks(), 0, last), numbers, lane);
}

}  // namespace detail

void Animator::inspect(const Callback<void(const AnimationInfo&)>& visit) const {
  const detail::Records& records = engine().records;
  std::vector<std::pair<std::uint64_t, Handle>> living;
  living.reserve(size());
  for (detail::Index index = 0; index < records.used(); ++index) {
    if (records[index].alive())
      living.emplace_back(records.sequence_of(index), detail::Records::handle_of(records[index]));
  }
  std::ranges::sort(living, {}, [](const auto& item) { return item.first; });
  for (const auto& [sequence, handle] : living) {
    if (const detail::Record* record = records.find(handle); record && visit)
      visit(info_of(engine(), *record));
  }
}

std::optional<AnimationInfo> Animator::inspect(Handle handle) const {
  const detail::Record* const record = engine().records.find(handle);
  return record ? std::optional(info_of(engine(), *record)) : std::nullopt;
}

void Animator::inspect_history(const Callback<void(const AnimationInfo&)>& visit) const {
  const detail::History& history = engine().history;
  const detail::Engine::QuestionsOnly guard(const_cast<detail::Engine&>(engine()));
  for (std::size_t number = 0; visit && number < history.size(); ++number)
    visit(history.at(number, engine().time_in_update()));
}

void Animator::inspect_steps(Handle handle, const Callback<void(const AnimationInfo::Step&)>& visit) const {
  const detail::Record* const record = engine().records.find(handle);
  if (!record || !record->kind->channels || !visit) return;
  const detail::Engine::QuestionsOnly guard(const_cast<detail::Engine&>(engine()));
  for_each_step(engine(), *record, visit);
}

}  // namespace twixt
