#pragma once

#include <twixt/timeline.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "playback/memory/small_vector.hpp"
#include "playback/store/storage.hpp"

namespace twixt::detail {

// A copy of one of the user's objects that bytes cannot stand in for.
class OwnedObject {
 public:
  // `construct(memory)` makes it.
  template <class Construct>
  OwnedObject(const ObjectOps& ops, Construct construct) : OwnedObject(ops) {
    construct(memory_);
    is_built_ = true;
  }
  OwnedObject(const OwnedObject& other);
  OwnedObject(OwnedObject&& other) noexcept
      : ops_(other.ops_), memory_(std::exchange(other.memory_, nullptr)), is_built_(other.is_built_) {}
  OwnedObject& operator=(const OwnedObject&) = delete;
  ~OwnedObject();

  const void* get() const { return memory_; }

 private:
  explicit OwnedObject(const ObjectOps& ops);

  const ObjectOps* ops_;
  void* memory_;
  bool is_built_ = false;
};

// What a Timeline is: its steps, each at its time, in the order that they were added.
// The steps of a nested timeline are copied in among them. If it has cycles, a loop step stands before them.
struct Script {
  // Names a value, a motion, a StoredCallback or the parameters of an ease; see at().
  using Item = std::uint32_t;

  struct Step {
    enum class Type : unsigned char { tween, motion, call, loop };

    Ticks start;  // in the time of the loop that it is in
    Ticks delay;
    Ticks duration;
    Ticks gap;
    std::int64_t cycles;
    void* target = nullptr;  // null for a setter or a Binding
    const ValueOps* ops = nullptr;
    const MotionOps* motion = nullptr;
    const char* file = "";
    int line = 0;
    std::uint32_t inner_steps = 0;  // of a loop: how many of the steps after it are inside it
    Item first = 0;                 // a tween's start or a motion's first value
    Item second = 0;                // a tween's end or amount, or the motion
    Item ease = 0;                  // if it has parameters
    Item callback = 0;              // a call's, the setter, or an accessor's functions
    Item binding = 0;
    Type type;
    Layout layout{};
    Curve curve{};
    Repeat repeat;
    ColorSpace color_space{};
    Ends ends = Ends::from_to;
    bool skippable = false;
    bool is_bound = false;  // it has a Binding
    bool is_offset = false;

    Span span() const { return make_span(delay, duration, gap, cycles, repeat); }
  };

  Script() {}  // NOLINT(modernize-use-equals-default): that would clear the storage.

  // True if that is `length`.
  TWIXT_INLINE bool is_end(const At& at) const {
    return at.base_ == At::Base::end && at.offset_ == Time{} && length != never;
  }
  // Negative, after noting the error.
  Ticks place(const At& at, std::string_view call, Site site);
  void fail(std::string_view call, std::string_view why, Site site = {});
  // Null, or the first error.
  const char* fault() const;
  Span span() const { return make_span(0, length, 0, length == never ? 1 : cycles, repeat); }

  // Accounts for a step that lasts `total`; `settles` is its own `horizon`.
  TWIXT_INLINE void extend(Ticks start, Ticks total, Ticks settles) {
    const Ticks end = plus(start, total);
    previous = start;
    length = std::max(length, end);
    horizon = std::max(horizon, total == never ? plus(start, std::max<Ticks>(settles, 0)) : end);
  }
  // Copies in the steps of another script. Those that are in none of its loops are moved by `shift`.
  void append_steps(const Script& other, Ticks shift);

  Item add(const ObjectOps& ops, const void* object);
  TWIXT_INLINE Item add(Type type, const void* value) {
    if (float_count(type.layout) == 0) return add(type.ops->object, value);
    const Item item = add_bytes(size_of(type), alignof(float));
    assign(type, &bytes_[item], value);
    return item;
  }
  Item add(const ClosureOps* ops, const unsigned char* closure);
  Item add(const Ease& ease);
  const void* at(Item item) const {
    return item >= object_tag ? objects_[item - object_tag].get() : &bytes_[item];
  }

  // The step must be bound.
  Binding binding_of(const Step& step) const;

  bool has_labels() const { return first_labels_.size() > 0; }
  // False if it has that name already.
  bool add_label(std::string_view name, Ticks time);
  std::optional<Ticks> find_label(std::string_view name) const;
  // Calls `visit(name, time)` for each.
  template <class Visit>
  void for_each_label(Visit visit) const {
    for (const Label& label : first_labels_) visit(name_of(label), label.time);
    if (!more_labels_) return;
    for (const auto& [name, time] : *more_labels_) visit(std::string_view(name), time);
  }

  SmallVector<Step, 8> steps;
  Ticks length = 0;
  Ticks horizon = 0;   // by when every step has begun, and every one with an end has ended
  Ticks previous = 0;  // the start of the step that was added last
  std::int64_t cycles = 1;
  std::int64_t instant_cycles = 1;  // the most that nested timelines of no length repeat, multiplied
  int depth = 0;
  Repeat repeat = Repeat::restart;
  std::optional<std::string> error;
  Site error_site;

 private:
  static constexpr Item object_tag = Item{1} << 31;
  static constexpr std::size_t labels_in_place = 4;

  struct Label {
    Item name;
    std::uint32_t size;
    Ticks time;
  };

  std::string_view name_of(const Label& label) const {
    return {reinterpret_cast<const char*>(bytes_.begin()) + label.name, label.size};
  }
  // Gives the offset of room for that many bytes.
  TWIXT_INLINE Item add_bytes(std::size_t size, std::size_t alignment) {
    const std::size_t start = (bytes_.size() + alignment - 1) & ~(alignment - 1);
    // An Item could not name them. The timeline is now never played, so it may be given any room.
    if (start + size >= object_tag) [[unlikely]]
      fail("a step", "the timeline's values take more than 2 GB");
    bytes_.extend(start + size - bytes_.size());
    return static_cast<Item>(start % object_tag);
  }
  Item add_object(OwnedObject object);

  SmallVector<unsigned char, 1152> bytes_;
  std::vector<OwnedObject> objects_;
  SmallVector<Label, labels_in_place> first_labels_;
  std::optional<std::map<std::string, Ticks, std::less<>>> more_labels_;
};

}  // namespace twixt::detail
