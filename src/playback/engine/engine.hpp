#pragma once

#include <twixt/settings.hpp>

#include <string_view>
#include <type_traits>

#include "playback/engine/events.hpp"
#include "playback/engine/history.hpp"
#include "playback/engine/skip_lists.hpp"
#include "playback/memory/index_set.hpp"
#include "playback/rows/tables.hpp"
#include "playback/schedule/agenda.hpp"
#include "playback/schedule/endings.hpp"
#include "playback/targets/claims.hpp"
#include "playback/targets/lists.hpp"
#include "playback/targets/proxies.hpp"
#include "playback/targets/revisits.hpp"
#include "playback/targets/scopes.hpp"

namespace twixt::detail {

struct Saved;
class Skip;

// It is also what a start meets whose accessor finds nothing. Its address tells it from other faults.
inline constexpr char null_target[] = "the target is null";

// Gives a variable a value until the end of a block, however the block is left.
template <class T>
class Assignment {
 public:
  TWIXT_INLINE Assignment(T& variable, std::type_identity_t<T> value)
      : variable_(variable), old_(std::exchange(variable, value)) {}
  Assignment(const Assignment&) = delete;
  Assignment& operator=(const Assignment&) = delete;
  TWIXT_INLINE ~Assignment() { variable_ = old_; }

 private:
  T& variable_;
  T old_;
};

// The same for a flag of a record.
class FlagGuard {
 public:
  FlagGuard(Record& record, Flag flag) : record_(record), flag_(flag), was_set_(record.is(flag)) {
    record.set(flag);
  }
  FlagGuard(const FlagGuard&) = delete;
  FlagGuard& operator=(const FlagGuard&) = delete;
  ~FlagGuard() { record_.set(flag_, was_set_); }

 private:
  Record& record_;
  Flag flag_;
  bool was_set_;
};

// What an Animator is: it owns the parts, and takes every animation through its life by the manual's rules.
// It knows the kinds of animation only through AnimationKind.
//
// An update first handles its events one by one, with the clock at each one's instant, and then sweeps
// the tables to write every value for the end of the frame. So a kernel never meets an event.
//
// Any of the user's code may call back in. Whatever runs it first puts the state in order, holds a Pin
// on the record, and afterwards checks that it is still alive.
class Engine {
 public:
  explicit Engine(const AnimatorSettings& settings);
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  Heap heap;
  Storage storage{heap};
  Records records;
  Sites sites{heap};
  DueTimes due{heap};
  Claims claims{heap, records};
  Lists lists{heap, records};
  Scopes scopes{records};
  Proxies proxies{heap, storage};
  Tables tables;
  Revisits revisits{heap};
  std::size_t tasks = 0;         // the dying too; while there are any, save is refused
  unsigned finishing_tasks = 0;  // that are finishing their children, one inside the other
  std::size_t queued = 0;        // the living that have Flag::queued
  bool reduces_motion = false;
  double time_scale = 1;
  History history{heap};
  Skip* skip = nullptr;  // the innermost in progress

  Ticks now() const { return now_; }
  bool updating() const { return stage_ != Stage::idle; }
  bool handling_events() const { return stage_ == Stage::events; }
  bool sweeping() const { return stage_ == Stage::sweep; }
  // True inside a callback, a setter or a task.
  bool in_users_code() const { return depth_ != 0; }
  std::size_t size() const { return size_; }
  // How far the update in progress has got.
  Ticks time_in_update() const { return now_ - frame_start_; }
  std::uint64_t next_sequence() const { return next_sequence_; }
  Kernel kernel() const { return kernel_; }
  std::uint32_t max_callbacks() const { return max_callbacks_; }

  // The record of a living animation, for a command to change; or null.
  Record* edit(Handle handle) {
    Record* const record = may_change() ? records.find(handle) : nullptr;
    if (record) record->clear(Flag::unchanged);
    return record;
  }

  // engine.cpp: room and errors.

  // After this, that many more records can be taken.
  TWIXT_INLINE bool make_room(std::size_t count) { return records.spare() >= count || grow(count); }
  // And that many more channels added.
  bool make_room_for_channels(std::size_t count) {
    return records.reserve_channels(count) &&
           claims.reserve(records.capacity(), records.channel_count() + count);
  }
  // Makes all the room that so many more tweens of built-in types can need.
  bool reserve(std::size_t count);
  // Gives a record more options. False after refusing the call.
  bool add_options(Record& record, OptionSet options, std::string_view call) {
    return ensure_options(record, options, storage.arena) || refuse(record, call, no_memory);
  }

  Site site_of(const Record& record) const { return sites[record.site]; }
  // These give what a refused call gives. A start is noted in the history, under its sink's target.
  TWIXT_COLD bool refuse(std::string_view call, std::string_view why, Site site = {});
  bool refuse(const Record& record, std::string_view call, std::string_view why) {
    return refuse(call, why, site_of(record));
  }
  TWIXT_COLD Handle refuse_start(const char* call, std::string_view why, Site site, std::string_view name,
                                 const void* address = nullptr, const Binding* binding = nullptr);
  // False, after refusing the call, under a QuestionsOnly: an accessor's getter runs while the state is not
  // in order.
  TWIXT_INLINE bool may_change() { return !only_questions_ || refuse("a command", only_questions); }
  TWIXT_COLD void report_runaway();
  // False when callbacks have nested so deep, or branched so often, that they must be running away.
  TWIXT_INLINE bool may_nest() {
    // Commands from ordinary callbacks nest this deep any number of times.
    constexpr std::uint32_t shallow = 6;
    if (depth_ >= shallow) return may_nest_deeply();
    if (depth_ == 0) ran_away_ = false;
    deep_calls_ = 0;
    return true;
  }

  // update.cpp: the clock and the events.

  bool update(Time dt);
  // Sets when it is next due, and gives it the rows that it needs until then.
  TWIXT_INLINE void schedule(Record& record, const AnimationKind& kind);
  void schedule(Record& record);
  // It gets its rows anew before the next sweep.
  void request_rows(Record& record) {
    record.set(Flag::needs_rows);
    needing_rows_.insert(record.index);
  }
  // Reads what it has left until it begins. Null, or what is wrong.
  const char* read_start(Record& record) { return read_start(record, claimants_of(record)); }
  // That, and it replaces the older animations on its target. False if it has ended instead.
  bool begin(Record& record, Endings& endings);

  // Writes its value outside the sweep.
  TWIXT_INLINE void write(Record& record, const AnimationKind& kind, const Phase& phase);
  void write(Record& record, const Phase& phase);
  void write_now(Record& record) { write(record, record.phase(now_)); }
  // Writes what its targets held before it.
  void write_back(Record& record);
  // Its target may now hold a value that sampling it would not give again.
  void note_off_curve(Record& record) const;
  // Fires one of its callbacks, if it has it.
  void fire(Record& record, Hook hook);

  // reading.cpp: what runs on a target.

  // The value that a target has at this instant. During an update its animation may not have written
  // that yet. Unless `always`, a value that the user has stored since then counts instead.
  // Offsets are left out. `found` is what Claims has for the target. False if its accessor finds nothing.
  TWIXT_INLINE bool read_target(const void* target, Claims::Claimants found, Type type, void* out,
                                bool always) {
    if (!proxies.empty()) [[unlikely]]
      return read_through_proxies(target, found.begun, type, out, always);
    assign(type, out, target);
    if (found.begun != none && updating()) catch_up(found.begun, target, type, out, always);
    return true;
  }
  bool read_target(const void* target, Type type, void* out, bool always);
  // Gives a probe the velocity of what runs on a target, if anything does.
  TWIXT_INLINE void probe_target(Claims::Claimants found, Type type, const VelocityProbe& probe) const {
    if (!is_running(found)) return;
    if (const Record& record = records.owner_of(found.begun); !record.is(Flag::reduced))
      record.kind->probe(*this, record, found.begun, record.position(now_), type, probe);
  }
  // Both of those.
  bool read_state(const void* target, Type type, void* out, const VelocityProbe* probe);
  bool read_state(const Binding& binding, void* out, const VelocityProbe* probe);
  // Calls an accessor's getter.
  bool call_getter(const AccessorOps& accessor, void* reach, void* out);
  TWIXT_INLINE Claims::Claimants claimants_of(const void* target, std::size_t size) const {
    return claims.empty() ? Claims::Claimants{} : claims.find(target, size);
  }
  // True if an animation is writing to the target.
  bool is_running(Claims::Claimants found) const {
    return found.begun != none && !records.owner_of(found.begun).is(Flag::resting);
  }

  // endings.cpp: deaths, and the callbacks that they owe. Only notify() runs the user's code.

  void kill(Record& record, End why, Endings& endings);
  // Completes it, which is its death unless it is kept.
  void conclude(Record& record, Endings& endings);
  // Kills an animation, or takes that one target from a timeline.
  void end_output(OutputId id, End why, Endings& endings);
  // Ends all that is on a target, for `newer`. If that waits there as `spared`, it ends only what is older.
  void clear_target(Claims::Claimants found, const Record& newer, Endings& endings, OutputId spared = none);
  // Ends all that is on a target, offsets too, and counts them. A size of 0 matches any.
  std::size_t end_target(const void* target, std::size_t size, End why, Endings& endings);
  // An output has just left Claims.
  TWIXT_INLINE void leave_target(const Output& output, const void* target, std::size_t size) {
    if (!proxies.empty() || queued != 0) [[unlikely]]
      after_leaving(output, target, size);
  }
  TWIXT_INLINE void leave_target(const Record& record, const void* target) {
    if (!proxies.empty() || queued != 0) [[unlikely]]
      after_leaving(record, target, size_of(record.type()));
  }
  TWIXT_INLINE void notify(Endings& endings);
  void end_scope(ScopeState& scope);
  // Frees a record that is not alive, and all that it holds.
  TWIXT_INLINE void release(Record& record);
  // Runs the destructors of the user's objects that have been dropped.
  TWIXT_INLINE void destroy_dropped() {
    if (storage.objects.any_dropped()) [[unlikely]] {
      const UsersCode inside(*this);
      storage.objects.destroy_dropped();
    }
  }

  enum class Order : unsigned char { forwards, newest_first };
  // Calls `act(handle)` for the present members of a list, and counts those for which it gives true. One that
  // throws holds up no other.
  template <Option list, class Act>
  std::size_t for_each_member(std::uint64_t key, Act act, Order order = Order::forwards);
  // The same for what a task has started, what those have started, and so on.
  template <class Act>
  void for_each_descendant(Index task, Act act, Order order = Order::forwards);

  // Keeps a record in memory while the user's code runs.
  class Pin {
   public:
    TWIXT_INLINE Pin(Engine& engine, Record& record)
        : engine_(engine), record_(record), is_outermost_(!record.is(Flag::pinned)) {
      record.set(Flag::pinned);
      record.clear(Flag::unchanged);
    }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    TWIXT_INLINE ~Pin() {
      if (!is_outermost_) return;
      record_.clear(Flag::pinned);
      if (!record_.is(Flag::alive | Flag::ending)) engine_.release(record_);
    }

   private:
    Engine& engine_;
    Record& record_;
    bool is_outermost_;
  };

  // Stands while the user's code runs. What that code starts belongs to `task`.
  class UsersCode {
   public:
    TWIXT_INLINE explicit UsersCode(Engine& engine, Record* task = nullptr)
        : engine_(engine), outer_task_(std::exchange(engine.task_, task)) {
      ++engine.depth_;
    }
    UsersCode(const UsersCode&) = delete;
    UsersCode& operator=(const UsersCode&) = delete;
    TWIXT_INLINE ~UsersCode() {
      --engine_.depth_;
      engine_.task_ = outer_task_;
    }

   private:
    Engine& engine_;
    Record* outer_task_;
  };

  // Stands while code of the user's runs that may not change anything.
  class QuestionsOnly {
   public:
    explicit QuestionsOnly(Engine& engine) : inside_(engine), barring_(engine.only_questions_, true) {}

   private:
    UsersCode inside_;
    Assignment<bool> barring_;
  };

 private:
  friend class Draft;
  friend class Endings;
  friend class Skip;
  friend class Snapshots;

  enum class Stage : unsigned char { idle, events, placing, sweep };

  static constexpr const char* only_questions =
      "an accessor's getter or an inspection may only ask the Animator questions";

  template <class Next, class Act>
  std::size_t for_each_from(Index first, Next next, Act act, Order order);
  TWIXT_COLD bool grow(std::size_t count);
  void report(const Error& error);
  TWIXT_COLD bool may_nest_deeply();

  TWIXT_INLINE void drop_rows(Record& record, const AnimationKind& kind) {
    tables.remove(record);
    if (!proxies.empty() && record.target) [[unlikely]]
      proxies.note_no_row(record);
    if (kind.channels) kind.channels->drop_rows(*this, record);
    record.clear(Flag::needs_rows | Flag::lacks_rows);
  }
  TWIXT_INLINE Claims::Claimants claimants_of(const Record& record) const {
    return record.target ? claims.find(record.target, size_of(record.type())) : Claims::Claimants{};
  }
  const char* read_start(Record& record, Claims::Claimants found);
  TWIXT_INLINE bool begin(Record& record, Claims::Claimants found, Endings& endings);
  TWIXT_INLINE Ticks next_event_time(const Record& record) const;
  void schedule_in_stretches(Record& record);
  TWIXT_INLINE void schedule_in_stretches(Record& record, Ticks event_time);
  void renew_rows(std::span<const Agenda::Entry> expired);
  void place_rows(FirstException& thrown);
  TWIXT_COLD void go_without_rows(Record& record);
  void join_agenda(Record& record);
  TWIXT_INLINE void note_write(Record& record) const;
  template <class Write>
  void call_out(Record& record, Write write);
  void shift_times(Ticks by);
  void handle_events();
  TWIXT_INLINE void handle_event(Record& record);
  TWIXT_INLINE void complete(Record& record, Ticks position, const Phase& phase);
  void pass_event(Record& record, Event event);
  TWIXT_COLD bool handle_overspent(Record& record, Event event);
  void sweep();

  bool read_through_proxies(const void* target, OutputId runner, Type type, void* out, bool always);
  void catch_up(OutputId runner, const void* held, Type type, void* out, bool always) const;

  TWIXT_INLINE void free_record(Record& record);
  TWIXT_INLINE void enlist(Record& record, Endings& endings);
  TWIXT_INLINE void die(Record& record, End why, Endings& endings);
  void after_leaving(const Output& output, const void* target, std::size_t size);
  void leave_rare_places(Record& record);
  void wake_waiters(Record& record, bool at_once);
  TWIXT_INLINE void pay_callbacks(Record& record, Endings& endings);
  void release_options(Record& record);
  void notify_all(Endings& endings);

  // What a snapshot holds, besides the parts above.
  Ticks now_ = 0;
  std::uint64_t next_sequence_ = 0;
  std::size_t size_ = 0;  // of the living
  EndingList deferred_;   // endings that an exception or a runaway cut short
  IndexSet needing_rows_{heap};

  // Of the update in progress.
  Agenda agenda_{heap, records, due};
  Ticks frame_start_ = 0;  // between updates, now
  Ticks goal_ = 0;
  Stage stage_ = Stage::idle;
  bool ran_away_ = false;
  bool short_of_memory_ = false;

  // Of the calls in progress.
  Array<Handle> members_{heap};
  Record* task_ = nullptr;
  std::uint32_t depth_ = 0;
  std::uint32_t deep_calls_ = 0;
  bool reporting_ = false;
  bool closing_ = false;
  bool only_questions_ = false;

  Saved* snapshots_ = nullptr;
  Callback<void(const Error&)> on_error_;

  Kernel kernel_;
  std::uint32_t max_callbacks_ = 0;
  SkipLists skip_lists_{heap};
};

// The animations that one command or event has ended, waiting for Engine::notify. Any that it does not
// get through are told in the next update.
class Endings {
 public:
  TWIXT_INLINE explicit Endings(Engine& engine) : engine_(engine) {}
  Endings(const Endings&) = delete;
  Endings& operator=(const Endings&) = delete;
  TWIXT_INLINE ~Endings() {
    if (!list_.empty()) [[unlikely]]
      engine_.deferred_.append(engine_.records, list_);
  }

  // They are going to be found in an order that a saved game does not keep, so all are sorted, even the
  // unheard.
  void set_unordered() {
    is_unordered_ = true;
    sorted_ = false;
  }

 private:
  friend class Engine;

  Engine& engine_;
  EndingList list_;
  std::uint64_t newest_ = 0;
  bool sorted_ = true;
  bool is_unordered_ = false;
};

inline void Engine::notify(Endings& endings) {
  endings.list_.empty() ? destroy_dropped() : notify_all(endings);
}

inline void Engine::free_record(Record& record) {
  if (record.is(Flag::holds_memory)) record.kind->release(*this, record);
  storage.drop(record.first_callback);
  if (record.options) release_options(record);
  records.release(record);
}

inline void Engine::release(Record& record) {
  free_record(record);
  destroy_dropped();
}

inline void Engine::schedule(Record& record, const AnimationKind& kind) {
  if (!record.is(Flag::steady) || kind.channels) return schedule_in_stretches(record);
  const Ticks time = steady_event_time(record);
  due.set(record.index, time);
  if (stage_ == Stage::events && time <= goal_) return join_agenda(record);
  if (!record.is(Flag::begun) || !kind.place) return;
  record.clear(Flag::needs_rows | Flag::lacks_rows);
  if (!(kind.place_steady ? kind.place_steady(*this, record) : kind.place(*this, record, 0).has_value()))
      [[unlikely]]
    go_without_rows(record);
}

// A record with no options is written only as it starts and as it ends, so its anchor stands for its stamp.
inline void Engine::note_write(Record& record) const {
  record.set(Flag::written);
  record.clear(Flag::unchanged);
  if (!record.options) return;
  if (std::exchange(record.options->stamp, now_) < frame_start_) record.clear(Flag::off_curve);
}

template <class Write>
void Engine::call_out(Record& record, Write write) {
  // A setter may seek or finish its own animation, but not from the call that this causes in turn.
  if (record.is(Flag::rewriting)) return;
  if (!may_nest()) return report_runaway();
  const Pin pin(*this, record);
  const UsersCode inside(*this);
  const FlagGuard nesting(record, record.is(Flag::writing) ? Flag::rewriting : Flag::writing);
  write();
}

inline void Engine::write(Record& record, const AnimationKind& kind, const Phase& phase) {
  if (!kind.write) return;
  if (record.is(Flag::calls_out | Flag::reduced) || !proxies.empty()) return write(record, phase);
  note_write(record);
  kind.write(*this, record, phase);
}

template <class Next, class Act>
std::size_t Engine::for_each_from(Index first, Next next, Act act, Order order) {
  // Acting may change the lists, so the handles go on a stack that nested calls share.
  struct Frame {
    Array<Handle>& stack;
    std::size_t bottom = stack.size();
    ~Frame() { stack.set_size(bottom); }
  } frame{members_};
  for (Index member = first; member != none; member = next(member)) {
    if (!members_.reserve(members_.size() + 1)) {
      refuse("a command on a group or a task", no_memory);
      return 0;
    }
    members_.push(Records::handle_of(records[member]));
  }
  if (order == Order::newest_first) {
    std::sort(members_.begin() + frame.bottom, members_.end(), [&](Handle a, Handle b) {
      return records.sequence_of(Access::slot(a)) > records.sequence_of(Access::slot(b));
    });
  }
  std::size_t count = 0;
  FirstException thrown;
  for (std::size_t i = frame.bottom, top = members_.size(); i < top; ++i)
    thrown.attempt([&] { count += act(members_[i]) ? 1U : 0U; });
  thrown.rethrow();
  return count;
}

template <Option list, class Act>
std::size_t Engine::for_each_member(std::uint64_t key, Act act, Order order) {
  if (!may_change()) return 0;
  const Index first = lists.first(list, key);
  return for_each_from(
      first, [&](Index member) { return next_in_ring<list>(records, first, member); }, act, order);
}

template <class Act>
void Engine::for_each_descendant(Index task, Act act, Order order) {
  for_each_from(
      lists.first(Option::parent, task), [&](Index member) { return lists.next_descendant(task, member); },
      act, order);
}

}  // namespace twixt::detail
