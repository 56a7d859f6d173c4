#include <twixt/io/gltf.hpp>
#include <twixt/io/player.hpp>

#include <algorithm>
#include <map>
#include <memory>

#include "io/clip/clip_data.hpp"
#include "io/player/track_follower.hpp"
#include "io/text/quoting.hpp"

namespace twixt {
namespace {

/// How often something in a clip repeats.
struct Cycle {
  Wrap wrap;
  Time length;

  friend auto operator<=>(const Cycle&, const Cycle&) = default;

  bool repeats() const { return wrap != Wrap::clamp && length > Time{}; }

  Timeline timeline() const {
    Timeline timeline;
    timeline.wait(length);
    if (repeats()) timeline.cycles(endless, wrap == Wrap::loop ? Repeat::restart : Repeat::ping_pong);
    return timeline;
  }
};

Cycle cycle_of(const Clip& clip) { return {clip.wrap(), clip.length()}; }

/// Of a Cue or of ClipTrackOptions.
template <class Item>
Cycle cycle_of(const Clip& clip, const Item& item) {
  return {item.wrap.value_or(clip.wrap()), item.length.value_or(clip.length())};
}

/// If so, the timeline itself loops, which gives the player's Handle cycles and their events.
bool has_one_cycle(const Clip& clip) {
  const auto follows = [&](const auto& item) { return cycle_of(clip, item) == cycle_of(clip); };
  return std::ranges::all_of(clip.cues(), follows) &&
         std::ranges::all_of(io::ClipAccess::data(clip).tracks.in_order(),
                             [&](const io::TrackData* track) { return follows(track->options); });
}

void add_cues(const Clip& clip, const Callback<void(const Cue&)>& on_cue, bool one_cycle,
              Timeline& timeline) {
  struct Listener {
    Clip clip;
    Callback<void(const Cue&)> on_cue;
  };
  const auto listener = std::make_shared<const Listener>(Listener{clip, on_cue});
  std::map<Cycle, Timeline> loops;
  for (const Cue& cue : listener->clip.cues()) {
    if (!io::cue_period(clip, cue)) continue;
    const Cycle cycle = cycle_of(clip, cue);
    Timeline& owner =
        one_cycle || !cycle.repeats() ? timeline : loops.try_emplace(cycle, cycle.timeline()).first->second;
    owner.call([listener, &cue] { listener->on_cue(cue); }, At::time(cue.time));
  }
  for (const auto& [cycle, loop] : loops) timeline.add(loop, At::time({}));
}

/// The time in the new clip that is at the same part of the same cycle.
Time same_phase(Time elapsed, Cycle from, Cycle to) {
  if (from == to || from.length == Time{}) return elapsed;
  const std::int64_t cycles = from.repeats() ? elapsed.ticks() / from.length.ticks() : 0;
  const Time into_cycle = elapsed - from.length * cycles;
  const Time scaled = to.length * (into_cycle.seconds() / from.length.seconds());
  return to.repeats() ? to.length * cycles + scaled : scaled;
}

}  // namespace

Result<void> ClipPlayer::add(Binding binding) {
  Timeline trial;
  if (Result<void> bound = binding.add_step(clip_, binding.track, false, trial); !bound) return bound;
  if (Result<void> sound = trial.validate(); !sound) return sound;
  bindings_.push_back(std::move(binding));
  return {};
}

Result<void> ClipPlayer::bind_floats(std::string_view track, std::span<float> targets) {
  const auto add_step = [targets](const Clip& clip, std::string_view name, bool one_cycle,
                                  Timeline& timeline) -> Result<void> {
    const Result<std::vector<Track<float>>> found = clip.float_tracks(name, one_cycle);
    if (!found) return found.error();
    if (found->size() != targets.size()) {
      return io::track_error(
          name, "it has " + std::to_string(found->size()) + " floats, not " + std::to_string(targets.size()));
    }
    for (std::size_t i = 0; i < targets.size(); ++i)
      play_track<float>(&targets[i], (*found)[i], one_cycle, timeline);
    return {};
  };
  return add({std::string(track), add_step});
}

Result<void> ClipPlayer::unbind(std::string_view track) {
  const auto is_of_track = [&](const Binding& binding) { return binding.track == track; };
  if (std::ranges::none_of(bindings_, is_of_track)) return io::track_error(track, "it is not bound");
  if (animator_ == nullptr || !animator_->alive(handle_)) {
    std::erase_if(bindings_, is_of_track);
    return {};
  }
  std::vector<Binding> rest = bindings_;
  std::erase_if(rest, is_of_track);
  return replace(clip_, std::move(rest));
}

Result<Timeline> ClipPlayer::make_timeline(const Clip& clip, const std::vector<Binding>& bindings) const {
  const bool one_cycle = has_one_cycle(clip);
  Timeline timeline = Cycle{one_cycle ? clip.wrap() : Wrap::clamp, clip.length()}.timeline();
  for (const Binding& binding : bindings) {
    if (const Result<void> bound = binding.add_step(clip, binding.track, one_cycle, timeline); !bound)
      return bound.error();
  }
  if (on_cue_) add_cues(clip, on_cue_, one_cycle, timeline);
  return timeline;
}

// Every binding has been tried on this clip.
Timeline ClipPlayer::timeline() const { return *make_timeline(clip_, bindings_); }

Handle ClipPlayer::play(Animator& animator, const Play& play) {
  // Setters and cues claim no target, so the new timeline would not replace them.
  if (animator_ == &animator) animator.cancel(handle_);
  animator_ = &animator;
  return handle_ = animator.play(timeline(), play);
}

Result<void> ClipPlayer::set_clip(const Clip& clip) {
  std::vector<Binding> bindings = bindings_;
  io::TrackFollower follower(clip_, clip);
  for (Binding& binding : bindings) {
    Result<std::string> track = follower.follow(binding.track);
    if (!track) return track.error();
    binding.track = std::move(*track);
  }
  return replace(clip, std::move(bindings));
}

Result<void> ClipPlayer::replace(const Clip& clip, std::vector<Binding> bindings) {
  const Result<Timeline> timeline = make_timeline(clip, bindings);
  if (!timeline) return timeline.error();
  if (const std::optional<Time> elapsed = animator_ != nullptr ? animator_->elapsed(handle_) : std::nullopt) {
    const Time time = std::min(same_phase(*elapsed, cycle_of(clip_), cycle_of(clip)), timeline->total());
    if (!animator_->reload(handle_, *timeline, time))
      return Error{
          "the Animator refused to reload the clip, as it does from the clip's own callbacks and while it is "
          "queued"};
  }
  clip_ = clip;
  bindings_ = std::move(bindings);
  return {};
}

Result<bool> ClipPlayer::reload(io::FileWatcher& file, io::Report* report) {
  if (report != nullptr) *report = {};
  if (!file.changed()) return false;
  const Result<std::vector<Clip>> clips = io::load_clips(file.path(), report);
  if (!clips) return clips.error();

  const bool only_one = clips->size() == 1;
  Result<void> taken;
  if (const auto count = std::ranges::count(*clips, clip_.name(), &Clip::name); only_one || count == 1) {
    taken = set_clip(only_one ? clips->front() : *std::ranges::find(*clips, clip_.name(), &Clip::name));
  } else {
    taken = Error{"the model has " + std::to_string(count) + " animations named " + io::cite(clip_.name())};
  }
  if (taken) return true;
  if (report != nullptr) report->errors.push_back(taken.error());
  return taken.error();
}

}  // namespace twixt
