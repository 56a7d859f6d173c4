#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "playback/rows/table.hpp"
#include "playback/timeline/calls.hpp"
#include "playback/timeline/labels.hpp"

namespace twixt::detail {

// Some neighbouring segments of a plan, in order of their beginning.
struct SegmentRange {
  std::uint32_t first;
  std::uint32_t count;
};

// The part that one step has in one target's values. A nested timeline with cycles is one segment, with
// segments of its own.
struct Segment {
  // What few segments need.
  struct Details {
    Ticks origin;  // of its own time; without details that is `begin`
    Ticks delay;
    Ticks gap;
    std::int64_t cycles;
    StoredEase ease;
    const MotionOps* motion;
    SegmentRange inner;
  };

  Ticks begin;
  Ticks duration;
  StoredValue from;  // for a loop: the value until its first step begins
  StoredValue to;    // or the motion; for a loop that accumulates, the value at the end of its first cycle
  std::uint32_t details;  // none, or their number
  SiteId site;
  Script::Step::Type type;
  Curve curve;
  Repeat repeat;
  ColorSpace color_space;
  bool shows_start;  // it is the first on its target, which holds `from` until it begins
};

// One target, setter or offset of a timeline. An offset is not among the Claims, and its `target` is its
// Offset.
struct Channel : ChannelOutput {
  const ValueOps* ops;
  StoredValue initial;  // as it was read
  union {
    StoredSetter* setter;  // if `has_setter`
    void* address;         // else: its target, which it keeps here after losing it
  };
  SegmentRange segments;
  OutputId id;  // none unless it holds its claim
  Layout layout;
  bool has_setter : 1;
  bool overlaps : 1;  // with another channel's target, so the order of their writes matters
  bool lost : 1;
  bool active : 1;   // in the plan's list of those that are changing or have yet to be written
  bool stale : 1;    // it is active, and its row or the lack of one is out of date
  bool by_hand : 1;  // it is active, and no row writes it
  bool moves : 1;    // at the time that it was last written for
  bool written : 1;
  bool is_offset : 1;
  bool is_accessor : 1;  // its address is a Proxy, which it holds

  Type type() const { return {ops, layout}; }
  // Null unless it is an offset that is on its target.
  Offset* offset() const { return is_offset ? static_cast<Offset*>(target) : nullptr; }
};

// Of a timeline that is queued, and in one block with a WaitingChannel for each channel.
struct alignas(WaitingChannel) Waiting {
  ObjectId script;  // to be made into a plan anew, once its targets are to be read
  std::uint32_t count;
  std::uint32_t unready;

  static std::size_t bytes_for(std::size_t count) { return sizeof(Waiting) + count * sizeof(WaitingChannel); }
  std::span<WaitingChannel> channels() { return {reinterpret_cast<WaitingChannel*>(this + 1), count}; }
};

// Where a time of the timeline falls in one channel.
struct ChannelPlace {
  const Segment* segment = nullptr;  // a tween or a motion; null before the first has begun
  const StoredValue* before = nullptr;
  Phase phase{};
  // The segment's own time is `shift` plus the timeline's, or if `mirrored` less it.
  Ticks time = 0;
  Ticks shift = 0;
  bool mirrored = false;
  bool moves = false;
  Stretch stretch{};  // of the timeline's time, over which all of this holds
  // The outermost loop that has accumulated something, if any has, and its own time.
  const Segment* lapping = nullptr;
  Ticks lap_time = 0;
  bool ending = false;

  // Keeps `stretch` within some of the segment's own times.
  TWIXT_INLINE void narrow_to(Stretch own) {
    if (mirrored) {
      own = {plus(shift, -own.last), plus(shift, -own.first)};
    } else if (shift != 0) {
      own = {plus(own.first, -shift), plus(own.last, -shift)};
    }
    stretch = overlap(stretch, own);
  }
};

// A Script made ready for one playing, in one block of an arena: its steps sorted by target and time, with
// every start value worked out. Its values are a pure function of the time within a cycle.
//
// Each channel has a stretch of time over which what it last wrote, or its row, stays right. A tree of those
// stretches finds the channels that a new time leaves, so a frame costs nothing for the others.
struct Plan {
  // What few plans need. Each pointer may be null.
  struct Extras {
    Labels* labels;
    Waiting* waiting;
    StoredValue* lap_ends;  // if its cycles accumulate: each channel's value at the end of the first
    std::int64_t laps;      // that its channels were last right for
  };

  std::uint32_t channel_count;
  // Where its arrays begin, in bytes. The channels come first, and then the tree.
  std::uint32_t segments_offset;
  std::uint32_t details_offset;
  std::uint32_t active_offset;
  std::uint32_t active_count;
  std::uint32_t writes;  // counts them, so that one can tell that a setter has caused another
  bool has_loops;
  bool is_ordered;  // some channels are setters or overlap
  bool is_bound;    // some channels are accessors or offsets
  bool writes_all;  // the next write is of every channel, changed or not
  bool opens_anew;  // at time 0 it may give something other than what it read
  Ticks horizon;    // see Script
  Calls* calls;     // null if it has none
  Extras* extras;   // the same
  // The playhead that the rows were made for.
  Ticks rows_anchor;
  Ticks rows_base;
  double rows_velocity;

  // With room for so many of each, and its channels all zero. Null for want of memory.
  static Plan* make(Arena& arena, std::uint32_t channels, std::uint32_t segments, std::uint32_t details);

  std::span<Channel> channels() const { return {at<Channel>(sizeof(Plan)), channel_count}; }
  Segment* segments() const { return at<Segment>(segments_offset); }
  std::span<Segment> segments(SegmentRange range) const { return {segments() + range.first, range.count}; }
  // It must have them.
  Segment::Details& details(const Segment& segment) const {
    return at<Segment::Details>(details_offset)[segment.details];
  }
  // The numbers of the active channels, with room for all.
  std::uint32_t* active() const { return at<std::uint32_t>(active_offset); }

  Labels* labels() const { return extras ? extras->labels : nullptr; }
  Waiting* waiting() const { return extras ? extras->waiting : nullptr; }
  // False for want of memory.
  bool make_extras(Arena& arena) { return extras || (extras = arena.make<Extras>()) != nullptr; }

  Span span_of(const Segment& segment) const;
  Ticks origin_of(const Segment& segment) const {
    return segment.details == none ? segment.begin : details(segment).origin;
  }
  // The start value of the first step among these, from which an accumulating cycle is measured.
  const StoredValue& first_value(SegmentRange range) const;
  const CurveData* parameters_of(const Segment& segment) const {
    return segment.curve >= Curve::first_unnamed ? &details(segment).ease.data : nullptr;
  }

  // When `ending`, endless steps give the end of the cycle that they are in.
  TWIXT_INLINE ChannelPlace locate(SegmentRange range, const StoredValue& before, Ticks time,
                                   bool ending = false) const;
  // The same, but it calls `use(place)`. If that is inlined, it is compiled for each sort of place.
  template <class Use>
  TWIXT_INLINE auto at_place(SegmentRange range, const StoredValue& before, Ticks time, bool ending,
                             Use use) const;
  TWIXT_INLINE void sample(const Storage& storage, Type type, const ChannelPlace& place, void* out) const;

  // Node k has 2k and 2k + 1 beneath it, and the channels are the last. The nodes before first_root() are
  // left out, so a short timeline has only its channels, side by side.
  static constexpr std::size_t most_roots = 8;
  static std::size_t first_root(std::size_t channels) { return std::min(channels, most_roots); }
  Stretch& stretch_of(std::uint32_t channel) const { return node(std::size_t{channel_count} + channel); }
  TWIXT_INLINE void set_stretch(std::uint32_t channel, Stretch stretch) const {
    std::size_t number = std::size_t{channel_count} + channel;
    const Stretch old = std::exchange(node(number), stretch);
    if (number < 2 * most_roots || (old.first == stretch.first && old.last == stretch.last)) return;
    while (number >= 2 * most_roots) join_node(number /= 2);
  }
  // After the channels' stretches have been filled in.
  void join_nodes() const {
    for (std::size_t number = channel_count; number-- > first_root(channel_count);) join_node(number);
  }
  // That over which all of the channels stay right.
  TWIXT_INLINE Stretch common_stretch() const {
    Stretch common;
    for (const Stretch& root : std::span(nodes(), first_root(channel_count))) common = overlap(common, root);
    return common;
  }
  // Calls `visit(channel)` for each whose stretch does not hold the time.
  template <class Visit>
  TWIXT_INLINE void for_each_left(Ticks time, Visit visit) const {
    const std::size_t count = channel_count;
    const std::size_t first = first_root(count);
    const Stretch* const roots = nodes();
    for (std::size_t i = 0; i < first; ++i) {
      if (holds(roots[i], time)) continue;
      first + i >= count ? visit(static_cast<std::uint32_t>(first + i - count))
                         : for_each_left_below(first + i, time, visit);
    }
  }

  // It must hold no claim, no row and no proxy.
  void release(Storage& storage);

 private:
  template <class T>
  T* at(std::size_t offset) const {
    return reinterpret_cast<T*>(reinterpret_cast<unsigned char*>(const_cast<Plan*>(this)) + offset);
  }
  Stretch* nodes() const { return reinterpret_cast<Stretch*>(channels().data() + channel_count); }
  // Counted from their end, where the segments begin.
  Stretch& node(std::size_t number) const {
    return *(at<Stretch>(segments_offset) - (2 * std::size_t{channel_count} - number));
  }
  void join_node(std::size_t number) const { node(number) = overlap(node(2 * number), node(2 * number + 1)); }
  template <class Visit>
  void for_each_left_below(std::size_t parent, Ticks time, Visit visit) const {
    for (const std::size_t number : {2 * parent, 2 * parent + 1}) {
      if (holds(node(number), time)) continue;
      number >= channel_count ? visit(static_cast<std::uint32_t>(number - channel_count))
                              : for_each_left_below(number, time, visit);
    }
  }
  ChannelPlace locate_in_detail(SegmentRange range, const StoredValue& before, Ticks time, bool ending) const;
  // Of a segment without details, which is a tween with a named curve and one cycle.
  static void sample_inside(const Storage& storage, Type type, const Segment& segment, Ticks offset,
                            void* out);
  void sample_in_detail(const Storage& storage, Type type, const Segment& segment, const Phase& phase,
                        void* out) const;
  Phase phase_of(const Segment& segment, Ticks own_time, bool ending) const;
  void add_laps(const Storage& storage, Type type, const Segment& loop, Ticks own_time, bool ending,
                void* out) const;
  void release_extras(Storage& storage) const;
  void release(Storage& storage, Type type, SegmentRange range) const;
};

TWIXT_INLINE Plan*& plan_of(const Record& record) { return record.as<Plan*>(); }

template <class Use>
inline auto Plan::at_place(SegmentRange range, const StoredValue& before, Ticks time, bool ending,
                           Use use) const {
  const Segment* const first = segments() + range.first;
  const Segment* const end = first + range.count;
  const auto has_begun = [time](const Segment& s) { return s.begin <= time; };
  if (first == end || !has_begun(*first)) {
    return use(ChannelPlace{.before = first != end && first->shows_start ? &first->from : &before,
                            .stretch = {-never, first == end ? never : first->begin - 1}});
  }
  const Segment* const next = range.count == 1 ? end : std::partition_point(first + 1, end, has_begun);
  const Ticks last = next == end ? never : next->begin - 1;
  const Segment& segment = next[-1];
  if (segment.details != none) return use(locate_in_detail(range, before, time, ending));

  const Ticks offset = time - segment.begin;
  if (offset >= segment.duration) {
    return use(ChannelPlace{.segment = &segment,
                            .phase = {0, segment.duration, Phase::Part::hold},
                            .time = segment.duration,
                            .shift = -segment.begin,
                            .stretch = {segment.begin + segment.duration, last}});
  }
  return use(
      ChannelPlace{.segment = &segment,
                   .phase = {0, offset},
                   .time = offset,
                   .shift = -segment.begin,
                   .moves = true,
                   .stretch = {segment.begin, std::min(plus(segment.begin, segment.duration) - 1, last)}});
}

inline ChannelPlace Plan::locate(SegmentRange range, const StoredValue& before, Ticks time,
                                 bool ending) const {
  return at_place(range, before, time, ending, [](const ChannelPlace& place) TWIXT_LAMBDA { return place; });
}

inline void Plan::sample(const Storage& storage, Type type, const ChannelPlace& place, void* out) const {
  const Segment* const segment = place.segment;
  const bool is_held = place.phase.part == Phase::Part::hold;
  if (segment && segment->details != none)
    sample_in_detail(storage, type, *segment, Phase(place.phase), out);
  else if (segment && place.phase.offset > 0 && !is_held)
    sample_inside(storage, type, *segment, place.phase.offset, out);
  else
    assign(type, out, storage.get(!segment ? *place.before : is_held ? segment->to : segment->from, type));
  if (place.lapping) [[unlikely]]
    add_laps(storage, type, *place.lapping, place.lap_time, place.ending, out);
}

}  // namespace twixt::detail
