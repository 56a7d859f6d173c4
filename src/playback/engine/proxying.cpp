#include "playback/engine/proxying.hpp"

#include "playback/engine/endings.hpp"

namespace twixt::detail {

namespace {

// True if an animation has written the base since the target was.
bool is_ahead(const Engine& engine, const Proxy& proxy) {
  return proxy.writer || (engine.sweeping() && proxy.has_row());
}

// The target as it is. Null if it is gone.
const void* read_whole(Engine& engine, Proxy& proxy) {
  if (!proxy.accessor) return proxy.details().target;
  void* const reading = engine.proxies.get(proxy, proxy.details().reading);
  return engine.call_getter(*proxy.accessor, engine.proxies.reach_of(proxy), reading) ? reading : nullptr;
}

// Takes into the base what the user has stored in a target with offsets. False if it is gone.
bool adopt_changes(Engine& engine, Proxy& proxy) {
  const void* const now = read_whole(engine, proxy);
  if (!now) return false;
  void* const last = engine.proxies.get(proxy, proxy.details().last);
  if (!std::exchange(proxy.details().is_unread, false))
    proxy.details().offset_ops->adopt(engine.proxies.base_of(proxy), now, last);
  assign(proxy.type(), last, now);
  return true;
}

OutputId runner_of(const Engine& engine, const Proxy& proxy) {
  return engine.claimants_of(proxy.details().target, size_of(proxy.type())).begun;
}

bool is_live(const Engine& engine, OutputId id) {
  return id != none && engine.records.owner_of(id).alive() && engine.records.owner_of(id).is_live();
}

// A timeline writes only what has changed since its own last write, which the target no longer holds.
void have_rewritten(Engine& engine, OutputId id) {
  if (id == none || !Records::is_channel(id)) return;
  if (Record& owner = engine.records.owner_of(id); owner.alive())
    owner.kind->channels->rewrite(engine, owner, id);
}

// Leaves `out` as it is unless the output's value follows its playhead.
void sample_output(const Engine& engine, OutputId id, Ticks time, Type type, void* out) {
  if (!is_live(engine, id)) return;
  const Record& owner = engine.records.owner_of(id);
  owner.kind->sample(engine, owner, id, owner.position(time), type, out);
}

// Adds `value_of(offset)` for each.
template <class ValueOf>
void add_offsets(const Proxy& proxy, void* sum, ValueOf value_of) {
  double amount = 0;
  Offset* offset = proxy.first_offset;
  do {
    const void* const value = value_of(*offset);
    if (proxy.is_integer()) {
      amount += load<double>(value);
    } else {
      proxy.details().offset_ops->add(sum, value);
    }
    offset = offset->next;
  } while (offset != proxy.first_offset);
  if (proxy.is_integer()) proxy.details().offset_ops->add(sum, &amount);
}

// It is not stored, as a timeline counts on its own last write.
const void* sample_offset(const Engine& engine, const Offset& offset, Ticks time) {
  const Proxy& proxy = *offset.proxy;
  void* const part = engine.storage.get(proxy.details().part, proxy.offset_type());
  assign(proxy.offset_type(), part, engine.proxies.get(offset));
  sample_output(engine, offset.output, time, proxy.offset_type(), part);
  return part;
}

// `lags` says that what has not just been written is still as the last sweep left it.
const void* sum_of(Engine& engine, Proxy& proxy, bool is_base_new, bool lags) {
  void* const sum = engine.proxies.get(proxy, proxy.details().sum);
  assign(proxy.type(), sum, engine.proxies.base_of(proxy));
  if (const OutputId runner = lags && !is_base_new ? runner_of(engine, proxy) : none;
      is_live(engine, runner)) {
    sample_output(engine, runner, engine.now(), proxy.type(), sum);
    have_rewritten(engine, runner);
  }
  add_offsets(proxy, sum, [&](Offset& offset) -> const void* {
    if (std::exchange(offset.is_fresh, false) || !lags || !is_live(engine, offset.output))
      return engine.proxies.get(offset);
    have_rewritten(engine, offset.output);
    return sample_offset(engine, offset, engine.now());
  });
  return sum;
}

TWIXT_INLINE bool call_setter(const Engine& engine, Proxy& proxy, const void* value) {
  const Assignment calling(proxy.is_called, true);
  return proxy.accessor->set(engine.proxies.reach_of(proxy), value);
}

// False if the target is gone.
bool write_sum(Engine& engine, Proxy& proxy, bool is_base_new, bool lags) {
  if (!is_base_new && !adopt_changes(engine, proxy)) return false;
  const void* const sum = sum_of(engine, proxy, is_base_new, lags);
  if (!proxy.accessor) {
    assign(proxy.type(), proxy.details().target, sum);
    assign(proxy.type(), engine.proxies.get(proxy, proxy.details().last), sum);
    return true;
  }
  // It is read back, since a setter may round. But one that has ended the offsets may have freed it.
  proxy.details().is_unread = true;
  return call_setter(engine, proxy, sum) && (!proxy.first_offset || adopt_changes(engine, proxy));
}

void end_as_gone(Engine& engine, const Proxy& proxy, Endings* gone) {
  Endings endings(engine);
  engine.end_target(proxy.details().target, size_of(proxy.type()), End::gone, gone ? *gone : endings);
  if (!gone) engine.notify(endings);
}

// False if the target is gone. What is on it then ends, and is told at once unless it can join `gone`.
TWIXT_INLINE bool write_target(Engine& engine, Proxy& proxy, bool is_base_new, bool lags,
                               Endings* gone = nullptr) {
  const ProxyHold hold(engine.proxies, proxy);
  const bool is_there = proxy.first_offset
                            ? write_sum(engine, proxy, is_base_new, lags)
                            : !is_base_new || call_setter(engine, proxy, engine.proxies.base_of(proxy));
  if (!is_there) [[unlikely]]
    end_as_gone(engine, proxy, gone);
  return is_there;
}

TWIXT_INLINE void write_outside_sweep(Engine& engine, Proxy& proxy) {
  write_target(engine, proxy, std::exchange(proxy.writer, nullptr) != nullptr, engine.updating());
}

// The sweep's write of any proxy.
TWIXT_NO_INLINE void sweep_proxy(Engine& engine, Proxy& proxy, Endings& gone, FirstException& thrown) {
  const bool is_base_new = std::exchange(proxy.writer, nullptr) || proxy.has_row();
  if (!is_base_new && !proxy.first_offset) return engine.proxies.deactivate(proxy);
  engine.proxies.prefetch_parts_after(proxy);
  thrown.attempt([&] { write_target(engine, proxy, is_base_new, false, &gone); });
}

// After a setter that has found nothing, or has ended all that held its proxy.
TWIXT_NO_INLINE void settle(Engine& engine, Proxy& proxy, bool is_there, Endings& gone) {
  const ProxyHold hold(engine.proxies, proxy);
  if (!is_there) end_as_gone(engine, proxy, &gone);
}

// Before its first offset.
const char* start_summing(Engine& engine, Proxy& proxy) {
  const void* const now = read_whole(engine, proxy);
  if (!now) return null_target;
  if (!is_finite(proxy.type(), now)) return "the target's value is not finite";
  void* const base = engine.proxies.base_of(proxy);
  if (!is_ahead(engine, proxy)) assign(proxy.type(), base, now);
  assign(proxy.type(), engine.proxies.get(proxy, proxy.details().last), now);
  proxy.details().is_unread = false;
  if (const OutputId id = runner_of(engine, proxy);
      id != none && !engine.records.owner_of(id).has(Option::leader)) {
    proxy.details().runner = &engine.records.output(id);
    proxy.is_running = !Records::is_channel(id) && proxy.details().runner->row != none;
    engine.tables.redirect(*proxy.details().runner, base);
  }
  return nullptr;
}

// The target or the base now holds something of an offset, which must not pass for a value that the user has
// stored, nor outlast the next write of what runs there.
void disturb_runner(Engine& engine, const Proxy& proxy) {
  const OutputId id = runner_of(engine, proxy);
  if (id == none || !engine.records.owner_of(id).alive()) return;
  Record& owner = engine.records.owner_of(id);
  if (owner.options || ensure_options(owner, Options::head_only, engine.storage.arena))
    engine.note_off_curve(owner);
  have_rewritten(engine, id);
}

// After its last offset.
void stop_summing(Engine& engine, Proxy& proxy) {
  const OutputId runner = runner_of(engine, proxy);
  if (runner == none) return;
  if (engine.sweeping() && is_live(engine, runner)) proxy.writer = &engine.records.output(runner);
  if (proxy.accessor) return;
  engine.tables.redirect(engine.records.output(runner), proxy.details().target);
  if (proxy.writer) assign(proxy.type(), proxy.details().target, engine.proxies.base_of(proxy));
}

// For an offset whose write nobody would see. One that is alone costs no more to write at once.
bool can_wait_for_sweep(const Engine& engine, const Record& record) {
  return engine.handling_events() && record.hooks == 0 && !first_waiter(record) &&
         record.offset()->next != record.offset();
}

const char* overlap_fault(const Engine& engine, const Binding& binding) {
  const char* fault = nullptr;
  const Type type = resolved(binding.type);
  if (binding.accessor) return nullptr;
  engine.proxies.for_each_overlap(binding.reach, size_of(type), [&](const Proxy& other) {
    if (other.details().target != binding.reach || !same_type(other.type(), type))
      fault =
          "a target that overlaps this one has offsets; put them all on the whole, such as &v and not &v.x";
  });
  return fault;
}

}  // namespace

void* write_to(Engine& engine, const Output& output, void* target, std::size_t size) {
  Proxy* const proxy = engine.proxies.find(target, size);
  if (!proxy) return target;
  proxy->writer = &output;
  engine.proxies.activate(*proxy);
  return engine.proxies.base_of(*proxy);
}

void* row_to(Engine& engine, OutputId id, const Output& output, void* target, std::size_t size) {
  Proxy* const proxy = engine.proxies.find(target, size);
  if (!proxy) return target;
  proxy->details().runner = &output;
  proxy->is_running = !Records::is_channel(id);
  engine.proxies.activate(*proxy);
  void* const base = engine.proxies.base_of(*proxy);
  // The sweep will not come to this row, and yet will pass the base on.
  if (engine.sweeping()) sample_output(engine, runner_of(engine, *proxy), engine.now(), proxy->type(), base);
  return base;
}

void deliver(Engine& engine, Proxy& proxy) { write_outside_sweep(engine, proxy); }

void deliver(Engine& engine, const Record& record, const Phase& phase) {
  if (!record.alive()) return;
  if (record.target) {
    if (Proxy* const proxy = engine.proxies.find(record.target, size_of(record.type())))
      write_outside_sweep(engine, *proxy);
    return;
  }
  Offset* const offset = record.offset();
  if (!offset) return;
  // A write sums all the offsets, so those that could change nothing or that nobody could see are left out.
  Proxy& proxy = *offset->proxy;
  const bool adds_nothing =
      phase.part == Phase::Part::opening && proxy.details().offset_ops->is_zero(engine.proxies.get(*offset));
  if (adds_nothing || (can_wait_for_sweep(engine, record) && adopt_changes(engine, proxy))) {
    offset->is_fresh = false;
  } else {
    deliver(engine, proxy);
  }
}

void deliver_for_command(Engine& engine, const Record& record) {
  Offset* const offset = record.alive() ? record.offset() : nullptr;
  if (!offset || !can_wait_for_sweep(engine, record)) return;
  if (!engine.may_nest()) return engine.report_runaway();
  const Engine::UsersCode inside(engine);
  offset->is_fresh = true;
  deliver(engine, *offset->proxy);
}

void deliver_all(Engine& engine, FirstException& thrown) {
  Endings gone(engine);
  gone.set_unordered();
  engine.proxies.for_each_active([&](Proxy& proxy) TWIXT_LAMBDA {
    if (!proxy.is_running || proxy.first_offset || proxy.writer) [[unlikely]]
      return sweep_proxy(engine, proxy, gone, thrown);
    // All that is left is to call its setter. Each store here would queue behind the setter's own, which
    // mostly misses the caches.
    bool is_there = true;
    proxy.is_called = true;
    thrown.attempt([&]() TWIXT_LAMBDA {
      is_there = proxy.accessor->set(engine.proxies.reach_of(proxy), engine.proxies.base_of(proxy));
    });
    proxy.is_called = false;
    if (!is_there || proxy.holds == 0) [[unlikely]]
      settle(engine, proxy, is_there, gone);
  });
  thrown.attempt([&] { engine.notify(gone); });
}

bool set_base(Engine& engine, const Binding& binding, const void* value) {
  const Type type = resolved(binding.type);
  const auto refuse = [&](const char* why) { return engine.refuse("set_base", why); };
  if (!engine.may_change()) return false;
  if (binding.key.form == TargetKey::Form::null) return refuse(null_target);
  if (type.ops->finite && !is_finite(type, value)) return refuse("the value is not finite");
  if (!engine.may_nest()) {
    engine.report_runaway();
    return false;
  }
  Proxy* const proxy = engine.proxies.find(binding);
  if (!binding.accessor && !proxy) {
    assign(type, binding.reach, value);
    return true;
  }
  bool is_there = false;
  {
    const Engine::UsersCode inside(engine);
    if (proxy) assign(type, engine.proxies.base_of(*proxy), value);
    is_there = proxy && proxy->first_offset ? write_target(engine, *proxy, true, engine.updating())
                                            : binding.accessor->set(binding.reach, value);
  }
  engine.destroy_dropped();
  return is_there || refuse(null_target);
}

const void* read_base(Engine& engine, Proxy& proxy) {
  if (!is_ahead(engine, proxy)) {
    if (!proxy.first_offset) return read_whole(engine, proxy);
    if (!adopt_changes(engine, proxy)) return nullptr;
  }
  return engine.proxies.base_of(proxy);
}

void sum_at(Engine& engine, Proxy& proxy, Ticks time, void* out) {
  assign(proxy.type(), out, engine.proxies.base_of(proxy));
  sample_output(engine, runner_of(engine, proxy), time, proxy.type(), out);
  add_offsets(proxy, out, [&](const Offset& offset) { return sample_offset(engine, offset, time); });
}

const char* add_offset(Engine& engine, const Binding& binding, const void* seed, Offset*& made) {
  if (const char* fault = overlap_fault(engine, binding)) return fault;
  Proxy* const proxy = engine.proxies.find_or_add(binding, seed);
  if (!proxy) return no_memory;
  const ProxyHold hold(engine.proxies, *proxy);
  if (!proxy->first_offset && !engine.proxies.prepare_for_offsets(*proxy, *binding.offset, seed))
    return no_memory;
  if (const char* fault = proxy->first_offset ? (read_base(engine, *proxy) ? nullptr : null_target)
                                              : start_summing(engine, *proxy))
    return fault;
  struct Undo {
    Engine& engine;
    Proxy& proxy;
    ~Undo() {
      if (!proxy.first_offset) stop_summing(engine, proxy);
    }
  } const undo{engine, *proxy};
  made = engine.proxies.add_offset(*proxy, seed);
  return made ? nullptr : no_memory;
}

void remove_offset(Engine& engine, Offset& offset, bool stays) {
  Proxy& proxy = *offset.proxy;
  // What runs on the target has the last word in a frame, and in the sweep it has spoken already.
  if (stays && !(engine.sweeping() && is_live(engine, runner_of(engine, proxy))))
    proxy.details().offset_ops->add(engine.proxies.base_of(proxy), engine.proxies.get(offset));
  if (stays || offset.next == &offset) disturb_runner(engine, proxy);
  if (offset.next == &offset) stop_summing(engine, proxy);
  engine.proxies.remove_offset(offset);
}

const char* bind(Engine& engine, Record& record, const Binding& binding, const void* seed, void*& target) {
  Bound& bound = record.get<Option::bound>();
  if (binding.accessor) record.set(Flag::calls_out);
  if (binding.offset) return add_offset(engine, binding, seed, bound.offset);
  target = bound.accessor = engine.proxies.find_or_add(binding, seed);
  if (!target) return no_memory;
  ++bound.accessor->holds;
  return nullptr;
}

}  // namespace twixt::detail
