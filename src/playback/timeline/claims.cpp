#include "playback/timeline/claims.hpp"

#include "playback/engine/proxying.hpp"
#include "playback/engine/queues.hpp"

namespace twixt::detail {

namespace {

bool wants_claim(const Channel& channel) {
  return !channel.lost && !channel.has_setter && !channel.is_offset;
}

TWIXT_INLINE void add_claim(Engine& engine, Channel& channel) {
  channel.target = channel.address;
  channel.id = engine.records.add_channel(channel);
  engine.claims.add(channel.id, channel);
}

TWIXT_INLINE void give_up(Engine& engine, Channel& channel, bool completed) {
  engine.tables.remove(channel);
  if (channel.is_offset) {
    remove_offset(engine, *static_cast<Offset*>(std::exchange(channel.target, nullptr)), completed);
  } else {
    engine.claims.remove(channel.id, channel);
    engine.leave_target(channel, channel.address, channel.size);
  }
  engine.records.remove_channel(std::exchange(channel.id, none));
}

void leave_line(Engine& engine, WaitingChannel& waiting) {
  engine.claims.remove_waiting(waiting.id, waiting);
  engine.records.remove_channel(std::exchange(waiting.id, none));
}

void mark_lost(const Plan& plan, Channel& channel) {
  channel.lost = true;
  channel.moves = false;
  plan.set_stretch(static_cast<std::uint32_t>(&channel - plan.channels().data()), {});
}

}  // namespace

Channel& channel_of(const Engine& engine, const Record& record, OutputId id) {
  ChannelOutput& output = engine.records.channel(id);
  if (!output.waits) return static_cast<Channel&>(output);
  const Plan& plan = *plan_of(record);
  return plan.channels()[static_cast<std::size_t>(&static_cast<WaitingChannel&>(output) -
                                                  plan.waiting()->channels().data())];
}

void connect_offsets(Engine& engine, const Plan& plan) {
  if (!plan.is_bound) return;
  for (Channel& channel : plan.channels()) {
    if (Offset* const offset = channel.offset())
      offset->output = channel.id = engine.records.add_channel(channel);
  }
}

bool claim_channels(Engine& engine, const Record& record, Endings& endings) {
  const Plan& plan = *plan_of(record);
  bool replaces = false;
  for (Channel& channel : plan.channels()) {
    if (!wants_claim(channel)) continue;
    if (const Claims::Claimants found = engine.claims.find(channel.address, channel.size); found.any()) {
      engine.clear_target(found, record, endings);
      replaces = true;
    }
    add_claim(engine, channel);
  }
  return replaces;
}

bool make_waiting(Engine& engine, const Record& record, const Script& script) {
  static constexpr ObjectOps script_ops = object_ops<Script>();
  Plan& plan = *plan_of(record);
  Arena& arena = engine.storage.arena;
  void* const block =
      plan.make_extras(arena) ? arena.allocate(Waiting::bytes_for(plan.channel_count)) : nullptr;
  if (!block) return false;
  Waiting& waiting = *(plan.extras->waiting = ::new (block) Waiting{0, plan.channel_count, 0});
  for (WaitingChannel& channel : waiting.channels())
    ::new (&channel) WaitingChannel{{{nullptr, none, none}, record.index, 0, 1}, {}, none, false};
  waiting.script = engine.storage.objects.add(script_ops, record.index, &script);
  return waiting.script != 0;
}

void line_up_channels(Engine& engine, Record& record) {
  const Plan& plan = *plan_of(record);
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    const Channel& channel = plan.channels()[number];
    if (!wants_claim(channel)) continue;
    const Claims::Claimants found = engine.claims.find(channel.address, channel.size);
    const Record* const last = last_in_line(engine, found);
    WaitingChannel& waiting = plan.waiting()->channels()[number];
    waiting.target = channel.address;
    waiting.size = channel.size & ChannelOutput::largest;
    waiting.is_ready = !last;
    plan.waiting()->unready += last ? 1 : 0;
    waiting.id = engine.records.add_channel(waiting);
    engine.claims.add_waiting(waiting.id, waiting, waiting.waiting, found.waiting);
    // Of two of its own steps that take one target for different types, the later has it.
    if (last == &record) lose_channel(engine, record, engine.claims.neighbours(waiting.id).previous);
  }
}

bool take_turn(Record& record, WaitingChannel& waiting) {
  return !std::exchange(waiting.is_ready, true) && --plan_of(record)->waiting()->unready == 0;
}

void claim_in_turn(Engine& engine, Record& record, Endings& endings) {
  Plan& plan = *plan_of(record);
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    WaitingChannel& waiting = plan.waiting()->channels()[number];
    Channel& channel = plan.channels()[number];
    if (waiting.id == none) continue;
    if (channel.lost) {
      lose_channel(engine, record, waiting.id);
      continue;
    }
    engine.clear_target(engine.claims.find(channel.address, channel.size), record, endings, waiting.id);
    leave_line(engine, waiting);
    add_claim(engine, channel);
  }
  // What it replaces in an update may not have written the value that was read.
  plan.writes_all = engine.updating();
}

void release_claims(Engine& engine, const Plan& plan, bool completed) {
  for (Channel& channel : plan.channels()) {
    if (channel.id != none) give_up(engine, channel, completed);
  }
  if (!plan.waiting()) return;
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    const Channel& channel = plan.channels()[number];
    if (plan.waiting()->channels()[number].id == none) continue;
    leave_line(engine, plan.waiting()->channels()[number]);
    engine.leave_target(channel, channel.address, channel.size);
  }
}

void release_plan(Engine& engine, Plan& plan) {
  for (Channel& channel : plan.is_bound ? plan.channels() : std::span<Channel>{}) {
    if (Offset* const offset = channel.offset()) remove_offset(engine, *offset, false);
    if (channel.is_accessor) engine.proxies.let_go(*static_cast<Proxy*>(channel.address));
  }
  plan.release(engine.storage);
}

void lose_channel(Engine& engine, Record& record, OutputId id) {
  Channel& channel = channel_of(engine, record, id);
  mark_lost(*plan_of(record), channel);
  if (id == channel.id) return give_up(engine, channel, false);
  auto& waiting = static_cast<WaitingChannel&>(engine.records.channel(id));
  leave_line(engine, waiting);
  engine.leave_target(channel, channel.address, channel.size);
  if (take_turn(record, waiting)) leave_queue(engine, record);
}

void for_each_channel_target(const Record& record, const Callback<void(const void*, std::size_t)>& visit) {
  for (const Channel& channel : plan_of(record)->channels()) {
    if (!channel.lost && !channel.has_setter) visit(channel.address, channel.size);
  }
}

}  // namespace twixt::detail
