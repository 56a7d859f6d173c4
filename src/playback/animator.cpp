// The public classes, which check what needs no knowledge of the engine and pass each call on.

#include <twixt/animator.hpp>

#include <cmath>
#include <new>

#include "playback/engine/commands.hpp"
#include "playback/engine/proxying.hpp"
#include "playback/engine/skip.hpp"
#include "playback/engine/snapshots.hpp"
#include "playback/engine/steering.hpp"
#include "playback/engine/target_state.hpp"
#include "playback/kinds/kinds.hpp"
#include "playback/timeline/playing.hpp"

namespace twixt {

using detail::Access;
using detail::Endings;
using detail::Engine;
using detail::Flag;
using detail::never;
using detail::Record;
using detail::Site;
using detail::Snapshots;
using detail::Ticks;

namespace {

template <class Act>
std::size_t for_group(Engine& engine, Group group, Act act, Engine::Order order = Engine::Order::forwards) {
  return Access::is_set(group)
             ? engine.for_each_member<detail::Option::group>(Access::number(group), act, order)
             : 0;
}

// A question may call a getter and take note of what the user has stored, which nothing can observe.
Engine& to_ask(const Engine& engine) { return const_cast<Engine&>(engine); }

template <class Change>
bool change_clock(Engine& engine, Subclock clock, const char* call, Change change) {
  if (!Access::is_set(clock)) return engine.refuse(call, "the Subclock has no number");
  detail::ClockState state = engine.lists.clock(Access::number(clock));
  change(state);
  return set_clock(engine, Access::number(clock), state, call);
}

}  // namespace

Scope::Scope(Animator& animator) : state_{&animator.engine()} { state_.engine->scopes.add(state_); }

Scope::~Scope() {
  if (state_.engine) state_.engine->end_scope(state_);
}

Snapshot::~Snapshot() { Snapshots::clear(*this); }
Snapshot::Snapshot(const Snapshot& other) { Snapshots::copy(*this, other); }
Snapshot::Snapshot(Snapshot&& other) noexcept { Snapshots::move(*this, other); }

Snapshot& Snapshot::operator=(const Snapshot& other) {
  if (this != &other) Snapshots::copy(*this, other);
  return *this;
}

Snapshot& Snapshot::operator=(Snapshot&& other) noexcept {
  if (this != &other) Snapshots::move(*this, other);
  return *this;
}

Animator::Animator() : Animator(AnimatorSettings{}) {}

Animator::Animator(const AnimatorSettings& settings) {
  static_assert(sizeof(Engine) <= sizeof engine_ && alignof(Engine) <= alignof(Animator));
  ::new (static_cast<void*>(engine_)) Engine(settings);
}

Animator::~Animator() { engine().~Engine(); }

Engine& Animator::engine() { return *std::launder(reinterpret_cast<Engine*>(engine_)); }

const Engine& Animator::engine() const { return *std::launder(reinterpret_cast<const Engine*>(engine_)); }

bool Animator::update(Time dt) { return engine().update(dt); }

Handle Animator::start_float_tween(float* target, detail::Ends ends, float from, float to,
                                   const Timing& timing, const Play& play, Site site) {
  return detail::start_float_tween(engine(), target, ends, from, to, timing, play, site);
}

Handle Animator::start_tween(const detail::Sink& sink, detail::Ends ends, const void* from, const void* to,
                             const Timing& timing, const Play& play, Site site) {
  return detail::start_tween(engine(), sink, ends, from, to, timing, play, site);
}

Handle Animator::start_motion(const detail::Sink& sink, const detail::MotionRef& motion, detail::Ends ends,
                              const Play& play, Site site) {
  return detail::start_motion(engine(), sink, motion, ends, play, site);
}

Handle Animator::start_float_spring(const detail::Sink& sink, const detail::MotionOps& ops, const void* to,
                                    const SpringSettings& settings, const Play& play, Site site) {
  return detail::start_float_spring(engine(), sink, ops, to, settings, play, site);
}

Handle Animator::start_follow(const detail::Sink& sink, const void* end, const detail::Getter* getter,
                              const Timing& timing, const Play& play, Site site) {
  return detail::start_follower(engine(), sink, end, getter, timing, play, site);
}

bool Animator::read_state(const detail::Sink& sink, void* value, const detail::VelocityProbe& velocity,
                          const Play& play) {
  // The start that follows will read it.
  detail::prefetch_any(play.scope);
  if (sink.binding) return engine().read_state(*sink.binding, value, &velocity);
  return sink.address && engine().read_state(sink.address, resolved(sink.type), value, &velocity);
}

Handle Animator::play(const Timeline& timeline, const Play& play, Site site) {
  return detail::start_timeline(engine(), timeline, play, site);
}

Handle Animator::after(Time delay, const Callback<void()>& callback, const Play& play, Site site) {
  return detail::start_timer(engine(), delay, false, callback, play, site);
}

Handle Animator::every(Time period, const Callback<void()>& callback, const Play& play, Site site) {
  return detail::start_timer(engine(), period, true, callback, play, site);
}

Handle Animator::spawn(Task task, const Play& play, Site site) {
  return detail::start_task(engine(), std::move(task), play, site);
}

bool Animator::alive(Handle handle) const { return engine().records.find(handle) != nullptr; }

bool Animator::cancel(Handle handle) { return stop(handle, {false, false}); }

bool Animator::finish(Handle handle) { return stop(handle, {true, true}); }

bool Animator::stop(Handle handle, StopOptions options) {
  Record* const record = engine().edit(handle);
  Endings endings(engine());
  const bool stopped = record && detail::stop(engine(), *record, options, endings);
  engine().notify(endings);
  return stopped;
}

bool Animator::revert(Handle handle) {
  Record* const record = engine().edit(handle);
  Endings endings(engine());
  if (record) detail::revert(engine(), *record, endings);
  engine().notify(endings);
  return record != nullptr;
}

bool Animator::pause(Handle handle) {
  Record* const record = engine().edit(handle);
  return record && set_paused(engine(), *record, true);
}

bool Animator::resume(Handle handle) {
  Record* const record = engine().edit(handle);
  return record && set_paused(engine(), *record, false);
}

bool Animator::set_rate(Handle handle, double rate) {
  Record* const record = engine().edit(handle);
  return record && detail::set_rate(engine(), *record, rate);
}

bool Animator::reverse(Handle handle) {
  Record* const record = engine().edit(handle);
  return record && detail::reverse(engine(), *record);
}

bool Animator::seek(Handle handle, Time time) {
  Record* const record = engine().edit(handle);
  if (record && !time.valid()) return engine().refuse(*record, "seek", "the time is not valid (NaN)");
  return record && detail::seek(engine(), *record, time.ticks(), "seek");
}

bool Animator::seek(Handle handle, std::string_view label) {
  Record* const record = engine().edit(handle);
  return record && seek_label(engine(), *record, label);
}

bool Animator::set_progress(Handle handle, double progress) {
  Record* const record = engine().edit(handle);
  if (!record) return false;
  if (!std::isfinite(progress)) return engine().refuse(*record, "set_progress", "the progress is not finite");
  if (record->total() == never)
    return engine().refuse(*record, "set_progress", "an endless animation has no progress");
  const Ticks position = progress >= 1 ? never : (Time::from_ticks(record->total()) * progress).ticks();
  return detail::seek(engine(), *record, position, "set_progress");
}

std::optional<Time> Animator::elapsed(Handle handle) const {
  const Record* const record = engine().records.find(handle);
  return record ? std::optional(Time::from_ticks(record->position(engine().now()))) : std::nullopt;
}

std::optional<float> Animator::progress(Handle handle) const {
  const Record* const record = engine().records.find(handle);
  if (!record) return {};
  const Ticks total = record->total();
  if (total == 0) return record->is(Flag::resting) && !record->backwards() ? 1.f : 0.f;
  if (total == never) return 0.f;
  return static_cast<float>(static_cast<double>(record->position(engine().now())) /
                            static_cast<double>(total));
}

std::optional<Time> Animator::total(Handle handle) const {
  const Record* const record = engine().records.find(handle);
  return record ? std::optional(Time::from_ticks(record->total())) : std::nullopt;
}

std::optional<double> Animator::rate(Handle handle) const {
  const Record* const record = engine().records.find(handle);
  return record ? std::optional(record->own_rate()) : std::nullopt;
}

bool Animator::paused(Handle handle) const {
  const Record* const record = engine().records.find(handle);
  return record && record->is(Flag::paused_itself);
}

bool Animator::backwards(Handle handle) const {
  const Record* const record = engine().records.find(handle);
  return record && record->backwards();
}

bool Animator::retarget_erased(Handle handle, detail::Type type, const void* to, const double* number) {
  Record* const record = engine().edit(handle);
  return record && detail::retarget(engine(), *record, type, to, number);
}

bool Animator::reload(Handle handle, const Timeline& timeline, Time elapsed) {
  Record* const record = engine().edit(handle);
  return record && reload_timeline(engine(), *record, timeline, elapsed);
}

std::size_t Animator::cancel(Group group) {
  return Access::is_set(group) ? cancel_group(engine(), Access::number(group)) : 0;
}

std::size_t Animator::finish(Group group) {
  Endings endings(engine());
  const std::size_t count = for_group(engine(), group, [&](Handle member) {
    if (Record* const record = engine().edit(member)) detail::stop(engine(), *record, {true, true}, endings);
    // A task takes its children with it, and they count all the same.
    return true;
  });
  engine().notify(endings);
  return count;
}

std::size_t Animator::pause(Group group) {
  return for_group(engine(), group, [&](Handle member) { return pause(member); });
}

std::size_t Animator::resume(Group group) {
  return for_group(engine(), group, [&](Handle member) { return resume(member); });
}

std::size_t Animator::set_rate(Group group, double rate) {
  if (!std::isfinite(rate)) {
    engine().refuse("set_rate", "the rate is not finite");
    return 0;
  }
  return for_group(engine(), group, [&](Handle member) { return set_rate(member, rate); });
}

std::size_t Animator::cancel_all() { return detail::cancel_all(engine()); }

std::size_t Animator::revert(Group group) {
  Endings endings(engine());
  const auto revert_member = [&](Handle member) {
    if (Record* const record = engine().edit(member)) detail::revert(engine(), *record, endings);
    return true;
  };
  const std::size_t count = for_group(engine(), group, revert_member, Engine::Order::newest_first);
  engine().notify(endings);
  return count;
}

std::size_t Animator::skip(Group group) {
  return Access::is_set(group) ? detail::Skip(engine(), Access::number(group)).run() : 0;
}

std::size_t Animator::skip_all() { return detail::Skip(engine(), std::nullopt).run(); }

std::size_t Animator::cancel_address(const void* address, std::size_t size) {
  if (address) return detail::cancel_target(engine(), address, size);
  engine().refuse("cancel_target", "the target is null");
  return 0;
}

std::size_t Animator::cancel_binding(const detail::Binding& target) {
  if (target.key.form == detail::TargetKey::Form::null) return cancel_address(nullptr, 0);
  const detail::Proxy* const proxy = engine().proxies.find(target);
  return proxy ? cancel_address(proxy->details().target, size_of(proxy->type())) : 0;
}

void Animator::read_base(const detail::Binding& target, void* value) const {
  to_ask(engine()).read_state(target, value, nullptr);
}

bool Animator::write_base(const detail::Binding& target, const void* value) {
  return detail::set_base(engine(), target, value);
}

bool Animator::is_animated(const detail::Binding& target) const {
  return detail::is_animated(engine(), target);
}

void Animator::read_velocity(const detail::Binding& target, void* value, const detail::VelocityProbe& probe,
                             const Callback<void()>& add) const {
  detail::read_velocity(to_ask(engine()), target, value, probe, add);
}

bool Animator::set_rate(Subclock clock, double rate) {
  return change_clock(engine(), clock, "set_rate", [&](detail::ClockState& state) { state.rate = rate; });
}

bool Animator::pause(Subclock clock) {
  return change_clock(engine(), clock, "pause", [](detail::ClockState& state) { state.paused = true; });
}

bool Animator::resume(Subclock clock) {
  return change_clock(engine(), clock, "resume", [](detail::ClockState& state) { state.paused = false; });
}

double Animator::rate(Subclock clock) const {
  return Access::is_set(clock) ? engine().lists.clock(Access::number(clock)).rate : 1;
}

bool Animator::paused(Subclock clock) const {
  return Access::is_set(clock) && engine().lists.clock(Access::number(clock)).paused;
}

void Animator::set_reduced_motion(bool reduced) { detail::set_reduced_motion(engine(), reduced); }

bool Animator::reduced_motion() const { return engine().reduces_motion; }

bool Animator::set_time_scale(double scale) {
  if (!std::isfinite(scale) || scale < 0)
    return engine().refuse("set_time_scale", "the scale is negative or not finite");
  engine().time_scale = scale;
  return true;
}

double Animator::time_scale() const { return engine().time_scale; }

std::size_t Animator::size() const { return engine().size(); }

bool Animator::reserve(std::size_t count) {
  return count <= size() || engine().reserve(count - size()) || engine().refuse("reserve", detail::no_memory);
}

Kernel Animator::kernel() const { return engine().kernel(); }

Result<void> Animator::save(Snapshot& snapshot) { return Snapshots::save(engine(), snapshot); }

Result<void> Animator::restore(const Snapshot& snapshot) { return Snapshots::restore(engine(), snapshot); }

}  // namespace twixt
