#pragma once

#include <cstdint>

#include "playback/targets/ring.hpp"

namespace twixt::detail {

// Who animates each target, which is an address and a size.
//
// An animation that begins replaces all older ones. So a target has at most one output that has begun, and
// it is the oldest; the rest are delayed or queued, and wait in a ring in order of creation. This is a hash
// table, chained through the outputs, of the one that has begun and of the first that waits.
class Claims {
 public:
  struct Claimants {
    OutputId begun = none;
    OutputId waiting = none;

    bool any() const { return (begun & waiting) != none; }
  };

  Claims(const Heap& heap, const Records& records) : records_(records), chains_(heap) {}

  // After this, that many outputs need no memory. Nothing else may be called before it.
  bool reserve(std::size_t records, std::size_t channels);

  bool empty() const { return count_ == 0; }

  // A size of 0 matches any, and then the two may be of different sizes.
  TWIXT_INLINE Claimants find(const void* address, std::size_t size) const {
    OutputId begun = none;
    OutputId waiting = none;
    for (OutputId id = chain_of(address); id != none;) {
      const Output& output = records_.output(id);
      if (output.target == address && (size == 0 || size == target_size(id))) {
        if (has_begun(id)) {
          begun = id;
        } else {
          waiting = id;
        }
      }
      id = output.next_claim;
    }
    return {begun, waiting};
  }

  // For an output that has begun, on a target where none has. Its target must be set.
  TWIXT_INLINE void add(OutputId id, Output& output) {
    count_ += weight_of(id);
    if (count_ > chains_.size()) [[unlikely]]
      grow();
    output.next_claim = std::exchange(chain_of(output.target), id);
  }

  // For an output that waits, with its own link. `first` is the first that waits for its target so far.
  TWIXT_INLINE void add_waiting(OutputId id, Output& output, Link& link, OutputId first) {
    if (first == none) add(id, output);
    join_ring(WaitingLinks{records_}, first, id, link);
  }

  // The neighbours of an output among those that wait, which go round.
  Link neighbours(OutputId id) const { return WaitingLinks{records_}(id); }

  // The first that waits for a target has begun.
  TWIXT_INLINE void promote(const Record& record) {
    const OutputId next =
        leave_ring(WaitingLinks{records_}, record.index, record.get<Option::delay>().waiting);
    if (next != none) add(next, records_.output(next));
  }

  // Takes out an output that has begun, and clears its target.
  TWIXT_INLINE void remove(OutputId id, Output& output) {
    unlink(id, output);
    output.target = nullptr;
  }

  // The same for one that waits.
  void remove_waiting(OutputId id, Output& output) {
    const WaitingLinks links{records_};
    const OutputId next = leave_ring(links, id, links(id));
    if (unlink(id, output) && next != none) add(next, records_.output(next));
    output.target = nullptr;
  }

  TWIXT_INLINE void prefetch_chain(const void* address) const {
    prefetch(chains_.begin(), chain_number(address) * sizeof(OutputId));
  }

  // The record that find() will look at first.
  TWIXT_INLINE void prefetch_first(const void* address) const {
    if (const OutputId id = empty() ? none : chain_of(address); !Records::is_channel(id))
      records_.prefetch(id);
  }

  void transfer(StateCopier& copier);

 private:
  // Passing over a channel in a chain takes more loads than a record does, so it counts for more.
  static constexpr std::size_t channel_weight = 3;
  TWIXT_INLINE static std::size_t weight_of(OutputId id) {
    return Records::is_channel(id) ? channel_weight : 1;
  }

  TWIXT_INLINE bool has_begun(OutputId id) const {
    return Records::is_channel(id) ? !records_.channel(id).waits : records_[id].is(Flag::begun);
  }
  struct WaitingLinks {
    const Records& records;
    Link& operator()(OutputId id) const {
      return Records::is_channel(id) ? static_cast<WaitingChannel&>(records.channel(id)).waiting
                                     : records[id].get<Option::delay>().waiting;
    }
  };
  TWIXT_INLINE std::size_t target_size(OutputId id) const {
    return Records::is_channel(id) ? records_.channel(id).size : size_of(records_[id].type());
  }

  // The table's size is a prime, so the elements of an array fall into different chains whatever their
  // stride, and neighbours stay near each other.
  TWIXT_INLINE Index chain_number(const void* address) const {
    const auto bits = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(address));
    // Its number of floats modulo the size, as the fraction of the quotient times the size.
    return static_cast<Index>((bits * reciprocal_ >> 32) * chains_.size() >> 32);
  }

  TWIXT_INLINE OutputId& chain_of(const void* address) const { return chains_[chain_number(address)]; }

  // False if it is in no chain, as a record that waits behind another is not.
  TWIXT_INLINE bool unlink(OutputId id, const Output& output) {
    OutputId* link = &chain_of(output.target);
    for (; *link != id; link = &records_.output(*link).next_claim) {
      if (*link == none) return false;
    }
    *link = output.next_claim;
    count_ -= weight_of(id);
    return true;
  }

  void grow();

  const Records& records_;
  Array<OutputId> chains_;
  std::size_t count_ = 0;         // by weight
  std::uint64_t reciprocal_ = 0;  // 2^62 over the size
};

}  // namespace twixt::detail
