// What a new animation learns from the one that runs on its target.

#include "playback/engine/proxying.hpp"

namespace twixt::detail {

// `held` is the target as it was last written, and `out` is a copy of that.
void Engine::catch_up(OutputId runner, const void* held, Type type, void* out, bool always) const {
  const Record& record = records.owner_of(runner);
  if (!record.is_live()) return;
  const auto sample = [&](Ticks time) {
    record.kind->sample(*this, record, runner, record.position(time), type, out);
  };
  if (!always && type.ops->equal) {
    const Ticks stamp = record.options ? record.options->stamp : record.anchor;
    const Ticks written = record.is(Flag::written) ? std::max(frame_start_, stamp) : frame_start_;
    if (written == now_) return;
    // If the target is not as its animation left it, the user has stored a value.
    if (!record.is(Flag::off_curve) || stamp < frame_start_) {
      sample(written);
      if (!type.ops->equal(out, held)) return assign(type, out, held);
    }
  }
  sample(now_);
}

bool Engine::read_through_proxies(const void* target, OutputId runner, Type type, void* out, bool always) {
  const std::size_t size = size_of(type);
  Proxy* const proxy = proxies.find(target, size);
  const void* const held = proxy ? read_base(*this, *proxy) : target;
  if (!held) return false;
  assign(type, out, held);
  if (!proxy && !type.ops->object.copy) {
    // A member of a target with offsets is read without them, and so is a struct with such a member.
    proxies.for_each_overlap(target, size, [&](Proxy& other) {
      if (other.details().ops->object.copy) return;
      const auto own = reinterpret_cast<std::uintptr_t>(target);
      const auto others = reinterpret_cast<std::uintptr_t>(other.details().target);
      const std::uintptr_t first = std::max(own, others);
      std::memcpy(static_cast<char*>(out) + (first - own),
                  static_cast<const char*>(read_base(*this, other)) + (first - others),
                  std::min(own + size, others + size_of(other.type())) - first);
      always = true;
    });
  }
  if (runner != none && updating()) catch_up(runner, held, type, out, always);
  return true;
}

bool Engine::read_target(const void* target, Type type, void* out, bool always) {
  return read_target(target, updating() ? claimants_of(target, size_of(type)) : Claims::Claimants{}, type,
                     out, always);
}

bool Engine::read_state(const void* target, Type type, void* out, const VelocityProbe* probe) {
  const Claims::Claimants found = claimants_of(target, size_of(type));
  if (!read_target(target, found, type, out, false)) return false;
  if (probe) probe_target(found, type, *probe);
  return true;
}

bool Engine::read_state(const Binding& binding, void* out, const VelocityProbe* probe) {
  if (binding.key.form == TargetKey::Form::null) return false;
  if (!binding.accessor) return read_state(binding.reach, resolved(binding.type), out, probe);
  const Proxy* const proxy = proxies.find(binding);
  // The proxy's own functions may refer to what has gone with its last animation.
  const bool is_used =
      proxy && (proxy->first_offset || claimants_of(proxy->details().target, size_of(proxy->type())).any());
  return is_used ? read_state(proxy->details().target, proxy->type(), out, probe)
                 : call_getter(*binding.accessor, binding.reach, out);
}

bool Engine::call_getter(const AccessorOps& accessor, void* reach, void* out) {
  const QuestionsOnly guard(*this);
  return accessor.get(reach, out);
}

}  // namespace twixt::detail
