#pragma once

#include <twixt/scope.hpp>

#include <cstdint>

#include "playback/targets/ring.hpp"

namespace twixt::detail {

// The scopes of one Animator. A Scope itself holds the first of its ring of members.
class Scopes {
 public:
  // What a snapshot keeps of a scope that has members.
  struct Saved {
    std::uint64_t id;
    Index first;
  };

  explicit Scopes(const Records& records) : records_(records) {}
  // A Scope may outlive its Animator.
  ~Scopes();
  Scopes(const Scopes&) = delete;
  Scopes& operator=(const Scopes&) = delete;

  void add(ScopeState& scope);
  void remove(const ScopeState& scope);

  // Null if it is in none.
  TWIXT_INLINE static ScopeState* scope_of(const Record& record) {
    if (!in_ring<Option::scope>(record)) return nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<ScopeState*>(static_cast<std::uintptr_t>(record.get<Option::scope>().key));
  }

  TWIXT_INLINE void join(const Record& record, ScopeState& scope) const {
    record.get<Option::scope>().key = reinterpret_cast<std::uintptr_t>(&scope);
    join_ring<Option::scope>(records_, scope.first_member, record);
  }

  // Does nothing if it is in none.
  TWIXT_INLINE void leave(const Record& record) const {
    ScopeState* const scope = scope_of(record);
    if (!scope) return;
    const Index next = leave_ring<Option::scope>(records_, record);
    if (scope->first_member == record.index) scope->first_member = next;
  }

  std::size_t size() const { return size_; }
  // There must be room for size().
  void save(Array<Saved>& saved) const;
  // False if one of them has ended.
  bool all_exist(const Array<Saved>& saved) const;
  void restore(const Array<Saved>& saved) const;

 private:
  const Records& records_;
  // In order of their ids.
  ScopeState* first_ = nullptr;
  ScopeState* last_ = nullptr;
  std::size_t size_ = 0;
  std::uint64_t made_ = 0;
};

}  // namespace twixt::detail
