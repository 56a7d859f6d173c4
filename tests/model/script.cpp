#include "model/script.hpp"

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "model/orders.hpp"
#include "model/steps.hpp"

namespace twixt::model {

namespace {

constexpr int turns = 60;
constexpr int fuel_a_turn = 12;

Kernel kernel_for(std::uint64_t seed) {
  const Kernel kernel = std::array{Kernel::scalar, Kernel::sse2, Kernel::avx2, Kernel::neon}.at(seed % 4);
  return kernel_supported(kernel) ? kernel : Kernel::automatic;
}

bool names_target(const Order& order, std::size_t target) {
  const bool has_target =
      order.kind == Kind::timeline || (order.kind <= Kind::spring && order.kind != Kind::setter);
  return has_target && (touches(order, target) || touches(order, target + target_count));
}

// It writes its start value before its delay is over.
bool shows_early(const Order& order) {
  return (order.kind == Kind::from || order.kind == Kind::from_to) && order.timing.delay > Time{} &&
         !order.is_offset();
}

bool has_offset(const Step& step) { return step.is_offset() || std::ranges::any_of(step.steps, has_offset); }

}  // namespace

Script::Script(std::uint64_t seed, std::optional<Saving> saving, const std::vector<Fact>* expected,
               std::ostream* story)
    : dice_(seed),
      expected_(expected),
      story_(story),
      player_(saving ? make_real_player(*this, kernel_for(seed + (saving == Saving::often ? 1 : 0)), *saving)
                     : make_model(*this)) {}

template <class... Parts>
void Script::say(const Parts&... parts) const {
  if (story_) ((*story_ << std::string(static_cast<std::size_t>(depth_) * 2, ' ')) << ... << parts) << '\n';
}

void Script::note(const char* what, int subject, double value) {
  const Fact fact{what, subject, value};
  if (expected_) {
    const Fact& real = expected_->at(facts_.size());
    if (std::string_view(real.what) != what || real.subject != subject || real.value != value) {
      throw Disagreement{real, fact};
    }
  }
  facts_.push_back(fact);
}

void Script::look() {
  note("size", 0, static_cast<double>(player_->size()));
  for (const Started& started : memory_.started) {
    const std::optional<Time> elapsed = player_->elapsed(started.order.id);
    note("elapsed ticks (-1 if dead) of", started.order.id,
         elapsed ? static_cast<double>(elapsed->ticks()) : -1);
  }
  for (std::size_t target = 0; target < target_count; ++target) {
    const auto real = [&] {
      const std::size_t next = facts_.size();
      return expected_ ? Value{expected_->at(next).value, expected_->at(next + 1).value} : Value{};
    };
    const auto number = static_cast<int>(target);
    note("animating of target", number, player_->animating(target));
    const Value base = player_->base(target, real());
    note("base of target", number, base.x);
    note("y of the base of target", number, base.y);
    const Value value = player_->look(target, real());
    note("value of target", number, value.x);
    note("y of target", number, value.y);
  }
}

void Script::play() {
  // Dice of its own, so that the commands are the same whether it saves or not.
  test::Dice moments = dice_;
  for (int i = 0; i < turns; ++i) {
    turn();
    if (!moments.one_in(4) || !player_->save_and_load()) continue;
    say("(saved, and loaded into another Animator)");
    ++loads_;
  }
  note("the end", 0, 0);
}

void Script::turn() {
  fuel_ = fuel_a_turn;
  // The order in which an update calls its setters is not promised, so only one gives commands.
  armed_setter_.reset();
  for (const Started& started : memory_.started) {
    if (started.order.kind == Kind::setter && dice_.one_in(2)) armed_setter_ = started.order.id;
  }
  if (armed_setter_) say("(setter #", *armed_setter_, " is armed)");

  if (dice_.one_in(3)) {
    const Time dt = random_time(dice_, dice_.one_in(5) ? 20 : 4);
    give({.verb = Verb::update, .time = dice_.one_in(8) ? dt * 0.77 : dt});
  } else if (dice_.one_in(10)) {
    const int snapshot = dice_.roll(0, snapshot_count - 1);
    give({.verb = dice_.one_in(2) ? Verb::save : Verb::restore, .subject = snapshot});
  } else {
    act();
  }

  for (const Started& started : memory_.started) {
    const Order& order = started.order;
    if (order.kind != Kind::setter || order.keep || !player_->elapsed(order.id)) continue;
    note("value of setter", order.id, memory_.setter_values[order.id]);
  }
  std::erase_if(memory_.started,
                [&](const Started& s) { return !player_->elapsed(s.order.id) && dice_.one_in(2); });
}

void Script::hear(Id id, Event event, int detail) {
  static constexpr std::array names{"on_start of", "on_cycle of", "on_complete of",
                                    "on_end of",   "timer",       "call of"};
  const char* const name = names.at(static_cast<std::size_t>(event));
  say("> ", name, " #", id, ' ', detail);
  note(name, id, detail);
  look();
  if (dice_.one_in(2)) react();
}

void Script::set(Id id, float value) {
  const auto [known, is_first] = memory_.setter_values.try_emplace(id, value);
  if (std::exchange(known->second, value) == value || armed_setter_ != id) return;
  armed_setter_.reset();
  say("> setter #", id, ' ', value);
  note("setter", id, value);
  look();
  react();
}

Wait Script::resume(Id id, End why) {
  say("> task #", id, " resumes with ", static_cast<int>(why));
  note("resuming of", id, static_cast<int>(why));
  look();
  react();
  Wait wait;
  if (fuel_-- > 0 && !dice_.one_in(5)) {
    wait = {static_cast<Wait::For>(dice_.roll(1, 3)), random_time(dice_, 4), {}, dice_.one_in(2)};
    for (int count = dice_.roll(1, 2); count > 0; --count) wait.ids.push_back(random_id());
    say("  awaits (", static_cast<int>(wait.what), ") ", wait.time.seconds(), " s, #", wait.ids.front(), " #",
        wait.ids.back());
  }
  return wait;
}

void Script::refused() {
  say("> on_error");
  note("error", 0, 0);
}

void Script::react() {
  ++depth_;
  for (int count = dice_.roll(1, 3); count > 0 && fuel_-- > 0; --count) act();
  --depth_;
}

void Script::act() {
  if (dice_.roll(1, 5) <= 2) return start();
  if (const Command command = random_command(); is_defined(command)) give(command);
}

template <class Chosen>
bool Script::any_alive_on(std::size_t target, Chosen chosen) const {
  return std::ranges::any_of(memory_.started, [&](const Started& started) {
    return names_target(started.order, target) && chosen(started) && player_->elapsed(started.order.id);
  });
}

void Script::start() {
  Order order = random_order(dice_);
  // The model does not know the velocity of a retargeted tween to the bit.
  const auto is_bent = [](const Started& other) {
    return other.retargeted && other.order.kind != Kind::spring;
  };
  if (order.kind == Kind::spring && any_alive_on(order.target, is_bent)) return;
  // This would write to a target that a kept animation may come back to; see is_defined.
  if (shows_early(order) &&
      (depth_ > 0 || any_alive_on(order.target, [](const Started& other) { return other.order.keep; })))
    return;

  order.id = memory_.next_id++;
  ++commands_;
  say(order);
  ++starting_;
  player_->start(order);
  --starting_;
  memory_.started.push_back({order});
  look();
}

// Mostly one of the latest, which are the likeliest to be alive.
Id Script::random_id() {
  if (memory_.started.empty()) return -1;
  return (dice_.one_in(3) ? memory_.started.back() : dice_.pick(memory_.started)).order.id;
}

Command Script::random_command() {
  static constexpr std::array rates{1.f, 2.f, 0.5f, 0.f, -1.f, -2.f, 1.f, 4.f};
  Command command;
  // Those that end much at once come seldom, so that animations live to meet each other.
  const Verb last = dice_.one_in(3) ? Verb::store : Verb::reload;
  command.verb = static_cast<Verb>(std::max(dice_.roll(-1, static_cast<int>(last)), 0));
  command.subject = command.verb <= Verb::reload ? random_id() : dice_.roll(0, group_count - 1);
  switch (command.verb) {
    case Verb::stop: command.stop = {!dice_.one_in(3), !dice_.one_in(3), dice_.one_in(3)}; break;
    case Verb::set_rate:
    case Verb::set_clock_rate:
    case Verb::set_group_rate: command.amount = dice_.pick(rates); break;
    case Verb::reload: command.timeline = random_timeline(dice_); [[fallthrough]];
    case Verb::seek: command.time = random_time(dice_, 12); break;
    case Verb::set_progress: command.amount = static_cast<float>(dice_.roll(0, 4)) / 4; break;
    case Verb::cancel_target:
    case Verb::store: command.subject = dice_.roll(0, target_count - 1); [[fallthrough]];
    case Verb::retarget: command.amount = random_value(dice_); break;
    case Verb::end_scope: command.subject = dice_.roll(0, scope_count - 1); break;
    case Verb::reserve: command.subject = dice_.roll(0, 300); break;
    default: break;
  }
  for (const Started& started : memory_.started) {
    if (started.order.id != command.subject) continue;
    command.type = started.order.type();
    // A live reload goes on from where it is, often with little changed.
    if (command.verb != Verb::reload || started.order.kind != Kind::timeline || dice_.one_in(2)) continue;
    command.time = player_->elapsed(command.subject).value_or(Time{});
    if (dice_.one_in(2)) command.timeline = {.steps = started.order.steps};
  }
  return command;
}

// The rules do not say how long a value lasts that is written behind the back of a target's animation,
// nor how a retarget bends an ease.
bool Script::is_defined(const Command& command) {
  const auto subject = static_cast<std::size_t>(command.subject);
  if (command.verb == Verb::store)
    return depth_ == 0 && !any_alive_on(subject, [](const Started&) { return true; });
  // An older animation may have begun on the target since such a start value was shown.
  const auto is_showing = [&](const Started& other) {
    return shows_early(other.order) &&
           player_->elapsed(other.order.id).value_or(Time::endless()) <= other.order.timing.delay;
  };
  if (depth_ > 0 && (command.verb == Verb::revert || command.verb == Verb::revert_group) &&
      std::ranges::any_of(memory_.started, is_showing))
    return false;

  const auto found =
      std::ranges::find(memory_.started, command.subject, [](const Started& s) { return s.order.id; });
  if (command.verb > Verb::reload || found == memory_.started.end()) return true;

  const Order& order = found->order;
  if (command.verb == Verb::seek || command.verb == Verb::seek_label || command.verb == Verb::set_progress) {
    const auto is_other = [&](const Started& other) { return other.order.id != order.id; };
    if ((order.timing.delay <= Time{} && !order.queue) || order.kind == Kind::setter || order.is_offset())
      return true;
    for (std::size_t target = 0; target < target_count; ++target) {
      if (names_target(order, target) && any_alive_on(target, is_other)) return false;
    }
    return starting_ == 0;
  }
  if (command.verb == Verb::reload) return depth_ == 0;
  // An offset that completes without being written leaves whatever it last wrote.
  if (command.verb == Verb::stop && depth_ > 0 && command.stop.complete && !command.stop.jump_to_end)
    return !has_offset(order);
  if (command.verb != Verb::retarget) return true;
  const bool is_straight = order.timing.ease == ease::linear && order.cycles == 1 && order.timing.speed == 0;
  found->retargeted = found->retargeted || is_straight;
  return is_straight;
}

void Script::give(const Command& command) {
  ++commands_;
  say(command);
  // The callbacks of a reload meet its new steps. One that is refused fires none.
  std::vector<Step> steps = command.timeline.steps;
  const auto swap_steps = [&] {
    for (Started& started : memory_.started) {
      if (command.verb == Verb::reload && started.order.id == command.subject)
        started.order.steps.swap(steps);
    }
  };
  swap_steps();
  const std::size_t result = player_->run(command);
  if (result == 0) swap_steps();
  note("result of command", static_cast<int>(command.verb), static_cast<double>(result));
  const auto snapshot = static_cast<std::size_t>(command.subject);
  if (result == 1 && command.verb == Verb::save) saved_[snapshot] = memory_;
  if (result == 1 && command.verb == Verb::restore) memory_ = saved_[snapshot];
  look();
}

}  // namespace twixt::model
