#pragma once

#include <unordered_map>

#include "playback/engine/engine.hpp"
#include "playback/saving/saving.hpp"

namespace twixt::detail {
struct Channel;
struct Plan;
struct Script;
}  // namespace twixt::detail

namespace twixt::detail::saving {

// Describes an engine's animations one by one. What finds that one cannot be saved calls refuse(), and goes
// on.
class Exporter {
 public:
  Exporter(Engine& engine, const Names& names) : engine_(engine), names_(names) {}

  Result<Description> run(bool leave_out_unsavable, std::span<const Group> leave_out_groups);

 private:
  struct Target {
    NamedTarget named;
    TargetKey key;
    const Proxy* proxy;  // null if it has none
    bool is_animated = false;
  };
  // How long the lists were before an animation.
  struct Mark {
    std::size_t targets, motions, sources;
  };

  // export.cpp
  const StoredCallback& holder_of(const StoredCallback& stored) const;
  void refuse(std::string_view why, Site site = {});
  void take_back(Mark mark);
  SavedAnimation describe(const Record& record);
  void describe_play(const Record& record, SavedAnimation& animation);
  void describe_playhead(const Record& record, SavedAnimation& animation) const;
  void describe_single(const Record& record, SavedAnimation& animation);
  void describe_tween(const Record& record, const Codec& codec, SavedAnimation& animation);
  void describe_target(const Target& target, SavedTarget& saved, const std::vector<bool>& is_saved) const;
  void order_followers();
  void describe_site(Site site, Move& move);
  Timing timing_of(const Span& span, const Ease& ease, ColorSpace space, Site site);
  SavedEvent event_of(const StoredCallback& callback, std::string_view what);
  // `address` is as Claims knows it. No target is animated until `use` says so. no_ref if it has no name.
  Ref find_target(const void* address, std::size_t size);
  // The codec of the values that an output gives it; null after refusing.
  const Codec* use(Ref target, Type values, bool is_offset, Site site);
  Ref motion_of(const MotionOps* ops, const void* motion, const Codec& codec, Site site);

  // export_timeline.cpp
  void describe_timeline(const Record& record, SavedAnimation& animation);
  Lane lane_of(const Record& record, const Channel& channel, Ticks time, const Codec*& codec);
  void add_lost(const Plan& plan, std::vector<Lane>& lanes);
  void add_segments(const Plan& plan, const Channel& channel, std::uint32_t first, std::uint32_t count,
                    const Lane& lane, const Codec& codec, std::vector<SavedStep>& steps);
  void add_calls(const Plan& plan, std::uint32_t loop, std::vector<SavedStep>& steps);
  void add_script(const Plan& plan, const Script& script, std::vector<SavedStep>& steps);

  Engine& engine_;
  const Names& names_;
  Description out_;
  std::vector<Target> targets_;  // as in out_
  std::vector<Ref> used_;        // by the present animation
  std::unordered_map<TargetKey, Ref, KeyHash> target_refs_;
  std::map<std::pair<const void*, const MotionOps*>, Ref> motion_refs_;
  std::vector<decltype(motion_refs_)::key_type> motion_keys_;
  std::unordered_map<std::string_view, Ref> source_refs_;
  std::vector<std::string_view> source_keys_;
  std::string fault_;  // the first of the present animation
  Site fault_site_;
};

}  // namespace twixt::detail::saving
