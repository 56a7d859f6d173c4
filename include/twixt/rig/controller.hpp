#pragma once

#include <twixt/rig/machine.hpp>
#include <twixt/rig/mixer.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace twixt::rig {

/// A transition that a Controller took. The names last as long as its Machine.
struct StateChange {
  int layer = 0;            ///< Its index.
  std::string_view from{};  ///< The state that was left.
  std::string_view to{};    ///< The state that was entered.
  Time time{};              ///< The instant, by Controller::elapsed.
};

/// @cond
namespace detail {

struct ActiveState {
  std::size_t index = 0;
  std::int64_t locked_ticks = 0;  // what is left of a fade that may not be interrupted
};

struct ControllerState {
  Machine machine;
  Mixer mixer;
  std::vector<float> values{};        // by parameter
  std::vector<ActiveState> active{};  // by layer
  Time elapsed{};
  std::vector<StateChange> log{};
  std::size_t older_changes = 0;              // those in the log from before the last update
  bool triggered = false;                     // some trigger may be set
  std::uint64_t changed = ~std::uint64_t{0};  // a ParameterSet, since the conditions were last tried
  std::int64_t quiet_ticks = 0;               // in which time alone brings no transition
};

}  // namespace detail
/// @endcond

/// Runs a Machine for one character: the game sets parameters, and the Controller drives a Mixer.
///
/// It is a value, so a copy saves all its state. It is for one thread at a time.
class Controller {
 public:
  /// The most transitions in one update.
  static constexpr std::size_t max_changes = 100'000;

  /// In each layer's start state, with the parameters' first values.
  explicit Controller(const Machine& machine);

  /// @name Parameters
  /// They take effect with the next update. For a wrong name or type, or a number that is not finite or is
  /// over 1e18, each call changes nothing, writes a line to stderr and gives false.
  /// @{
  bool set(std::string_view name, float number);
  bool set(std::string_view name, bool flag);
  template <class Number>
    requires std::is_arithmetic_v<Number>
  bool set(std::string_view name, Number number) {
    return set(name, static_cast<float>(number));
  }
  bool trigger(std::string_view name);
  /// @}

  /// A parameter's value, which is 0 or 1 for a flag or a trigger; nothing for a wrong name.
  std::optional<float> value(std::string_view name) const;

  /// Takes the transitions that are due, each at its instant, and updates the Mixer. Refuses what
  /// Mixer::update does. A chain of transitions that would never end is cut short: the update goes on, and
  /// the error says so.
  Result<void> update(Time dt);

  /// The state that a layer last entered. For a wrong layer it writes a line to stderr, and is empty.
  std::string_view state(int layer = 0) const;

  /// @name The transitions of the last update
  /// The list is in order, and lasts until the next update.
  /// @{
  std::span<const StateChange> changes() const;
  bool entered(std::string_view state, int layer = 0) const;
  bool left(std::string_view state, int layer = 0) const;
  /// @}

  /// Those, after up to 16 from earlier updates.
  std::span<const StateChange> recent_changes() const { return state_.log; }
  /// The sum of all updates.
  Time elapsed() const { return state_.elapsed; }

  /// @name The pose, cues and root motion
  /// You may set the mixer's root, seek, and add layers of your own over the machine's. Do not update it.
  /// @{
  const Mixer& mixer() const { return state_.mixer; }
  Mixer& mixer() { return state_.mixer; }
  /// @}

  /// The one that it runs.
  const Machine& machine() const { return state_.machine; }

  /// Goes on with another version of the machine, and forgets the recent changes. Parameters keep their
  /// values, and layers their states, times and fades, by name; a layer without a name goes by its index.
  /// A layer whose state is gone cuts to its start.
  void set_machine(const Machine& machine);

 private:
  friend struct detail::RigAccess;

  detail::ControllerState state_;
};

}  // namespace twixt::rig
