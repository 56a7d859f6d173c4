#include <algorithm>
#include <cstdint>
#include <map>
#include <queue>
#include <tuple>
#include <utility>

#include "io/clip/clip_data.hpp"
#include "io/clip/matching.hpp"

namespace twixt {
namespace {

using namespace io;

/// The crossings of one cue that are still to be listed, `step` ticks apart.
struct Crossings {
  CueHit next;
  std::int64_t step = 0;
  std::int64_t left = 0;
};

/// Those in (after, until], from the first or from the last.
Crossings crossings(CueHit first, Time period, std::int64_t after, std::int64_t until, bool backwards) {
  const std::int64_t start = first.time.ticks();
  const std::int64_t step = period.ticks();
  const auto count_until = [&](std::int64_t time) {
    return time < start ? 0 : step == 0 ? 1 : (time - start) / step + 1;
  };
  const std::int64_t passed = count_until(after);
  const std::int64_t left = count_until(until) - passed;
  if (left > 0) first.time = Time::from_ticks(start + (backwards ? passed + left - 1 : passed) * step);
  return {first, backwards ? -step : step, left};
}

/// The cues that are ever crossed, each at its first crossing and in order, by their period.
using CueIndex = std::map<Time, std::vector<CueHit>>;

Result<CueIndex> index_cues(const Clip& clip) {
  CueIndex index;
  for (std::size_t i = 0; i < clip.cues().size(); ++i) {
    const Cue& cue = clip.cues()[i];
    if (const std::optional<Time> period = cue_period(clip, cue)) index[*period].push_back({cue.time, i});
  }
  return index;
}

/// Those of some cues with one period that may be crossed in (after, until]. A step that crosses the
/// period's seam has two runs of them.
std::array<std::span<const CueHit>, 2> candidates(std::span<const CueHit> cues, Time period,
                                                  std::int64_t after, std::int64_t until) {
  const auto within = [&](std::int64_t low, std::int64_t high) {
    const auto ticks = [](const CueHit& cue) { return cue.time.ticks(); };
    return std::span(std::ranges::upper_bound(cues, low, {}, ticks),
                     std::ranges::upper_bound(cues, high, {}, ticks));
  };
  const std::int64_t step = period.ticks();
  if (step == 0) return {within(after, until)};
  if (until - after >= step) return {within(-1, until)};
  const std::int64_t low = after < 0 ? after : after % step;
  const std::int64_t high = low + (until - after);
  return {within(low, high), within(low - step, high - step)};
}

std::vector<CueNotes> carry_over(const ClipData& old, const std::vector<Cue>& cues) {
  Matching matching(old.cues.size(), cues.size());
  const auto pair_by = [&](auto identity) {
    matching.pair_by([&](std::size_t i) { return identity(old.cues[i]); },
                     [&](std::size_t i) { return identity(cues[i]); });
  };
  pair_by([](const Cue& cue) { return std::pair(cue.time, cue.name); });
  pair_by([](const Cue& cue) { return std::pair(cue.name, cue.data); });

  std::vector<CueNotes> notes(cues.size());
  for (std::size_t i = 0; i < cues.size(); ++i) {
    if (const std::optional<std::size_t> origin = matching.origin(i)) {
      notes[i] = old.cue_notes[*origin];
      notes[i].data_is_json = notes[i].data_is_json && cues[i].data == old.cues[*origin].data;
    }
  }
  return notes;
}

}  // namespace

std::optional<Time> io::cue_period(const Clip& clip, const Cue& cue) {
  const Time length = cue.length.value_or(clip.length());
  if (cue.time > length) return std::nullopt;
  const Wrap wrap = cue.wrap.value_or(clip.wrap());
  return wrap == Wrap::clamp ? Time{} : wrap == Wrap::loop ? length : length * 2;
}

std::span<const Cue> Clip::cues() const { return data_->cues; }

Result<void> Clip::set_cues(std::vector<Cue> cues) {
  for (std::size_t i = 0; i < cues.size(); ++i) {
    Cue& cue = cues[i];
    cue.length = unless_zero(cue.length);
    for (const auto& fault : {time_fault(cue.time, "time"), time_fault(cue.length.value_or(Time{}), "length"),
                              text_fault(cue.name), text_fault(cue.data)}) {
      if (fault) return Error{"cues[" + std::to_string(i) + "]: " + *fault};
    }
  }
  ClipData& data = edit();
  if (!cues.empty()) data.mention(ClipField::cues);
  data.cue_notes = carry_over(data, cues);
  data.cues = std::move(cues);
  data.settle_cues();
  return {};
}

std::vector<CueHit> Clip::cues_between(Time from, Time to, std::size_t limit) const {
  const bool backwards = to < from;
  const Time low = std::min(from, to);
  const Time high = std::max(from, to);
  if (!low.valid() || high <= Time{}) return {};
  // One tick short of endless, so that a count of crossings cannot overflow.
  const std::int64_t until = std::min(high.ticks(), Time::endless().ticks() - 1);
  const std::int64_t after = low > Time{} ? std::min(low.ticks(), until) : -1;

  // At a loop's seam, the cue that ends one cycle comes before the one that starts the next.
  const auto order = [&](const Crossings& of) {
    return std::tuple(of.next.time, data_->cues[of.next.index].time == Time{}, of.next.index);
  };
  const auto later = [&](const Crossings& a, const Crossings& b) {
    return backwards ? order(a) < order(b) : order(b) < order(a);
  };
  std::priority_queue<Crossings, std::vector<Crossings>, decltype(later)> pending(later);
  const auto index = *data_->cue_index.get<CueIndex>({wrap(), length()}, [&] { return index_cues(*this); });
  for (const auto& [period, group] : *index) {
    for (const std::span<const CueHit> run : candidates(group, period, after, until)) {
      for (const CueHit& first : run) {
        const Crossings found = crossings(first, period, after, until, backwards);
        if (found.left > 0) pending.push(found);
      }
    }
  }

  std::vector<CueHit> hits;
  while (!pending.empty() && hits.size() < limit) {
    Crossings first = pending.top();
    pending.pop();
    hits.push_back(first.next);
    first.next.time += Time::from_ticks(first.step);
    if (--first.left > 0) pending.push(first);
  }
  return hits;
}

}  // namespace twixt
