#include <algorithm>

#include "playback/engine/before.hpp"
#include "playback/engine/facts.hpp"
#include "playback/engine/proxying.hpp"
#include "playback/engine/queues.hpp"
#include "playback/engine/steering.hpp"
#include "playback/kinds/arguments.hpp"
#include "playback/kinds/kinds.hpp"
#include "playback/kinds/motion.hpp"
#include "playback/kinds/tween.hpp"
#include "playback/saving/importer.hpp"

namespace twixt::detail::saving {

namespace {

using Stage = SavedAnimation::Stage;

// Marks a proxy's base as newer than its target, which is then not read.
constexpr Output no_writer{nullptr, none, none};

std::string quoted(const std::string& name) { return '"' + name + '"'; }

}  // namespace

Importer::~Importer() {
  if (!before_) return;
  const Assignment muting(engine_.history.is_muted, true);
  Endings endings(engine_);
  for (Record* record : records_) record->set(Flag::silenced);
  for (Record* record : records_) engine_.kill(*record, End::gone, endings);
  engine_.notify(endings);
  let_go_of_proxies();
  before_->handles.put_into(engine_.records);
  for (const SavedClock& clock : in_.subclocks) engine_.lists.set_clock(clock.number, {});
  set_clocks(before_->clocks);
  engine_.reduces_motion = before_->reduces_motion;
  engine_.destroy_dropped();
}

bool Importer::fail(std::optional<Place> place, std::string message) {
  if (!fault_) fault_ = {std::move(message), place};
  return false;
}

bool Importer::find_targets() {
  const Engine::QuestionsOnly guard(engine_);
  std::unordered_map<TargetKey, const std::string*, KeyHash> seen;
  targets_.resize(in_.targets.size());
  for (std::size_t number = 0; number < targets_.size(); ++number) {
    const SavedTarget& saved = in_.targets[number];
    std::optional<NamedTarget> named = names_.find(saved.name);
    if (!named) continue;
    if (!named->codec || named->codec->parts() != saved.parts) {
      return fail(saved.place, "the target " + quoted(saved.name) + " was saved with the type " +
                                   type_name(saved.parts) + ", but in the Catalog it has " +
                                   (named->codec ? "the type " + type_name(named->codec->parts())
                                                 : "a type that cannot be saved"));
    }
    if (const auto [other, is_new] = seen.try_emplace(named->binding.key, &saved.name); !is_new)
      return fail(saved.place,
                  quoted(saved.name) + " and " + quoted(*other->second) + " are one target in the Catalog");

    // What it holds now gives the members that its Fields leave out. One with no value may be gone.
    const Binding& binding = named->binding;
    const bool is_read = !saved.value.empty();
    const Object like = named->codec->make({}, is_read && !binding.accessor ? binding.reach : nullptr);
    if (is_read && binding.accessor && !binding.accessor->get(binding.reach, like.get())) continue;
    targets_[number].value = named->codec->make(saved.value, like.get());
    targets_[number].named = std::move(named);
  }
  return true;
}

bool Importer::is_there(Ref target) {
  if (target == no_ref || targets_[target].named) return true;
  if (skips_) return false;
  const SavedTarget& saved = in_.targets[target];
  return fail(saved.place, "the target " + quoted(saved.name) +
                               (names_.find(saved.name) ? " is gone: its accessor finds nothing"
                                                        : " is not in the Catalog"));
}

bool Importer::is_wanted(const SavedAnimation& animation) {
  if (animation.scope) {
    const auto found = names_.scopes.find(*animation.scope);
    const std::string scope = "the scope " + quoted(*animation.scope);
    if (found == names_.scopes.end() || !found->second)
      return !skips_ && fail(animation.place, scope + " is not in the Catalog");
    if (Access::state(*found->second).engine != &engine_)
      return fail(animation.place, scope + " belongs to another Animator");
  }
  return is_there(animation.target) && is_there(animation.leader);
}

// There must be room for them.
void Importer::set_clocks(const std::vector<std::pair<std::uint64_t, ClockState>>& clocks) {
  for (const auto& [number, state] : clocks) engine_.lists.set_clock(number, state);
}

// After this, each animation that is started gets the next Handle of those that are wanted.
bool Importer::prepare(const std::vector<const SavedAnimation*>& wanted) {
  HandleTable handles{{}, in_.first_generation};
  for (const SavedAnimation* animation : wanted) handles.next.push_back(animation->handle);
  handles.next.insert(handles.next.end(), in_.next_handles.begin(), in_.next_handles.end());
  for (const SavedAnimation& animation : in_.animations) {
    if (is_skipped_[animation.handle.slot])
      handles.next.push_back({animation.handle.slot, animation.handle.generation + 1});
  }
  Before before{HandleTable::of(engine_.records), {}, engine_.reduces_motion};
  engine_.lists.for_each_clock(
      [&](std::uint64_t number, ClockState state) { before.clocks.emplace_back(number, state); });
  std::vector<std::pair<std::uint64_t, ClockState>> clocks;
  clocks.reserve(before.clocks.size() + in_.subclocks.size());
  for (const auto& [number, state] : before.clocks) clocks.emplace_back(number, ClockState{});
  for (const SavedClock& clock : in_.subclocks)
    clocks.emplace_back(clock.number, ClockState{clock.rate, clock.paused});
  records_.reserve(wanted.size());
  for (const std::string& source : in_.sources) files_.push_back(engine_.sites.keep(source));
  if (std::ranges::count(files_, nullptr) > 0 || !engine_.make_room(handles.next.size()) ||
      !engine_.lists.reserve(clocks.size() + 1))
    return fail({}, no_memory);

  before_ = std::move(before);
  handles.put_into(engine_.records);
  set_clocks(clocks);
  engine_.reduces_motion = in_.reduced_motion;
  return true;
}

bool Importer::hold_proxy(Target& target) {
  if (target.proxy) return true;
  target.proxy = engine_.proxies.find_or_add(target.named->binding, target.value.get());
  if (!target.proxy) return fail({}, no_memory);
  ++target.proxy->holds;
  return true;
}

std::optional<Importer::Outlet> Importer::outlet_of(const Move& move) {
  Target& target = targets_[move.target];
  const Codec& codec = target.codec(move.is_offset);
  Outlet outlet{target, codec, resolved(codec.type()),
                &codec == target.named->codec ? target.value.get() : nullptr, target.named->binding};
  if ((move.is_offset || outlet.binding.accessor) && !hold_proxy(target)) return {};
  if (!move.is_offset) return outlet;
  outlet.binding.offset = target.named->codec->offset_ops;
  if (target.stand_in) return outlet;
  const Object seed = outlet.make({});
  if (engine_.proxies.prepare_for_offsets(*target.proxy, *outlet.binding.offset, seed.get()))
    target.stand_in = engine_.proxies.add_offset(*target.proxy, seed.get());
  if (!target.stand_in) {
    fail({}, no_memory);
    return {};
  }
  target.proxy->writer = &no_writer;
  return outlet;
}

std::optional<HandlerCall> Importer::call_of(const SavedEvent& event, Place place) {
  const auto found = names_.events.find(event.name);
  if (found != names_.events.end()) return HandlerCall{found->second, event.argument};
  fail(place, "the event " + quoted(event.name) + " is not in the Catalog");
  return {};
}

const MadeMotion* Importer::motion_of(const Move& move, const Outlet& outlet) {
  const SavedMotion& saved = in_.motions[move.motion];
  const MotionCodecs known = outlet.codec.motions();
  const auto refuse = [&](Place place, const std::string& why) -> const MadeMotion* {
    fail(place, why);
    return nullptr;
  };
  const std::string unsuited = " cannot play on the target " + quoted(in_.targets[move.target].name);
  if (saved.kind == Recipe::Kind::named) {
    const auto found = names_.motions.find(saved.text);
    if (found == names_.motions.end())
      return refuse(saved.place, "the motion " + quoted(saved.text) + " is not in the Catalog");
    const MadeMotion& motion = found->second.second;
    if (std::ranges::find(known, motion.ref.ops, &MotionCodec::ops) != known.end()) return &motion;
    return refuse(move.place, "the motion " + quoted(saved.text) + unsuited);
  }
  const MotionCodec* form = nullptr;
  for (const MotionCodec* candidate : known) {
    if (candidate->kind == saved.kind && (!candidate->is_offset || move.is_offset) &&
        candidate->parts() == saved.parts && (!form || candidate->is_offset))
      form = candidate;
  }
  if (!form) return refuse(move.place, "a motion of the type " + type_name(saved.parts) + unsuited);
  if (const auto found = shared_motions_.find({move.motion, form}); found != shared_motions_.end())
    return &found->second;
  const Result<MadeMotion> made = form->make(saved, outlet.make({}).get());
  if (!made || !made->ref.valid)
    return refuse(saved.place, (made ? made->ref.valid.error() : made.error()).message);
  return &((form->identity(made->object.get()) ? shared_motions_[{move.motion, form}] : motion_) = *made);
}

Record* Importer::open(Draft& draft, const SavedAnimation& animation, Type type, const Span& span,
                       OptionSet options, const Callback<void()>* action) {
  options |= set_if(animation.stage != Stage::playing, Option::delay) |
             set_if(animation.since != Time{}, Option::base) |
             (animation.rate != 1 ? set_of(Option::base, Option::rate) : 0) |
             (animation.off_curve || animation.paused || animation.reversed ? Options::head_only : 0);
  Record* const record = draft.open(type, span, options, action);
  if (!record) fail({}, no_memory);
  return record;
}

bool Importer::admit(Draft& draft, Record& record, const SavedAnimation& animation) {
  if (!draft.admit()) return fail({}, no_memory);
  records_.push_back(&record);
  const bool is_queued = animation.stage == Stage::queued;
  engine_.queued += is_queued ? 1 : 0;
  record.set(Flag::queued, is_queued);
  record.set(Flag::begun, animation.stage == Stage::playing);
  record.set(Flag::has_start, !animation.reads_start);
  record.set(Flag::owes_start, animation.owes_start);
  record.set(Flag::paused_itself, animation.paused);
  record.set(Flag::off_curve, animation.off_curve);
  record.put<Option::cycle>(std::min(animation.cycle, record.span().cycles - 1));
  if (record.has(Option::clock)) record.get<Option::clock>().own_rate = animation.rate;

  Playhead head = paced_head(engine_, record, animation.rate);
  const Ticks played = animation.played.ticks();
  head.anchor = head.paused ? played : plus(engine_.now(), -played);
  head.base = animation.since.ticks();
  head.reversed = animation.reversed;
  head.resting = animation.resting;
  // One that is yet to begin may get another length then, or leave its start value at once.
  const bool is_settled = !record.has(Option::pace) &&
                          (!animation.reads_start || (is_tween(animation.call) && record.duration > 0 &&
                                                      record.curve < Curve::first_unnamed));
  // One that was sought back into its delay has begun, but a steady row does not hold its start.
  const bool is_held = animation.stage == Stage::playing && played < record.delay();
  const bool is_steady = record.is(Flag::steady) && !is_held && head == Playhead{head.anchor} &&
                         fits_a_row(played) && is_settled && !animation.knot;
  record.set_head(head);
  record.set(Flag::steady, is_steady);
  return true;
}

bool Importer::check_claim(const SavedAnimation& animation, const void* address, std::size_t size) {
  return animation.stage != Stage::playing || !engine_.claims.find(address, size).any() ||
         fail(animation.place,
              "an older animation is on the same target, so this one would have replaced it");
}

bool Importer::admit_single(Draft& draft, Record& record, const SavedAnimation& animation,
                            const Outlet& outlet) {
  const Sink sink = outlet.sink();
  void* address = sink.address;
  if (const char* fault =
          sink.binding ? bind(engine_, record, *sink.binding, outlet.make({}).get(), address) : nullptr)
    return fail(animation.place, fault);
  if (!animation.before.empty() &&
      !keep_before(engine_, record, outlet.type, outlet.make(animation.before).get()))
    return fail({}, no_memory);
  const std::size_t size = size_of(outlet.type);
  if ((address && !check_claim(animation, address, size)) || !admit(draft, record, animation)) return false;
  if (!address) return true;
  const OutputId first_waiting = engine_.claims.find(address, size).waiting;
  record.target = address;
  if (animation.stage == Stage::playing) {
    engine_.claims.add(record.index, record);
  } else {
    engine_.claims.add_waiting(record.index, record, record.get<Option::delay>().waiting, first_waiting);
  }
  return true;
}

bool Importer::add_tween(const SavedAnimation& animation, const Play& play) {
  const std::optional<Outlet> outlet = outlet_of(animation);
  if (!outlet) return false;
  const Type type = outlet->type;
  const Timing& timing = animation.timing;
  const void* leader = nullptr;
  if (animation.leader != no_ref) {
    const Target& followed = targets_[animation.leader];
    if (followed.named->binding.accessor || !same_type(followed.type(), type))
      return fail(animation.place, "it can follow only a pointer to its target's type");
    leader = followed.named->binding.reach;
  }

  // A speed has been turned into the duration already.
  Timing timed = timing;
  timed.speed = 0;
  const std::int64_t cycles = cycle_count(timing.cycles, timing.repeat);
  const Curve curve = Access::curve(timing.ease);
  const OptionSet options =
      options_for(make_span(0, 0, timing.cycle_delay.ticks(), cycles, timing.repeat)) |
      options_for(outlet->sink()) | set_if(curve >= Curve::first_unnamed, Option::ease) |
      set_if(timing.speed != 0, Option::pace) | set_if(!animation.amount.empty(), Option::amount) |
      set_if(animation.knot.has_value(), Option::knot) |
      (leader ? set_of(Option::leader, Option::followed) : 0);
  Draft draft(engine_, kind_of_tweens(type.layout), play, "load_state", site_of(animation));
  Record* const record = open(draft, animation, type, make_span(timed, 0), options);
  if (!record) return false;
  record->curve = curve;
  record->modes = Record::modes_of(timing.repeat, timing.color_space,
                                   leader ? Ends::to : static_cast<Ends>(animation.call));
  record->set(Flag::holds_memory, place_for(type) != ValuePlace::in_place ||
                                      record->has_any(set_of(Option::amount, Option::knot, Option::leader)));
  record->put<Option::pace>({cycles, timing.speed});

  Storage& storage = engine_.storage;
  const auto store = [&](StoredValue& stored, const Value& numbers) {
    return storage.store(stored, type, outlet->make(numbers).get(), record->index);
  };
  bool is_stored = storage.store(record->as<TweenState>(), type, outlet->make(animation.from).get(),
                                 outlet->make(animation.to).get(), record->index) &&
                   (!record->has(Option::ease) ||
                    storage.store(record->get<Option::ease>(), timing.ease, record->index)) &&
                   (!record->has(Option::amount) || store(record->get<Option::amount>(), animation.amount));
  if (animation.knot) {
    Knot& knot = record->get<Option::knot>();
    knot.position = record->position_of({animation.knot->cycle, animation.knot->at.ticks()});
    is_stored = is_stored && store(knot.value, animation.knot->value);
  }
  if (leader) {
    record->get<Option::leader>().address = leader;
    is_stored = is_stored && store(record->get<Option::leader>().reading, animation.to);
  }
  if (!is_stored) return fail({}, no_memory);
  if (!admit_single(draft, *record, animation, *outlet)) return false;
  if (leader) engine_.lists.join<Option::followed>(*record, reinterpret_cast<std::uintptr_t>(leader));
  return true;
}

bool Importer::add_motion(const SavedAnimation& animation, const Play& play) {
  const std::optional<Outlet> outlet = outlet_of(animation);
  const MadeMotion* const motion = outlet ? motion_of(animation, *outlet) : nullptr;
  if (!motion) return false;
  const MotionRef& ref = motion->ref;
  const bool is_spring = animation.call == Call::spring;
  if (is_spring && !ref.ops->view)
    return fail(animation.place, "its motion must be a spring of its target's type");

  Draft draft(engine_, motion_kind, play, "load_state", site_of(animation));
  Record* const record = open(draft, animation, outlet->type, span_of(ref), options_for(outlet->sink()));
  if (!record) return false;
  MotionState& state = record->as<MotionState>() = {ref.ops, {}};
  record->set(Flag::holds_memory);
  record->set_mode(is_spring ? Ends::to : Ends::from_to);
  if (!engine_.storage.store(state.motion, ref.ops->object, ref.motion, record->index))
    return fail({}, no_memory);
  return admit_single(draft, *record, animation, *outlet);
}

bool Importer::make_play(const SavedAnimation& animation, Play& play, Callback<void()>& action) {
  if (animation.group) play.group = Group{*animation.group};
  if (animation.subclock) play.clock = Subclock{*animation.subclock};
  if (animation.scope) play.scope = names_.scopes.at(*animation.scope);
  play.keep = animation.keep;
  play.decorative = animation.decorative;
  play.name = animation.name;
  Callback<void()>* const by_hook[] = {&action, &play.on_complete, nullptr, &play.on_start, &play.on_cycle};
  for (std::size_t hook = 0; hook < std::size(by_hook); ++hook) {
    if (!animation.events[hook]) continue;
    const std::optional<HandlerCall> call = call_of(*animation.events[hook], animation.place);
    if (!call) return false;
    if (by_hook[hook]) {
      *by_hook[hook] = as_callback(*call);
    } else {
      play.on_end = as_end_callback(*call);
    }
  }
  return true;
}

bool Importer::add(const SavedAnimation& animation) {
  Play play;
  Callback<void()> action;
  if (!make_play(animation, play, action)) return false;
  if (is_tween(animation.call)) return add_tween(animation, play);
  if (is_motion(animation.call)) return add_motion(animation, play);
  if (!is_timer(animation.call)) return add_timeline(animation, play);
  const Span span = make_span(0, animation.timing.duration.ticks(), 0,
                              animation.call == Call::every ? Span::endless : 1, Repeat::restart);
  Draft draft(engine_, kind_of_timers(), play, "load_state", site_of(animation));
  Record* const record = open(draft, animation, {}, span, 0, &action);
  return record && admit(draft, *record, animation);
}

// Gives the offsets their values, and the order in which they are summed.
bool Importer::order_offsets(const SavedTarget& saved, Target& target) {
  std::multimap<Index, Offset*> by_owner;
  for (Offset* offset = target.stand_in ? target.stand_in->next : nullptr; offset != target.stand_in;
       offset = offset->next)
    by_owner.emplace(engine_.records.owner_of(offset->output).index, offset);
  std::vector<Offset*> order;
  const auto mismatch = [&] {
    return fail(saved.place,
                "the offsets of " + quoted(saved.name) + " are not those that the animations have");
  };
  for (const SavedOffset& listed : saved.offsets) {
    if (is_skipped_[listed.owner]) continue;
    const auto found = by_owner.lower_bound(listed.owner);
    if (found == by_owner.end() || found->first != listed.owner) return mismatch();
    Offset& offset = *order.emplace_back(found->second);
    by_owner.erase(found);
    void* const value = engine_.proxies.get(offset);
    assign(offset.proxy->offset_type(), value, target.codec(true).make(listed.value, value).get());
  }
  if (!by_owner.empty()) return mismatch();

  const Codec& codec = *target.named->codec;
  if (order.empty()) {
    if (!saved.base.empty()) target.value = codec.make(saved.base, target.value.get());
    return true;
  }
  order.push_back(target.stand_in);
  Offset* previous = target.stand_in;
  for (Offset* offset : order) {
    offset->previous = previous;
    std::exchange(previous, offset)->next = offset;
  }
  Proxy& proxy = *target.proxy;
  assign(proxy.type(), engine_.proxies.base_of(proxy), codec.make(saved.base, target.value.get()).get());
  assign(proxy.type(), engine_.proxies.get(proxy, proxy.details().last),
         codec.make(saved.written, target.value.get()).get());
  return true;
}

void Importer::let_go_of_proxies() {
  for (Target& target : targets_) {
    if (!target.proxy) continue;
    target.proxy->writer = nullptr;
    if (target.stand_in) engine_.proxies.remove_offset(*std::exchange(target.stand_in, nullptr));
    engine_.proxies.let_go(*std::exchange(target.proxy, nullptr));
  }
}

void Importer::write_targets() {
  const Engine::UsersCode inside(engine_);
  FirstException thrown;
  for (std::size_t number = 0; number < targets_.size(); ++number) {
    const Target& target = targets_[number];
    if (!target.named || in_.targets[number].value.empty()) continue;
    const Binding& binding = target.named->binding;
    if (binding.accessor) {
      thrown.attempt([&] { binding.accessor->set(binding.reach, target.value.get()); });
    } else {
      assign(target.type(), binding.reach, target.value.get());
    }
  }
  thrown.rethrow();
}

std::optional<Fault> Importer::run() {
  if (!find_targets()) return fault_;
  std::vector<const SavedAnimation*> wanted;
  is_skipped_.resize(in_.animations.size() + in_.next_handles.size());
  for (const SavedAnimation& animation : in_.animations) {
    if (is_wanted(animation)) {
      wanted.push_back(&animation);
    } else if (fault_) {
      return fault_;
    } else {
      is_skipped_[animation.handle.slot] = true;
    }
  }
  if (!prepare(wanted)) return fault_;
  for (const SavedAnimation* animation : wanted) {
    if (!add(*animation)) return fault_;
  }
  for (std::size_t number = 0; number < targets_.size(); ++number) {
    if (targets_[number].named && !order_offsets(in_.targets[number], targets_[number])) return fault_;
  }

  before_.reset();
  let_go_of_proxies();
  std::ranges::stable_sort(wanted, {}, &SavedAnimation::turn);
  for (const SavedAnimation* animation : wanted) engine_.schedule(engine_.records[animation->handle.slot]);
  // What one was queued behind may have been left out.
  for (const Record* record : records_) {
    if (!record->is(Flag::queued)) continue;
    for_each_target(*record,
                    [&](const void* target, std::size_t size) { advance_queue(engine_, target, size); });
  }
  engine_.destroy_dropped();
  write_targets();
  return {};
}

std::optional<Fault> import_state(Animator& animator, const Description& description, const Names& names,
                                  bool leave_out_missing) {
  Engine& engine = Access::engine(animator);
  if (engine.in_users_code()) return Fault{"load_state cannot be called from a callback, a setter or a task"};
  if (engine.size() > 0) return Fault{"load_state needs an Animator with nothing alive, such as a new one"};
  for (Index index = 0; index < engine.records.used(); ++index) {
    if (engine.records[index].is(Flag::ending))
      return Fault{"callbacks are still owed, after an exception or a runaway; update once more first"};
  }
  return Importer(engine, description, names, leave_out_missing).run();
}

}  // namespace twixt::detail::saving
