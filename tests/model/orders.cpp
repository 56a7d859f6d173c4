#include "model/orders.hpp"

#include <ostream>

namespace twixt::model {

namespace {

using test::Dice;

constexpr Time grid = std::chrono::milliseconds{50};

std::size_t random_index(Dice& dice, std::size_t count) {
  return static_cast<std::size_t>(dice.roll(0, static_cast<int>(count) - 1));
}

void randomize_tween(Dice& dice, Step& step, bool may_be_endless) {
  static const std::array eases{ease::linear,
                                ease::linear,
                                ease::out_back,
                                ease::in_out_sine,
                                ease::cubic_bezier(0.2f, 0.8f, 0.2f, 1),
                                ease::steps(2, Jump::start)};
  step.target = random_index(dice, target_count);
  step.from = random_value(dice);
  step.to = random_value(dice);
  Timing& timing = step.timing;
  timing.duration = random_time(dice, 8);
  timing.ease = dice.pick(eases);
  if (dice.one_in(4)) timing.delay = grid * dice.roll(-2, 6);
  if (!dice.one_in(3)) return;
  step.cycles = dice.roll(1, 4);
  if (may_be_endless && timing.duration > Time{} && dice.one_in(4)) step.cycles.reset();
  timing.cycles = step.cycles ? Cycles{*step.cycles} : endless;
  timing.repeat = static_cast<Repeat>(dice.roll(0, 3));
  if (dice.one_in(4)) timing.cycle_delay = random_time(dice, 2);
}

void randomize_spring(Dice& dice, Step& step) {
  static constexpr std::array settings{
      SpringSettings{}, SpringSettings{400, 12}, SpringSettings{300, 50},
      SpringSettings{.stiffness = 200, .damping = 8, .stop_at_target = true}};
  step.target = random_index(dice, target_count);
  step.from = random_value(dice);
  step.to = random_value(dice);
  step.spring = dice.pick(settings);
}

// The keys may begin late, jump, and end before or after the track does.
void randomize_track(Dice& dice, Step& step, bool may_wrap) {
  randomize_spring(dice, step);
  step.is_fling = step.type() != Type::whole && dice.one_in(3);
  if (step.is_fling) {
    step.timing.duration = step.played_curve().total;
    return;
  }
  Time time;
  for (int count = dice.roll(1, 5); count > 0; --count) {
    time += random_time(dice, 2);
    step.keys.keys.push_back({time, random_value(dice), dice.one_in(4) ? ease::out_back : ease::linear});
  }
  TrackSettings& settings = step.keys.settings;
  if (dice.one_in(3)) settings.interpolation = dice.one_in(2) ? Interpolation::step : Interpolation::smooth;
  if (may_wrap) settings.wrap = static_cast<Wrap>(dice.roll(0, 2));
  settings.length = step.timing.duration = std::max(time + grid * dice.roll(-1, 2), grid);
  if (settings.wrap != Wrap::clamp) step.cycles.reset();
}

// An integer has none: its offsets are summed unrounded.
void make_offset(Step& step) {
  if (step.type() != Type::whole) step.target += target_count;
}

Step random_steps(Dice& dice, int depth) {
  static constexpr std::array kinds{Kind::to,   Kind::to,    Kind::by,       Kind::from_to,
                                    Kind::from, Kind::track, Kind::spring,   Kind::call,
                                    Kind::call, Kind::call,  Kind::timeline, Kind::timeline};
  Step whole;
  for (int count = dice.roll(1, 4); count > 0; --count) {
    Step step{.kind = dice.pick(kinds)};
    if (step.kind == Kind::timeline && depth > 0) {
      step = random_steps(dice, depth - 1);
    } else if (step.kind >= Kind::timeline) {
      step = {.kind = Kind::call, .call = dice.roll(1, 999), .skippable = dice.one_in(3)};
    } else if (step.kind == Kind::track) {
      randomize_track(dice, step, false);
    } else if (step.kind == Kind::spring) {
      randomize_spring(dice, step);
    } else {
      randomize_tween(dice, step, false);
    }
    step.start = random_time(dice, 5);
    whole.steps.push_back(step);
  }
  if (dice.one_in(2)) whole.cycles = dice.roll(2, 3);
  static constexpr std::array repeats{Repeat::restart, Repeat::ping_pong, Repeat::accumulate};
  whole.repeat = dice.pick(repeats);
  return whole;
}

constexpr std::array kind_names{"to",     "from",  "from_to", "by",       "setter", "follow", "track",
                                "spring", "after", "every",   "timeline", "task",   "call"};
constexpr std::array verb_names{
    "stop",           "pause",         "resume",       "set_rate",       "reverse",
    "seek",           "seek_label",    "set_progress", "retarget",       "revert",
    "reload",         "cancel_group",  "finish_group", "pause_group",    "resume_group",
    "set_group_rate", "revert_group",  "skip_group",   "set_clock_rate", "pause_clock",
    "resume_clock",   "reduce_motion", "skip_all",     "cancel_target",  "cancel_followers",
    "cancel_all",     "end_scope",     "reserve",      "store",          "update",
    "save",           "restore"};

void describe(std::ostream& out, const Step& step) {
  const Timing& timing = step.timing;
  out << kind_names.at(static_cast<std::size_t>(step.kind));
  if (step.kind == Kind::call) out << ' ' << step.call << (step.skippable ? " skippable" : "");
  if (step.kind <= Kind::spring) out << " [" << step.target << "] " << step.from << ' ' << step.to;
  if (step.kind <= Kind::every) out << " in " << timing.duration.seconds() << ' ' << to_string(timing.ease);
  if (step.is_fling) out << " fling";
  if (step.kind == Kind::spring || step.is_fling) out << " stiffness " << step.spring.stiffness;
  if (step.kind == Kind::track && !step.is_fling) {
    const TrackSettings& settings = step.keys.settings;
    out << " wrap " << static_cast<int>(settings.wrap) << " by " << static_cast<int>(settings.interpolation);
    for (const Key<float>& key : step.keys.keys) out << " (" << key.time.seconds() << ' ' << key.value << ')';
  }
  if (timing.speed != 0) out << " speed " << timing.speed;
  if (timing.delay != Time{}) out << " delay " << timing.delay.seconds();
  if (timing.cycle_delay != Time{}) out << " hold " << timing.cycle_delay.seconds();
  if (step.cycles != 1) {
    out << " cycles " << step.cycles.value_or(-1) << " repeat "
        << static_cast<int>(step.kind == Kind::timeline ? step.repeat : timing.repeat);
  }
  for (const Step& inner : step.steps) {
    out << " {at " << inner.start.seconds() << ' ';
    describe(out, inner);
    out << '}';
  }
}

}  // namespace

Time random_time(Dice& dice, int most_steps) { return grid * dice.roll(0, most_steps); }

float random_value(Dice& dice) { return static_cast<float>(dice.roll(-4, 4)) * 10.1f; }

Step random_timeline(Dice& dice) {
  Step whole = random_steps(dice, 2);
  // Two offsets on one target would be two lanes.
  if (Step& last = whole.steps.back();
      (last.kind == Kind::from_to || last.kind == Kind::track) && dice.one_in(2))
    make_offset(last);
  if (whole.steps[0].start > Time{} && dice.one_in(8)) whole.cycles.reset();
  return whole;
}

Order random_order(Dice& dice) {
  static constexpr std::array kinds{Kind::to,       Kind::to,       Kind::to,     Kind::from,   Kind::from_to,
                                    Kind::by,       Kind::setter,   Kind::setter, Kind::follow, Kind::track,
                                    Kind::track,    Kind::spring,   Kind::spring, Kind::after,  Kind::every,
                                    Kind::timeline, Kind::timeline, Kind::task,   Kind::task};
  Order order;
  order.kind = dice.pick(kinds);
  if (order.kind <= Kind::follow) {
    randomize_tween(dice, order, true);
    if (order.cycles == 1 && order.timing.delay >= Time{} && dice.one_in(10)) order.timing.speed = 101;
    // These jump as they start, and would show how many times a setter is called.
    if (order.kind == Kind::setter && order.timing.duration == Time{}) order.timing.duration = grid;
    if (order.kind == Kind::setter) order.timing.ease = ease::out_back;
    if (order.kind == Kind::follow && order.type() == Type::whole) order.target = 0;
    // These add up their amount, and not the difference of their ends as a Tween does.
    if (order.kind == Kind::by && order.timing.repeat == Repeat::accumulate) order.kind = Kind::to;
  } else if (order.kind == Kind::track) {
    randomize_track(dice, order, true);
  } else if (order.kind == Kind::spring) {
    randomize_spring(dice, order);
  } else if (order.kind == Kind::after) {
    order.timing.duration = random_time(dice, 8);
  } else if (order.kind == Kind::every) {
    order.timing.duration = grid + random_time(dice, 6);
    order.cycles.reset();
  } else if (order.kind == Kind::timeline) {
    static_cast<Step&>(order) = random_timeline(dice);
  }
  if ((order.kind == Kind::from_to || order.kind == Kind::track) && dice.one_in(2)) make_offset(order);

  order.on_complete = !dice.one_in(4);
  // An animation with no options is stored in less memory.
  if (dice.one_in(3)) return order;
  if (dice.one_in(3)) order.group = dice.roll(0, group_count - 1);
  if (dice.one_in(4)) order.scope = random_index(dice, scope_count);
  if (dice.one_in(4)) order.subclock = dice.roll(0, subclock_count - 1);
  order.queue = dice.one_in(order.kind == Kind::timeline || order.kind <= Kind::spring ? 3 : 30);
  order.decorative = dice.one_in(4);
  order.keep = dice.one_in(5);
  order.skip_if_equal = dice.one_in(4);
  order.on_start = dice.one_in(2);
  order.on_cycle = dice.one_in(2);
  order.on_end = !dice.one_in(4);
  return order;
}

std::ostream& operator<<(std::ostream& out, const Order& order) {
  out << '#' << order.id << " = ";
  describe(out, order);
  if (order.group) out << " group " << *order.group;
  if (order.scope) out << " scope " << *order.scope;
  if (order.subclock) out << " subclock " << *order.subclock;
  return out << (order.queue ? " queue" : "") << (order.decorative ? " decorative" : "")
             << (order.keep ? " keep" : "") << (order.skip_if_equal ? " skip_if_equal" : "")
             << (order.on_start ? " on_start" : "") << (order.on_cycle ? " on_cycle" : "")
             << (order.on_complete ? " on_complete" : "") << (order.on_end ? " on_end" : "");
}

std::ostream& operator<<(std::ostream& out, const Command& command) {
  out << verb_names.at(static_cast<std::size_t>(command.verb)) << (command.verb <= Verb::reload ? " #" : " ")
      << command.subject;
  if (command.verb == Verb::stop)
    out << " {" << command.stop.jump_to_end << ", " << command.stop.complete << ", " << command.stop.catch_up
        << '}';
  if (command.amount != 0) out << ' ' << command.amount;
  if (command.time != Time{}) out << ' ' << command.time.seconds() << " s ";
  if (command.verb == Verb::reload) describe(out, command.timeline);
  return out;
}

}  // namespace twixt::model
