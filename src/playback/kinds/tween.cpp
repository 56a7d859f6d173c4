// A tween of any type, to a fixed end or to one that it follows.

#include "playback/kinds/tween.hpp"

#include "playback/engine/before.hpp"
#include "playback/engine/draft.hpp"
#include "playback/kinds/arguments.hpp"
#include "playback/kinds/kinds.hpp"
#include "playback/kinds/single_target.hpp"

namespace twixt::detail {

namespace {

// What a follower is started with: an address or a getter.
struct LeaderSource {
  const void* address;
  const Getter* getter;
};

// False if the getter ended the tween. An end that is not finite is passed over.
bool read_leader(Engine& engine, Record& record) {
  const Storage& storage = engine.storage;
  const Type type = record.type();
  // A copy, since the getter may move the options. A value that is kept in place is only ever scratch.
  const Leader leader = record.get<Option::leader>();
  void* const reading = storage.get(leader.reading, type);
  if (!leader.address) {
    storage.call<void(void*)>(*leader.getter, reading);
    if (!record.alive()) return false;
  } else if (engine.handling_events() || !engine.proxies.empty()) {
    engine.read_target(leader.address, type, reading, false);
  } else {
    assign(type, reading, leader.address);
  }
  if (is_finite(type, reading)) assign(type, storage.get(record.as<TweenState>().to, type), reading);
  return true;
}

// False if the getter ended or moved the tween.
bool follow_leader(Engine& engine, Record& record) {
  const std::uint32_t revision = record.revision();
  return read_leader(engine, record) && record.revision() == revision;
}

// Sets the duration that a speed gives. Null, or what is wrong.
const char* keep_pace(const Storage& storage, Record& record) {
  const TweenEnds ends = ends_of(storage, record, record.type());
  const Pace pace = record.get<Option::pace>();
  Timing timing{.delay = Time::from_ticks(record.delay()),
                .repeat = record.repeat(),
                .cycle_delay = Time::from_ticks(record.get_or<Option::gap>(0)),
                .speed = pace.speed};
  Access::count(timing.cycles) = pace.cycles;
  const double distance = distance_of(ends);
  if (const char* fault = distance == 0 ? nullptr : timing_fault(timing, distance)) return fault;
  record.set_span(make_span(timing, distance));
  return nullptr;
}

// Reads the end that it was not given from its target. Null, or what is wrong.
TWIXT_INLINE const char* read_ends(Engine& engine, Record& record, Type type, const void* target,
                                   Claims::Claimants found, Ends given, const void* amount, bool always) {
  const TweenState& state = record.as<TweenState>();
  void* const from = engine.storage.get(state.from, type);
  void* const to = engine.storage.get(state.to, type);
  if (given != Ends::from_to) {
    void* const present = given == Ends::from ? to : from;
    if (!engine.read_target(target, found, type, present, always)) return null_target;
    if (!is_finite(type, present)) return "the target's value is not finite";
  }
  if (given == Ends::by) {
    type.ops->add(to, from, amount);
    if (!is_finite(type, to)) return "the end value is not finite";
  }
  return nullptr;
}

template <unsigned floats>
const char* read_tween_start(Engine& engine, Record& record, Claims::Claimants found) {
  if (record.has(Option::leader) && record.get<Option::leader>().address) read_leader(engine, record);
  const Type type = known_type<floats>(record.type());
  const void* const amount = amount_of(engine.storage, record);
  const char* fault = read_ends(engine, record, type, record.target, found, record.ends(), amount, true);
  if (!fault && record.has(Option::pace)) fault = keep_pace(engine.storage, record);
  if (!fault) record.set(Flag::has_start);
  return fault;
}

TWIXT_NO_INLINE void write_sample(Engine& engine, Record& record, const Phase& phase) {
  if (record.has(Option::leader) && !follow_leader(engine, record)) return;
  sample_tween(engine.storage, record, record.span(), phase, destination_of(engine, record));
  call_any_setter(engine.storage, record);
}

// To a setter or through a proxy.
template <unsigned floats>
TWIXT_NO_INLINE void write_indirectly(Engine& engine, Record& record, const void* value) {
  assign(known_type<floats>(record.type()), destination_of(engine, record), value);
  call_any_setter(engine.storage, record);
}

template <unsigned floats>
TWIXT_INLINE void write_tween(Engine& engine, Record& record, const Phase& phase) {
  const Storage& storage = engine.storage;
  const Type type = known_type<floats>(record.type());
  // Nearly all writes outside the sweep are of one end of a first cycle, which needs no arithmetic.
  const bool at_an_end = phase.cycle == 0 && (phase.offset == 0 || phase.part == Phase::Part::hold) &&
                         record.curve <= Curve::bezier &&
                         !record.has_any(set_of(Option::knot, Option::leader));
  if (phase.part != Phase::Part::opening && !at_an_end) return write_sample(engine, record, phase);
  const TweenEnds ends = ends_of(storage, record, type);
  const void* const value = phase.part == Phase::Part::hold ? ends.to : ends.from;
  if (!record.target || !engine.proxies.empty()) return write_indirectly<floats>(engine, record, value);
  assign(type, record.target, value);
}

void write_tween_back(Engine& engine, Record& record) {
  const Type type = record.type();
  // A `to` or a `by` starts from what the target held, and a setter has nothing else to go back to.
  const bool is_start =
      record.target ? record.is(Flag::has_start) && (record.ends() == Ends::to || record.ends() == Ends::by)
                    : record.is(Flag::begun | Flag::written);
  write_back(engine, record,
             record.is(Flag::has_before) ? before_of(engine, record, type)
             : is_start                  ? engine.storage.get(record.as<TweenState>().from, type)
                                         : nullptr);
}

void write_weighted(Engine& engine, Record& record, const float* weight) {
  if (!weight) return write_sample(engine, record, record.phase(engine.now()));
  const Storage& storage = engine.storage;
  const TweenEnds ends = ends_of(storage, record, record.type());
  mix_into(ends.type, destination_of(engine, record), ends.from, ends.to, {*weight, record.is(Flag::swapped)},
           ends.color_space);
  call_any_setter(storage, record);
}

void sweep_tween(Engine& engine, Record& record, const float* weight) {
  write_weighted(engine, record, weight);
  // The proxies have had their turn by then.
  if (!engine.proxies.empty() && record.has(Option::leader)) deliver(engine, record);
}

// For a tween that is bent, follows, has a setter, or has values that no kernel mixes. Without `has_weight`,
// no kernel can weigh it either.
bool place_other_tween(Engine& engine, Record& record, const Span& span, const Phase& phase, RowWeight weight,
                       bool has_weight, TweenEnds ends, Stretch& stretch) {
  Tables& tables = engine.tables;
  const std::optional<Bend> bend = bend_at(record, span, phase);
  if (bend && has_weight)
    has_weight = bend_row(engine.storage, record, span, phase, *bend, weight, ends, stretch);

  Placement placement = Placement::unsuited;
  if (has_weight && !record.has(Option::leader)) {
    placement =
        record.has(Option::setter)
            ? place_setter_row(tables, record.index, record, *record.get<Option::setter>(), weight, ends)
            : place_tween_row(tables, row_owner(engine, record), SweepStage::sequences, weight, ends);
  }
  if (placement != Placement::unsuited) return placement == Placement::placed;
  if (record.has(Option::leader)) return place_owner_row(tables, record, SweepStage::followers, nullptr);
  record.set(Flag::swapped, swaps_ends(span, phase.cycle));
  return place_owner_row(tables, record, SweepStage::owners,
                         has_weight && !bend && laps_of(span, phase.cycle) == 0 ? &weight : nullptr);
}

TWIXT_INLINE SweepStage stage_for(Type type) {
  return type.layout == Layout::float1 ? SweepStage::floats : SweepStage::values;
}

std::optional<Stretch> place_tween(Engine& engine, Record& record, Ticks position) {
  const Type type = record.type();
  const Span span = record.span();
  const Phase phase = phase_at(span, position);
  const Stretch stretch = stretch_of(span, phase);
  TweenEnds ends = ends_of(engine.storage, record, type);
  if (swaps_ends(span, phase.cycle)) std::swap(ends.from, ends.to);
  RowWeight weight;
  LapEnds lap;
  const std::int64_t laps = laps_of(span, phase.cycle);
  const bool has_weight =
      set_weight(weight, span, record.curve, parameters_of(record), record.head(), phase) &&
      (laps == 0 || lap.move(ends, laps, amount_of(engine.storage, record)));

  if (has_weight && !record.has_any(set_of(Option::knot, Option::leader, Option::setter))) [[likely]] {
    const Placement placement =
        place_tween_row(engine.tables, row_owner(engine, record), stage_for(type), weight, ends,
                        span.repeat == Repeat::restart || span.repeat == Repeat::ping_pong);
    if (placement != Placement::unsuited)
      return placement == Placement::placed ? std::optional(stretch) : std::nullopt;
  }
  Stretch narrowed = stretch;
  if (!place_other_tween(engine, record, span, phase, weight, has_weight, ends, narrowed)) return {};
  return narrowed;
}

template <unsigned floats>
TWIXT_INLINE bool place_steady_tween(Engine& engine, Record& record) {
  const Type type = known_type<floats>(record.type());
  // One of no length ends before any sweep.
  if (record.duration == 0) return true;
  if (!record.has_any(set_of(Option::leader, Option::setter))) [[likely]] {
    const auto place = [&](Curve curve, const CurveData* parameters) TWIXT_LAMBDA {
      const RowWeight weight{RowClock::steady, curve, parameters, static_cast<double>(record.steady_begin()),
                             1 / static_cast<double>(record.duration)};
      return place_tween_row(engine.tables, row_owner(engine, record), stage_for(type), weight,
                             ends_of(engine.storage, record, type));
    };
    // Without parameters, its columns are constants.
    const Curve curve = record.curve;
    const Placement placement =
        curve < Curve::first_unnamed ? place(curve, nullptr) : place(curve, parameters_of(record));
    if (placement != Placement::unsuited) return placement == Placement::placed;
  }
  return place_tween(engine, record, record.delay()).has_value();
}

void probe_tween(const Engine& engine, const Record& record, OutputId, Ticks position, Type type,
                 const VelocityProbe& probe) {
  if (!same_type(type, record.type())) return;
  const Span span = record.span();
  const Phase phase = phase_at(span, position);
  if (const std::optional<Bend> bend = bend_at(record, span, phase))
    return probe_bent(engine.storage, record, span, phase, *bend, probe);
  TweenEnds ends = ends_of(engine.storage, record, record.type());
  LapEnds lap;
  if (const std::int64_t laps = laps_of(span, phase.cycle))
    lap.move(ends, laps, amount_of(engine.storage, record));
  probe_ends(ends, slope_at(span, record.ease(), Time::from_ticks(position)) * record.head().velocity(),
             probe);
}

void release_rare_values(Storage& storage, const Record& record) {
  const ObjectOps& ops = record.ops->object;
  if (record.has(Option::knot)) storage.drop(record.get<Option::knot>().value, ops);
  if (record.has(Option::amount)) storage.drop(record.get<Option::amount>(), ops);
  if (!record.has(Option::leader)) return;
  const Leader& leader = record.get<Option::leader>();
  storage.drop(leader.reading, ops);
  if (!leader.getter) return;
  storage.drop(*leader.getter);
  storage.arena.release(leader.getter, sizeof(StoredCallback));
}

void release_tween(Engine& engine, Record& record) {
  Storage& storage = engine.storage;
  if (place_for(record.type()) != ValuePlace::in_place) {
    storage.drop(record.as<TweenState>(), record.type());
    drop_before(engine, record);
  }
  if (record.has_any(set_of(Option::knot, Option::amount, Option::leader)))
    release_rare_values(storage, record);
}

void sample_tween_at(const Engine& engine, const Record& record, OutputId, Ticks position, Type type,
                     void* out) {
  if (!same_type(type, record.type())) return;
  const Span span = record.span();
  sample_tween(engine.storage, record, span, phase_at(span, position), out);
}

void prefetch_tween(const Storage&, const Record& record) {
  if (place_for(record.type()) != ValuePlace::block) return;
  prefetch(record.as<TweenState>().from.block);
  prefetch(record.as<TweenState>().to.block);
}

template <unsigned floats>
constexpr AnimationKind tween_kind{
    .name =
        [](const Record& record, AnimationInfo& info) {
          info.kind = "tween";
          info.call = record.has(Option::leader) ? "follow" : name_of(record.ends());
        },
    .write = write_tween<floats>,
    .write_back = write_tween_back,
    .place = place_tween,
    .place_steady = place_steady_tween<floats>,
    .sweep = sweep_tween,
    .sample = sample_tween_at,
    .probe = probe_tween,
    .read_start = read_tween_start<floats>,
    .retarget = retarget_tween,
    .prefetch = prefetch_tween,
    .release = release_tween,
};

// The arguments of a start.
struct TweenOrder {
  const Sink& sink;
  Ends ends;
  const void* from;
  const void* to;
  const Timing& timing;
  const LeaderSource* leader;
  bool may_wait;  // it is delayed, or may be queued
};

OptionSet options_of(const TweenOrder& order) {
  const Timing& timing = order.timing;
  const Span span = make_span(timing.delay.ticks(), 0, timing.cycle_delay.ticks(),
                              cycle_count(timing.cycles, timing.repeat), timing.repeat);
  return options_for(span) | set_if(Access::curve(timing.ease) >= Curve::first_unnamed, Option::ease) |
         set_if(timing.speed != 0, Option::pace) |
         set_if(order.ends == Ends::by && (order.may_wait || timing.repeat == Repeat::accumulate),
                Option::amount) |
         options_for(order.sink) | set_if(order.leader != nullptr, Option::leader) |
         set_if(order.leader && order.leader->address, Option::followed);
}

// Fills in those options but for the span. False for want of memory.
bool store_options(Storage& storage, Record& record, const TweenOrder& order) {
  const Type type = record.type();
  const Index index = record.index;
  const LeaderSource* const leader = order.leader;
  record.set(Flag::calls_out, order.sink.setter || (leader && leader->getter));
  if (record.has_any(set_of(Option::amount, Option::leader))) record.set(Flag::holds_memory);
  record.put<Option::pace>({cycle_count(order.timing.cycles, order.timing.repeat), order.timing.speed});
  if (record.has(Option::ease) && !storage.store(record.get<Option::ease>(), order.timing.ease, index))
    return false;
  if (record.has(Option::amount) && !storage.store(record.get<Option::amount>(), type, order.to, index))
    return false;
  if (order.sink.setter && !storage.store(record.get<Option::setter>(), order.sink, order.to, index))
    return false;
  if (!leader) return true;
  Leader& stored = record.get<Option::leader>();
  stored.address = leader->address;
  if (!storage.store(stored.reading, type, order.to, index)) return false;
  if (!leader->getter) return true;
  stored.getter = storage.arena.make<StoredCallback>();
  return stored.getter && storage.store(*stored.getter, *leader->getter, index);
}

// Whether a start has none of the rarer arguments.
TWIXT_INLINE bool is_usual(const Engine& engine, const void* target, Ends ends, const Timing& timing,
                           const Play& play) {
  return target && detail::is_usual(timing) && ends != Ends::by && Draft::is_usual(engine, play);
}

// It is compiled once more for where that is so.
template <unsigned floats, bool usual>
TWIXT_INLINE Handle start(Engine& engine, const Sink& sink, Ends ends, const void* from, const void* to,
                          const Timing& timing, const Play& play, Site site,
                          const LeaderSource* leader = nullptr) {
  const Type type = known_type<floats>(resolved(sink.type));
  void* target = sink.address;
  const Ticks delay = timing.delay.ticks();
  const bool shows_start = ends == Ends::from || ends == Ends::from_to;
  const TweenOrder order{sink, ends, from, to, timing, leader, delay > 0 || play.queue};
  Draft draft(engine, tween_kind<floats>, play, leader ? "follow" : name_of(sink, name_of(ends)), site,
              sink.address, sink.binding);
  if (usual) draft.set_usual(true);
  const bool has_more =
      !usual && (sink.setter || leader || !detail::is_usual(timing) || (ends == Ends::by && order.may_wait));
  if (has_more || (!usual && sink_fault(sink)) || !is_finite(type, to) ||
      (ends == Ends::from_to && !is_finite(type, from))) {
    // A copy, so that the caller's can stay in registers.
    if (const char* fault = tween_fault(Sink(sink), ends, from, to, timing)) return draft.refuse(fault);
  }

  Record* const opened = draft.open_without_span(
      type, has_more ? options_of(order) : set_if(delay > 0, Option::delay) | options_for(sink));
  if (!opened) return {};
  Record& record = *opened;
  record.curve = Access::curve(timing.ease);
  record.modes = Record::modes_of(Repeat::restart, timing.color_space, ends);
  record.duration = timing.duration.ticks();
  record.set(flag_if(place_for(type) != ValuePlace::in_place, Flag::holds_memory) |
             flag_if(!has_more, Flag::steady));
  Storage& storage = engine.storage;
  TweenState& state = record.as<TweenState>();
  if (!storage.store(state, type, from, to, record.index) ||
      (has_more && !store_options(storage, record, order))) [[unlikely]] {
    return draft.refuse(no_memory);
  }
  if (has_more) {
    // With a speed, the duration comes once the ends are read.
    draft.set_span(record, make_span(timing, 0));
    if (timing.speed != 0) record.clear(Flag::steady);
  } else if (delay > 0) {
    record.get<Option::delay>().ticks = delay;
  }
  if (const char* fault = sink.binding ? bind(engine, record, *sink.binding, to, target) : nullptr)
    return draft.refuse(fault);

  // A delayed one reads its start again as it begins. This first reading only gives it a total for now.
  const Claims::Claimants found = draft.claimants_of(target, type);
  const char* fault = read_ends(engine, record, type, target, found, ends, to, false);
  if (has_more && !fault && record.has(Option::pace)) fault = keep_pace(storage, record);
  const bool is_queued = target && draft.queue_on(found);
  const bool waits_its_turn = is_queued || (delay > 0 && engine.is_running(found));
  if (shows_start && target && !waits_its_turn && !fault)
    fault = read_before(engine, record, type, target, found, to, false);
  const bool reads_later = is_queued ? ends != Ends::from_to : delay > 0 && !shows_start;
  if (fault && (!reads_later || fault == null_target)) return draft.refuse(fault);
  if (reads_later) record.clear(Flag::has_start);

  // Only these can make the value that it has read differ from the one that it is to show.
  const bool may_differ = !usual || record.duration == 0 || found.any() || !engine.proxies.empty();
  Opening opening = Opening::unseen;
  if (!usual && play.skip_if_equal && !leader && !fault && !waits_its_turn &&
      type.ops->equal(storage.get(state.from, type), storage.get(state.to, type))) {
    opening = Opening::completed;
  } else if (!waits_its_turn &&
             (shows_start || delay < 0 || (delay == 0 && engine.updating() && may_differ))) {
    opening = Opening::written;
  }

  if (!draft.admit()) return {};
  // It opens on its start value, which these leave at once.
  if (record.duration == 0 || (has_more && record.curve >= Curve::first_unnamed)) record.set(Flag::off_curve);
  if (leader && leader->address)
    engine.lists.join<Option::followed>(record, reinterpret_cast<std::uintptr_t>(leader->address));
  Endings endings(engine);
  return draft.launch(record, target, found, opening, endings);
}

template <unsigned floats>
TWIXT_NO_INLINE Handle start_any(Engine& engine, const Sink& sink, Ends ends, const void* from,
                                 const void* to, const Timing& timing, const Play& play, Site site,
                                 const LeaderSource* leader = nullptr) {
  return start<floats, false>(engine, sink, ends, from, to, timing, play, site, leader);
}

// These stand apart from the test of their arguments. Behind its many branches a compiler takes them for
// rare, and keeps little in registers.
template <unsigned floats>
TWIXT_NO_INLINE Handle start_usual(Engine& engine, const Sink& sink, Ends ends, const void* from,
                                   const void* to, const Timing& timing, const Play& play, Site site) {
  return start<floats, true>(engine, {sink.type, sink.address}, ends, from, to, timing, play, site);
}

TWIXT_NO_INLINE Handle start_usual_float(Engine& engine, float* target, Ends ends, float from, float to,
                                         const Timing& timing, const Play& play, Site site) {
  return start<1, true>(engine, {type_of<float>(), target}, ends, &from, &to, timing, play, site);
}

TWIXT_NO_INLINE Handle start_any_float(Engine& engine, float* target, Ends ends, float from, float to,
                                       const Timing& timing, const Play& play, Site site) {
  return start_any<1>(engine, {type_of<float>(), target}, ends, &from, &to, timing, play, site);
}

template <unsigned floats>
Handle start_erased(Engine& engine, const Sink& sink, Ends ends, const void* from, const void* to,
                    const Timing& timing, const Play& play, Site site) {
  if (!is_usual(engine, sink.address, ends, timing, play))
    return start_any<floats>(engine, sink, ends, from, to, timing, play, site);
  return start_usual<floats>(engine, sink, ends, from, to, timing, play, site);
}

}  // namespace

const AnimationKind& kind_of_tweens(Layout layout) {
  static constexpr std::array by_floats{&tween_kind<0>, &tween_kind<1>, &tween_kind<2>, &tween_kind<3>};
  return *by_floats[layout <= Layout::float3 ? float_count(layout) : 0];
}

Handle start_float_tween(Engine& engine, float* target, Ends ends, float from, float to, const Timing& timing,
                         const Play& play, Site site) {
  if (is_usual(engine, target, ends, timing, play)) [[likely]]
    return start_usual_float(engine, target, ends, from, to, timing, play, site);
  return start_any_float(engine, target, ends, from, to, timing, play, site);
}

Handle start_tween(Engine& engine, const Sink& sink, Ends ends, const void* from, const void* to,
                   const Timing& timing, const Play& play, Site site) {
  switch (sink.type.layout) {
    case Layout::float2: return start_erased<2>(engine, sink, ends, from, to, timing, play, site);
    case Layout::float3: return start_erased<3>(engine, sink, ends, from, to, timing, play, site);
    default: return start_erased<0>(engine, sink, ends, from, to, timing, play, site);
  }
}

Handle start_follower(Engine& engine, const Sink& sink, const void* end, const Getter* getter,
                      const Timing& timing, const Play& play, Site site) {
  const auto refuse = [&](const char* why) {
    return engine.refuse_start("follow", why, site, play.name, sink.address, sink.binding);
  };
  if (const char* fault = sink_fault(sink)) return refuse(fault);
  if (getter ? !*getter : !end) return refuse("the end to follow is null");
  Handle handle;
  if (const TemporaryValue first(engine.storage, resolved(sink.type), end); first) {
    // The getter that is stored is the one that has been called, with any state of its own.
    const Getter called = getter ? *getter : Getter{};
    if (getter) {
      const Engine::UsersCode inside(engine);
      called(first.get());
    } else if (!engine.proxies.empty()) {
      engine.read_target(end, resolved(sink.type), first.get(), false);
    }
    const LeaderSource leader{getter ? nullptr : end, getter ? &called : nullptr};
    handle = start_any<0>(engine, sink, Ends::to, first.get(), first.get(), timing, play, site, &leader);
  } else {
    refuse(no_memory);
  }
  engine.destroy_dropped();
  return handle;
}

}  // namespace twixt::detail
