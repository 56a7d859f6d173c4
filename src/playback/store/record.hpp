#pragma once

#include <twixt/handle.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <new>

#include "playback/store/options.hpp"
#include "playback/store/playhead.hpp"
#include "playback/store/sites.hpp"

namespace twixt::detail {

struct AnimationKind;

// Names an Output: the Index of a record, or a number from Records::add_channel.
using OutputId = std::uint32_t;
// Names a row of the tables; `none` is no row.
using RowId = std::uint32_t;

// One stream of values to one target.
struct Output {
  void* target;         // null unless it is among the Claims
  OutputId next_claim;  // see Claims; a free record keeps the next free one here
  RowId row;
};

// An output of an animation that has many, as a timeline does.
struct ChannelOutput : Output {
  static constexpr std::uint32_t largest = (1U << 31) - 1;

  Index owner;
  std::uint32_t size : 31;  // of the target
  std::uint32_t waits : 1;  // it is a WaitingChannel
};

// The place of a queued timeline in the ring of those that wait for one of its targets.
struct WaitingChannel : ChannelOutput {
  Link waiting;
  OutputId id;    // none once it has left the ring
  bool is_ready;  // nothing older is left on the target
};

enum class Flag : std::uint32_t {
  alive = 1U << 0,        // a dead one keeps its record while it is `ending` or `pinned`
  keep = 1U << 1,         // Play::keep
  has_start = 1U << 2,    // its start value has been read
  begun = 1U << 3,        // its delay is over, and it has replaced the older ones on its target
  owes_start = 1U << 4,   // on_start is still to fire
  owes_action = 1U << 5,  // an ending owes these three callbacks
  owes_complete = 1U << 6,
  owes_end = 1U << 7,
  finishing = 1U << 8,
  ending = 1U << 9,      // it is in an EndingList
  pinned = 1U << 10,     // a call in progress uses it, so it may not be freed
  silenced = 1U << 11,   // its Scope has ended
  calls_out = 1U << 12,  // writing it runs a setter or a getter
  paused = 1U << 13,     // for any reason: itself, its subclock or its queue
  reversed = 1U << 14,
  resting = 1U << 15,       // kept at an end
  steered = 1U << 16,       // its Playhead is more than an anchor
  unchanged = 1U << 17,     // since the last save or restore
  written = 1U << 18,       // its stamp is that of a write
  off_curve = 1U << 19,     // since its stamp, the target may hold a value that sampling would not give again
  needs_rows = 1U << 20,    // it gets them before the next sweep
  lacks_rows = 1U << 21,    // there was no memory for them
  writing = 1U << 22,       // its setter or getter is running
  rewriting = 1U << 23,     // and that has made it run again
  swapped = 1U << 24,       // the cycle that its row is for runs from the end to the start
  holds_memory = 1U << 25,  // its state does, so its kind has something to prefetch and to release
  // It plays once, at the Animator's pace, with no calls, and no command has touched its playhead. Its events
  // are then at steady_begin() and steady_end(). Unless it has channels, one row serves it in between.
  steady = 1U << 26,
  silent_cycle =
      1U << 27,  // it was sought to the end of its cycle, where its calls fire but on_cycle does not
  paused_itself = 1U << 28,
  queued = 1U << 29,      // it still waits for the older ones on its targets
  reduced = 1U << 30,     // it is decorative, and motion is reduced
  has_before = 1U << 31,  // see BeforeValue
};

constexpr Flag operator|(Flag a, Flag b) {
  return static_cast<Flag>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}
constexpr Flag flag_if(bool wanted, Flag flag) { return wanted ? flag : Flag{}; }

// The callbacks that an animation can have, in the order that they are stored. `action` is a timer's.
enum class Hook : unsigned char { action, on_complete, on_end, on_start, on_cycle };

constexpr unsigned bit_of(Hook hook) { return 1U << static_cast<unsigned>(hook); }

// An animation of any kind. It is two cache lines, never moves, and may be copied as bytes.
struct alignas(64) Record : Output {
  std::uint32_t flags;
  unsigned char hooks;  // a bit for each Hook that it has
  Layout layout;
  Curve curve;
  // Four enumerations of two bits each: see the functions below.
  unsigned char modes;
  SiteId site;  // where it was started
  // With Flag::ending, the next in its EndingList. Otherwise its place in the Revisits, or any number.
  std::uint32_t link;
  Ticks anchor;      // see Playhead
  Ticks duration;    // of one cycle
  Options* options;  // null if it has none
  const AnimationKind* kind;

  Index index;
  std::uint32_t generation;
  const ValueOps* ops;
  alignas(8) unsigned char state[16];  // belongs to its kind
  StoredCallback first_callback;

  // True if any of them is set.
  TWIXT_INLINE bool is(Flag flag) const { return (flags & static_cast<std::uint32_t>(flag)) != 0; }
  TWIXT_INLINE void set(Flag flag) { flags |= static_cast<std::uint32_t>(flag); }
  TWIXT_INLINE void clear(Flag flag) { flags &= ~static_cast<std::uint32_t>(flag); }
  TWIXT_INLINE void set(Flag flag, bool on) { on ? set(flag) : clear(flag); }
  // Clears a flag, and says whether it was set.
  TWIXT_INLINE bool take(Flag flag) {
    const bool was_set = is(flag);
    clear(flag);
    return was_set;
  }
  TWIXT_INLINE bool alive() const { return is(Flag::alive); }

  TWIXT_INLINE Type type() const { return {ops, layout}; }
  Repeat repeat() const { return static_cast<Repeat>(modes & 3); }
  ColorSpace color_space() const { return static_cast<ColorSpace>(modes >> 2 & 3); }
  Ends ends() const { return static_cast<Ends>(modes >> 4 & 3); }
  End end() const { return static_cast<End>(modes >> 6); }
  static constexpr unsigned char modes_of(Repeat repeat, ColorSpace space = {}, Ends ends = {}) {
    return static_cast<unsigned char>((static_cast<unsigned>(repeat) & 3) |
                                      (static_cast<unsigned>(space) & 3) << 2 |
                                      static_cast<unsigned>(ends) << 4);
  }
  void set_mode(Repeat value) { set_mode(0, static_cast<unsigned>(value)); }
  void set_mode(Ends value) { set_mode(4, static_cast<unsigned>(value)); }
  void set_mode(End value) { set_mode(6, static_cast<unsigned>(value)); }

  // What its kind keeps here.
  template <class State>
  TWIXT_INLINE State& as() const {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it may well be a pointer
    static_assert(sizeof(State) <= sizeof state && std::is_trivially_copyable_v<State>);
    return *std::launder(reinterpret_cast<State*>(const_cast<unsigned char*>(state)));
  }

  TWIXT_INLINE bool has_any(OptionSet set) const { return options && (options->set & set) != 0; }
  TWIXT_INLINE bool has(Option option) const { return has_any(set_of(option)); }
  // It must have it. The reference lasts until an option is added, which the user's code may do.
  template <Option option>
  TWIXT_INLINE OptionType<option>& get() const {
    return *static_cast<OptionType<option>*>(options->find(option));
  }
  template <Option option>
  TWIXT_INLINE OptionType<option> get_or(OptionType<option> otherwise) const {
    return has(option) ? get<option>() : otherwise;
  }
  // Does nothing if it lacks the option.
  template <Option option>
  TWIXT_INLINE void put(OptionType<option> value) {
    if (has(option)) get<option>() = value;
  }

  TWIXT_INLINE std::uint32_t revision() const { return options ? options->revision : 0; }

  TWIXT_INLINE bool has(Hook hook) const { return (hooks & bit_of(hook)) != 0; }
  // How many callbacks there are among these bits.
  static constexpr unsigned count_hooks(unsigned bits) {
    constexpr std::uint64_t bits_in_nibble = 0x4332'3221'3221'2110;
    return static_cast<unsigned>(bits_in_nibble >> (bits & 15) * 4 & 7) + (bits >> 4);
  }
  // It must have it.
  TWIXT_INLINE const StoredCallback& callback(Hook hook) const {
    const unsigned earlier = hooks & (bit_of(hook) - 1);
    return earlier == 0 ? first_callback : get<Option::callbacks>()[count_hooks(earlier) - 1];
  }

  TWIXT_INLINE Span span() const {
    if (!has_any(set_of(Option::delay, Option::cycles))) return make_span(0, duration, 0, 1, repeat());
    return make_span(delay(), duration, get_or<Option::gap>(0), get_or<Option::cycles>(1), repeat());
  }
  // It must have the options that the span needs; see options_for.
  TWIXT_INLINE void set_span(const Span& span) {
    duration = span.duration;
    set_mode(span.repeat);
    if (!options) return;
    if (has(Option::delay)) get<Option::delay>().ticks = span.delay;
    put<Option::cycles>(span.cycles);
    put<Option::gap>(span.gap);
  }
  TWIXT_INLINE Ticks delay() const { return has(Option::delay) ? get<Option::delay>().ticks : 0; }
  // The phase that it is in when the Animator's clock reads `now`.
  TWIXT_INLINE Phase phase(Ticks now) const {
    if (!is(Flag::steady)) return phase_at(span(), position(now));
    const Ticks offset = now - steady_begin();
    return offset < 0          ? Phase{0, 0, Phase::Part::delay}
           : offset < duration ? Phase{0, offset}
                               : Phase{0, duration, Phase::Part::hold};
  }
  TWIXT_INLINE Ticks steady_begin() const { return anchor + delay(); }
  TWIXT_INLINE Ticks steady_end() const { return steady_begin() + duration; }
  TWIXT_INLINE Ticks total() const { return total_of(span()); }
  TWIXT_INLINE Ticks begin_position() const { return std::max<Ticks>(delay(), 0); }

  Ease ease() const { return borrowed_ease(curve, has(Option::ease) ? &get<Option::ease>().data : nullptr); }

  TWIXT_INLINE Playhead head() const {
    if (!is(Flag::steered)) return {anchor};
    return {anchor,           get_or<Option::base>(0), get_or<Option::rate>(1), is(Flag::reversed),
            is(Flag::paused), is(Flag::resting)};
  }
  // It must have the options that the playhead needs.
  void set_head(const Playhead& head) {
    clear(Flag::steady);
    anchor = head.anchor;
    put<Option::base>(head.base);
    put<Option::rate>(head.rate);
    set(Flag::reversed, head.reversed);
    set(Flag::paused, head.paused);
    set(Flag::resting, head.resting);
    set(Flag::steered, head.base != 0 || head.rate != 1 || head.reversed || head.paused || head.resting);
  }
  double own_rate() const {
    return has(Option::clock) ? get<Option::clock>().own_rate : get_or<Option::rate>(1);
  }
  // Null unless it is an offset that is on its target.
  Offset* offset() const { return has(Option::bound) ? get<Option::bound>().offset : nullptr; }
  // True if its value follows its playhead now.
  bool is_live() const { return is(Flag::begun) && moving() && !is(Flag::reduced); }
  // True if playing on would never end it.
  bool is_endless() const { return !backwards() && total() == never; }
  TWIXT_INLINE bool backwards() const { return is(Flag::steered) && head().backwards(); }
  TWIXT_INLINE bool moving() const { return !is(Flag::steered) || head().moving(); }
  // Where it is when the Animator's clock reads `now`.
  TWIXT_INLINE Ticks position(Ticks now) const {
    if (is(Flag::steady)) return std::clamp<Ticks>(now - anchor, 0, delay() + duration);
    return std::clamp<Ticks>(is(Flag::steered) ? steered_position(now) : plus(now, -anchor), 0, total());
  }
  // When it reaches a position in the direction that it moves; never, if it stands still.
  TWIXT_INLINE Ticks time_of(Ticks position) const {
    return is(Flag::steered) ? steered_time_of(position) : plus(anchor, std::max<Ticks>(position, 0));
  }
  // When an event at a position is due.
  TWIXT_INLINE Ticks event_time(Ticks position) const {
    return is(Flag::steered) ? steered_event_time(position) : time_of(position);
  }
  Ticks event_time(const Playhead& head, Ticks position) const;
  Ticks position_of(const Phase& phase) const {
    const Span whole = span();
    return std::clamp<Ticks>(plus(cycle_start(whole, phase.cycle), phase.offset), 0, total_of(whole));
  }
  void move_to(Ticks position, Ticks now) {
    Playhead moved = head();
    moved.move_to(position, now);
    set_head(moved);
  }
  void set_resting(bool resting) {
    Playhead changed = head();
    changed.resting = resting;
    set_head(changed);
  }

 private:
  Ticks steered_position(Ticks now) const;
  Ticks steered_time_of(Ticks position) const;
  Ticks steered_event_time(Ticks position) const;

  void set_mode(unsigned shift, unsigned value) {
    modes = static_cast<unsigned char>((modes & ~(3U << shift)) | (value & 3) << shift);
  }
};

static_assert(sizeof(Record) == 128 && std::is_trivially_copyable_v<Record>);

// What an animation's target held before it, for `revert`: the value itself if that fits, and else a
// StoredValue. It lies apart from the Record. One that starts from its target has no need of it until its
// start value changes.
struct BeforeValue {
  alignas(float) unsigned char bytes[12];
};

// The options that hold a span.
TWIXT_INLINE OptionSet options_for(const Span& span) {
  return set_if(span.delay != 0, Option::delay) |
         (span.cycles != 1 ? set_of(Option::cycles) | set_if(span.gap != 0, Option::gap) : 0);
}

inline void call_setter(const StoredSetter& setter, Type type, const Storage& storage) {
  storage.call<void(const void*)>(setter.callback, static_cast<const void*>(storage.get(setter.value, type)));
}

}  // namespace twixt::detail
