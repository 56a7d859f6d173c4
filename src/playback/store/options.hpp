#pragma once

// What only some animations have. An animation's options lie in one block, which has room for just those.

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

#include "playback/store/storage.hpp"

namespace twixt::detail {

// A place in a ring of records. It is in none while `previous` is `none`.
struct Link {
  Index previous;
  Index next;
};

// A place in a list that has a key; see Lists.
struct Membership {
  Link link;
  std::uint64_t key;
};

// Until it begins, a delayed or queued animation is in the ring of those that wait for its target.
struct Delay {
  Ticks ticks;
  Link waiting;
};

// Where a retarget found a tween, whose curve is bent to pass through there. A negative position is no knot.
struct Knot {
  Ticks position;
  StoredValue value;
};

// A tween whose duration follows from a speed, once both of its ends are known.
struct Pace {
  std::int64_t cycles;
  float speed;
};

// The moving end of `follow`: an address, or else a getter. `reading` is a value to read it into.
struct Leader {
  const void* address;
  StoredCallback* getter;
  StoredValue reading;
};

// One wait of a task for one animation, in the ring of all the waits for that animation.
struct Waiter {
  Index task;
  Index awaited;  // none once it has left the ring
  Waiter* previous;
  Waiter* next;
  bool woken;
  End why;
};

// On a subclock, Option::rate is the product of the subclock's rate and this one.
struct ClockMembership : Membership {
  double own_rate;
};

struct Offset;
struct Proxy;

// What an animation holds that does not write straight to an address; see Proxies. Either may be null.
struct Bound {
  Proxy* accessor;
  Offset* offset;
};

struct StoredName {
  char* text;  // in the arena
  std::size_t size;
};

// To add an option, name it here and give its type below, in the same order.
enum class Option : unsigned char {
  delay,
  scope,
  group,
  cycles,     // their count, unless it is 1
  base,       // its position at its anchor, unless that is 0; see Playhead
  rate,       // unless it is 1
  callbacks,  // those after the first
  ease,       // the parameters of its ease
  gap,        // between cycles
  cycle,      // the present one, kept only if cycles are events
  setter,
  knot,
  amount,  // of a `by` that waits or accumulates
  pace,
  leader,
  followed,  // in the list of those that follow an address
  parent,    // in the list of what a task has started
  waiters,   // the first of the ring
  clock,
  decorative,  // in the list of all that are
  bound,
  name,
};
using OptionTypes =
    std::tuple<Delay, Membership, Membership, std::int64_t, Ticks, double, PackedCallbacks, StoredEase, Ticks,
               std::int64_t, StoredSetter*, Knot, StoredValue, Pace, Leader, Membership, Membership, Waiter*,
               ClockMembership, Membership, Bound, StoredName>;

template <Option option>
using OptionType = std::tuple_element_t<static_cast<std::size_t>(option), OptionTypes>;

// A bit for each option.
using OptionSet = std::uint32_t;

template <class... Each>
constexpr OptionSet set_of(Each... options) {
  return ((OptionSet{1} << static_cast<unsigned>(options)) | ... | 0U);
}
constexpr OptionSet set_if(bool wanted, Option option) { return wanted ? set_of(option) : 0; }

// The head of the block. The options follow in the order of their enumerators.
struct alignas(8) Options {
  // A set with no option in it that still asks for a block.
  static constexpr OptionSet head_only = OptionSet{1} << 31;

  OptionSet set;
  // Changes when a command moves the animation, so that a step which runs the user's code can tell.
  std::uint32_t revision;
  // When the target was last written outside a sweep, or left its curve; see Flag::written.
  Ticks stamp;

  // Of a block with these options.
  static constexpr std::size_t bytes(OptionSet options) {
    return sizeof(Options) + word * (std::size_t{words[0][options & 0xff]} + words[1][options >> 8 & 0xff] +
                                     words[2][options >> 16 & 0xff]);
  }

  TWIXT_INLINE void* find(Option option) {
    // A mask that is known lets the compiler drop the tables that it has no bit in.
    const OptionSet earlier = set_of(option) - 1;
    std::size_t count = earlier == 0 ? 0 : words[0][set & earlier & 0xff];
    if (earlier > 0xff) count += words[1][(set & earlier) >> 8 & 0xff];
    if (earlier > 0xffff) count += words[2][(set & earlier) >> 16 & 0xff];
    return reinterpret_cast<unsigned char*>(this + 1) + word * count;
  }

 private:
  static constexpr std::size_t word = 8;
  // For each byte of an OptionSet, the words that its options take.
  static constexpr auto words = []<std::size_t... option>(std::index_sequence<option...>) {
    static_assert(sizeof...(option) <= 24);
    std::array<std::array<unsigned char, 256>, 3> table{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it may well be a pointer
    constexpr std::array sizes{(sizeof(std::tuple_element_t<option, OptionTypes>) + word - 1) / word...};
    for (unsigned bits = 0; bits < 256; ++bits) {
      ((table[option / 8][bits] =
            static_cast<unsigned char>(table[option / 8][bits] + (bits >> option % 8 & 1) * sizes[option])),
       ...);
    }
    return table;
  }(std::make_index_sequence<std::tuple_size_v<OptionTypes>>{});
};

}  // namespace twixt::detail
