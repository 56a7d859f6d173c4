#include "io/clip/clip_data.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "io/limits.hpp"
#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"

namespace twixt::io {
namespace {

/// The indices of `items` in stable order of time, or none if they are in order already.
template <class Item>
std::vector<std::size_t> time_order(const std::vector<Item>& items) {
  if (std::ranges::is_sorted(items, std::less{}, &Item::time)) return {};
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, std::less{}, [&](std::size_t i) { return std::pair(items[i].time, i); });
  return order;
}

/// `items` holds the same number of entries for each index.
template <class Item>
void reorder(std::vector<Item>& items, const std::vector<std::size_t>& order) {
  if (order.empty()) return;
  const std::size_t each = items.size() / order.size();
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const std::size_t index : order) {
    for (std::size_t i = 0; i < each; ++i) sorted.push_back(std::move(items[index * each + i]));
  }
  items = std::move(sorted);
}

}  // namespace

void TrackData::sort_keys() {
  const std::vector<std::size_t> order = time_order(keys);
  reorder(keys, order);
  for (std::vector<float>* numbers : {&values, &in, &out}) reorder(*numbers, order);
}

std::vector<const TrackData*> TrackList::in_order() const {
  std::vector<const TrackData*> tracks;
  tracks.reserve(by_place_.size());
  for (const auto& [place, track] : by_place_) tracks.push_back(track.get());
  return tracks;
}

const TrackData* TrackList::find(std::string_view name) const {
  const auto entry = places_.find(name);
  return entry != places_.end() ? by_place_.at(entry->second).get() : nullptr;
}

void TrackList::put(TrackData&& track) {
  const std::uint64_t next = by_place_.empty() ? 0 : by_place_.rbegin()->first + 1;
  std::shared_ptr<const TrackData>& slot = by_place_[places_.try_emplace(track.name, next).first->second];
  if (slot) ends_.erase(ends_.find(slot->end()));
  ends_.insert(track.end());
  slot = std::make_shared<const TrackData>(std::move(track));
}

void TrackList::rename(std::string_view name, std::string_view new_name) {
  auto entry = places_.extract(places_.find(name));
  entry.key() = new_name;
  std::shared_ptr<const TrackData>& slot = by_place_.at(entry.mapped());
  auto renamed = std::make_shared<TrackData>(*slot);
  renamed->name = entry.key();
  slot = std::move(renamed);
  places_.insert(std::move(entry));
}

void TrackList::remove(std::string_view name) {
  const auto slot = by_place_.find(places_.extract(places_.find(name)).mapped());
  ends_.erase(ends_.find(slot->second->end()));
  by_place_.erase(slot);
}

void ClipData::settle_cues() {
  const std::vector<std::size_t> order = time_order(cues);
  reorder(cues, order);
  reorder(cue_notes, order);
  cues_end = {};
  for (const Cue& cue : cues) cues_end = std::max(cues_end, cue.length.value_or(cue.time));
  cue_index.clear();
}

Result<const TrackData*> ClipData::find_track(std::string_view track_name) const {
  if (const TrackData* track = tracks.find(track_name)) return track;
  std::vector<std::string_view> names;
  for (const TrackData* track : tracks.in_order()) names.emplace_back(track->name);
  const std::string_view meant = likely_meant(track_name, names);
  return Error{"the clip has no track " + cite(track_name) +
               (meant.empty() ? "" : "; did you mean " + cite(meant) + "?")};
}

void ClipData::mention(ClipField field) {
  if (std::ranges::find(members, field, &ClipMember::field) != members.end()) return;
  const auto later = [&](const ClipMember& member) {
    return member.field > field && member.field != ClipField::extra;
  };
  members.insert(std::ranges::find_if(members, later), {field});
}

std::optional<std::string> time_fault(Time time, std::string_view what) {
  const auto fault = [&](const std::string& rest) { return "the " + std::string(what) + rest; };
  if (!time.valid()) return fault(" is not a number");
  if (time < Time{}) return fault(' ' + format_seconds(time) + " s is negative");
  if (time > std::chrono::seconds(max_seconds))
    return fault(" is past the limit of " + std::to_string(max_seconds) + " s");
  return std::nullopt;
}

std::optional<std::string> key_time_fault(Time time, Wrap wrap) {
  if (!time.valid() || time >= Time{}) return time_fault(time, "time");
  if (wrap != Wrap::clamp)
    return "the time " + format_seconds(time) + " s is negative, in a track that wraps";
  return time_fault(-time, "time");
}

Error track_error(std::string_view name, const std::string& message) {
  return Error{"track " + cite(name) + ": " + message};
}

std::optional<std::string> text_fault(std::string_view text) {
  return is_utf8(text) ? std::nullopt : std::optional(cite(text) + " is not UTF-8");
}

std::optional<std::string> value_fault(TrackType type, std::span<const float> value) {
  if (!std::ranges::all_of(value, [](float number) { return std::isfinite(number); }))
    return "the value is not finite";
  // Near the largest float, a colour would overflow on its way to Oklab.
  constexpr float brightest = 1e6;
  if (type == TrackType::color &&
      std::ranges::any_of(value, [](float number) { return std::abs(number) > brightest; })) {
    return "a colour's numbers run from 0 to 1, or up to 1000000 for HDR";
  }
  if (type == TrackType::quat && std::ranges::count(value, 0.f) == std::ssize(value)) {
    return "a quat of four zeros is not a rotation; no rotation is [0, 0, 0, 1]";
  }
  return std::nullopt;
}

}  // namespace twixt::io
