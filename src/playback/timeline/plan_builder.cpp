#include "playback/timeline/plan_builder.hpp"

#include <algorithm>
#include <tuple>

#include "playback/engine/proxying.hpp"

namespace twixt::detail {

namespace {

// A list that lasts for one build: on the stack while it is short, and else in the arena.
template <class T>
class BuildList {
 public:
  explicit BuildList(Arena& arena) : arena_(arena) {}
  BuildList(const BuildList&) = delete;
  BuildList& operator=(const BuildList&) = delete;
  ~BuildList() {
    if (bytes_ > 0) arena_.release(items_, bytes_);
  }

  // Once, before the first push.
  bool reserve(std::size_t count) {
    if (count <= std::size(few_)) return true;
    void* const block = arena_.allocate(count * sizeof(T));
    if (!block) return false;
    items_ = static_cast<T*>(block);
    bytes_ = count * sizeof(T);
    return true;
  }
  // It is made in place. A copy would read, in one load, members that are still being stored, and wait.
  template <class... Members>
  TWIXT_INLINE void push(Members... members) {
    ::new (items_ + size_++) T{members...};
  }

  std::uint32_t size() const { return size_; }
  T& operator[](std::size_t index) const { return items_[index]; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }

 private:
  Arena& arena_;
  T few_[8];
  T* items_ = few_;
  std::uint32_t size_ = 0;
  std::size_t bytes_ = 0;
};

// Steps are mostly added in order already.
template <class T, class Key>
TWIXT_INLINE void sort_by(T* first, T* last, Key key) {
  const auto less = [&](const T& a, const T& b) TWIXT_LAMBDA { return key(a) < key(b); };
  for (const T* next = first + 1; next < last; ++next) {
    if (less(*next, next[-1])) return std::sort(first, last, less);
  }
}

// Steps with equal keys share a channel.
struct ChannelKey {
  std::uintptr_t address;
  Layout layout;
  std::uintptr_t ops;

  static ChannelKey of(const void* address, Type type) {
    return {reinterpret_cast<std::uintptr_t>(address), type.layout,
            type.layout == Layout::other ? reinterpret_cast<std::uintptr_t>(type.ops) : 0};
  }
  friend auto operator<=>(const ChannelKey&, const ChannelKey&) = default;
};

// A target of the plan that a reload replaces.
struct OldChannel {
  const Channel* channel;
  bool is_in_new = false;
};

class PlanBuilder {
 public:
  PlanBuilder(Engine& engine, const Script& script, Index owner, Reading reading)
      : engine_(engine), storage_(engine.storage), script_(script), owner_(owner), reading_(reading) {}
  PlanBuilder(const PlanBuilder&) = delete;
  PlanBuilder& operator=(const PlanBuilder&) = delete;
  ~PlanBuilder() {
    for (const Leaf& leaf : leaves_) {
      if (leaf.is_accessor) engine_.proxies.let_go(*static_cast<Proxy*>(leaf.address));
    }
  }

  const char* build(Plan*& made, const Plan* old) {
    if (script_.steps.size() >= none / 2 / (Timeline::max_depth + 1) || !gather() || !list_old_channels(old))
      return no_memory;
    group_leaves();
    made = plan_ =
        Plan::make(storage_.arena, groups_.size() + count_only_lost(), most_segments_, most_details_);
    if (!plan_) return no_memory;
    plan_->has_loops = loops_.size() > 1;
    plan_->horizon = script_.horizon;
    if (script_.repeat == Repeat::accumulate && script_.span().cycles != 1 && !make_lap_ends())
      return no_memory;

    for (std::uint32_t number = 0; number < groups_.size(); ++number) {
      const Step& step = *leaves_[groups_[number].leaves.first].step;
      const auto add = [&](Type type) TWIXT_LAMBDA { return add_channel(number, type); };
      if (const char* fault = with_known_type({step.ops, step.layout}, add)) return fault;
    }
    add_only_lost();
    plan_->join_nodes();
    const bool has_calls =
        call_count_ == 0 || Calls::make(plan_->calls, storage_, script_, call_count_, loops_.size(), owner_);
    return has_calls &&
                   (!script_.has_labels() || (plan_->make_extras(storage_.arena) &&
                                              Labels::make(plan_->extras->labels, storage_.arena, script_)))
               ? nullptr
               : no_memory;
  }

 private:
  using Step = Script::Step;

  // The timeline itself, which comes first and has no step, or a nested one with cycles.
  struct Loop {
    const Step* step;
    std::uint32_t parent;
    std::uint32_t depth;
  };
  // A tween or a motion. Steps lie in the order that they were added.
  struct Leaf {
    const Step* step;
    void* address;  // as Claims knows its target; null for a setter
    std::uint32_t loop;
    bool is_accessor;  // its Proxy is held until the plan is built

    // Null if it is to be a channel of its own.
    void* shared() const { return step->is_offset ? nullptr : address; }
  };
  // What becomes a channel or a segment: some neighbouring leaves, and when the first of them begins.
  struct Group {
    Ticks begin;
    const Step* first_step;
    SegmentRange leaves;
    std::uint32_t loop;  // of a segment: the inner loop that it stands for, or the loop that it is in
    bool overlaps;
  };

  static constexpr auto by_beginning = [](const Group& group) {
    return std::pair(group.begin, group.first_step);
  };
  TWIXT_INLINE static void push(BuildList<Group>& list, const Group& group) {
    list.push(group.begin, group.first_step, SegmentRange{group.leaves.first, group.leaves.count}, group.loop,
              false);
  }
  static ChannelKey key_of(const Leaf& leaf) {
    return ChannelKey::of(leaf.shared(), {leaf.step->ops, leaf.step->layout});
  }
  std::uint32_t target_size(const Step& step) const {
    return static_cast<std::uint32_t>(
        size_of(step.is_offset ? resolved(script_.binding_of(step).type) : Type{step.ops, step.layout}));
  }
  static ChannelKey key_of(const Channel& channel) { return ChannelKey::of(channel.address, channel.type()); }
  static bool needs_details(const Step& step) {
    return step.type != Step::Type::tween || step.delay != 0 || step.cycles != 1 ||
           step.curve >= Curve::first_unnamed;
  }

  bool gather() {
    const auto is_loop = [](const Step& step) { return step.type == Step::Type::loop; };
    const auto loops =
        static_cast<std::size_t>(std::count_if(script_.steps.begin(), script_.steps.end(), is_loop));
    if (!loops_.reserve(loops + 1) || !leaves_.reserve(script_.steps.size() - loops)) return false;
    loops_.push(nullptr, none, 0U);
    std::uint32_t loop = 0;
    for (const Step& step : script_.steps) {
      while (loop != 0 && &step > loops_[loop].step + loops_[loop].step->inner_steps)
        loop = loops_[loop].parent;
      const std::uint32_t depth = loops_[loop].depth;
      if (is_loop(step)) {
        loops_.push(&step, loop, depth + 1);
        loop = loops_.size() - 1;
      } else if (step.type == Step::Type::call) {
        ++call_count_;
      } else {
        leaves_.push(&step, step.target, loop, false);
        if (step.is_bound && !find_target(leaves_.end()[-1])) return false;
        most_segments_ += 1 + depth;
        most_details_ += depth + (needs_details(step) ? 1 : 0);
      }
    }
    return groups_.reserve(leaves_.size()) && pieces_.reserve(most_segments_);
  }

  // False for want of memory.
  bool find_target(Leaf& leaf) {
    const Binding binding = script_.binding_of(*leaf.step);
    leaf.address = binding.reach;
    if (!binding.accessor) return true;
    Proxy* const proxy = engine_.proxies.find_or_add(binding, script_.at(leaf.step->first));
    if (!proxy) return false;
    ++proxy->holds;
    leaf.address = proxy;
    leaf.is_accessor = true;
    return true;
  }

  bool make_lap_ends() const {
    const std::size_t bytes = plan_->channel_count * sizeof(StoredValue);
    if (bytes == 0) return true;
    void* const block = plan_->make_extras(storage_.arena) ? storage_.arena.allocate(bytes) : nullptr;
    if (block) plan_->extras->lap_ends = static_cast<StoredValue*>(std::memset(block, 0, bytes));
    return block != nullptr;
  }

  bool list_old_channels(const Plan* old) {
    if (!old) return true;
    if (!old_channels_.reserve(old->channel_count)) return false;
    for (const Channel& channel : old->channels()) {
      if (!channel.has_setter) old_channels_.push(&channel);
    }
    sort_by(old_channels_.begin(), old_channels_.end(),
            [](const OldChannel& item) { return key_of(*item.channel); });
    return true;
  }

  std::span<OldChannel> old_channels_at(const void* target) const {
    const auto address_of = [](const OldChannel& old) {
      return reinterpret_cast<std::uintptr_t>(old.channel->address);
    };
    const auto address = reinterpret_cast<std::uintptr_t>(target);
    OldChannel* const first =
        std::partition_point(old_channels_.begin(), old_channels_.end(),
                             [&](const OldChannel& old) { return address_of(old) < address; });
    return {first, std::find_if(first, old_channels_.end(),
                                [&](const OldChannel& old) { return address_of(old) != address; })};
  }

  void hold_proxy(Channel& channel) const {
    channel.is_accessor = plan_->is_bound = true;
    ++static_cast<Proxy*>(channel.address)->holds;
  }

  // A target that the old plan has lost may be gone, and is never read. Its offsets outlive a replacement.
  bool was_lost(const Channel& channel) const {
    bool is_lost = false;
    for (const OldChannel& old : old_channels_at(channel.address)) {
      if (old.channel->size != channel.size) continue;
      if (channel.is_offset && old.channel->offset()) return false;
      is_lost = is_lost || old.channel->lost;
    }
    return is_lost;
  }

  // In a reload, a target that the old plan has keeps what was read then.
  TWIXT_INLINE void set_initial(Channel& channel, Type type) const {
    void* const initial = storage_.get(channel.initial, type);
    if (old_channels_.size() > 0 && reading_ == Reading::at_call) {
      for (const OldChannel& old : old_channels_at(channel.address)) {
        if (!old.channel->lost && !old.channel->is_offset && same_type(old.channel->type(), type))
          return assign(type, initial, storage_.get(old.channel->initial, type));
      }
    }
    const Claims::Claimants found =
        engine_.updating() ? engine_.claimants_of(channel.address, size_of(type)) : Claims::Claimants{};
    if (!engine_.read_target(channel.address, found, type, initial, reading_ == Reading::after_queue))
      channel.lost = true;
  }

  const char* put_offset(Channel& channel, const Step& step) const {
    const Binding binding = script_.binding_of(step);
    binding.offset->clear(storage_.get(channel.initial, channel.type()));
    plan_->is_bound = true;
    if (channel.lost) return nullptr;
    Offset* offset = nullptr;
    const char* const fault = add_offset(engine_, binding, script_.at(step.first), offset);
    channel.target = offset;
    channel.lost = fault == null_target;
    return channel.lost ? nullptr : fault;
  }

  // A lost target that the new script does not name is kept as a channel with no steps, so that it stays
  // lost.
  std::uint32_t count_only_lost() const {
    if (old_channels_.size() == 0) return 0;
    for (const Group& group : groups_) {
      const Leaf& leaf = leaves_[group.leaves.first];
      for (OldChannel& old : old_channels_at(leaf.address)) {
        old.is_in_new = old.is_in_new || (old.channel->size == target_size(*leaf.step) &&
                                          (old.channel->is_offset || !leaf.step->is_offset));
      }
    }
    return static_cast<std::uint32_t>(
        std::count_if(old_channels_.begin(), old_channels_.end(), is_only_lost));
  }
  static bool is_only_lost(const OldChannel& old) { return old.channel->lost && !old.is_in_new; }

  void add_only_lost() const {
    std::uint32_t number = groups_.size();
    for (const OldChannel& old : old_channels_) {
      if (!is_only_lost(old)) continue;
      Channel& channel = plan_->channels()[number];
      channel.row = channel.id = none;
      channel.size = old.channel->size & ChannelOutput::largest;
      channel.ops = old.channel->ops;
      channel.layout = old.channel->layout;
      channel.address = old.channel->address;
      channel.lost = true;
      channel.is_offset = old.channel->is_offset;
      if (old.channel->is_accessor) hold_proxy(channel);
      plan_->stretch_of(number++) = {};
    }
  }

  // A leaf as a group in the time of `loop`, which it lies in at any depth.
  TWIXT_INLINE Group group_of(std::uint32_t number, std::uint32_t loop) const {
    const Leaf& leaf = leaves_[number];
    Group group{
        plus(leaf.step->start, std::max<Ticks>(leaf.step->delay, 0)), leaf.step, {number, 1}, loop, false};
    for (std::uint32_t inner = leaf.loop; inner != loop; inner = loops_[inner].parent) {
      group.loop = inner;
      group.begin = plus(group.begin, loops_[inner].step->start);
    }
    return group;
  }

  // One group for each target, and one for each setter and offset. Addresses differ from run to run, so no
  // order is left to them.
  void group_leaves() {
    const auto is_before = [](const Leaf& a, const Leaf& b) {
      if (a.shared() != b.shared()) return std::less<>{}(a.shared(), b.shared());
      return std::pair(key_of(a), a.step) < std::pair(key_of(b), b.step);
    };
    if (!std::is_sorted(leaves_.begin(), leaves_.end(), is_before))
      std::sort(leaves_.begin(), leaves_.end(), is_before);
    std::uintptr_t furthest_end = 0;
    Group* furthest = nullptr;
    for (std::uint32_t number = 0; number < leaves_.size(); ++number) {
      const Step& step = *leaves_[number].step;
      const void* const shared = leaves_[number].shared();
      const Group leaf = group_of(number, 0);
      if (number > 0 && shared && shared == leaves_[number - 1].shared() &&
          key_of(leaves_[number]) == key_of(leaves_[number - 1])) {
        Group& group = groups_.end()[-1];
        ++group.leaves.count;
        if (leaf.begin < group.begin) std::tie(group.begin, group.first_step) = by_beginning(leaf);
        continue;
      }
      push(groups_, leaf);
      if (!step.target) continue;
      const std::uintptr_t address = key_of(leaves_[number]).address;
      if (address < furthest_end) furthest->overlaps = groups_.end()[-1].overlaps = true;
      if (const std::uintptr_t end = address + step.ops->object.size; end > furthest_end) {
        furthest_end = end;
        furthest = groups_.end() - 1;
      }
    }
    sort_by(groups_.begin(), groups_.end(), by_beginning);
  }

  TWIXT_INLINE const char* add_channel(std::uint32_t number, Type type) {
    const Group& group = groups_[number];
    const Leaf& leaf = leaves_[group.leaves.first];
    const Step& step = *leaf.step;
    const void* const seed = script_.at(step.first);
    Channel made{};
    made.row = made.id = none;
    made.owner = owner_;
    made.size = (step.is_offset ? target_size(step) : size_of(type)) & ChannelOutput::largest;
    made.ops = type.ops;
    made.layout = type.layout;
    made.overlaps = group.overlaps;
    made.has_setter = !leaf.address;
    made.is_offset = step.is_offset;
    Channel& channel = plan_->channels()[number] = made;
    if (group.overlaps || !leaf.address) plan_->is_ordered = true;
    if (!storage_.store(channel.initial, type, seed, owner_)) return no_memory;
    if (leaf.address) {
      channel.address = leaf.address;
      if (leaf.is_accessor) hold_proxy(channel);
      if (old_channels_.size() > 0) channel.lost = was_lost(channel);
      if (const char* fault = step.is_offset ? put_offset(channel, step) : nullptr) return fault;
      if (!step.is_offset && !channel.lost) set_initial(channel, type);
    } else {
      const auto& setter = *static_cast<const StoredCallback*>(script_.at(step.callback));
      if (!storage_.store(channel.setter, setter.ops, setter.bytes, type, seed, owner_)) return no_memory;
    }
    if (const char* fault =
            add_segments(channel.segments, type, 0, list_pieces(group), channel.initial, true))
      return fault;
    // A start that it shows has yet to be written.
    const Segment& first = plan_->segments()[channel.segments.first];
    plan_->stretch_of(number) = channel.lost        ? Stretch{}
                                : first.shows_start ? Stretch{never, -never}
                                                    : Stretch{-never, group.begin - 1};
    if (first.shows_start || (group.begin == 0 && !sets_out_from_target(channel, group)))
      plan_->opens_anew = true;
    if (!plan_->extras) return nullptr;
    return store_lap_end(plan_->extras->lap_ends[number], type, channel.segments, channel.initial,
                         script_.length);
  }

  // Whether a channel's value at its beginning is still what was read.
  TWIXT_INLINE bool sets_out_from_target(const Channel& channel, const Group& group) const {
    const Step& step = *group.first_step;
    const std::span<const Segment> segments = plan_->segments(channel.segments);
    return step.target && (step.ends == Ends::to || step.ends == Ends::by) && segments[0].details == none &&
           step.duration > 0 && (segments.size() == 1 || segments[1].begin > group.begin);
  }

  // Adds a piece for each of the leaves that is in `loop` itself, and one for all those in each inner loop.
  // Gives the number of the first.
  std::uint32_t list_pieces(std::uint32_t loop, SegmentRange leaves) {
    const std::uint32_t first = pieces_.size();
    for (std::uint32_t number = leaves.first; number < leaves.first + leaves.count; ++number) {
      const Group leaf = group_of(number, loop);
      if (leaf.loop != loop && pieces_.size() > first && pieces_.end()[-1].loop == leaf.loop) {
        Group& piece = pieces_.end()[-1];
        piece.begin = std::min(piece.begin, leaf.begin);
        ++piece.leaves.count;
      } else {
        push(pieces_, leaf);
      }
    }
    sort_by(&pieces_[first], pieces_.end(), by_beginning);
    return first;
  }
  // The same for a channel. A group of one leaf is its own piece.
  TWIXT_INLINE std::uint32_t list_pieces(const Group& group) {
    if (group.leaves.count > 1) return list_pieces(0, group.leaves);
    push(pieces_, group);
    return pieces_.size() - 1;
  }

  // One segment for each piece from `first` on. `range` counts a segment as soon as it may be released. With
  // `is_first`, nothing comes before these on their target.
  TWIXT_INLINE const char* add_segments(SegmentRange& range, Type type, std::uint32_t loop,
                                        std::uint32_t first, const StoredValue& before, bool is_first) {
    range = {first, 0};
    for (std::uint32_t number = first, end = pieces_.size(); number < end; ++number) {
      const Group& piece = pieces_[number];
      const Step& step = piece.loop == loop ? *piece.first_step : *loops_[piece.loop].step;
      const SegmentRange earlier = range;
      Segment& segment = plan_->segments()[number];
      describe(segment, step, piece.begin);
      ++range.count;
      if (!storage_.store(segment.from, type, script_.at(piece.first_step->first), owner_)) return no_memory;
      const bool is_loop = step.type == Step::Type::loop;
      if (const char* fault = is_loop ? nullptr : store_end(segment, step, type)) return fault;
      if (is_loop || step.ends != Ends::from_to) {
        void* const start = storage_.get(step.ends == Ends::from ? segment.to : segment.from, type);
        number == first ? assign(type, start, storage_.get(before, type))
                        : sample_at(type, earlier, before, segment.begin, start);
      }
      const bool leads = is_first && number == first;
      segment.shows_start = leads && step.ends == Ends::from;
      if (const char* fault =
              is_loop ? fill_loop(segment, type, piece, leads) : work_out_end(segment, step, type))
        return fault;
    }
    return nullptr;
  }

  void sample_at(Type type, SegmentRange range, const StoredValue& before, Ticks time, void* out) const {
    plan_->sample(storage_, type, plan_->locate(range, before, time), out);
  }

  const char* fill_loop(Segment& loop, Type type, const Group& piece, bool is_first) {
    SegmentRange& inner = plan_->details(loop).inner;
    if (const char* fault =
            add_segments(inner, type, piece.loop, list_pieces(piece.loop, piece.leaves), loop.from, is_first))
      return fault;
    const Segment& first = plan_->segments()[inner.first];
    loop.shows_start = first.shows_start;
    if (first.shows_start) assign(type, storage_.get(loop.from, type), storage_.get(first.from, type));
    return loop.repeat == Repeat::accumulate ? store_lap_end(loop.to, type, inner, loop.from, loop.duration)
                                             : nullptr;
  }

  const char* store_lap_end(StoredValue& end, Type type, SegmentRange range, const StoredValue& before,
                            Ticks length) const {
    if (!type.ops->repeat) return cannot_accumulate;
    if (!storage_.store(end, type, storage_.get(before, type), owner_)) return no_memory;
    sample_at(type, range, before, length, storage_.get(end, type));
    return nullptr;
  }

  TWIXT_INLINE void describe(Segment& segment, const Step& step, Ticks begin) {
    segment = {begin,       step.duration,
               {},          {},
               none,        engine_.sites.add({step.file, step.line}),
               step.type,   step.curve,
               step.repeat, step.ends == Ends::by ? with_whole_turns(step.color_space) : step.color_space,
               false};
    if (!needs_details(step)) return;
    segment.details = details_made_++;
    plan_->details(segment) = {step.start, step.delay,
                               step.gap,   step.cycles,
                               {},         step.type == Step::Type::motion ? step.motion : nullptr,
                               {}};
  }

  TWIXT_INLINE const char* store_end(Segment& segment, const Step& step, Type type) {
    if (step.type == Step::Type::motion)
      return storage_.store(segment.to, step.motion->object, script_.at(step.second), owner_) ? nullptr
                                                                                              : no_memory;
    if (!storage_.store(segment.to, type, script_.at(step.second), owner_)) return no_memory;
    if (step.curve >= Curve::first_unnamed) {
      const Ease ease = borrowed_ease(step.curve, static_cast<const CurveData*>(script_.at(step.ease)));
      if (!storage_.store(plan_->details(segment).ease, ease, owner_)) return no_memory;
    }
    return nullptr;
  }

  // Once what the step did not give has been read.
  TWIXT_INLINE const char* work_out_end(Segment& segment, const Step& step, Type type) const {
    if (step.ends == Ends::from_to) return nullptr;
    const void* const from = storage_.get(segment.from, type);
    void* const to = storage_.get(segment.to, type);
    if (!is_finite(type, step.ends == Ends::from ? to : from)) return "a target's value is not finite";
    if (step.ends == Ends::by) type.ops->add(to, from, to);
    return is_finite(type, to) ? nullptr : "the end value of a step is not finite";
  }

  Engine& engine_;
  Storage& storage_;
  const Script& script_;
  Index owner_;
  Reading reading_;
  Plan* plan_ = nullptr;
  BuildList<Loop> loops_{storage_.arena};
  BuildList<Leaf> leaves_{storage_.arena};
  BuildList<Group> groups_{storage_.arena};
  BuildList<Group> pieces_{storage_.arena};  // one for each segment, with the same number
  BuildList<OldChannel> old_channels_{storage_.arena};
  std::uint32_t call_count_ = 0;
  std::uint32_t most_segments_ = 0;
  std::uint32_t most_details_ = 0;
  std::uint32_t details_made_ = 0;
};

}  // namespace

const char* build_plan(Plan*& plan, Engine& engine, const Script& script, Index owner, const Plan* old,
                       Reading reading) {
  return PlanBuilder(engine, script, owner, reading).build(plan, old);
}

}  // namespace twixt::detail
