#pragma once

namespace twixt::detail {

// The library's way to the private members of public classes, each of which is its friend.
struct Access {
  // Checks the layouts that the library repeats.
  struct Layouts;
  // What only saved games need; see saved_value.hpp.
  struct Saving;

  static auto& curve(auto& ease) { return ease.curve_; }
  static auto& data(auto& ease) { return ease.data_; }
  static auto& degrees(auto& angle) { return angle.degrees_; }
  static auto& count(auto& cycles) { return cycles.count_; }
  static auto& ops(auto& callback) { return callback.ops_; }
  static auto& storage(auto& callback) { return callback.storage_; }
  static auto& oscillator(auto& spring) { return spring.oscillator_; }
  static auto& displacement(auto& spring) { return spring.displacement_; }
  static auto& velocity(auto& spring) { return spring.velocity_; }
  static auto& polyline(auto& track) { return track.data_->polyline; }
  static auto& swing(auto& shake) { return shake.swing_; }
  static auto& slot(auto& handle) { return handle.slot_; }
  static auto& generation(auto& handle) { return handle.generation_; }
  static auto& number(auto& group) { return group.number_; }
  static bool is_set(const auto& label) { return static_cast<bool>(label.set_); }
  static auto& frame(auto& task) { return task.frame_; }
  static auto& script(auto& timeline) { return timeline.script_; }
  static auto& state(auto& scope) { return scope.state_; }
  static auto& reach(auto& accessor) { return accessor.reach_; }
  static auto& key(auto& accessor) { return accessor.key_; }
  static auto& engine(auto& animator) { return animator.engine(); }
  static auto& saved(auto& snapshot) { return snapshot.saved_; }

  // Calls a closure that came out of a `Callback`.
  template <class Callback, class... Args>
  static void call(const auto* ops, void* closure, Args... args) {
    static_cast<const typename Callback::Ops*>(ops)->call(closure, args...);
  }
};

}  // namespace twixt::detail
