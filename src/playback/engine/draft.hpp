#pragma once

#include "playback/engine/commands.hpp"
#include "playback/engine/engine.hpp"
#include "playback/engine/prefetching.hpp"
#include "playback/engine/skip.hpp"

namespace twixt::detail {

// What an animation does in the call that starts it.
enum class Opening : unsigned char {
  unseen,
  written,    // it writes its first value
  completed,  // it has nowhere to go; see Play::skip_if_equal
};

// Starts an animation in three steps: open() makes a record, whose state its kind then fills in; admit()
// brings it to life; and launch() sets it going. Until it is admitted nothing else knows of it, and a refusal
// or an exception frees it.
class Draft {
 public:
  // `kind` should be a constant, so that the compiler can drop what it lacks. The last two are its Sink's.
  TWIXT_INLINE Draft(Engine& engine, const AnimationKind& kind, const Play& play, const char* call, Site site,
                     const void* address = nullptr, const Binding* binding = nullptr)
      : engine_(engine),
        kind_(kind),
        play_(play),
        call_(call),
        site_(site),
        address_(address),
        binding_(binding) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  TWIXT_INLINE ~Draft() {
    if (record_) [[unlikely]]
      engine_.release(*record_);
  }

  // True for a Play with no more than a scope and an on_complete, unless the engine has a part in the start.
  TWIXT_INLINE static bool is_usual(const Engine& engine, const Play& play) {
    const auto any = [](auto... terms)
                         TWIXT_LAMBDA { return (static_cast<std::uintptr_t>(terms) | ...) != 0; };
    const auto bits = [](const void* pointer)
                          TWIXT_LAMBDA { return reinterpret_cast<std::uintptr_t>(pointer); };
    return !any(Access::is_set(play.group), play.keep, play.skip_if_equal, play.queue,
                Access::is_set(play.clock), play.decorative, engine.closing_, engine.only_questions_) &&
           !any(bits(Access::ops(play.on_start)), bits(Access::ops(play.on_cycle)),
                bits(Access::ops(play.on_end)), play.name.size(), bits(engine.task_), bits(engine.skip));
  }
  // For a caller that knows that as a constant, so that the compiler can drop the rest.
  TWIXT_INLINE void set_usual(bool usual) { is_usual_ = usual; }

  TWIXT_INLINE Handle refuse(const char* why) const { return refuse(why, site_); }
  TWIXT_INLINE Handle refuse(const char* why, Site site) const {
    return engine_.refuse_start(call_, why, site, play_.name, address_, binding_);
  }

  // `options` are those that its kind needs, and `action` is a timer's. Null after refusing the call.
  TWIXT_INLINE Record* open(Type type, const Span& span, OptionSet options,
                            const Callback<void()>* action = nullptr) {
    Record* const record = open_without_span(type, options | options_for(span), action);
    if (record) set_span(*record, span);
    return record;
  }

  // For a kind that sets its span afterwards. `options` must include those that the span needs.
  TWIXT_INLINE Record* open_without_span(Type type, OptionSet options,
                                         const Callback<void()>* action = nullptr) {
    Extras extras{set_if(play_.scope != nullptr, Option::scope),
                  play_.on_complete ? bit_of(Hook::on_complete) : 0};
    if (action || !is_usual_) extras = all_extras(engine_, kind_, play_, action, options);
    kind_options_ = options;
    options |= extras.options;
    if ((!is_usual_ && (engine_.closing_ || engine_.only_questions_)) ||
        (play_.scope && Access::state(*play_.scope).engine != &engine_)) [[unlikely]]
      return fail(engine_.only_questions_ ? Engine::only_questions : "the Scope belongs to another Animator");
    if (!engine_.make_room(1)) [[unlikely]]
      return fail(no_memory);

    Record& record = *(record_ = &engine_.records.acquire());
    record.target = nullptr;
    record.row = none;
    record.flags = static_cast<std::uint32_t>(Flag::has_start | extras.flags);
    record.hooks = static_cast<unsigned char>(extras.hooks);
    record.layout = type.layout;
    record.curve = Curve::linear;
    record.modes = 0;
    record.link = 0;
    record.anchor = engine_.now_;
    record.options = nullptr;
    record.kind = &kind_;
    record.ops = type.ops;
    std::memset(record.state, 0, sizeof record.state);
    record.first_callback.ops = nullptr;
    record.site = engine_.sites.add(site_);
    if (options != 0) {
      if (!make_options(record, options, engine_.now_, engine_.storage.arena)) return fail(no_memory);
      if ((options & set_of(Option::scope)) != 0) record.get<Option::scope>().link.previous = none;
    }
    const bool has_callbacks =
        extras.hooks == bit_of(Hook::on_complete)
            ? engine_.storage.store(record.first_callback, play_.on_complete, record.index)
            : extras.hooks == 0 || store_callbacks(engine_.storage, record, play_, action);
    return has_callbacks ? &record : fail(no_memory);
  }

  TWIXT_INLINE void set_span(Record& record, const Span& span) const {
    record.set_span(span);
    record.set(Flag::steady,
               !kind_.sequencer && span.cycles == 1 && fits_a_row(span.delay) && fits_a_row(span.duration));
  }

  // A kind with targets calls this for each, before admit(). Gives whether Play::queue has it wait for that
  // one.
  TWIXT_INLINE bool queue_on(Claims::Claimants found) {
    if (is_usual_ || !play_.queue) [[likely]]
      return false;
    const Turn turn = turn_on(engine_, found);
    turn_ = std::max(turn_, turn);
    return turn >= Turn::later;
  }
  TWIXT_INLINE bool is_queued() const { return turn_ >= Turn::later; }

  // False after refusing the call.
  TWIXT_INLINE bool admit() {
    Record& record = *record_;
    const bool has_extras =
        (kind_options_ & set_of(Option::followed)) != 0 ||
        (!is_usual_ && (record.has_any(Lists::options | set_of(Option::name)) || play_.queue));
    if (const char* fault = has_extras ? prepare_extras(engine_, record, play_, turn_) : nullptr) [[unlikely]]
      return fail(fault) != nullptr;
    record_ = nullptr;
    record.set(Flag::alive);
    engine_.records.sequence_of(record.index) = engine_.next_sequence_++;
    ++engine_.size_;
    // A task is noted when it waits.
    if (!is_usual_ && !kind_.is_task()) note_for_skip(engine_, record);
    if (play_.scope) engine_.scopes.join(record, Access::state(*play_.scope));
    if ((kind_options_ & set_of(Option::bound)) != 0 && record.offset())
      record.offset()->output = record.index;
    if (has_extras) join_extras(engine_, record, play_, is_queued());
    return true;
  }

  // What Claims has for a target. It holds until the user's code next runs. The draft must be open, since
  // this also notes the start in the Revisits.
  TWIXT_INLINE Claims::Claimants claimants_of(const void* target, Type type) const {
    const auto found = target ? engine_.claims.find(target, size_of(type)) : Claims::Claimants{};
    if (Records::is_channel(found.begun)) {
      engine_.revisits.note_start(*record_, target);
    } else if (outgrows_caches(engine_)) {
      prefetch_commands(engine_, engine_.records[found.begun], *record_);
    }
    return found;
  }

  // It claims its target, if it has one, and begins unless it is delayed or queued.
  TWIXT_INLINE Handle launch(Record& record, void* target, Claims::Claimants found, Opening opening,
                             Endings& endings) const {
    const Handle handle = Records::handle_of(record);
    const Ticks delay = record.delay();
    record.target = target;
    if (delay > 0 || is_queued()) {
      if (target)
        engine_.claims.add_waiting(record.index, record, record.get<Option::delay>().waiting, found.waiting);
    } else {
      if (found.any()) engine_.clear_target(found, record, endings);
      record.set(Flag::begun);
      if (target) engine_.claims.add(record.index, record);
      if (!is_usual_ && record.is(Flag::reduced) && opening == Opening::unseen) opening = Opening::written;
    }
    // A negative delay may start it past some cycles; cycles of no length are all still to come.
    if (delay < 0) jump_to(record, 0, Arrival::seek);
    engine_.schedule(record, kind_);

    if (opening == Opening::completed) [[unlikely]] {
      record.clear(Flag::keep);
      stop(engine_, record, {true, true}, endings);
    } else if (opening == Opening::written && delay == 0) {
      // It has yet to take its first step, even if that takes no time.
      engine_.write(record, kind_, {0, 0, Phase::Part::opening});
    } else if (opening == Opening::written) {
      engine_.write_now(record);
    }
    engine_.notify(endings);
    return opening == Opening::completed ? Handle{} : handle;
  }

 private:
  // When Play::queue lets it begin.
  enum class Turn : unsigned char { no_target, now, later, behind_endless };

  // What a Play, and the task that is running, add to a record.
  struct Extras {
    OptionSet options;
    unsigned hooks;
    Flag flags{};
  };

  TWIXT_INLINE Record* fail(const char* why) const {
    refuse(why);
    return nullptr;
  }

  // These are static, so that no call takes the Draft's address and it can stay in registers.
  static Extras all_extras(const Engine& engine, const AnimationKind& kind, const Play& play,
                           const Callback<void()>* action, OptionSet options);
  static bool store_callbacks(Storage& storage, Record& record, const Play& play,
                              const Callback<void()>* action);
  static Turn turn_on(const Engine& engine, Claims::Claimants found);
  // The first may fail, and gives null or what is wrong; the second cannot.
  static const char* prepare_extras(Engine& engine, Record& record, const Play& play, Turn turn);
  static void join_extras(Engine& engine, Record& record, const Play& play, bool is_queued);

  Engine& engine_;
  const AnimationKind& kind_;
  const Play& play_;
  const char* call_;
  Site site_;
  const void* address_;
  const Binding* binding_;
  Record* record_ = nullptr;
  Turn turn_ = Turn::no_target;
  bool is_usual_ = is_usual(engine_, play_);
  OptionSet kind_options_ = 0;
};

}  // namespace twixt::detail
