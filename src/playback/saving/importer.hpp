#pragma once

#include <twixt/timeline.hpp>

#include "playback/engine/draft.hpp"
#include "playback/saving/handle_table.hpp"
#include "playback/saving/saving.hpp"

namespace twixt::detail {
struct Plan;
}

namespace twixt::detail::saving {

// Brings a description's animations to life, with none of the reading, writing and replacing of a start.
// It writes no target until all are there; if it ends before that, it takes back all that it has done.
// Each function that gives false or null has set the fault.
class Importer {
 public:
  Importer(Engine& engine, const Description& description, const Names& names, bool leave_out_missing)
      : engine_(engine), in_(description), names_(names), skips_(leave_out_missing) {}
  ~Importer();
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;

  std::optional<Fault> run();

 private:
  struct Target {
    std::optional<NamedTarget> named{};  // nothing if the game has it no more
    Object value{};                      // what it is to hold, which is also the seed of its other values
    Proxy* proxy = nullptr;              // held; null for an address with no offset
    // An offset that stands for all until the end, so that adding and removing those touches no target.
    Offset* stand_in = nullptr;

    const Codec& codec(bool is_offset) const {
      return is_offset && named->codec->offsets ? *named->codec->offsets : *named->codec;
    }
    Type type() const { return resolved(named->binding.type); }
    // As Claims knows it.
    void* address() const { return named->binding.accessor ? proxy : named->binding.reach; }
  };
  // Where the values of a Move go.
  struct Outlet {
    Target& target;
    const Codec& codec;
    Type type;
    const void* like;  // null if they are not of the target's type
    Binding binding;

    Object make(const Value& numbers) const { return codec.make(numbers, like); }
    Sink sink() const {
      return binding.accessor || binding.offset ? binding.sink(type) : Sink{type, binding.reach};
    }
  };
  // What is put back if it fails.
  struct Before {
    HandleTable handles;
    std::vector<std::pair<std::uint64_t, ClockState>> clocks;
    bool reduces_motion;
  };

  // import.cpp
  bool fail(std::optional<Place> place, std::string message);
  bool find_targets();
  // False if it is to be skipped, or with a fault.
  bool is_there(Ref target);
  bool is_wanted(const SavedAnimation& animation);
  bool prepare(const std::vector<const SavedAnimation*>& wanted);
  void set_clocks(const std::vector<std::pair<std::uint64_t, ClockState>>& clocks);
  bool hold_proxy(Target& target);
  std::optional<Outlet> outlet_of(const Move& move);
  std::optional<HandlerCall> call_of(const SavedEvent& event, Place place);
  const MadeMotion* motion_of(const Move& move, const Outlet& outlet);
  Site site_of(const Move& move) const {
    return {move.source == no_ref ? "" : files_[move.source], move.line};
  }
  bool add(const SavedAnimation& animation);
  bool make_play(const SavedAnimation& animation, Play& play, Callback<void()>& action);
  bool add_tween(const SavedAnimation& animation, const Play& play);
  bool add_motion(const SavedAnimation& animation, const Play& play);
  Record* open(Draft& draft, const SavedAnimation& animation, Type type, const Span& span, OptionSet options,
               const Callback<void()>* action = nullptr);
  bool admit_single(Draft& draft, Record& record, const SavedAnimation& animation, const Outlet& outlet);
  bool admit(Draft& draft, Record& record, const SavedAnimation& animation);
  bool check_claim(const SavedAnimation& animation, const void* address, std::size_t size);
  bool order_offsets(const SavedTarget& saved, Target& target);
  void let_go_of_proxies();
  void write_targets();

  // import_timeline.cpp
  bool add_timeline(const SavedAnimation& animation, const Play& play);
  bool add_steps(Timeline& timeline, const Timing& timing, std::span<const SavedStep> steps, Place place);
  bool add_step(Timeline& timeline, const SavedStep& step);
  bool make_plan(Record& record, const SavedAnimation& animation, const Script& script);
  std::vector<const Lane*> lanes_of(const Plan& plan, const SavedTimeline& timeline) const;

  Engine& engine_;
  const Description& in_;
  const Names& names_;
  bool skips_;
  std::optional<Fault> fault_;
  std::optional<Before> before_;  // from the first change until the last
  std::vector<Target> targets_;
  std::vector<const char*> files_;
  std::map<std::pair<Ref, const MotionCodec*>, MadeMotion> shared_motions_;
  MadeMotion motion_;  // the last one that is not shared
  std::vector<Record*> records_;
  std::vector<bool> is_skipped_;  // by slot
};

}  // namespace twixt::detail::saving
