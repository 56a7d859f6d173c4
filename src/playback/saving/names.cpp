#include "playback/saving/names.hpp"

#include <charconv>
#include <cstdio>

namespace twixt::detail::saving {

void HandlerCall::operator()(End why) const {
  if (handler->function) return handler->function(argument, why);
  std::fprintf(stderr, "twixt: the Catalog had no event \"%s\" when its call was made\n",
               handler->name.c_str());
}

Callback<void()> as_callback(const HandlerCall& call) { return call; }
Callback<void(End)> as_end_callback(const HandlerCall& call) { return call; }

const HandlerCall* as_handler_call(const ClosureOps* ops, const void* closure) {
  static_assert(sizeof(HandlerCall) <= Closure::capacity && alignof(HandlerCall) <= Closure::alignment);
  const Callback<void()> plain = as_callback({});
  const Callback<void(End)> on_end = as_end_callback({});
  return ops == Access::ops(plain) || ops == Access::ops(on_end) ? static_cast<const HandlerCall*>(closure)
                                                                 : nullptr;
}

std::size_t KeyHash::operator()(const TargetKey& key) const {
  constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
  const std::uint64_t bits = key.id + (key.words[0] + key.words[2]) * odd;
  return static_cast<std::size_t>(bits ^ bits >> 32);
}

std::string indexed_name(std::string_view name, std::uint64_t index) {
  return std::string(name) + '[' + std::to_string(index) + ']';
}

void Names::add(std::string name, NamedTarget target) {
  target_names[target.binding.key] = name;
  targets.insert_or_assign(std::move(name), std::move(target));
}

void Names::add(const std::string& name, const MakeTarget& make) {
  family_names[make(0).binding.key] = name;
  families[name] = make;
}

std::optional<NamedTarget> Names::find(const std::string& name) const {
  const auto unless_null = [](const NamedTarget& target) {
    return target.binding.key.form == TargetKey::Form::null ? std::nullopt : std::optional(target);
  };
  if (const auto found = targets.find(name); found != targets.end()) return unless_null(found->second);
  const std::size_t bracket = name.rfind('[');
  if (bracket == std::string::npos) return {};
  const auto family = families.find(name.substr(0, bracket));
  std::uint64_t id = 0;
  std::from_chars(name.data() + bracket + 1, name.data() + name.size(), id);
  if (family == families.end() || name != indexed_name(family->first, id)) return {};
  return unless_null(family->second(id));
}

std::optional<NamedTarget> Names::find(const TargetKey& key, std::string& name) const {
  const auto as_named = [&](std::string candidate) -> std::optional<NamedTarget> {
    std::optional<NamedTarget> target = find(candidate);
    if (!target || target->binding.key != key) return {};
    name = std::move(candidate);
    return target;
  };
  if (const auto found = target_names.find(key); found != target_names.end()) {
    if (std::optional<NamedTarget> target = as_named(found->second)) return target;
  }
  TargetKey first = key;
  first.id = 0;
  const auto family = family_names.find(first);
  return family == family_names.end() ? std::nullopt : as_named(indexed_name(family->second, key.id));
}

const std::string* Names::name_of(const ScopeState& scope) const {
  const auto found = scope_names.find(&scope);
  if (found == scope_names.end()) return nullptr;
  const Scope* const named = scopes.at(found->second);
  return named && &Access::state(*named) == &scope ? &found->second : nullptr;
}

const std::string* Names::name_of(const void* identity, const MotionOps* ops) const {
  const auto found = motion_names.find(identity);
  if (found == motion_names.end()) return nullptr;
  const auto& [its_identity, motion] = motions.at(found->second);
  return its_identity == identity && motion.ref.ops == ops ? &found->second : nullptr;
}

}  // namespace twixt::detail::saving
