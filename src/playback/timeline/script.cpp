#include "playback/timeline/script.hpp"

#include <algorithm>

namespace twixt::detail {

namespace {

void copy_object(const ObjectOps& ops, void* to, const void* from) {
  if (ops.copy) {
    ops.copy(to, from);
  } else {
    std::memcpy(to, from, ops.size);
  }
}

}  // namespace

OwnedObject::OwnedObject(const ObjectOps& ops)
    : ops_(&ops), memory_(::operator new(ops.size, std::align_val_t{ops.alignment})) {}

OwnedObject::OwnedObject(const OwnedObject& other)
    : OwnedObject(*other.ops_, [&](void* to) { copy_object(*other.ops_, to, other.memory_); }) {}

OwnedObject::~OwnedObject() {
  if (!memory_) return;
  if (is_built_ && ops_->destroy) ops_->destroy(memory_);
  ::operator delete(memory_, std::align_val_t{ops_->alignment});
}

void Script::fail(std::string_view call, std::string_view why, Site site) {
  if (error) return;
  error = std::string("Timeline::").append(call).append(": ").append(why);
  error_site = site;
}

Binding Script::binding_of(const Step& step) const {
  auto binding = load<Binding>(at(step.binding));
  if (binding.accessor) binding.reach = const_cast<void*>(at(step.callback));
  return binding;
}

const char* Script::fault() const {
  if (error) return error->c_str();
  return cycles == Span::endless && length == 0 ? "Timeline::cycles: there are endless cycles of no length"
                                                : nullptr;
}

Ticks Script::place(const At& at, std::string_view call, Site site) {
  std::optional<Ticks> base = at.base_ == At::Base::end        ? length
                              : at.base_ == At::Base::previous ? previous
                                                               : 0;
  if (at.base_ == At::Base::label) base = find_label(at.label_);
  if (!base) {
    fail(call, "unknown label \"" + at.label_ + "\"", site);
    return -1;
  }
  const Time time = Time::from_ticks(*base) + at.offset_;
  if (*base == never) {
    fail(call, "it is placed at the end, after an endless step", site);
  } else if (!time.valid() || time == Time::endless()) {
    fail(call, "its place is endless or not a valid time", site);
  } else if (time < Time{}) {
    fail(call, "it is placed before the timeline's start, at a negative time", site);
  } else {
    return time.ticks();
  }
  return -1;
}

void Script::append_steps(const Script& other, Ticks shift) {
  const auto first_object = static_cast<Item>(objects_.size());
  for (const OwnedObject& object : other.objects_) objects_.push_back(object);
  const Item first_byte = add_bytes(other.bytes_.size(), Arena::alignment);
  std::copy(other.bytes_.begin(), other.bytes_.end(), bytes_.begin() + first_byte);

  Step* const added = steps.extend(other.steps.size());
  for (std::size_t i = 0, next_outer = 0; i < other.steps.size(); ++i) {
    Step& step = added[i] = other.steps[i];
    for (Item* item : {&step.first, &step.second, &step.ease, &step.callback, &step.binding})
      *item += *item >= object_tag ? first_object : first_byte;
    if (i < next_outer) continue;
    step.start = plus(step.start, shift);
    if (step.type == Step::Type::loop) next_outer = i + 1 + step.inner_steps;
  }
}

Script::Item Script::add_object(OwnedObject object) {
  objects_.push_back(std::move(object));
  return object_tag + static_cast<Item>(objects_.size() - 1);
}

Script::Item Script::add(const ObjectOps& ops, const void* object) {
  if (place_for(ops) == ValuePlace::object)
    return add_object({ops, [&](void* to) { copy_object(ops, to, object); }});
  const Item item = add_bytes(ops.size, ops.alignment);
  std::memcpy(&bytes_[item], object, ops.size);
  return item;
}

Script::Item Script::add(const ClosureOps* ops, const unsigned char* closure) {
  if (ops->copy) return add_object({owning_callback_ops, [&](void* to) { copy_closure(to, ops, closure); }});
  const Item item = add_bytes(sizeof(StoredCallback), alignof(StoredCallback));
  auto* const stored = ::new (&bytes_[item]) StoredCallback;
  stored->ops = ops;
  std::memcpy(stored->bytes, closure, sizeof stored->bytes);
  return item;
}

Script::Item Script::add(const Ease& ease) {
  static constexpr ObjectOps ease_ops = object_ops<Ease>();
  static constexpr ObjectOps data_ops = object_ops<CurveData>();
  // A copy that only keeps a shared curve alive.
  if (Access::curve(ease) >= Curve::first_shared) add(ease_ops, &ease);
  return add(data_ops, &Access::data(ease));
}

bool Script::add_label(std::string_view name, Ticks time) {
  if (find_label(name)) return false;
  if (first_labels_.size() < labels_in_place) {
    const Item item = add_bytes(name.size(), 1);
    std::copy(name.begin(), name.end(), bytes_.begin() + item);
    *first_labels_.extend(1) = {item, static_cast<std::uint32_t>(name.size()), time};
  } else {
    if (!more_labels_) more_labels_.emplace();
    more_labels_->emplace(name, time);
  }
  return true;
}

std::optional<Ticks> Script::find_label(std::string_view name) const {
  for (const Label& label : first_labels_) {
    if (name_of(label) == name) return label.time;
  }
  if (!more_labels_) return {};
  const auto found = more_labels_->find(name);
  return found != more_labels_->end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace twixt::detail
