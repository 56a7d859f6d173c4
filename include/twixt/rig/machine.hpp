#pragma once

#include <twixt/ease.hpp>
#include <twixt/rig/mixer.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace twixt::rig {

namespace detail {
struct MachineData;
}

/// A state machine: which animation a character plays, when, and with what fade. A Controller runs it, and
/// io::load_machine reads one from a file.
///
/// It is immutable; copies share their data, and may be used on different threads.
class Machine {
 public:
  /// @name Limits
  /// States and transitions are counted over all layers. Names and conditions are measured in bytes.
  /// @{
  static constexpr std::size_t max_parameters = 1024;
  static constexpr std::size_t max_states = 4096;
  static constexpr std::size_t max_transitions = 16'384;
  static constexpr std::size_t max_name_size = 255;
  static constexpr std::size_t max_condition_size = 1024;
  /// @}

  /// What a parameter holds.
  enum class Type : unsigned char {
    number,   ///< A float.
    flag,     ///< True or false.
    trigger,  ///< True from Controller::trigger until a transition uses it, or the next update ends.
  };

  /// Something that the game tells the machine.
  struct Parameter {
    std::string name{};        ///< One word.
    Type type = Type::number;  ///< What it holds.
    float start = 0;           ///< Its first value. A flag is true unless this is 0; a trigger has none.
  };

  /// A rate or a weight: `{1.5}`, or `{0.5, "speed"}` for half of a parameter.
  struct Factor {
    double times = 1;         ///< The factor itself, if there is no parameter.
    std::string parameter{};  ///< A number or a flag.
  };

  /// What a layer plays for a while. It starts afresh each time that it is entered.
  struct State {
    std::string name{};  ///< Not `any`.
    /// If it plays nothing, the layers beneath show, and its length is zero.
    std::variant<std::monostate, Animation, BlendSpace> play{};
    std::string x{};         ///< The parameter that gives the position in a blend space.
    std::string y{};         ///< A second one, for a plane.
    Wrap wrap = Wrap::loop;  ///< In place of its animations' own.
    Factor rate{};           ///< A negative one plays backwards.
  };

  /// A way from one state to another.
  struct Transition {
    std::string from = "any";  ///< A state, or `any`.
    std::string to{};          ///< A state.
    /// Such as `jump and (grounded or speed > 2.5)`. An empty condition always holds.
    std::string when{};
    /// Waits until this part of the state's length has played. In a loop, the transition is tried at that
    /// instant of each cycle; in a state that ends, from that instant on.
    std::optional<double> at_phase{};
    Time fade{};                ///< Zero cuts.
    Ease ease{};                ///< Of the fade.
    bool inertial = false;      ///< See PlaySettings::inertial.
    bool keep_phase = false;    ///< See PlaySettings::keep_phase.
    bool interruptible = true;  ///< If false, the layer takes no transition until the fade has ended.
    bool reenter = false;       ///< Lets one from `any` start the present state again.
  };

  /// States of which one plays at a time, on the Mixer's layer with the same index.
  struct Layer {
    std::string name{};                     ///< If it has one, Controller::set_machine goes by it.
    std::string start{};                    ///< By default the first state.
    std::vector<State> states{};            ///< One or more.
    std::vector<Transition> transitions{};  ///< Those from `any` are tried first, and then the others.
    Factor weight{};                        ///< See LayerSettings::weight.
    Mask mask{};                            ///< The joints that it reaches.
    bool additive = false;  ///< Animations that are not additive yet play as their Animation::additive.
  };

  /// All that a Machine is made from.
  struct Definition {
    std::vector<Parameter> parameters{};  ///< All layers share them.
    std::vector<Layer> layers{};          ///< From 1 to Mixer::max_layers.
    std::optional<int> root{};            ///< The joint for Mixer::set_root.
    RootSettings root_settings{};         ///< And its settings.
  };

  /// Fails for a name that is wrong or is there twice, a condition that makes no sense, a number that is out
  /// of range, or animations of different skeletons or of none. `warnings` gets what looks unintended, such
  /// as a state that cannot be reached.
  static Result<Machine> make(Definition definition, std::vector<Error>* warnings = nullptr);

  /// What it was made from, with each layer's `start` filled in. It lasts as long as any copy of the machine.
  const Definition& definition() const;
  /// That of its animations.
  const Skeleton& skeleton() const;

 private:
  friend struct detail::RigAccess;

  explicit Machine(detail::MachineData&& data);

  twixt::detail::Shared<detail::MachineData> data_;
};

}  // namespace twixt::rig
