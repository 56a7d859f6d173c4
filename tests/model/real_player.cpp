// Turns orders and commands into calls of the Animator.

#include <tuple>

#include "model/player.hpp"

namespace twixt::model {

namespace {

class RealPlayer final : public Player {
 public:
  RealPlayer(Audience& audience, Kernel kernel)
      : audience_(audience),
        anim_({.on_error = [this](const Error&) { audience_.refused(); },
               .kernel = kernel,
               .history = kernel == Kernel::scalar ? 8U : 0U}) {
    for (std::optional<Scope>& scope : scopes_) scope.emplace(anim_);
  }

  void start(const Order& order) override {
    const Handle handle = launch(order, play_of(order));
    const auto index = static_cast<std::size_t>(order.id);
    if (user_.handles.size() <= index) user_.handles.resize(index + 1);
    user_.handles[index] = handle;
  }

  std::size_t run(const Command& command) override {
    const Handle h = handle_of(command.subject);
    const Group group{command.subject};
    const auto index = static_cast<std::size_t>(command.subject);
    switch (command.verb) {
      case Verb::stop: return anim_.stop(h, command.stop);
      case Verb::pause: return anim_.pause(h);
      case Verb::resume: return anim_.resume(h);
      case Verb::set_rate: return anim_.set_rate(h, command.amount);
      case Verb::reverse: return anim_.reverse(h);
      case Verb::seek: return anim_.seek(h, command.time);
      case Verb::seek_label: return anim_.seek(h, "label");
      case Verb::set_progress: return anim_.set_progress(h, command.amount);
      case Verb::retarget:
        return with_type(command.type, [&]<class T>(T) {
          return anim_.retarget(h, as<T>(value_for(command.type, command.amount)));
        });
      case Verb::reload: return anim_.reload(h, timeline_of(command.subject, command.timeline), command.time);
      case Verb::revert: return anim_.revert(h);
      case Verb::revert_group: return anim_.revert(group);
      case Verb::skip_group: return anim_.skip(group);
      case Verb::skip_all: return anim_.skip_all();
      case Verb::set_clock_rate: return anim_.set_rate(Subclock{command.subject}, command.amount);
      case Verb::pause_clock: return anim_.pause(Subclock{command.subject});
      case Verb::resume_clock: return anim_.resume(Subclock{command.subject});
      case Verb::reduce_motion: anim_.set_reduced_motion(command.subject == 1); return 1;
      case Verb::cancel_group: return anim_.cancel(group);
      case Verb::finish_group: return anim_.finish(group);
      case Verb::pause_group: return anim_.pause(group);
      case Verb::resume_group: return anim_.resume(group);
      case Verb::set_group_rate: return anim_.set_rate(group, command.amount);
      case Verb::cancel_target:
        return with_target(index, [&](auto target) { return anim_.cancel_target(target); });
      case Verb::cancel_followers: return anim_.cancel_target(static_cast<const void*>(&leader_));
      case Verb::cancel_all: return anim_.cancel_all();
      case Verb::end_scope: scopes_[index].emplace(anim_); return 1;
      case Verb::reserve: return anim_.reserve(index);
      case Verb::store:
        with_address(index, [&]<class T>(T* target) {
          *target = as<T>(value_for(target_types[index], command.amount));
        });
        return 1;
      case Verb::update: return anim_.update(command.time);
      case Verb::save:
        if (!anim_.save(snapshots_[index])) return 0;
        saved_[index] = user_;
        return 1;
      case Verb::restore:
        if (!anim_.restore(Snapshot{snapshots_[index]})) return 0;
        user_ = saved_[index];
        return 1;
    }
    return 0;
  }

  std::optional<Time> elapsed(Id id) const override { return anim_.elapsed(handle_of(id)); }
  std::size_t size() const override { return anim_.size(); }
  Value look(std::size_t target, Value) override {
    return with_address(target, [](auto* value) { return value_of(*value); });
  }
  Value base(std::size_t target, Value) override {
    return with_target(target, [&](auto place) { return value_of(anim_.base(place)); });
  }
  bool animating(std::size_t target) const override {
    return const_cast<RealPlayer*>(this)->with_target(target,
                                                      [&](auto place) { return anim_.animating(place); });
  }

 private:
  struct UserState {
    std::array<std::tuple<float, Vec2, int>, target_count> values{};  // each uses the one of its type
    std::vector<Handle> handles;
  };

  template <class Visit>
  std::invoke_result_t<Visit, float*> with_address(std::size_t target, Visit visit) {
    return with_type(target_types[target],
                     [&]<class T>(T) { return visit(&std::get<T>(user_.values[target])); });
  }

  // The second float and the second vector are reached through accessors.
  template <class Visit>
  std::invoke_result_t<Visit, float*> with_target(std::size_t lane, Visit visit) {
    const std::size_t target = lane % target_count;
    return with_address(target, [&]<class T>(T* value) {
      if constexpr (!std::is_same_v<T, int>) {
        if (target % 2 == 1)
          return visit(accessor(target, 0, [value] { return *value; }, [value](T given) { *value = given; }));
      }
      return visit(value);
    });
  }

  Handle handle_of(Id id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < user_.handles.size() ? user_.handles[index] : Handle{};
  }

  Callback<void()> telling(Id id, Event event, int detail = 0) {
    return [this, id, event, detail] { audience_.hear(id, event, detail); };
  }

  Play play_of(const Order& order) {
    Play play{.keep = order.keep,
              .skip_if_equal = order.skip_if_equal,
              .queue = order.queue,
              .decorative = order.decorative};
    if (order.subclock) play.clock = Subclock{*order.subclock};
    if (order.group) play.group = Group{*order.group};
    if (order.scope) play.scope = &*scopes_[*order.scope];
    if (order.on_start) play.on_start = telling(order.id, Event::start);
    if (order.on_cycle) play.on_cycle = telling(order.id, Event::cycle);
    if (order.on_complete) play.on_complete = telling(order.id, Event::complete);
    // It owns memory, so that a sanitizer sees a callback that is lost or used too late.
    if (order.on_end) {
      play.on_end = [this, id = std::make_shared<Id>(order.id)](End why) {
        audience_.hear(*id, Event::end, static_cast<int>(why));
      };
    }
    return play;
  }

  template <class Target, class T = detail::ValueOf<Target>>
  Handle launch_on(const Target& target, const Order& order, const Play& play) {
    const T from = as<T>(order.from_value());
    const T to = as<T>(order.to_value());
    if (order.is_offset()) {
      return order.kind == Kind::track ? anim_.offset(target, track_of<T>(order.type(), order.keys), play)
                                       : anim_.offset(target, Tween<T>{from, to, order.timing}, play);
    }
    switch (order.kind) {
      case Kind::to: return anim_.to(target, to, order.timing, play);
      case Kind::from: return anim_.from(target, from, order.timing, play);
      case Kind::from_to: return anim_.from_to(target, from, to, order.timing, play);
      case Kind::by: return anim_.by(target, to, order.timing, play);
      case Kind::track: return anim_.play(target, track_of<T>(order.type(), order.keys), play);
      case Kind::spring: return anim_.spring(target, to, order.spring, play);
      default: break;
    }
    if constexpr (std::is_same_v<T, Vec2>) return anim_.follow(target, &leader_, order.timing, play);
    if constexpr (std::is_same_v<T, float>) return anim_.follow(target, &leader_.x, order.timing, play);
    return {};
  }

  Handle launch(const Order& order, const Play& play) {
    const auto setter = [this, id = order.id](float value) { audience_.set(id, value); };
    switch (order.kind) {
      case Kind::setter: return anim_.from_to(setter, order.from, order.to, order.timing, play);
      case Kind::after: return anim_.after(order.timing.duration, telling(order.id, Event::ring), play);
      case Kind::every: return anim_.every(order.timing.duration, telling(order.id, Event::ring), play);
      case Kind::timeline: return anim_.play(timeline_of(order.id, order), play);
      case Kind::task: return anim_.spawn(task(order.id), play);
      default: return with_target(order.target, [&](auto target) { return launch_on(target, order, play); });
    }
  }

  template <class Target, class T = detail::ValueOf<Target>>
  static void add_step(Timeline& line, const Target& target, const Step& step) {
    const T from = as<T>(step.from_value());
    const T to = as<T>(step.to_value());
    const At at = At::time(step.start);
    if (step.is_offset()) {
      step.kind == Kind::track ? line.offset(target, track_of<T>(step.type(), step.keys), at)
                               : line.offset(target, Tween<T>{from, to, step.timing}, at);
      return;
    }
    switch (step.kind) {
      case Kind::from: line.from(target, from, step.timing, at); break;
      case Kind::to: line.to(target, to, step.timing, at); break;
      case Kind::by: line.by(target, to, step.timing, at); break;
      case Kind::track: line.play(target, track_of<T>(step.type(), step.keys), at); break;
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
  UserState user_;
  const Vec2 leader_ = as<Vec2>(value_for(Type::vector, leader_number));
  std::array<Snapshot, snapshot_count> snapshots_;
  std::array<UserState, snapshot_count> saved_;
  Animator anim_;
  std::array<std::optional<Scope>, scope_count> scopes_;
};

}  // namespace

std::unique_ptr<Player> make_real_player(Audience& audience, Kernel kernel) {
  return std::make_unique<RealPlayer>(audience, kernel);
}

}  // namespace twixt::model
