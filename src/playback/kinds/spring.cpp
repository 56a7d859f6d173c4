// A spring of one to four floats, from where its target is. It is a motion like any other, but it is started
// again for each new goal, so what a start runs is compiled here for each count of floats.

#include <array>
#include <cstddef>
#include <string>
#include <tuple>

#include "motions/oscillators.hpp"
#include "playback/kinds/arguments.hpp"
#include "playback/kinds/kinds.hpp"
#include "playback/kinds/motion.hpp"
#include "playback/kinds/single_target.hpp"
#include "playback/rows/motion_rows.hpp"

namespace twixt::detail {

struct Access::Layouts {
  template <class Spring, class Bytes>
  static constexpr bool agree() {
    return sizeof(Spring) == sizeof(Bytes) && offsetof(Spring, from_) == offsetof(Bytes, from) &&
           offsetof(Spring, to_) == offsetof(Bytes, to) &&
           offsetof(Spring, displacement_) == offsetof(Bytes, displacement) &&
           offsetof(Spring, velocity_) == offsetof(Bytes, velocity) &&
           offsetof(Spring, settings_) == offsetof(Bytes, settings) &&
           offsetof(Spring, oscillator_) == offsetof(Bytes, oscillator);
  }
};

namespace {

template <unsigned floats>
using Vector = std::tuple_element_t<floats - 1, std::tuple<float, Vec2, Vec3, Vec4>>;

// The members of a Spring of any type with that layout.
template <unsigned floats>
struct SpringBytes {
  Vector<floats> from;
  Vector<floats> to;
  Coordinates<floats> displacement;
  Coordinates<floats> velocity;
  SpringSettings settings;
  Oscillator oscillator;
};

// GCC 12 drops a cast to float and back when it vectorises it.
TWIXT_INLINE double rounded_to_float(double value) {
  const volatile auto rounded = static_cast<float>(value);
  return rounded;
}

template <unsigned floats>
TWIXT_INLINE SpringView view_of(const Record& record) {
  using Bytes = SpringBytes<floats>;
  static_assert(Access::Layouts::agree<Spring<Vector<floats>>, Bytes>());
  const auto* const bytes = static_cast<const unsigned char*>(record.as<MotionState>().motion.block);
  return {reinterpret_cast<const Oscillator*>(bytes + offsetof(Bytes, oscillator)),
          bytes + offsetof(Bytes, from), bytes + offsetof(Bytes, to), bytes + offsetof(Bytes, displacement),
          bytes + offsetof(Bytes, velocity)};
}

template <unsigned floats>
TWIXT_INLINE void write_spring(Engine& engine, Record& record, const Phase& phase) {
  if (phase.part != Phase::Part::opening || record.duration == 0)
    return write_motion(engine, record, Phase(phase));
  assign(known_type<floats>(record.type()), destination_of(engine, record), view_of<floats>(record).from);
}

template <unsigned floats>
TWIXT_INLINE bool place_steady_spring(Engine& engine, Record& record) {
  const Placement placement = place_spring_row<floats>(engine.tables, row_owner(engine, record),
                                                       view_of<floats>(record), record.anchor);
  return placement == Placement::unsuited ? place_motion(engine, record, 0).has_value()
                                          : placement == Placement::placed;
}

// With the bits that Spring::velocity_at gives.
template <unsigned floats>
void probe_spring(const Engine& engine, const Record& record, OutputId output, Ticks position, Type type,
                  const VelocityProbe& probe) {
  const SpringView spring = view_of<floats>(record);
  if (!record.is(Flag::steady) || type.layout != record.layout || position >= record.duration ||
      spring.oscillator->stops)
    return probe_motion(engine, record, output, position, type, probe);
  const Response response = velocity_at(*spring.oscillator, position);
  for (unsigned i = 0; i < floats; ++i) {
    save(probe.delta, i,
         rounded_to_float(load<double>(spring.displacement, i) * response.displacement +
                          load<double>(spring.velocity, i) * response.velocity));
  }
}

template <unsigned floats>
constexpr AnimationKind spring_kind = [] {
  AnimationKind kind = motion_kind;
  kind.write = write_spring<floats>;
  kind.place_steady = place_steady_spring<floats>;
  kind.probe = probe_spring<floats>;
  kind.prefetch = [](const Storage&, const Record& record) {
    prefetch_bytes(record.as<MotionState>().motion.block,
                   sizeof(SpringBytes<floats>) + Arena::cache_line - Arena::alignment);
  };
  return kind;
}();

template <class T>
std::string fault_of(T from, T to, const SpringSettings& settings, T velocity) {
  return Spring<T>(from, to, settings, velocity).validate().error().message;
}

// It is compiled once more for a Play that is usual.
template <unsigned floats, bool usual>
Handle start_spring(Engine& engine, const Sink& sink, const MotionOps& ops, const void* goal,
                    const SpringSettings& settings, const Play& play, Site site) {
  using T = Vector<floats>;
  const Type type = known_type<floats>(resolved(sink.type));
  void* const target = sink.address;
  Draft draft(engine, spring_kind<floats>, play, "spring", site, target);
  draft.set_usual(usual);
  if (!target) return draft.refuse(null_target);

  // What it replaces lies at the end of a chain of loads, which the work in between hides.
  if (outgrows_caches(engine)) engine.claims.prefetch_first(target);
  prefetch_any(play.scope);
  prefetch(target);
  Record* const record = draft.open_without_span(type, 0);
  if (!record) return {};
  MotionState& state = record->as<MotionState>() = {&ops, {}};
  record->set(Flag::holds_memory);
  record->set_mode(Ends::to);
  state.motion.block = engine.storage.arena.allocate(sizeof(SpringBytes<floats>));
  if (!state.motion.block) return draft.refuse(no_memory);

  // It is made in place, member by member: a copy of it would wait for all of its arithmetic.
  SpringBytes<floats>& spring = *::new (state.motion.block) SpringBytes<floats>;
  const Claims::Claimants found = draft.claimants_of(target, type);
  engine.read_target(target, found, type, &spring.from, false);
  engine.probe_target(found, type, probe_into(spring.velocity, spring.from));
  assign(type, &spring.to, goal);
  spring.settings = {settings.stiffness, settings.damping, settings.mass, settings.rest,
                     settings.stop_at_target};
  T velocity;
  // In a double no sum of floats overflows, so this is finite if they all are.
  double size = 0;
  repeat<floats>([&](unsigned i) TWIXT_LAMBDA {
    spring.velocity.values[i] = rounded_to_float(spring.velocity.values[i]);
    save(&velocity, i, static_cast<float>(spring.velocity.values[i]));
    spring.displacement.values[i] =
        static_cast<double>(load<float>(&spring.from, i)) - load<float>(&spring.to, i);
    size += std::fabs(spring.displacement.values[i]) + std::fabs(spring.velocity.values[i]);
  });
  if (!is_sound(settings) || !std::isfinite(size)) [[unlikely]]
    return draft.refuse(fault_of(spring.from, spring.to, settings, velocity).c_str());
  spring.oscillator = solve(settings, size == 0);
  if (settings.stop_at_target)
    settle_on_arrival(spring.oscillator, spring.displacement.values, spring.velocity.values, floats);

  const Ticks total = spring.oscillator.settles;
  record->duration = total;
  record->set(flag_if(fits_a_row(total), Flag::steady));
  const bool is_skipped = !usual && play.skip_if_equal && total == 0 && spring.from == spring.to;
  return launch_motion(engine, draft, *record, type, target, found, &spring.from, is_skipped);
}

}  // namespace

Handle start_float_spring(Engine& engine, const Sink& sink, const MotionOps& ops, const void* goal,
                          const SpringSettings& settings, const Play& play, Site site) {
  static constexpr std::array by_floats{
      start_spring<1, true>,  start_spring<2, true>,  start_spring<3, true>,  start_spring<4, true>,
      start_spring<1, false>, start_spring<2, false>, start_spring<3, false>, start_spring<4, false>};
  const unsigned number = float_count(sink.type.layout) - 1 + (Draft::is_usual(engine, play) ? 0 : 4);
  return by_floats[number](engine, sink, ops, goal, settings, play, site);
}

}  // namespace twixt::detail
