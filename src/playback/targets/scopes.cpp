#include "playback/targets/scopes.hpp"

namespace twixt::detail {

Scopes::~Scopes() {
  for (ScopeState* scope = first_; scope; scope = scope->next) scope->engine = nullptr;
}

void Scopes::add(ScopeState& scope) {
  scope.id = ++made_;
  scope.previous = last_;
  (last_ ? last_->next : first_) = &scope;
  last_ = &scope;
  ++size_;
}

void Scopes::remove(const ScopeState& scope) {
  (scope.previous ? scope.previous->next : first_) = scope.next;
  (scope.next ? scope.next->previous : last_) = scope.previous;
  --size_;
}

void Scopes::save(Array<Saved>& saved) const {
  saved.set_size(0);
  for (const ScopeState* scope = first_; scope; scope = scope->next) {
    if (scope->first_member != none) saved.push({scope->id, scope->first_member});
  }
}

bool Scopes::all_exist(const Array<Saved>& saved) const {
  const ScopeState* scope = first_;
  for (const Saved& wanted : saved) {
    while (scope && scope->id < wanted.id) scope = scope->next;
    if (!scope || scope->id != wanted.id) return false;
  }
  return true;
}

void Scopes::restore(const Array<Saved>& saved) const {
  const Saved* next = saved.begin();
  for (ScopeState* scope = first_; scope; scope = scope->next)
    scope->first_member = next != saved.end() && next->id == scope->id ? (next++)->first : none;
}

}  // namespace twixt::detail
