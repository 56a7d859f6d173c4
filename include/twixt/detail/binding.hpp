#pragma once

// Accessors and offsets with their types erased. Neither lets an animation write straight to an address.

#include <twixt/detail/erased.hpp>

#include <cstdint>
#include <cstring>
#include <utility>

namespace twixt::detail {

// What makes two targets the same.
struct TargetKey {
  enum class Form : unsigned char { null, address, setter, channel, member };

  Form form = Form::null;
  std::uint64_t id = 0;      // or an address
  std::uint64_t words[3]{};  // a size, a channel or a pointer to a member

  friend bool operator==(const TargetKey&, const TargetKey&) = default;
};

template <class Rest>
TargetKey make_key(TargetKey::Form form, std::uint64_t id, const Rest& rest) {
  TargetKey key{form, id};
  static_assert(sizeof rest <= sizeof key.words);  // NOLINT(bugprone-sizeof-expression)
  std::memcpy(key.words, &rest, sizeof rest);      // NOLINT(bugprone-sizeof-expression)
  return key;
}

// Both functions give false if the object is gone.
struct AccessorOps {
  ObjectOps object;
  bool (*get)(void* reach, void* out);
  bool (*set)(void* reach, const void* value);
};

template <class T, class Reach>
inline constexpr AccessorOps accessor_ops{
    object_ops<Reach>(),
    [](void* reach, void* out) { return Erased<Reach>::out(reach).get(Erased<T>::out(out)); },
    [](void* reach, const void* value) { return Erased<Reach>::out(reach).set(Erased<T>::in(value)); }};

// `Reach` has the user's functions, behind a `get` and a `set`.
template <class T, class Reach>
class Accessor {
 public:
  using Value = T;

  Accessor(const TargetKey& key, Reach reach) : key_(key), reach_(std::move(reach)) {}

 private:
  friend struct Access;

  TargetKey key_;
  mutable Reach reach_;
};

template <class Target>
inline constexpr bool is_accessor = false;
template <class T, class Reach>
inline constexpr bool is_accessor<Accessor<T, Reach>> = true;

template <class Target>
concept AnAccessor = is_accessor<Target>;

// An offset on an integer is a double, so that the sum is rounded once.
struct OffsetOps {
  void (*add)(void* value, const void* offset);
  void (*clear)(void* offset);
  bool (*is_zero)(const void* offset);
  void (*adopt)(void* base, const void* now, const void* last);  // see Kind
  bool velocities_add;                                           // as they do not for colours and rotations
};

// A target that is an accessor, or that is to get an offset, or both.
struct Binding {
  Type type;
  TargetKey key;
  const AccessorOps* accessor = nullptr;
  void* reach = nullptr;  // or the address
  const OffsetOps* offset = nullptr;

  // It refers to this Binding. `values` is the type of what the animation gives.
  Sink sink(Type values) const {
    Sink sink{values};
    sink.binding = this;
    return sink;
  }
  Sink sink() const { return sink(type); }
};

template <class T, class Reach>
Binding binding_of(const Accessor<T, Reach>& accessor) {
  // Member by member: a wider load would have to wait for the narrow stores that have just made it.
  const TargetKey& key = Access::key(accessor);
  return {type_of<T>(),
          {key.form, key.id, {key.words[0], key.words[1], key.words[2]}},
          &accessor_ops<T, Reach>,
          &Access::reach(accessor)};
}

template <class T>
Binding binding_of(const T* address) {
  return {type_of<T>(),
          make_key(address ? TargetKey::Form::address : TargetKey::Form::null,
                   reinterpret_cast<std::uintptr_t>(address), std::uint64_t{sizeof(T)}),
          nullptr, const_cast<T*>(address)};
}

// The type of the value at a pointer or behind an accessor.
template <class Target>
struct TargetTraits {};
template <class T>
  requires std::is_object_v<T>
struct TargetTraits<T*> {
  using Value = std::remove_const_t<T>;
};
template <class T, class Reach>
struct TargetTraits<Accessor<T, Reach>> {
  using Value = T;
};
template <class Target>
using ValueOf = typename TargetTraits<Target>::Value;

template <class F>
constexpr void refuse_setter() {
  static_assert(std::is_void_v<F>,
                "twixt: this reads where the value is, which a setter cannot tell. Give it an "
                "accessor(&object, &Class::getter, &Class::setter), or use from_to");
}

}  // namespace twixt::detail
