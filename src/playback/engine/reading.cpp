// What a new animation learns from the one that runs on its target.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

// `out` holds what the target does.
void Engine::catch_up(OutputId runner, Type type, void* out, bool always) const {
  const Record& record = records.owner_of(runner);
  if (!record.moving()) return;
  const auto sample = [&](Ticks time) {
    record.kind->sample(*this, record, runner, record.position(time), type, out);
  };
  if (!always && type.ops->equal) {
    const Ticks stamp = record.options ? record.options->stamp : record.anchor;
    const Ticks written = record.is(Flag::written) ? std::max(frame_start_, stamp) : frame_start_;
    if (written == now_) return;
    // If the target is not as its animation left it, the user has stored a value.
    if (!record.is(Flag::off_curve) || stamp < frame_start_) {
      const void* const target = records.output(runner).target;
      sample(written);
      if (!type.ops->equal(out, target)) return assign(type, out, target);
    }
  }
  sample(now_);
}

void Engine::read_target(const void* target, Type type, void* out, bool always) const {
  read_target(target,
              updating() && !claims.empty() ? claims.find(target, size_of(type)) : Claims::Claimants{}, type,
              out, always);
}

void Engine::read_state(const void* target, Type type, void* out, const VelocityProbe& probe) const {
  const Claims::Claimants found = claims.empty() ? Claims::Claimants{} : claims.find(target, size_of(type));
  read_target(target, found, type, out, false);
  if (!is_running(found)) return;
  const Record& record = records.owner_of(found.begun);
  // It is about to be replaced.
  prefetch_parts(record);
  due.prefetch_time(record.index);
  record.kind->probe(*this, record, found.begun, record.position(now_), type, probe);
}

}  // namespace twixt::detail
