#include <algorithm>

#include "playback/engine/before.hpp"
#include "playback/engine/facts.hpp"
#include "playback/kinds/kinds.hpp"
#include "playback/kinds/motion.hpp"
#include "playback/kinds/tween.hpp"
#include "playback/saving/exporter.hpp"
#include "playback/saving/handle_table.hpp"

namespace twixt::detail::saving {

namespace {

bool is_custom(const Ease& ease) { return Access::curve(ease) == Curve::custom; }

constexpr std::string_view custom_ease = "it has a custom ease";

bool is_in_any(const Record& record, std::span<const Group> groups) {
  return in_ring<Option::group>(record) &&
         std::ranges::find(groups, Group{record.get<Option::group>().key}) != groups.end();
}

std::string fault_line(const AnimationInfo& info, Site site, const std::string& why) {
  std::string line = std::string(site.file) + ':' + std::to_string(site.line) + ": ";
  line += info.kind == "task" || info.kind == "timeline" ? info.kind : info.call;
  if (!info.name.empty()) line.append(" \"").append(info.name).append("\"");
  return line + ": " + why;
}

}  // namespace

// The one that has the closure in place.
const StoredCallback& Exporter::holder_of(const StoredCallback& stored) const {
  const void* const holder =
      stored.ops->copy ? engine_.storage.objects[load<ObjectId>(stored.bytes)] : &stored;
  return *static_cast<const StoredCallback*>(holder);
}

void Exporter::refuse(std::string_view why, Site site) {
  if (!fault_.empty()) return;
  fault_ = why;
  fault_site_ = site;
}

void Exporter::take_back(Mark mark) {
  for (; targets_.size() > mark.targets; targets_.pop_back()) target_refs_.erase(targets_.back().key);
  for (; motion_keys_.size() > mark.motions; motion_keys_.pop_back()) motion_refs_.erase(motion_keys_.back());
  for (; source_keys_.size() > mark.sources; source_keys_.pop_back()) source_refs_.erase(source_keys_.back());
  out_.targets.resize(mark.targets);
  out_.motions.resize(mark.motions);
  out_.sources.resize(mark.sources);
}

Ref Exporter::find_target(const void* address, std::size_t size) {
  const Proxy* const proxy = engine_.proxies.find(address, size);
  const TargetKey key = proxy ? proxy->details().key : key_of_address(address, size);
  if (const auto known = target_refs_.find(key); known != target_refs_.end()) return known->second;
  std::string name;
  std::optional<NamedTarget> named = names_.find(key, name);
  if (!named) return no_ref;
  out_.targets.push_back({.name = std::move(name), .parts = named->codec ? named->codec->parts() : Parts{}});
  targets_.push_back({std::move(*named), key, proxy});
  return target_refs_[key] = static_cast<Ref>(targets_.size() - 1);
}

const Codec* Exporter::use(Ref target, Type values, bool is_offset, Site site) {
  if (target == no_ref) {
    refuse("its target has no name in the Catalog", site);
    return nullptr;
  }
  const Codec* codec = targets_[target].named.codec;
  if (codec && is_offset && codec->offsets) codec = codec->offsets;
  if (codec && same_type(resolved(codec->type()), values)) {
    used_.push_back(target);
    return codec;
  }
  refuse(
      "its target \"" + out_.targets[target].name + "\" " +
          (codec ? "has another type in the Catalog" : "is of a type that is not built in and has no Fields"),
      site);
  return nullptr;
}

Ref Exporter::motion_of(const MotionOps* ops, const void* motion, const Codec& codec, Site site) {
  const MotionCodecs known = codec.motions();
  const auto found = std::ranges::find(known, ops, &MotionCodec::ops);
  if (found == known.end()) {
    refuse("it plays a custom motion", site);
    return no_ref;
  }
  const MotionCodec& form = **found;
  const void* const identity = form.identity(motion);
  if (const auto shared = motion_refs_.find({identity, ops}); shared != motion_refs_.end())
    return shared->second;

  SavedMotion& saved = out_.motions.emplace_back();
  motion_keys_.emplace_back(identity, ops);
  if (const std::string* name = names_.name_of(identity, ops)) {
    saved.kind = Recipe::Kind::named;
    saved.text = *name;
  } else {
    saved.kind = form.kind;
    saved.parts = form.parts();
    form.describe(motion, saved);
  }
  if (is_custom(saved.timing.ease) || is_custom(saved.shake.fade) ||
      std::ranges::any_of(saved.keys, is_custom, &Recipe::Key::ease))
    refuse(custom_ease, site);
  const auto ref = static_cast<Ref>(out_.motions.size() - 1);
  if (identity) motion_refs_[{identity, ops}] = ref;
  return ref;
}

SavedEvent Exporter::event_of(const StoredCallback& callback, std::string_view what) {
  const HandlerCall* const call = as_handler_call(callback.ops, callback.bytes);
  if (call && call->handler->function) return {call->handler->name, call->argument};
  refuse(std::string(what) +
         (call ? " calls \"" + call->handler->name + "\", which was no event of its Catalog"
               : " was not made by Catalog::call"));
  return {};
}

void Exporter::describe_site(Site site, Move& move) {
  move.line = site.line;
  if (*site.file == '\0') return;
  const auto [found, is_new] = source_refs_.try_emplace(site.file, static_cast<Ref>(out_.sources.size()));
  if (is_new) out_.sources.emplace_back(source_keys_.emplace_back(site.file));
  move.source = found->second;
}

Timing Exporter::timing_of(const Span& span, const Ease& ease, ColorSpace space, Site site) {
  if (is_custom(ease)) refuse(custom_ease, site);
  Timing timing{.duration = Time::from_ticks(span.duration),
                .ease = ease,
                .delay = Time::from_ticks(span.delay),
                .repeat = span.repeat,
                .cycle_delay = Time::from_ticks(span.gap),
                .color_space = without_turns(space)};
  Access::count(timing.cycles) = span.cycles;
  return timing;
}

void Exporter::describe_play(const Record& record, SavedAnimation& animation) {
  static constexpr std::string_view hook_names[] = {"its callback", "its on_complete", "its on_end",
                                                    "its on_start", "its on_cycle"};
  if (record.has(Option::name))
    animation.name.assign(record.get<Option::name>().text, record.get<Option::name>().size);
  if (in_ring<Option::group>(record)) animation.group = record.get<Option::group>().key;
  if (in_ring<Option::clock>(record)) animation.subclock = record.get<Option::clock>().key;
  if (const ScopeState* scope = Scopes::scope_of(record)) {
    const std::string* const name = names_.name_of(*scope);
    name ? static_cast<void>(animation.scope = *name) : refuse("its Scope has no name in the Catalog");
  }
  animation.keep = record.is(Flag::keep);
  animation.decorative = in_ring<Option::decorative>(record);
  for (unsigned hook = 0; hook < std::size(hook_names); ++hook) {
    if (!record.has(static_cast<Hook>(hook))) continue;
    const StoredCallback& stored = record.callback(static_cast<Hook>(hook));
    animation.events[hook] = event_of(holder_of(stored), hook_names[hook]);
  }
}

void Exporter::describe_playhead(const Record& record, SavedAnimation& animation) const {
  using Stage = SavedAnimation::Stage;
  const Ticks now = engine_.now();
  const Playhead head = record.head();
  animation.stage = record.is(Flag::begun)    ? Stage::playing
                    : record.is(Flag::queued) ? Stage::queued
                                              : Stage::waiting;
  animation.reads_start = !record.is(Flag::has_start);
  animation.owes_start = record.is(Flag::owes_start);
  animation.since = Time::from_ticks(head.base);
  animation.played = Time::from_ticks(head.paused ? head.anchor : plus(now, -head.anchor));
  animation.rate = record.own_rate();
  animation.reversed = head.reversed;
  animation.paused = record.is(Flag::paused_itself);
  animation.resting = head.resting;
  animation.cycle = record.get_or<Option::cycle>(0);
  // What happened to its target before this instant no longer matters.
  const bool is_recent = (record.options ? record.options->stamp : record.anchor) == now;
  animation.off_curve = is_recent && record.is(Flag::off_curve);
}

void Exporter::describe_tween(const Record& record, const Codec& codec, SavedAnimation& animation) {
  const Storage& storage = engine_.storage;
  const Type type = record.type();
  const TweenEnds ends = ends_of(storage, record, type);
  animation.call = static_cast<Call>(record.ends());
  animation.from = codec.encode(ends.from);
  animation.to = codec.encode(ends.to);
  animation.timing = timing_of(record.span(), record.ease(), record.color_space(), {});
  if (const void* amount = amount_of(storage, record)) animation.amount = codec.encode(amount);
  if (record.has(Option::pace)) {
    animation.timing.speed = record.get<Option::pace>().speed;
    Access::count(animation.timing.cycles) = record.get<Option::pace>().cycles;
  }
  if (record.has(Option::knot) && record.get<Option::knot>().position >= 0) {
    const Knot& knot = record.get<Option::knot>();
    const Phase phase = phase_at(record.span(), knot.position);
    animation.knot = {phase.cycle, Time::from_ticks(phase.offset),
                      codec.encode(storage.get(knot.value, type))};
  }
  if (!record.has(Option::leader)) return;
  animation.call = Call::follow;
  const void* const leader = record.get<Option::leader>().address;
  if (!leader) return refuse("it follows a function; follow a named target instead");
  animation.leader = find_target(leader, size_of(type));
  if (animation.leader == no_ref) return refuse("what it follows has no name in the Catalog");
  if (use(animation.leader, type, false, {})) used_.pop_back();
}

void Exporter::describe_single(const Record& record, SavedAnimation& animation) {
  if (record.has(Option::setter)) return refuse("it has a setter; give it a named accessor instead");
  animation.is_offset = record.offset() != nullptr;
  for_each_target(
      record, [&](const void* address, std::size_t size) { animation.target = find_target(address, size); });
  const Codec* const codec = use(animation.target, record.type(), animation.is_offset, {});
  if (!codec) return;
  if (record.is(Flag::has_before))
    animation.before = codec->encode(before_of(engine_, record, record.type()));
  if (!is_motion(record)) return describe_tween(record, *codec, animation);
  const MotionState& state = record.as<MotionState>();
  animation.call = record.ends() == Ends::to ? Call::spring : Call::play;
  animation.motion = motion_of(state.ops, engine_.storage.get(state.motion, state.ops->object), *codec, {});
}

SavedAnimation Exporter::describe(const Record& record) {
  SavedAnimation animation;
  animation.handle = {record.index, record.generation};
  describe_site(engine_.site_of(record), animation);
  if (record.kind->is_task()) {
    refuse("a coroutine cannot be saved");
  } else if (record.kind->channels) {
    describe_timeline(record, animation);
  } else if (record.kind == &kind_of_timers()) {
    animation.call = record.total() == never ? Call::every : Call::after;
    animation.timing.duration = Time::from_ticks(record.duration);
  } else {
    describe_single(record, animation);
  }
  describe_play(record, animation);
  describe_playhead(record, animation);
  return animation;
}

// `is_saved` tells the animations by their records.
void Exporter::describe_target(const Target& target, SavedTarget& saved,
                               const std::vector<bool>& is_saved) const {
  const Codec& codec = *target.named.codec;
  const Proxy* const proxy = target.proxy;
  if (!proxy || !proxy->accessor) {
    saved.value = codec.encode(target.named.binding.reach);
  } else if (const Object value = codec.make({}, nullptr);
             engine_.call_getter(*proxy->accessor, engine_.proxies.reach_of(*proxy), value.get())) {
    saved.value = codec.encode(value.get());
  }
  if (!proxy || !proxy->first_offset) return;

  const Offset* offset = proxy->first_offset;
  do {
    if (const Index owner = engine_.records.owner_of(offset->output).index; is_saved[owner])
      saved.offsets.push_back(
          {owner, (codec.offsets ? *codec.offsets : codec).encode(engine_.proxies.get(*offset))});
    offset = offset->next;
  } while (offset != proxy->first_offset);
  Value base = codec.encode(engine_.proxies.base_of(*proxy));
  Value written = proxy->details().is_unread
                      ? saved.value
                      : codec.encode(engine_.proxies.get(*proxy, proxy->details().last));
  if (saved.offsets.empty()) {
    // Those that were left out are not to stay in it for good.
    if (saved.value == written) saved.value = std::move(base);
    return;
  }
  saved.base = std::move(base);
  if (written != saved.value) saved.written = std::move(written);
}

// One that follows another follower sees it before or after that has moved, by the order of their rows.
void Exporter::order_followers() {
  std::map<Index, SavedAnimation*> by_slot;
  for (SavedAnimation& animation : out_.animations) {
    if (animation.call == Call::follow) by_slot[animation.handle.slot] = &animation;
  }
  std::vector<SavedAnimation*> order;
  engine_.tables.for_each_follower([&](Index slot) {
    if (const auto found = by_slot.find(slot); found != by_slot.end()) order.push_back(found->second);
  });
  // The order of creation goes without saying.
  if (std::ranges::is_sorted(order)) return;
  for (std::uint32_t turn = 0; turn < order.size(); ++turn) order[turn]->turn = turn;
}

Result<Description> Exporter::run(bool leave_out_unsavable, std::span<const Group> leave_out_groups) {
  const Records& records = engine_.records;
  std::vector<const Record*> living;
  living.reserve(engine_.size());
  for (Index index = 0; index < records.used(); ++index) {
    if (records[index].is(Flag::ending))
      return Error{"callbacks are still owed, after an exception or a runaway; update once more first"};
    if (records[index].alive()) living.push_back(&records[index]);
  }
  std::ranges::sort(living, {},
                    [&](const Record* record) { return engine_.records.sequence_of(record->index); });

  HandleTable handles = HandleTable::of(records);
  std::vector<bool> is_saved(records.used());
  Error error;
  std::size_t unsavable = 0;
  out_.animations.reserve(living.size());
  for (const Record* record : living) {
    if (!is_in_any(*record, leave_out_groups)) {
      const Mark mark{targets_.size(), out_.motions.size(), out_.sources.size()};
      fault_.clear();
      used_.clear();
      SavedAnimation animation = describe(*record);
      if (fault_.empty()) {
        for (const Ref target : used_) targets_[target].is_animated = true;
        out_.animations.push_back(std::move(animation));
        is_saved[record->index] = true;
        continue;
      }
      take_back(mark);
      if (!leave_out_unsavable) {
        const Site site = fault_site_.line != 0 ? fault_site_ : engine_.site_of(*record);
        if (unsavable++ == 0) error = {"", site.line, 0, site.file};
        error.message += '\n' + fault_line(info_of(engine_, *record), site, fault_);
      }
    }
    handles.next.push_back({record->index, record->generation + 1});
  }
  if (unsavable > 0) {
    error.message.insert(
        0, std::to_string(unsavable) + (unsavable == 1 ? " animation" : " animations") + " cannot be saved:");
    return error;
  }

  for (std::size_t number = 0; number < targets_.size(); ++number) {
    if (targets_[number].is_animated) describe_target(targets_[number], out_.targets[number], is_saved);
  }
  order_followers();
  out_.next_handles = std::move(handles.next);
  out_.first_generation = handles.first_generation;
  out_.reduced_motion = engine_.reduces_motion;
  engine_.lists.for_each_clock([&](std::uint64_t number, ClockState state) {
    out_.subclocks.push_back({number, state.rate, state.paused});
  });
  std::ranges::sort(out_.subclocks, {}, &SavedClock::number);
  return std::move(out_);
}

Result<Description> export_state(const Animator& animator, const Names& names, bool leave_out_unsavable,
                                 std::span<const Group> leave_out_groups) {
  // Calling a getter needs this, and changes nothing.
  auto& engine = const_cast<Engine&>(Access::engine(animator));
  if (engine.in_users_code()) return Error{"save_state cannot be called from a callback, a setter or a task"};
  const Engine::QuestionsOnly guard(engine);
  return Exporter(engine, names).run(leave_out_unsavable, leave_out_groups);
}

}  // namespace twixt::detail::saving
