#pragma once

// What a Catalog holds.

#include <twixt/detail/saved_type.hpp>
#include <twixt/scope.hpp>

#include <map>
#include <optional>
#include <unordered_map>

namespace twixt::detail::saving {

struct Handler {
  std::string name;
  Callback<void(std::int64_t, End)> function;  // empty if no event had the name
};

// The closure of a callback that can be saved.
struct HandlerCall {
  std::shared_ptr<const Handler> handler;
  std::int64_t argument = 0;

  void operator()(End why = End::completed) const;
};

// These are made in one file, so that their ClosureOps have one address.
Callback<void()> as_callback(const HandlerCall& call);
Callback<void(End)> as_end_callback(const HandlerCall& call);
// Null if the closure is another.
const HandlerCall* as_handler_call(const ClosureOps* ops, const void* closure);

struct KeyHash {
  std::size_t operator()(const TargetKey& key) const;
};

std::string indexed_name(std::string_view name, std::uint64_t index);

struct Names {
  using MakeTarget = Callback<NamedTarget(std::uint64_t)>;

  void add(std::string name, NamedTarget target);
  void add(const std::string& name, const MakeTarget& make);

  std::optional<NamedTarget> find(const std::string& name) const;
  // Sets `name` if it finds it.
  std::optional<NamedTarget> find(const TargetKey& key, std::string& name) const;
  // Null if it has none.
  const std::string* name_of(const ScopeState& scope) const;
  const std::string* name_of(const void* identity, const MotionOps* ops) const;

  // A name in these may have been given another meaning since.
  std::unordered_map<TargetKey, std::string, KeyHash> target_names;
  std::unordered_map<TargetKey, std::string, KeyHash> family_names;  // by the key for id 0
  std::unordered_map<const void*, std::string> scope_names;
  std::unordered_map<const void*, std::string> motion_names;

  std::unordered_map<std::string, NamedTarget> targets;
  std::unordered_map<std::string, MakeTarget> families;
  std::unordered_map<std::string, Scope*> scopes;
  std::unordered_map<std::string, std::pair<const void*, MadeMotion>> motions;  // with their identities
  std::map<std::string, std::shared_ptr<const Handler>, std::less<>> events;
};

}  // namespace twixt::detail::saving
