// Random starts, and the other calls that depend on a target's type.

#include <twixt/text.hpp>

#include <cmath>

#include "model/stress/stress.hpp"

namespace twixt::stress {

namespace {

detail::Site line(int number) { return {"stress", number}; }

}  // namespace

template <class Visit>
auto Stress::with_target(int target, Visit visit) {
  const std::size_t id = thing_of(target);
  Thing& thing = *world_->things[id];
  const auto find = [this, id] {
    Thing* const found = reach(id, false);
    return found->is_hidden ? nullptr : found;
  };
  switch (part_of(target)) {
    case Part::x: return visit(&thing.x);
    case Part::place: return visit(&thing.place);
    case Part::count: return visit(&thing.count);
    case Part::turn: return visit(&thing.turn);
    case Part::gem: return visit(accessor(id, &Thing::gem, find));
    case Part::sprite: return visit(accessor(id, &Thing::sprite, find));
    case Part::place_x: return visit(&thing.place.x);
    default:
      return visit(accessor(
          id, 0, [this, id] { return reach(id, false)->volume; },
          [this, id, token = token_](float volume) {
            reach(id, true)->volume = std::round(volume * 4) / 4;
            after_write();
          }));
  }
}

// Gives `use` a random motion of a T.
template <class T, class Use>
auto Stress::with_motion(Use use) {
  const T from = value_for<T>(dice().roll(-2, 2));
  const T to = value_for<T>(dice().roll(-2, 2));
  const int choice = dice().roll(0, 3);
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, Vec2>) {
    FlingSettings<T> settings{.decay = std::chrono::milliseconds{60}};
    if (dice().one_in(2)) settings.high = value_for<T>(1);
    if (choice == 0) return say("  fling"), use(Fling<T>{from, to * 20.f, settings});
  }
  if constexpr (std::is_same_v<T, int>) {
    if (choice == 0) return say("  typewriter"), use(Typewriter{"Grüß dich 👋"});
  }
  if constexpr (!std::is_same_v<T, Sprite>) {
    if (choice == 1) return say("  shake"), use(Shake<T>{to, {.duration = random_time(6)}});
  }
  return use(Tween<T>{from, to, random_timing(false)});
}

Timing Stress::random_timing(bool may_be_endless) {
  Timing timing{.duration = random_time(8)};
  if (dice().one_in(3)) timing.ease = dice().one_in(2) ? ease::out_back : *ease::parse("linear(0, 0.7, 1)");
  if (dice().one_in(4)) timing.delay = random_time(6) - random_time(1);
  if (dice().one_in(4)) {
    const bool is_endless = may_be_endless && timing.duration > Time{} && dice().one_in(3);
    timing.cycles = is_endless ? endless : Cycles{dice().roll(2, 3)};
    timing.repeat = static_cast<Repeat>(dice().roll(0, 3));
  }
  say("  in ", timing.duration.seconds(), " delay ", timing.delay.seconds(),
      timing.cycles == Cycles{} ? "" : " with cycles");
  return timing;
}

Play Stress::random_play(int number) {
  Play play;
  if (dice().one_in(5)) return play;
  if (dice().one_in(3)) play.group = Group{dice().roll(0, 1)};
  if (dice().one_in(3)) play.clock = Subclock{dice().roll(0, 1)};
  if (dice().one_in(4)) play.scope = &*world_->scope;
  if (dice().one_in(4)) play.name = "a name";
  play.keep = dice().one_in(8);
  play.skip_if_equal = dice().one_in(6);
  play.queue = dice().one_in(3);
  play.decorative = dice().one_in(3);
  if (dice().one_in(4)) play.on_start = events_.call("hear", number * 8 + 0);
  if (dice().one_in(4)) play.on_cycle = events_.call("hear", number * 8 + 1);
  if (dice().one_in(3)) play.on_complete = events_.call("hear", number * 8 + 2);
  if (dice().one_in(2)) play.on_end = events_.call("hear", number * 8 + 3);
  return play;
}

Timeline Stress::random_timeline(int number, int depth) {
  Timeline steps;
  for (int count = dice().roll(1, 4); count > 0; --count) {
    const At at = At::time(random_time(5));
    const int choice = dice().roll(0, 7);
    if (choice == 0 && depth > 0) {
      steps.add(random_timeline(number, depth - 1), at);
    } else if (choice <= 1) {
      say("  step: call");
      steps.call(events_.call("hear", number * 8 + 4), at);
    } else if (choice == 2 && hardships_.has_unsavable && dice().one_in(2)) {
      say("  step: setter");
      steps.from_to([this](float) { after_write(); }, 0, 1, random_timing(false), at);
    } else {
      const int chosen = random_target();
      say("  step ", choice, " on [", chosen, ']');
      with_target(chosen, [&]<class Target, class T = detail::ValueOf<Target>>(const Target& target) {
        const T value = value_for<T>(dice().roll(-2, 2));
        switch (choice) {
          case 3: steps.from(target, value, random_timing(false), at); break;
          case 4: steps.by(target, value, random_timing(false), at); break;
          case 5: with_motion<T>([&](const auto& motion) { steps.play(target, motion, at); }); break;
          case 6: with_motion<T>([&](const auto& motion) { steps.offset(target, motion, at); }); break;
          default: steps.to(target, value, random_timing(false), at);
        }
      });
    }
  }
  static constexpr std::array repeats{Repeat::restart, Repeat::ping_pong, Repeat::accumulate};
  if (dice().one_in(3)) steps.cycles(2, dice().pick(repeats));
  return steps;
}

template <class Target>
Handle Stress::start_on(const Target& target, int number, const Play& play) {
  using T = detail::ValueOf<Target>;
  static constexpr std::array calls{"to", "from", "by", "spring", "play", "follow", "offset"};
  const int choice = std::min(dice().roll(0, 8), 6);
  const T value = value_for<T>(dice().roll(-2, 2));
  const detail::Site site = line(number);
  say("  ", calls.at(static_cast<std::size_t>(choice)), " [", entry(number).target, "] ",
      numbers_of(value)[0]);
  switch (choice) {
    case 1: return anim().from(target, value, random_timing(true), play, site);
    case 2: return anim().by(target, value, random_timing(true), play, site);
    case 3: return anim().spring(target, value, {.stop_at_target = dice().one_in(2)}, play, site);
    case 4:
      return with_motion<T>([&](const auto& motion) { return anim().play(target, motion, play, site); });
    case 5:
      if constexpr (std::is_same_v<T, float>) {
        if (hardships_.has_unsavable && dice().one_in(3)) {
          const auto getter = [this, token = token_] { return reach(0, false)->x; };
          return anim().follow(target, getter, random_timing(true), play, site);
        }
        Thing& leader = *world_->things[thing_of(random_target())];
        const float* const end = dice().one_in(2) ? &leader.x : &leader.place.x;
        return anim().follow(target, end, random_timing(true), play, site);
      }
      [[fallthrough]];
    case 0: return anim().to(target, value, random_timing(true), play, site);
    default: {
      Play unqueued = play;
      unqueued.queue = play.queue && dice().one_in(8);
      entry(number).is_offset = true;
      return with_motion<T>(
          [&](const auto& motion) { return anim().offset(target, motion, unqueued, site); });
    }
  }
}

Handle Stress::launch(int number, const Play& play) {
  const int choice = dice().roll(0, 15);
  if (choice <= 2) return say("  timeline"), anim().play(random_timeline(number, 1), play, line(number));
  if (choice == 3)
    return say("  after"),
           anim().after(random_time(8), events_.call("hear", number * 8 + 4), play, line(number));
  if (choice == 4 && hardships_.has_unsavable)
    return say("  task"), anim().spawn(task(number), play, line(number));
  if (choice == 5 && hardships_.has_unsavable) {
    const auto setter = [this](float) { after_write(); };
    return say("  setter"), anim().from_to(setter, 0, 1, random_timing(true), play, line(number));
  }
  const int chosen = entry(number).target = random_target();
  return with_target(chosen, [&](const auto& target) { return start_on(target, number, play); });
}

Handle Stress::start() {
  const auto number = static_cast<int>(state_.entries.size());
  const Play play = random_play(number);
  state_.entries.push_back({.has_on_end = static_cast<bool>(play.on_end), .may_be_silent = true});
  say('#', number, play.queue ? " queue" : "", play.keep ? " keep" : "", play.decorative ? " decorative" : "",
      play.scope ? " scope" : "", play.skip_if_equal ? " skip_if_equal" : "", play.on_end ? " on_end" : "",
      play.clock == Subclock{} ? "" : " subclock", play.group == Group{} ? "" : " group");
  const Handle handle = launch(number, play);
  Entry& started = entry(number);
  started.handle = handle;
  started.may_be_silent = !anim().alive(handle) || scope_has_ended_;
  started.was_refused = handle == Handle{} && !play.skip_if_equal;
  expect(!started.was_refused || started.ends == 0, "a refused start fires nothing", number);
  return handle;
}

void Stress::command_target() {
  const int chosen = random_target();
  const int choice = dice().roll(0, 5);
  Thing& thing = *world_->things[thing_of(chosen)];
  const int number = dice().roll(-2, 2);
  if (choice == 0) return cancel_target(chosen);
  // The callback of a target that has gone comes after the frame's values.
  ++disturbances_;
  if (choice == 1) {
    thing.is_hidden = !thing.is_hidden && dice().one_in(2);
    return say("thing ", thing_of(chosen), thing.is_hidden ? " hides" : " shows");
  }
  if (choice == 2) {
    say("stores ", number, " in thing ", thing_of(chosen));
    thing.x = thing.gem.y = thing.place.y = value_for<float>(number);
    return;
  }
  say(choice == 3 ? "asks about [" : "set_base [", chosen, "] ", number);
  with_target(chosen, [&]<class Target>(const Target& target) {
    if (choice != 3)
      return static_cast<void>(anim().set_base(target, value_for<detail::ValueOf<Target>>(number)));
    for (const double part : numbers_of(anim().velocity(target))) state_.seen.add(part);
    expect(!anim().describe(target).empty(), "describe says something of any target", chosen);
  });
}

void Stress::cancel_target(int chosen) {
  say("cancel_target [", chosen, ']');
  with_target(chosen, [&](const auto& target) { anim().cancel_target(target); });
}

void Stress::retarget(Handle handle) {
  const std::optional<AnimationInfo> info = anim().inspect(handle);
  const int chosen = info ? entry(info->line).target : -1;
  if (chosen < 0) return;
  with_target(chosen % part_count, [&]<class Target>(const Target&) {
    anim().retarget(handle, value_for<detail::ValueOf<Target>>(dice().roll(-2, 2)));
  });
}

io::Catalog Stress::names() {
  io::Catalog names = events_;
  for (int number = 0; number < target_count; ++number)
    with_target(number, [&](const auto& target) { names.target(std::to_string(number), target); });
  names.scope("scope", &*world_->scope);
  return names;
}

Numbers Stress::base_of(int chosen) {
  return with_target(chosen, [&](const auto& target) { return numbers_of(anim().base(target)); });
}

}  // namespace twixt::stress
