#pragma once

/// @file
/// Targets without a fixed address. What accessor() gives goes wherever `&x` does; keep it in an `auto`.
///
/// Its functions are copied in. Of two accessors for one target, the Animator uses the newer's functions.
/// A setter may do what any callback may. A getter or a finder may only ask the Animator questions.

#include <twixt/detail/binding.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace twixt {

namespace detail {

template <class T, class Getter, class Setter>
struct ByFunctions {
  Getter getter;
  Setter setter;

  bool get(T& out) {
    out = getter();
    return true;
  }
  bool set(const T& value) {
    static_cast<void>(setter(value));
    return true;
  }
};

template <class T, class Object, class Finder>
struct ByFinder {
  Finder finder;
  T Object::* member;

  bool get(T& out) {
    const Object* const object = finder();
    if (object) out = object->*member;
    return object != nullptr;
  }
  bool set(const T& value) {
    Object* const object = finder();
    if (object) object->*member = value;
    return object != nullptr;
  }
};

// Its address stands for a class.
template <class Object>
inline char class_mark = 0;

}  // namespace detail

/// A value behind a getter and a setter of an object, which must stay at its address.
/// Two are the same target if they have the same object and setter.
template <class Object, class Getter, class Setter, class Class>
  requires std::is_member_function_pointer_v<Getter> && std::is_function_v<Setter>
auto accessor(Object* object, Getter getter, Setter Class::* setter) {
  using T = std::remove_cvref_t<decltype((object->*getter)())>;
  struct Reach {
    Object* object;
    Getter getter;
    Setter Class::* setter;

    bool get(T& out) const {
      out = (object->*getter)();
      return true;
    }
    bool set(const T& value) const {
      static_cast<void>((object->*setter)(value));
      return true;
    }
  };
  const Class* const base = object;
  const bool is_whole = object && getter && setter;
  return detail::Accessor<T, Reach>(
      detail::make_key(is_whole ? detail::TargetKey::Form::setter : detail::TargetKey::Form::null,
                       reinterpret_cast<std::uintptr_t>(base), setter),
      {object, getter, setter});
}

/// A value behind two functions. `channel` tells the values of one `id` apart, and may be an enumerator.
/// Two are the same target if they have the same id and channel.
template <class Channel, class Getter, class Setter>
  requires std::is_integral_v<Channel> || std::is_enum_v<Channel>
auto accessor(std::uint64_t id, Channel channel, Getter getter, Setter setter) {
  using T = std::remove_cvref_t<decltype(getter())>;
  const bool is_whole = detail::is_callable(getter) && detail::is_callable(setter);
  return detail::Accessor<T, detail::ByFunctions<T, Getter, Setter>>(
      detail::make_key(is_whole ? detail::TargetKey::Form::channel : detail::TargetKey::Form::null, id,
                       static_cast<std::uint64_t>(channel)),
      {std::move(getter), std::move(setter)});
}

/// A member of an object that `find` gives a pointer to, anew for each use, so the object may move.
/// When it gives null, the animations end with End::gone. Two are the same target if they have the same id
/// and member.
template <class T, class Object, class Finder>
  requires std::is_object_v<T> && std::is_invocable_r_v<Object*, Finder&>
auto accessor(std::uint64_t id, T Object::* member, Finder find) {
  const bool is_whole = member && detail::is_callable(find);
  detail::TargetKey key = detail::make_key(
      is_whole ? detail::TargetKey::Form::member : detail::TargetKey::Form::null, id, member);
  key.words[2] = reinterpret_cast<std::uintptr_t>(&detail::class_mark<Object>);
  return detail::Accessor<T, detail::ByFinder<T, Object, Finder>>(key, {std::move(find), member});
}

}  // namespace twixt
