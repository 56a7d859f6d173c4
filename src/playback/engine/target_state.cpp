#include "playback/engine/target_state.hpp"

#include "playback/engine/proxying.hpp"
#include "playback/store/temporary_value.hpp"

namespace twixt::detail {

namespace {

// Where velocities do not add up, that of the sum is measured over a short step.
void measure_velocity(Engine& engine, Proxy& proxy, void* value, const VelocityProbe& probe) {
  constexpr int steps_a_second = 1000;
  const TemporaryValue later(engine.storage, proxy.type(), value);
  if (!later) return;
  sum_at(engine, proxy, engine.now(), value);
  sum_at(engine, proxy, engine.now() + Time::ticks_per_second / steps_a_second, later.get());
  probe.set(probe, value, later.get(), steps_a_second);
}

}  // namespace

void for_each_output(const Engine& engine, const Binding& target, const Callback<bool(OutputId)>& visit) {
  const Proxy* const proxy = engine.proxies.find(target);
  if (target.key.form == TargetKey::Form::null || (target.accessor && !proxy)) return;
  const Claims::Claimants found =
      engine.claimants_of(proxy ? proxy->details().target : target.reach, size_of(resolved(target.type)));
  if (found.begun != none && !visit(found.begun)) return;
  for (OutputId id = found.waiting; id != none;) {
    if (!visit(id)) return;
    id = engine.claims.neighbours(id).next;
    if (id == found.waiting) break;
  }
  const Offset* const first = proxy ? proxy->first_offset : nullptr;
  for (const Offset* offset = first; offset; offset = offset->next == first ? nullptr : offset->next) {
    if (offset->output != none && !visit(offset->output)) return;
  }
}

bool is_animated(const Engine& engine, const Binding& target) {
  bool is_found = false;
  for_each_output(engine, target, [&](OutputId id) {
    is_found = !engine.records.owner_of(id).is(Flag::resting);
    return !is_found;
  });
  return is_found;
}

void read_velocity(Engine& engine, const Binding& target, void* value, const VelocityProbe& probe,
                   const Callback<void()>& add) {
  if (!engine.read_state(target, value, &probe)) return;
  Proxy* const proxy = engine.proxies.find(target);
  const Offset* const first = proxy ? proxy->first_offset : nullptr;
  const bool is_measured = first && !proxy->details().offset_ops->velocities_add;
  if (is_measured) measure_velocity(engine, *proxy, value, probe);
  add();
  if (!first || is_measured) return;

  // The offsets of an integer are doubles, whose velocity has the same form.
  constexpr double any = 0;
  const VelocityProbe own =
      proxy->is_integer() ? probe_into(*static_cast<Delta<double>*>(probe.delta), any) : probe;
  for (const Offset* offset = first; offset; offset = offset->next == first ? nullptr : offset->next) {
    if (offset->output == none || !engine.records.owner_of(offset->output).is_live()) continue;
    const Record& owner = engine.records.owner_of(offset->output);
    owner.kind->probe(engine, owner, offset->output, owner.position(engine.now()), proxy->offset_type(), own);
    add();
  }
}

}  // namespace twixt::detail
