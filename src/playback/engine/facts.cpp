#include "playback/engine/facts.hpp"

namespace twixt::detail {

AnimationInfo info_of(const Engine& engine, const Record& record) {
  const Site site = engine.site_of(record);
  AnimationInfo info{.handle = Records::handle_of(record),
                     .order = engine.records.sequence_of(record.index),
                     .file = site.file,
                     .line = site.line};
  record.kind->name(record, info);
  if (record.offset()) info.call = "offset";
  if (record.has(Option::name))
    info.name = {record.get<Option::name>().text, record.get<Option::name>().size};
  if (!record.kind->channels) {
    for_each_target(record, [&](const void* target, std::size_t size) {
      if (key_of_target(engine, target, size).form == TargetKey::Form::address) info.target = target;
    });
  }
  if (in_ring<Option::group>(record)) info.group = record.get<Option::group>().key;
  if (in_ring<Option::clock>(record)) {
    info.subclock = record.get<Option::clock>().key;
    const ClockState clock = engine.lists.clock(*info.subclock);
    info.subclock_rate = clock.rate;
    info.subclock_paused = clock.paused;
  }
  const Ticks position = record.position(engine.now());
  info.elapsed = Time::from_ticks(position);
  info.total = Time::from_ticks(record.total());
  info.cycle = Time::from_ticks(record.duration);
  info.step_time = Time::from_ticks(local_time(record.span(), record.phase(engine.now())));
  info.rate = record.own_rate();
  info.backwards = record.backwards();
  info.queued = record.is(Flag::queued);
  info.delayed = !info.queued && position < record.delay();
  info.paused = record.is(Flag::paused_itself);
  info.resting = record.is(Flag::resting);
  info.reduced = record.is(Flag::reduced);
  return info;
}

void for_each_target(const Record& record, const Callback<void(const void*, std::size_t)>& visit) {
  if (record.kind->channels) return record.kind->channels->each_target(record, visit);
  if (const Offset* offset = record.offset())
    return visit(offset->proxy->details().target, size_of(offset->proxy->type()));
  if (record.target) visit(record.target, size_of(record.type()));
}

TargetKey key_of_target(const Engine& engine, const void* target, std::size_t size) {
  const Proxy* const proxy = engine.proxies.find(target, size);
  return proxy ? proxy->details().key : key_of_address(target, size);
}

void note_ending(Engine& engine, const Record& record, End why) {
  static constexpr const char* words[] = {"completed", "cancelled", "replaced", "gone"};
  History& history = engine.history;
  if (history.is_muted) return;
  AnimationInfo::Ending ending{words[static_cast<unsigned>(why)]};
  if (record.is(Flag::silenced)) ending.how = "dropped";
  if (history.is_reverting) ending.how = "reverted";
  if (why == End::replaced) {
    ending.file = history.replacer.file;
    ending.line = history.replacer.line;
  }
  history.add(info_of(engine, record), ending, engine.time_in_update());
  for_each_target(record, [&](const void* target, std::size_t size) {
    history.add_target(key_of_target(engine, target, size));
  });
}

}  // namespace twixt::detail
