#pragma once

#include <twixt/detail/binding.hpp>

#include <cstdint>

#include "playback/memory/index_set.hpp"
#include "playback/store/records.hpp"

namespace twixt::detail {

// The value of one offset, which its animation writes as it would a target.
struct Offset {
  Proxy* proxy;
  // A ring, in order of creation.
  Offset* previous;
  Offset* next;
  StoredValue value;
  OutputId output;
  bool is_fresh;     // it has been written since the target was
  ValuePlace place;  // of its value, so that writing that need not wait for the proxy
};

// An accessor's functions. Those that capture little are kept in place.
union StoredReach {
  StoredValue elsewhere;
  alignas(8) mutable unsigned char bytes[24];
};

// Stands between the animations of a target and the target itself, if that has offsets or is an accessor.
// The animations write its `base` with their ordinary rows, and the engine passes that on with the offsets
// added.
//
// This is what calling an accessor's setter needs, in one cache line. Every sweep goes through these, so they
// lie side by side, and the rest lies apart.
struct alignas(64) Proxy {
  struct alignas(64) Details {
    const Output* runner;  // it writes the base in every sweep, for as long as it has a row
    void* target;          // what Claims knows it by: the address, or for an accessor the Proxy
    const ValueOps* ops;   // null while the Proxy is free
    std::uint32_t number;  // or, while it is free, the next free one's
    Layout layout;
    bool is_unread;       // the target has been written since `last` was read
    StoredValue reading;  // an accessor's
    Proxy* next_by_target;
    Proxy* next_by_key;
    TargetKey key;

    // From its first offset on.
    const OffsetOps* offset_ops;
    StoredValue last;  // what the target held after it was last written
    StoredValue sum;
    StoredValue part;  // room for one offset
  };
  struct Page;
  static constexpr std::uint32_t page_size = IndexSet::word_bits;

  const AccessorOps* accessor;  // null for an address
  StoredReach reach;
  StoredValue base;
  Offset* first_offset;
  const Output* writer;  // it has written the base since the target was
  std::uint32_t holds;   // it goes when there are none
  ValuePlace reach_place : 2;
  ValuePlace value_place : 2;
  unsigned char slot;  // in its page
  bool is_called;      // its accessor's setter is running, which also keeps it
  // The runner is known to have a row, so no frame need fetch it to see. A timeline's never is.
  bool is_running;

  TWIXT_INLINE Details& details() const;
  Type type() const { return {details().ops, details().layout}; }
  bool is_integer() const { return details().layout >= Layout::int8; }
  // See OffsetOps.
  Type offset_type() const { return is_integer() ? type_of<double>() : type(); }
  bool has_row() const { return is_running || (details().runner && details().runner->row != none); }
};

static_assert(sizeof(Proxy) == 64);

struct Proxy::Page {
  Proxy proxies[page_size];
  Details details[page_size];
};

inline Proxy::Details& Proxy::details() const {
  return reinterpret_cast<Page*>(const_cast<Proxy*>(this - slot))->details[slot];
}

// All proxies, by target and by accessor, and those that the next sweep must look at.
// None of this runs the user's getters or setters.
class Proxies {
 public:
  Proxies(const Heap& heap, Storage& storage)
      : storage_(storage), pages_(heap), by_target_(heap), by_key_(heap), active_(heap) {}

  TWIXT_INLINE bool empty() const { return count_ == 0; }
  bool any_active() const { return active_count_ != 0; }

  // Null if there is none. A size of 0 matches any.
  TWIXT_INLINE Proxy* find(const void* target, std::size_t size) const {
    if (expected_ && is_for(*expected_, target, size)) return expected_;
    return empty() ? nullptr : look_up(target, size);
  }
  Proxy* find(const Binding& binding) const;
  // What runs next will most likely look for the proxy of this record, which spares it the hashing.
  void expect(const Record& record) {
    const Bound bound = record.get_or<Option::bound>({});
    expected_ = bound.offset ? bound.offset->proxy : bound.accessor;
  }
  // A record with a target has lost its row.
  void note_no_row(const Record& record) const;
  // Calls `visit(proxy)` for those of addresses that share a byte with these.
  template <class Visit>
  void for_each_overlap(const void* address, std::size_t size, Visit visit) const;

  // The caller must hold it at once. `seed` is any value of its type, or of its offsets. Null for want of
  // memory.
  Proxy* find_or_add(const Binding& binding, const void* seed);
  TWIXT_INLINE void let_go(Proxy& proxy) {
    if (--proxy.holds == 0 && !proxy.is_called) remove(proxy);
  }

  // Once before add_offset. `seed` is any value of an offset. False for want of memory.
  bool prepare_for_offsets(Proxy& proxy, const OffsetOps& ops, const void* seed);
  // With the value zero, and last in the ring. It holds its proxy. Null for want of memory.
  Offset* add_offset(Proxy& proxy, const void* seed);
  void remove_offset(Offset& offset);

  void activate(const Proxy& proxy) {
    if (active_.contains(proxy.details().number)) return;
    active_.insert(proxy.details().number);
    ++active_count_;
  }
  void deactivate(const Proxy& proxy) {
    if (!active_.contains(proxy.details().number)) return;
    active_.erase(proxy.details().number);
    --active_count_;
  }
  // `visit(proxy)` may add and remove any.
  template <class Visit>
  void for_each_active(Visit visit) const;
  // For a visit that reads more than a proxy's first cache line. Those that follow are mostly alike.
  void prefetch_parts_after(const Proxy& visited) const;

  void* get(const Proxy& proxy, const StoredValue& value) const {
    return storage_.get(value, proxy.value_place);
  }
  void* get(const Offset& offset) const { return storage_.get(offset.value, offset.place); }
  TWIXT_INLINE void* base_of(const Proxy& proxy) const { return get(proxy, proxy.base); }
  TWIXT_INLINE void* reach_of(const Proxy& proxy) const {
    if (proxy.reach_place == ValuePlace::in_place) [[likely]]
      return proxy.reach.bytes;
    return storage_.get(proxy.reach.elsewhere, proxy.reach_place);
  }

  void transfer(StateCopier& copier);

 private:
  // Addresses are hashed by blocks of this size, so that overlaps can be found.
  static constexpr std::uintptr_t block = 16;

  TWIXT_INLINE Proxy& at(std::size_t number) const {
    return pages_[number / Proxy::page_size]->proxies[number % Proxy::page_size];
  }
  Proxy::Details& details_at(std::size_t number) const {
    return pages_[number / Proxy::page_size]->details[number % Proxy::page_size];
  }
  std::size_t chain_of(std::uint64_t bits) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return static_cast<std::size_t>(bits * golden_ratio >> 32) & (by_target_.size() - 1);
  }
  Proxy*& chain_of(const void* target) const {
    return by_target_[chain_of(reinterpret_cast<std::uintptr_t>(target) / block)];
  }
  Proxy*& chain_of(const TargetKey& key) const;

  TWIXT_INLINE static bool is_for(const Proxy& proxy, const void* target, std::size_t size) {
    // An accessor's is its own target, and has one size.
    return &proxy == target ||
           (proxy.details().target == target && (size == 0 || size == size_of(proxy.type())));
  }
  Proxy* look_up(const void* target, std::size_t size) const;

  bool store_reach(Proxy& proxy, const Binding& binding);
  void drop_reach(const Proxy& proxy);
  bool make_room();
  Proxy* add(const Binding& binding, const void* seed);
  void link(Proxy& proxy) const;
  void remove(Proxy& proxy);

  Storage& storage_;
  Array<Proxy::Page*> pages_;  // in the arena
  Array<Proxy*> by_target_;
  Array<Proxy*> by_key_;
  IndexSet active_;
  std::uint32_t first_free_ = none;
  std::uint32_t used_ = 0;  // every number below this has been
  std::uint32_t count_ = 0;
  std::uint32_t active_count_ = 0;
  Proxy* expected_ = nullptr;
  std::size_t largest_ = 0;  // of the targets at addresses so far
};

template <class Visit>
void Proxies::for_each_overlap(const void* address, std::size_t size, Visit visit) const {
  if (empty() || largest_ == 0) return;
  const auto first = reinterpret_cast<std::uintptr_t>(address);
  for (std::uintptr_t number = (first - largest_ + 1) / block; number * block < first + size; ++number) {
    for (Proxy* proxy = by_target_[chain_of(number)]; proxy; proxy = proxy->details().next_by_target) {
      const auto start = reinterpret_cast<std::uintptr_t>(proxy->details().target);
      if (!proxy->accessor && start / block == number && start < first + size &&
          first < start + size_of(proxy->type()))
        visit(*proxy);
    }
  }
}

template <class Visit>
void Proxies::for_each_active(Visit visit) const {
  // The CPU foresees the rest of a page.
  constexpr std::size_t lead = 8 * sizeof(Proxy);
  active_.for_each_word([&](std::uint32_t word, std::uint64_t bits) TWIXT_LAMBDA {
    Proxy* const proxies = pages_[word]->proxies;
    if (word + 1 < pages_.size()) prefetch_bytes(pages_[word + 1], lead);
    for (; bits != 0; bits &= (bits - 1) & active_.word(word))
      visit(proxies[static_cast<unsigned>(std::countr_zero(bits))]);
  });
}

// Holds a proxy until the end of a block.
class ProxyHold {
 public:
  TWIXT_INLINE ProxyHold(Proxies& proxies, Proxy& proxy) : proxies_(proxies), proxy_(proxy) { ++proxy.holds; }
  ProxyHold(const ProxyHold&) = delete;
  ProxyHold& operator=(const ProxyHold&) = delete;
  TWIXT_INLINE ~ProxyHold() { proxies_.let_go(proxy_); }

 private:
  Proxies& proxies_;
  Proxy& proxy_;
};

}  // namespace twixt::detail
