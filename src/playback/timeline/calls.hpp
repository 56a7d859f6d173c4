#pragma once

#include <cstdint>
#include <optional>

#include "playback/timeline/script.hpp"

namespace twixt::detail {

// The calls of a playing timeline, and a cursor on the next one. It is one block of an arena.
//
// Loops nest, so the cursor does too: each loop knows its own next call, and keeps its inner loops in a heap
// by theirs. A step to the next call takes logarithmic time however many loops there are.
// All times are those of the timeline's steps, within one of its cycles.
class Calls {
 public:
  struct Call {
    Ticks time;
    std::uint32_t order;  // among the steps
    bool skippable;
    StoredCallback callback;
  };

  // What it has made by the time that it fails for want of memory is in `made`.
  static bool make(Calls*& made, Storage& storage, const Script& script, std::size_t calls, std::size_t loops,
                   Index owner);
  void release(Storage& storage);

  // Whether any fires in a whole cycle. Run backwards, only those on the way back of a nested ping-pong do.
  bool any(bool backwards) const { return loops()[0].fires[backwards]; }

  // Puts the cursor on the first call from `time` on, in that direction.
  void seek(Ticks time, bool backwards);
  // Nothing after the last.
  std::optional<Ticks> next_time() const { return next_in(loops()[0]); }
  // Gives the next call, and moves past it.
  const Call& take();
  // How many of the calls at a time the cursor has passed since it came there; `all` if it skipped them.
  static constexpr std::uint32_t all = UINT32_MAX;
  std::uint32_t taken_at(Ticks time) const { return time == taken_time_ ? taken_count_ : 0; }
  // The same as seek, and then past that many of the calls right there.
  void seek_past(Ticks time, bool backwards, std::uint32_t count);

  // Calls `visit(time)` for each call, with the first time that it can fire at.
  template <class Visit>
  void for_each(Visit visit, std::uint32_t number = 0, Ticks start = 0) const {
    const Loop& loop = loops()[number];
    for (std::uint32_t call = loop.first_call; call < loop.end_call; ++call)
      visit(plus(start, calls()[call].time));
    for (std::uint32_t i = 0; i < loop.child_count; ++i) {
      const std::uint32_t child = children()[loop.first_child + i];
      for_each(visit, child, plus(start, loops()[child].start));
    }
  }

  // Where it stood when the timeline last turned round, by the direction that it played in until then.
  struct Turn {
    Ticks position = never;
    std::int64_t cycle = 0;
    std::uint32_t taken = 0;
    bool silent_cycle = false;
  } turns[2];

  // The time of the last call that had the timeline's targets written, or never.
  Ticks written_for = never;

 private:
  friend struct CallsView;

  // The timeline itself, which comes first, or a nested one with cycles.
  struct Loop {
    Ticks start;  // in its parent's time
    Span span;
    std::uint32_t order;
    std::uint32_t first_call;
    std::uint32_t end_call;
    std::uint32_t first_child;  // in children()
    std::uint32_t child_count;
    bool fires[2];  // in a cycle whose steps run forwards, and backwards

    // The cursor.
    bool backwards;  // the steps of this cycle
    std::uint32_t next_call;
    std::uint32_t heap_size;  // the first so many of its children have a next call
    std::int64_t cycle;
    Ticks next;  // of its next call, in its parent's time
  };

  Calls(std::size_t calls, std::size_t loops)
      : call_count_(static_cast<std::uint32_t>(calls)), loop_count_(static_cast<std::uint32_t>(loops)) {}

  static std::size_t bytes_for(std::size_t calls, std::size_t loops) {
    return sizeof(Calls) + calls * sizeof(Call) + loops * (sizeof(Loop) + sizeof(std::uint32_t));
  }
  Call* calls() const { return reinterpret_cast<Call*>(const_cast<Calls*>(this) + 1); }
  Loop* loops() const { return reinterpret_cast<Loop*>(calls() + call_count_); }
  std::uint32_t* children() const { return reinterpret_cast<std::uint32_t*>(loops() + loop_count_); }

  struct Filled {
    std::uint32_t calls = 0;
    std::uint32_t loops = 1;
  };
  bool fill(Loop& loop, Storage& storage, const Script& script, std::size_t first, std::size_t end,
            Index owner, Filled& filled);

  auto later_in(const Loop& loop) const;
  // The inner loop that has the next call, or null if that is the loop's own or there is none.
  Loop* leading_child(const Loop& loop) const;
  std::optional<Ticks> next_in(const Loop& loop) const;
  void enter(Loop& loop, Ticks time, bool backwards);
  // These two give false if the loop has no call left. `backwards` is how its parent's steps run.
  bool seek_child(Loop& loop, Ticks time, bool backwards);
  bool settle(Loop& loop, bool backwards);
  const Call& take_from(Loop& loop);

  Ticks taken_time_ = never;
  std::uint32_t taken_count_ = 0;
  std::uint32_t call_count_;
  std::uint32_t loop_count_;
};

}  // namespace twixt::detail
