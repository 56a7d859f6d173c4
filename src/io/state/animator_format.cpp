#include "io/state/animator_format.hpp"

#include <twixt/timeline.hpp>

#include <array>
#include <limits>
#include <unordered_map>

#include "io/limits.hpp"
#include "io/text/quoting.hpp"
#include "motions/cycles.hpp"

namespace twixt::detail::saving {

namespace {

constexpr std::array<std::string_view, 12> call_words{
    "to", "from", "from_to", "by", "follow", "spring", "play", "after", "every", "timeline", "call", "loop"};
constexpr std::array<std::string_view, 3> stage_words{"playing", "waiting", "queued"};
// By Hook.
constexpr std::array<std::string_view, 5> hook_words{"event", "on_complete", "on_end", "on_start",
                                                     "on_cycle"};

constexpr Form::Lines one_line = Form::Lines::one_line;
constexpr Form::Lines many_lines = Form::Lines::many_lines;

class AnimatorFormat {
 public:
  AnimatorFormat(Form& form, Description& description) : form_(form), all_(description) {}

  void transfer() {
    form_.optional("reduced_motion", all_.reduced_motion);
    form_.list("subclocks", all_.subclocks, io::max_saved_animations, many_lines,
               [&](SavedClock& clock) { subclock(clock); });
    form_.list("files", all_.sources, io::max_saved_sources, many_lines,
               [&](std::string& source) { form_.text(source); });
    form_.list("targets", all_.targets, io::max_keys, many_lines, [&](SavedTarget& saved) { target(saved); });
    form_.list("motions", all_.motions, io::max_keys, many_lines, [&](SavedMotion& motion) {
      motion.place = form_.place();
      form_.object("a motion", one_line, [&] { transfer_recipe(form_, motion); });
    });
    form_.list("animations", all_.animations, io::max_saved_animations, many_lines,
               [&](SavedAnimation& saved) { animation(saved); });
    form_.list("next_handles", all_.next_handles, io::max_saved_animations, one_line,
               [&](SavedHandle& next) { handle(next, UINT32_MAX); });
    if (form_.is_reading() && form_.is_sound()) check_slots();
    if (form_.need("first_generation")) form_.whole(all_.first_generation, 1, UINT32_MAX - 1);
  }

 private:
  using Stage = SavedAnimation::Stage;

  void subclock(SavedClock& clock) {
    form_.object("a subclock", one_line, [&] {
      if (form_.need("subclock")) form_.natural(clock.number);
      if (form_.has("rate", clock.rate != 1)) form_.finite(clock.rate, 0, std::numeric_limits<double>::max());
      form_.optional("paused", clock.paused);
    });
  }

  void target(SavedTarget& saved) {
    saved.place = form_.place();
    form_.object("a target", one_line, [&] {
      if (form_.need("name")) form_.name(saved.name);
      if (form_.is_reading() &&
          !target_refs_.try_emplace(saved.name, static_cast<Ref>(target_refs_.size())).second)
        form_.fail("there is a target " + io::cite(saved.name) + " already");
      transfer_type(form_, saved.parts);
      form_.optional("value", saved.value, saved.parts);
      form_.list("offsets", saved.offsets, io::max_keys, one_line, [&](SavedOffset& offset) {
        form_.object("an offset", one_line, [&] {
          if (form_.need("slot")) form_.whole(offset.owner, 0, UINT32_MAX);
          if (form_.need("value")) form_.value(offset.value, offset_parts(saved.parts, one_double_));
        });
      });
      if (saved.offsets.empty()) return;
      if (form_.need("base")) form_.value(saved.base, saved.parts);
      form_.optional("written", saved.written, saved.parts);
    });
  }

  void handle(SavedHandle& saved, std::uint32_t last_generation) {
    form_.items(2, 2, 2, one_line, [&](std::size_t index) {
      index == 0 ? form_.whole(saved.slot, 0, UINT32_MAX) : form_.whole(saved.generation, 1, last_generation);
    });
  }

  void check_slots() {
    std::vector<bool> is_used(all_.animations.size() + all_.next_handles.size());
    const auto use = [&](std::uint32_t slot) {
      if (slot < is_used.size() && !is_used[slot]) {
        is_used[slot] = true;
        return;
      }
      form_.fail("the slot " + std::to_string(slot) +
                 " is repeated or too high: the handles of \"animations\" and " +
                 "\"next_handles\" must have each slot from 0 up once");
    };
    for (const SavedAnimation& saved : all_.animations) use(saved.handle.slot);
    for (const SavedHandle& next : all_.next_handles) use(next.slot);
    for (const SavedTarget& saved : all_.targets) {
      for (const SavedOffset& offset : saved.offsets) {
        if (offset.owner >= is_used.size())
          form_.fail("an offset of " + io::cite(saved.name) + " has a slot that no animation has");
      }
    }
  }

  void target_ref(std::string_view key, Ref& ref) {
    if (!form_.need(key)) return;
    if (!form_.is_reading()) return form_.text(all_.targets[ref].name);
    std::string name;
    form_.text(name);
    const auto found = target_refs_.find(name);
    if (found == target_refs_.end())
      return form_.fail(io::cite(name) + " is not among the file's \"targets\"");
    ref = found->second;
  }

  void index(Ref& ref, std::size_t count, std::string_view list) {
    form_.whole(ref, 0, UINT32_MAX);
    if (ref >= count) form_.fail(io::quote(list) + " has no item " + std::to_string(ref));
  }

  // Of its values. It is empty after a fault.
  const Parts& parts_of(Ref target, bool is_offset) const {
    if (target == no_ref) return no_parts_;
    const Parts& parts = all_.targets[target].parts;
    return is_offset ? offset_parts(parts, one_double_) : parts;
  }

  void need_value(std::string_view key, Value& value, const Move& move, bool must_be_finite = true) {
    const Parts& parts = parts_of(move.target, move.is_offset);
    if (form_.need(key)) form_.value(value, parts);
    form_.check(!must_be_finite || is_finite(value, parts), "this value must be finite");
  }

  void outlet(Move& move) {
    target_ref("target", move.target);
    if (move.call == Call::from_to || move.call == Call::play) form_.optional("offset", move.is_offset);
    if (is_motion(move.call) && form_.need("motion")) index(move.motion, all_.motions.size(), "motions");
  }

  void site(Move& move) {
    if (form_.has("file", move.source != no_ref)) index(move.source, all_.sources.size(), "files");
    if (form_.has("line", move.line != 0)) form_.whole(move.line, 0, std::numeric_limits<int>::max());
  }

  void event(SavedEvent& saved) {
    form_.object("an event", one_line, [&] {
      if (form_.need("name")) form_.name(saved.name);
      if (form_.has("argument", saved.argument != 0)) form_.integer(saved.argument, INT64_MIN, INT64_MAX);
    });
  }

  void cycle(std::string_view key, std::int64_t& number) {
    if (form_.has(key, number != 0)) form_.integer(number, 0, Span::endless - 1);
  }

  void animation(SavedAnimation& saved) {
    saved.place = form_.place();
    form_.object("an animation", saved.timeline ? many_lines : one_line, [&] {
      if (form_.need("call"))
        form_.word(saved.call, std::span(call_words).first(static_cast<std::size_t>(Call::call)));
      if (form_.has("name", !saved.name.empty())) form_.text(saved.name);
      if (is_tween(saved.call) || is_motion(saved.call)) outlet(saved);
      if (!is_timer(saved.call)) stage(saved);
      if (is_tween(saved.call)) tween(saved);
      if (is_timer(saved.call) && form_.need("duration"))
        form_.time(saved.timing.duration, Time::from_ticks(saved.call == Call::every ? 1 : 0), longest_time);
      if (saved.target != no_ref && !saved.is_offset)
        form_.optional("before", saved.before, parts_of(saved.target, false));
      if (saved.call == Call::timeline)
        timeline(saved.timeline ? *saved.timeline : saved.timeline.emplace(), saved.timing);
      playhead(saved);
      play(saved);
      if (form_.need("handle")) handle(saved.handle, UINT32_MAX - 1);
      site(saved);
    });
  }

  void stage(SavedAnimation& saved) {
    if (form_.has("stage", saved.stage != Stage::playing)) form_.word(saved.stage, stage_words);
    form_.check(!saved.is_offset || saved.stage != Stage::queued, "an offset cannot be queued");
    if (saved.stage != Stage::playing && !saved.is_offset && saved.call != Call::play)
      form_.optional("reads_start", saved.reads_start);
  }

  void tween(SavedAnimation& saved) {
    // What it is yet to read may be anything.
    const bool reads = saved.reads_start && saved.call != Call::from_to;
    need_value("from", saved.from, saved, !reads || saved.call == Call::from);
    need_value("to", saved.to, saved, !reads || saved.call == Call::to || saved.call == Call::follow);
    if (form_.has("amount", !saved.amount.empty())) {
      form_.value(saved.amount, parts_of(saved.target, saved.is_offset));
      form_.check(is_finite(saved.amount, parts_of(saved.target, saved.is_offset)),
                  "this value must be finite");
    }
    form_.check(saved.call != Call::by || !reads || !saved.amount.empty(),
                R"(a "by" that reads its start needs "amount")");
    if (saved.call == Call::follow) target_ref("follows", saved.leader);
    if (saved.call == Call::follow && form_.has("order", saved.turn != 0))
      form_.whole(saved.turn, 0, UINT32_MAX);
    transfer_timing(form_, saved.timing);
    if (saved.reads_start) return;
    form_.optional("retargeted", saved.knot, [&](SavedKnot& knot) {
      form_.object("a retarget", one_line, [&] {
        cycle("cycle", knot.cycle);
        form_.check(knot.cycle < cycle_count(saved.timing.cycles, saved.timing.repeat),
                    "it has no such cycle");
        if (form_.need("at")) form_.time(knot.at, {}, saved.timing.duration);
        need_value("value", knot.value, saved, false);
      });
    });
  }

  void playhead(SavedAnimation& saved) {
    constexpr double most = std::numeric_limits<double>::max();
    form_.optional("since", saved.since);
    form_.optional("played", saved.played);
    if (form_.has("rate", saved.rate != 1)) form_.finite(saved.rate, -most, most);
    form_.optional("reversed", saved.reversed);
    form_.optional("paused", saved.paused);
    form_.optional("keep", saved.keep);
    if (saved.keep) form_.optional("resting", saved.resting);
    cycle("cycle", saved.cycle);
    form_.optional("owes_start", saved.owes_start);
    form_.optional("just_changed", saved.off_curve);
  }

  void play(SavedAnimation& saved) {
    const auto number = [&](std::uint64_t& value) { form_.natural(value); };
    form_.optional("group", saved.group, number);
    form_.optional("subclock", saved.subclock, number);
    form_.optional("scope", saved.scope, [&](std::string& name) { form_.name(name); });
    form_.optional("decorative", saved.decorative);
    for (std::size_t hook = is_timer(saved.call) ? 0 : 1; hook < hook_words.size(); ++hook)
      form_.optional(hook_words[hook], saved.events[hook], [&](SavedEvent& call) { event(call); });
  }

  void repeats(Timing& timing, Time longest) {
    if (form_.need("duration")) form_.time(timing.duration, {}, longest);
    transfer_cycles(form_, timing);
    form_.check(timing.repeat != Repeat::mirror, "a timeline cannot be mirrored");
  }

  void timeline(SavedTimeline& saved, Timing& timing) {
    repeats(timing, Time::endless());
    if (timing.duration == Time::endless()) form_.optional("settles", saved.settles);
    form_.list("targets", saved.lanes, io::max_keys, many_lines, [&](Lane& each) { lane(each); });
    // Where each loop that is open ends.
    std::vector<std::size_t> ends;
    std::size_t count = 0;
    form_.list("steps", saved.steps, io::max_keys, many_lines, [&](SavedStep& each) {
      step(each);
      while (!ends.empty() && ends.back() == count) ends.pop_back();
      ++count;
      if (each.call != Call::loop) return;
      form_.check(ends.empty() || each.inner_steps <= ends.back() - count,
                  "this loop has more steps than the one around it");
      form_.check(ends.size() < Timeline::max_depth, "loops are nested too deep");
      ends.push_back(count + each.inner_steps);
    });
    form_.check(ends.empty() || ends.front() <= count, "a loop has more steps than there are after it");
    form_.list("labels", saved.labels, io::max_keys, one_line, [&](auto& label) {
      form_.object("a label", one_line, [&] {
        if (form_.need("name")) form_.name(label.first);
        if (form_.need("at")) form_.time(label.second, {}, longest_time);
      });
    });
    form_.optional("shows_cycle", saved.shows_cycle,
                   [&](std::int64_t& number) { form_.integer(number, 0, INT64_MAX); });
    form_.optional("fired", saved.fired,
                   [&](Fired& each) { form_.object("what has fired", one_line, [&] { fired(each); }); });
    form_.optional("sought", saved.sought);
    form_.optional("turned_back", saved.turns[0], [&](SavedTurn& each) { turn(each); });
    form_.optional("turned_forward", saved.turns[1], [&](SavedTurn& each) { turn(each); });
  }

  void fired(Fired& saved) {
    if (form_.need("at")) form_.time(saved.at, -longest_time, longest_time);
    bool is_all = saved.count == Fired::all;
    form_.optional("all", is_all);
    if (is_all) saved.count = Fired::all;
    if (!is_all && form_.need("calls")) form_.whole(saved.count, 0, Fired::all - 1);
  }

  void turn(SavedTurn& saved) {
    form_.object("a turn", one_line, [&] {
      fired(saved);
      cycle("cycle", saved.cycle);
      form_.optional("sought", saved.sought);
    });
  }

  void lane(Lane& saved) {
    form_.object("a timeline's target", one_line, [&] {
      target_ref("target", saved.target);
      form_.optional("offset", saved.is_offset);
      form_.optional("lost", saved.lost);
      if (saved.lost) return;
      if (!saved.is_offset && form_.need("start")) form_.value(saved.start, parts_of(saved.target, false));
      form_.optional("waits", saved.waits);
      form_.optional("unwritten", saved.unwritten);
      form_.optional("shows", saved.shows,
                     [&](Time& time) { form_.time(time, -Time::endless(), Time::endless()); });
      if (form_.has("order", saved.turn != 0)) form_.whole(saved.turn, 0, UINT32_MAX);
    });
  }

  void step(SavedStep& saved) {
    saved.place = form_.place();
    form_.object("a step", one_line, [&] {
      if (form_.need("at")) form_.time(saved.at, {}, longest_time);
      if (form_.need("call")) form_.word(saved.call, call_words);
      const Call call = saved.call;
      if (call == Call::call) {
        if (form_.need("event")) event(saved.event);
        return form_.optional("skippable", saved.skippable);
      }
      if (call == Call::loop) {
        repeats(saved.timing, longest_time);
        if (form_.need("steps")) form_.whole(saved.inner_steps, 0, io::max_keys);
        return;
      }
      form_.check(call < Call::follow || call == Call::play, "a timeline has no such step");
      outlet(saved);
      if (call == Call::from || call == Call::from_to) need_value("from", saved.from, saved);
      if (call == Call::to || call == Call::from_to) need_value("to", saved.to, saved);
      if (call == Call::by) need_value("amount", saved.amount, saved);
      if (call == Call::from_to) form_.optional("whole_turns", saved.whole_turns);
      if (call != Call::play) transfer_timing(form_, saved.timing);
      site(saved);
    });
  }

  Form& form_;
  Description& all_;
  std::unordered_map<std::string, Ref> target_refs_;
  const Parts one_double_{Layout::real};
  const Parts no_parts_;
};

}  // namespace

void transfer_animator(Form& form, Description& description) { AnimatorFormat(form, description).transfer(); }

std::string_view call_name(Call call) { return call_words.at(static_cast<std::size_t>(call)); }

}  // namespace twixt::detail::saving
