// Turns orders and commands into calls of the Animator.

#include <twixt/io/file.hpp>
#include <twixt/io/state.hpp>

#include <stdexcept>
#include <tuple>

#include "model/player.hpp"

namespace twixt::model {

namespace {

struct UserState {
  std::array<std::tuple<float, Vec2, int>, target_count> values{};  // each uses the one of its type
  std::vector<Handle> handles;
};

// What one process of a game would have.
struct World {
  explicit World(const AnimatorSettings& settings) : anim(settings) {
    for (std::optional<Scope>& scope : scopes) scope.emplace(anim);
  }

  UserState user;
  const Vec2 leader = as<Vec2>(value_for(Type::vector, leader_number));
  std::array<Snapshot, snapshot_count> snapshots;
  Animator anim;
  std::array<std::optional<Scope>, scope_count> scopes;
};

class RealPlayer final : public Player {
 public:
  RealPlayer(Audience& audience, Kernel kernel, Saving saving)
      : audience_(audience), kernel_(kernel), saving_(saving), world_(make_world(1)) {
    events_.event("hear", [this](std::int64_t what, End why) {
      const auto event = static_cast<Event>(what % event_kinds);
      audience_.hear(
          static_cast<Id>(what >> 32), event,
          event == Event::end ? static_cast<int>(why) : static_cast<int>((what & INT32_MAX) / event_kinds));
    });
  }

  // Tasks and setters cannot be saved; nothing else may be in the way.
  bool save_and_load() override {
    if (saving_ != Saving::often) return false;
    const Result<std::string> text = io::save_state(anim(), names());
    if (!text) {
      const std::string& why = text.error().message;
      if (why.find("coroutine") != std::string::npos || why.find("setter") != std::string::npos) return false;
      throw std::runtime_error(why);
    }
    // The game's own save has only what is not animated.
    UserState kept = user();
    for (std::size_t target = 0; target < target_count; ++target) {
      if (animating(target)) kept.values[target] = {-999, {-999, -999}, -999};
    }
    const std::shared_ptr<World> old = std::exchange(world_, make_world(0));
    user() = kept;
    const Result<void> loaded = io::load_state(anim(), *text, names());
    if (!loaded) throw std::runtime_error(io::describe("", loaded.error()) + '\n' + *text);
    if (const std::string again = *io::save_state(anim(), names()); again != *text)
      throw std::runtime_error("this was loaded:\n" + *text + "and saved as:\n" + again);
    return true;
  }

  std::vector<Handle> handles_given() const override { return handles_given_; }

  void start(const Order& order) override {
    const Handle handle = launch(order, play_of(order));
    const auto index = static_cast<std::size_t>(order.id);
    if (user().handles.size() <= index) user().handles.resize(index + 1);
    user().handles[index] = handle;
    handles_given_.push_back(handle);
  }

  std::size_t run(const Command& command) override {
    const Handle h = handle_of(command.subject);
    const Group group{command.subject};
    const auto index = static_cast<std::size_t>(command.subject);
    switch (command.verb) {
      case Verb::stop: return anim().stop(h, command.stop);
      case Verb::pause: return anim().pause(h);
      case Verb::resume: return anim().resume(h);
      case Verb::set_rate: return anim().set_rate(h, command.amount);
      case Verb::reverse: return anim().reverse(h);
      case Verb::seek: return anim().seek(h, command.time);
      case Verb::seek_label: return anim().seek(h, "label");
      case Verb::set_progress: return anim().set_progress(h, command.amount);
      case Verb::retarget:
        return with_type(command.type, [&]<class T>(T) {
          return anim().retarget(h, as<T>(value_for(command.type, command.amount)));
        });
      case Verb::reload:
        return anim().reload(h, timeline_of(command.subject, command.timeline), command.time);
      case Verb::revert: return anim().revert(h);
      case Verb::revert_group: return anim().revert(group);
      case Verb::skip_group: return anim().skip(group);
      case Verb::skip_all: return anim().skip_all();
      case Verb::set_clock_rate: return anim().set_rate(Subclock{command.subject}, command.amount);
      case Verb::pause_clock: return anim().pause(Subclock{command.subject});
      case Verb::resume_clock: return anim().resume(Subclock{command.subject});
      case Verb::reduce_motion: anim().set_reduced_motion(command.subject == 1); return 1;
      case Verb::cancel_group: return anim().cancel(group);
      case Verb::finish_group: return anim().finish(group);
      case Verb::pause_group: return anim().pause(group);
      case Verb::resume_group: return anim().resume(group);
      case Verb::set_group_rate: return anim().set_rate(group, command.amount);
      case Verb::cancel_target:
        return with_target(index, [&](auto target) { return anim().cancel_target(target); });
      case Verb::cancel_followers: return anim().cancel_target(static_cast<const void*>(&world_->leader));
      case Verb::cancel_all: return anim().cancel_all();
      case Verb::end_scope:
        for (const auto& [world, user] : saved_) {
          if (world && world != world_) world->scopes[index].emplace(world->anim);
        }
        world_->scopes[index].emplace(anim());
        return 1;
      case Verb::reserve: return anim().reserve(index);
      case Verb::store:
        with_address(index, [&]<class T>(T* target) {
          *target = as<T>(value_for(target_types[index], command.amount));
        });
        return 1;
      case Verb::update: return anim().update(command.time);
      case Verb::save:
        if (!anim().save(world_->snapshots[index])) return 0;
        saved_[index] = {world_, user()};
        return 1;
      case Verb::restore: {
        // A snapshot is good only in the Animator that made it.
        const std::shared_ptr<World> home = saved_[index].first ? saved_[index].first : world_;
        if (!home->anim.restore(Snapshot{home->snapshots[index]})) return 0;
        world_ = home;
        user() = saved_[index].second;
        return 1;
      }
    }
    return 0;
  }

  std::optional<Time> elapsed(Id id) const override { return anim().elapsed(handle_of(id)); }
  std::size_t size() const override { return anim().size(); }
  Value look(std::size_t target, Value) override {
    return with_address(target, [](auto* value) { return value_of(*value); });
  }
  Value base(std::size_t target, Value) override {
    return with_target(target, [&](auto place) { return value_of(anim().base(place)); });
  }
  bool animating(std::size_t target) const override {
    return const_cast<RealPlayer*>(this)->with_target(target,
                                                      [&](auto place) { return anim().animating(place); });
  }

 private:
  static constexpr std::int64_t event_kinds = 8;

  Animator& anim() const { return world_->anim; }
  UserState& user() const { return world_->user; }

  std::shared_ptr<World> make_world(std::uint32_t identity) {
    return std::make_shared<World>(AnimatorSettings{.on_error = [this](const Error&) { audience_.refused(); },
                                                    .kernel = kernel_,
                                                    .history = kernel_ == Kernel::scalar ? 8U : 0U,
                                                    .identity = identity});
  }

  io::Catalog names() {
    io::Catalog names = events_;
    for (std::size_t target = 0; target < target_count; ++target)
      with_target(target, [&](auto place) { names.target(std::to_string(target), place); });
    names.target("leader", &world_->leader);
    names.target("leader.x", &world_->leader.x);
    for (std::size_t scope = 0; scope < scope_count; ++scope)
      names.scope(std::to_string(scope), &*world_->scopes[scope]);
    return names;
  }

  io::EventCall named(Id id, Event event, int detail = 0) const {
    return events_.call("hear", std::int64_t{id} << 32 | (detail * event_kinds + static_cast<int>(event)));
  }

  template <class Visit>
  std::invoke_result_t<Visit, float*> with_address(std::size_t target, Visit visit) {
    return with_type(target_types[target],
                     [&]<class T>(T) { return visit(&std::get<T>(user().values[target])); });
  }

  template <class Visit>
  std::invoke_result_t<Visit, float*> with_target(std::size_t lane, Visit visit) {
    const std::size_t target = lane % target_count;
    return with_address(target, [&]<class T>(T* value) {
      if constexpr (!std::is_same_v<T, int>) {
        if (has_accessor(target))
          return visit(accessor(target, 0, [value] { return *value; }, [value](T given) { *value = given; }));
      }
      return visit(value);
    });
  }

  Handle handle_of(Id id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < user().handles.size() ? user().handles[index] : Handle{};
  }

  Callback<void()> telling(Id id, Event event, int detail = 0) {
    if (saving_ != Saving::impossible) return named(id, event, detail);
    return [this, id, event, detail] { audience_.hear(id, event, detail); };
  }

  Play play_of(const Order& order) {
    Play play{.keep = order.keep,
              .skip_if_equal = order.skip_if_equal,
              .queue = order.queue,
              .decorative = order.decorative};
    if (order.subclock) play.clock = Subclock{*order.subclock};
    if (order.group) play.group = Group{*order.group};
    if (order.scope) play.scope = &*world_->scopes[*order.scope];
    if (order.on_start) play.on_start = telling(order.id, Event::start);
    if (order.on_cycle) play.on_cycle = telling(order.id, Event::cycle);
    if (order.on_complete) play.on_complete = telling(order.id, Event::complete);
    // It owns memory, so that a sanitizer sees a callback that is lost or used too late.
    if (order.on_end && saving_ != Saving::impossible) {
      play.on_end = named(order.id, Event::end);
    } else if (order.on_end) {
      play.on_end = [this, id = std::make_shared<Id>(order.id)](End why) {
        audience_.hear(*id, Event::end, static_cast<int>(why));
      };
    }
    return play;
  }

  // Gives `use` the motion of a Kind::track.
  template <class T, class Use>
  static auto with_played(const Step& step, Use use) {
    if constexpr (!std::is_same_v<T, int>) {
      if (step.is_fling) return use(fling_of<T>(step.type(), step.from, step.to, step.spring));
    }
    return use(track_of<T>(step.type(), step.keys));
  }

  template <class Target, class T = detail::ValueOf<Target>>
  Handle launch_on(const Target& target, const Order& order, const Play& play) {
    const T from = as<T>(order.from_value());
    const T to = as<T>(order.to_value());
    if (order.kind == Kind::track) {
      return with_played<T>(order, [&](const auto& motion) {
        return order.is_offset() ? anim().offset(target, motion, play) : anim().play(target, motion, play);
      });
    }
    if (order.is_offset()) return anim().offset(target, Tween<T>{from, to, order.timing}, play);
    switch (order.kind) {
      case Kind::to: return anim().to(target, to, order.timing, play);
      case Kind::from: return anim().from(target, from, order.timing, play);
      case Kind::from_to: return anim().from_to(target, from, to, order.timing, play);
      case Kind::by: return anim().by(target, to, order.timing, play);
      case Kind::spring: return anim().spring(target, to, order.spring, play);
      default: break;
    }
    if constexpr (std::is_same_v<T, Vec2>) return anim().follow(target, &world_->leader, order.timing, play);
    if constexpr (std::is_same_v<T, float>)
      return anim().follow(target, &world_->leader.x, order.timing, play);
    return {};
  }

  Handle launch(const Order& order, const Play& play) {
    const auto setter = [this, id = order.id](float value) { audience_.set(id, value); };
    switch (order.kind) {
      case Kind::setter: return anim().from_to(setter, order.from, order.to, order.timing, play);
      case Kind::after: return anim().after(order.timing.duration, telling(order.id, Event::ring), play);
      case Kind::every: return anim().every(order.timing.duration, telling(order.id, Event::ring), play);
      case Kind::timeline: return anim().play(timeline_of(order.id, order), play);
      case Kind::task: return anim().spawn(task(order.id), play);
      default: return with_target(order.target, [&](auto target) { return launch_on(target, order, play); });
    }
  }

  template <class Target, class T = detail::ValueOf<Target>>
  static void add_step(Timeline& line, const Target& target, const Step& step) {
    const T from = as<T>(step.from_value());
    const T to = as<T>(step.to_value());
    const At at = At::time(step.start);
    if (step.kind == Kind::track) {
      return with_played<T>(step, [&](const auto& motion) {
        step.is_offset() ? line.offset(target, motion, at) : line.play(target, motion, at);
      });
    }
    if (step.is_offset()) {
      line.offset(target, Tween<T>{from, to, step.timing}, at);
      return;
    }
    switch (step.kind) {
      case Kind::from: line.from(target, from, step.timing, at); break;
      case Kind::to: line.to(target, to, step.timing, at); break;
      case Kind::by: line.by(target, to, step.timing, at); break;
      case Kind::spring: line.play(target, Spring<T>{from, to, step.spring}, at); break;
      default: line.from_to(target, from, to, step.timing, at); break;
    }
  }

  Timeline timeline_of(Id id, const Step& whole) {
    Timeline line;
    line.label("label", At::time(label_time));
    for (const Step& step : whole.steps) {
      const At at = At::time(step.start);
      switch (step.kind) {
        case Kind::call: line.call(telling(id, Event::call, step.call), at, {step.skippable}); break;
        case Kind::timeline: line.add(timeline_of(id, step), at); break;
        default: with_target(step.target, [&](auto target) { add_step(line, target, step); }); break;
      }
    }
    line.cycles(whole.cycles ? Cycles{*whole.cycles} : endless, whole.repeat);
    return line;
  }

  Task task(Id id) {
    for (End why = End::completed;;) {
      const Wait wait = audience_.resume(id, why);
      if (wait.what == Wait::For::nothing) co_return;
      why = End::completed;
      if (wait.in_child || wait.what != Wait::For::time) {
        co_await carry_out(wait, why);
      } else {
        co_await wait.time;
      }
    }
  }

  Task carry_out(const Wait& wait, End& why) {
    std::vector<Handle> handles(wait.ids.size());
    for (std::size_t i = 0; i < handles.size(); ++i) handles[i] = handle_of(wait.ids[i]);
    if (wait.what == Wait::For::time) {
      co_await wait.time;
    } else if (handles.size() == 1) {
      why = co_await handles[0];
    } else if (wait.what == Wait::For::all) {
      why = co_await all(handles);
    } else {
      why = co_await any(handles);
    }
  }

  Audience& audience_;
  Kernel kernel_;
  Saving saving_;
  io::Catalog events_;
  std::vector<Handle> handles_given_;
  std::array<std::pair<std::shared_ptr<World>, UserState>, snapshot_count> saved_;
  std::shared_ptr<World> world_;
};

}  // namespace

std::unique_ptr<Player> make_real_player(Audience& audience, Kernel kernel, Saving saving) {
  return std::make_unique<RealPlayer>(audience, kernel, saving);
}

}  // namespace twixt::model
