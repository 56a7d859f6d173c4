#include "model/stress/stress.hpp"

#include <new>
#include <utility>

namespace twixt::stress {

namespace {

constexpr int turns = 60;
constexpr int fuel_a_turn = 10;
constexpr std::array rates{1., 1., 2., 0.25, 0.3, 0., -1.};

}  // namespace

Stress::Stress(std::uint64_t seed, const Hardships& hardships, std::ostream* story)
    : hardships_(hardships), story_(story), state_{test::Dice(seed)}, moments_(~seed), world_(make_world()) {
  events_.event("hear", [this, token = token_](std::int64_t what, End why) {
    hear(static_cast<int>(what / 8), static_cast<int>(what % 8), why);
  });
}

std::unique_ptr<Stress::World> Stress::make_world() {
  const auto allocate = [](void* user, std::size_t size, std::size_t alignment) -> void* {
    Memory& memory = *static_cast<Memory*>(user);
    if (memory.calls_until_famine-- <= 0 && memory.refusals_left-- > 0) return nullptr;
    ++memory.blocks;
    return ::operator new(size, std::align_val_t{alignment});
  };
  const auto deallocate = [](void* user, void* block, std::size_t, std::size_t alignment) {
    --static_cast<Memory*>(user)->blocks;
    ::operator delete(block, std::align_val_t{alignment});
  };
  return std::make_unique<World>(
      AnimatorSettings{.on_error = [this](const Error& error) { hear_error(error); },
                       .allocator = {allocate, deallocate, &memory_},
                       .max_callbacks = hardships_.frees_targets ? 4 : 30,
                       .history = moments_.one_in(2) ? 4U : 0U,
                       .identity = 1});
}

void Stress::play() {
  for (int i = 0; i < turns && fault_.empty(); ++i) {
    if (hardships_.starves && memory_.refusals_left <= 0 && moments_.one_in(4))
      memory_ = {moments_.roll(0, 6), moments_.one_in(2) ? 1 : moments_.roll(2, 20), memory_.blocks};
    turn();
    if (hardships_.detours && moments_.one_in(10)) detour();
    if (hardships_.saves && moments_.one_in(10)) save_and_load();
  }
  memory_.refusals_left = 0;
  // At other times the Animator ends with all that it has.
  if (!dice().one_in(4)) settle();
  world_.reset();
  events_ = {};
  expect(memory_.blocks == 0, "the Animator gives all its memory back");
  expect(token_.use_count() == 1, "the Animator destroys every callback and accessor");
}

void Stress::turn() {
  fuel_ = fuel_a_turn;
  scope_has_ended_ = false;
  if (!world_->things.back()) world_->things.back() = std::make_unique<Thing>();
  try {
    if (dice().one_in(3)) {
      Time dt = random_time(dice().one_in(5) ? 20 : 3);
      if (dice().one_in(6)) dt = dt * 0.77;
      // So long that the Animator puts its clock back.
      if (dice().one_in(60)) dt += std::chrono::days{40};
      say("update ", dt.seconds());
      const int disturbances = disturbances_;
      anim().update(dt);
      if (disturbances_ == disturbances) check_values();
    } else {
      act();
    }
  } catch (const Thrown&) {
    say("(caught)");
  }
  check_queues();
  look();
}

void Stress::act() {
  const int choice = dice().roll(1, 20);
  if (choice <= 11) {
    start();
  } else if (choice <= 16) {
    command_one();
  } else if (choice <= 18) {
    command_many();
  } else {
    command_target();
  }
}

void Stress::react() {
  struct Inside {
    Stress& stress;
    std::size_t depth = stress.depth_++;
    ~Inside() { stress.depth_ = depth; }
  } const inside{*this};
  for (int count = dice().roll(1, 2); count > 0 && fuel_-- > 0; --count) act();
  maybe_throw(12);
}

void Stress::maybe_throw(int one_in) {
  if (fuel_ <= 0 || !dice().one_in(one_in)) return;
  --fuel_;
  say("throws");
  throw Thrown{};
}

int Stress::random_target() {
  const bool is_gone = is_freeing_ || !world_->things.back();
  // Those that have accessors and offsets come oftenest, so that animations meet on them.
  static constexpr std::array parts{Part::x,      Part::x,      Part::place,  Part::count,
                                    Part::turn,   Part::gem,    Part::place,  Part::gem,
                                    Part::volume, Part::sprite, Part::place_x};
  const Part part = dice().pick(parts);
  return static_cast<int>(part == Part::place_x && !hardships_.has_unsavable ? Part::x : part) +
         (dice().one_in(2) && !is_gone ? part_count : 0);
}

Handle Stress::random_handle() {
  const std::vector<AnimationInfo> all = living();
  return all.empty() ? Handle{} : dice().one_in(3) ? all.back().handle : dice().pick(all).handle;
}

void Stress::command_one() {
  const Handle handle = random_handle();
  const int number = anim().inspect(handle).value_or(AnimationInfo{}).line;
  const auto tell = [&](const char* verb, double amount = 0) { say(verb, " #", number, ' ', amount); };
  const double rate = dice().pick(rates);
  const Time time = random_time(10);
  switch (dice().roll(0, 10)) {
    case 0: tell("cancel"), anim().cancel(handle); break;
    case 1: tell("finish"), anim().finish(handle); break;
    case 2: {
      const int bits = dice().roll(0, 7);
      tell("stop", bits), anim().stop(handle, {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0});
      break;
    }
    case 3: {
      tell("revert");
      // Whatever a setter throws.
      struct Check {
        Stress& stress;
        Handle handle;
        ~Check() { stress.expect(!stress.anim().alive(handle), "what is reverted is dead"); }
      } const check{*this, handle};
      anim().revert(handle);
      break;
    }
    case 4: tell("pause"), anim().pause(handle); break;
    case 5: tell("resume"), anim().resume(handle); break;
    case 6: tell("set_rate", rate), anim().set_rate(handle, rate); break;
    case 7: tell("reverse"), anim().reverse(handle); break;
    case 8: tell("seek", time.seconds()), anim().seek(handle, time); break;
    case 9: tell("retarget"), retarget(handle); break;
    default: tell("reload", time.seconds()), anim().reload(handle, random_timeline(number, 1), time);
  }
}

void Stress::command_many() {
  const int number = dice().roll(0, 1);
  const double rate = dice().pick(rates);
  const auto tell = [&](const char* verb, double amount = 0) { say(verb, ' ', number, ' ', amount); };
  switch (dice().roll(0, 14)) {
    case 0: tell("cancel group"), anim().cancel(Group{number}); break;
    case 1: tell("finish group"), anim().finish(Group{number}); break;
    case 2: tell("revert group"), anim().revert(Group{number}); break;
    case 3: tell("pause group"), anim().pause(Group{number}); break;
    case 4: tell("resume group"), anim().resume(Group{number}); break;
    case 5: tell("skip group"), anim().skip(Group{number}); break;
    case 6: tell("skip_all"), anim().skip_all(); break;
    case 7:
    case 8: tell("set_rate of subclock", rate), anim().set_rate(Subclock{number}, rate); break;
    case 9: tell("pause subclock"), anim().pause(Subclock{number}); break;
    case 10: tell("resume subclock"), anim().resume(Subclock{number}); break;
    case 11:
    case 12: tell("set_reduced_motion"), anim().set_reduced_motion(number == 1); break;
    case 13: end_scope(); break;
    default: free_thing();
  }
}

void Stress::end_scope() {
  // The snapshot could not be restored.
  if (is_in_detour_) return;
  say("the scope ends");
  world_->scope.emplace(anim());
  scope_has_ended_ = true;
  for (Entry& each : state_.entries) each.may_be_silent |= !anim().alive(each.handle) && each.ends == 0;
}

void Stress::free_thing() {
  if (!hardships_.frees_targets || !world_->things.back() || std::exchange(is_freeing_, true)) return;
  say("frees the last thing");
  for (int target = target_count - part_count; target < target_count; ++target) {
    try {
      cancel_target(target);
    } catch (const Thrown&) {
      say("(caught)");
    }
  }
  world_->things.back().reset();
  is_freeing_ = false;
}

// `event` counts on_start, on_cycle, on_complete, on_end, and the call of a timer or a timeline.
void Stress::hear(int number, int event, End why) {
  say("> event ", event, " of #", number, ' ', static_cast<int>(why));
  state_.seen.add_all(number, event, static_cast<int>(why));
  expect(!entry(number).was_refused, "a refused start fires nothing", number);
  if (event == 3) {
    expect(++entry(number).ends == 1, "on_end fires once", number);
    expect(!anim().alive(entry(number).handle), "an animation is dead in its on_end", number);
  } else {
    expect(entry(number).ends == 0, "nothing fires after on_end", number);
  }
  look();
  if (dice().one_in(2)) react();
}

void Stress::hear_error(const Error& error) {
  if (is_asking_) return;
  say("> on_error: ", error.message);
  ++disturbances_;
  if (!hardships_.wild_accessors || fuel_ <= 0 || !dice().one_in(6)) return;
  // An error in here would go to stderr, so its commands are those that cause none.
  const int fuel = std::exchange(fuel_, 0);
  if (dice().one_in(2)) {
    say("cancel_all");
    anim().cancel_all();
  } else {
    free_thing();
  }
  fuel_ = fuel - 1;
  maybe_throw(3);
}

// For an accessor.
Thing* Stress::reach(std::size_t thing, bool is_write) {
  expect(world_->things[thing] != nullptr, "nothing reaches for a target after cancel_target");
  if (!world_->things[thing]) return world_->things[0].get();
  if (hardships_.wild_accessors && !is_asking_) maybe_throw(is_write ? 30 : 60);
  return world_->things[thing].get();
}

void Stress::after_write() {
  if (!hardships_.wild_accessors || fuel_ <= 0 || !dice().one_in(5)) return;
  say("> a setter");
  ++disturbances_;
  react();
}

Task Stress::task(int number) {
  const std::shared_ptr<int> token = token_;
  for (int waits = dice().roll(1, 4); waits > 0 && fuel_ > 0; --waits) {
    say("> task #", number);
    const Handle started = start();
    react();
    const Handle other = random_handle();
    const Time time = random_time(4);
    switch (dice().roll(0, 3)) {
      case 0: co_await time; break;
      case 1: co_await any(started, other); break;
      default: co_await started;
    }
  }
}

void Stress::detour() {
  Snapshot snapshot;
  is_asking_ = true;
  const bool is_saved = static_cast<bool>(anim().save(snapshot));
  is_asking_ = false;
  if (!is_saved) return;
  const State state = state_;
  const std::array things{*world_->things[0], *world_->things[1]};
  say("(a detour)");
  is_in_detour_ = true;
  state_.dice = test::Dice(static_cast<std::uint64_t>(moments_.roll(0, 1 << 30)));
  for (int count = moments_.roll(0, 6); count > 0; --count) turn();
  is_in_detour_ = false;
  fuel_ = 0;
  expect(static_cast<bool>(anim().restore(Snapshot{snapshot})), "a snapshot can be restored");
  say("(back)");
  state_ = state;
  for (std::size_t thing = 0; thing < things.size(); ++thing) *world_->things[thing] = things[thing];
}

// With famines or tasks a save or a load may fail, or leave something out. The old world then plays on.
void Stress::save_and_load() {
  if (!world_->things.back() || world_->things[0]->is_hidden || world_->things[1]->is_hidden) return;
  fuel_ = 0;
  is_asking_ = true;
  const Result<std::string> text =
      io::save_state(anim(), names(), {.leave_out_unsavable = hardships_.has_unsavable});
  if (text) {
    std::unique_ptr<World> old = std::exchange(world_, make_world());
    for (std::size_t thing = 0; thing < thing_count; ++thing) *world_->things[thing] = *old->things[thing];
    const Result<void> loaded = io::load_state(anim(), *text, names());
    if (loaded) {
      say("(saved and loaded)");
      for (Entry& each : state_.entries)
        each.may_be_silent |= old->anim.alive(each.handle) && !anim().alive(each.handle);
    } else {
      say(*text, loaded.error().line, ": ", loaded.error().message);
      expect(hardships_.starves && loaded.error().message.find("memory") != std::string::npos,
             "what was saved can be loaded");
      expect(anim().size() == 0, "a load that fails starts nothing");
      world_ = std::move(old);
    }
  } else if (text.error().message.find("still owed") == std::string::npos) {
    say(text.error().message);
    expect(false, "all that has names can be saved");
  }
  is_asking_ = false;
}

}  // namespace twixt::stress
