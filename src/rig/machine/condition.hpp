#pragma once

// The `when` of a transition.

#include <twixt/rig/machine.hpp>

#include <cstdint>
#include <span>

#include "rig/machine/names.hpp"

namespace twixt::rig::detail {

// Parameters as bits, which several may share. Each condition has the top bit, and so is in `all_parameters`
// even if it names none.
using ParameterSet = std::uint64_t;
inline constexpr ParameterSet all_parameters = ~ParameterSet{0};
constexpr ParameterSet set_of(std::size_t parameter) { return ParameterSet{1} << parameter % 63; }

// A condition is a list of comparisons, each of which says where to go on. So `and`, `or` and `not` cost
// nothing, and it takes no stack.
struct Condition {
  struct Operand {
    int parameter = -1;  // or else the constant
    float constant = 0;

    float value(const float* values) const { return parameter < 0 ? constant : values[parameter]; }
  };
  // Bits for how two operands may compare.
  static constexpr std::uint8_t less = 1, equal = 2, greater = 4;
  // Where a comparison goes when the whole is decided.
  static constexpr std::uint16_t fails = 0xFFFE, succeeds = 0xFFFF;
  struct Comparison {
    Operand left;
    Operand right;
    std::uint8_t accepted;
    std::uint16_t next[2];  // if it is false, and if it is true
  };

  std::vector<Comparison> comparisons;
  std::vector<std::size_t> triggers;  // the parameters that a transition uses up
  ParameterSet reads = ParameterSet{1} << 63;

  bool holds(const float* values) const {
    if (comparisons.empty()) return true;
    std::uint16_t at = 0;
    while (at < fails) {
      const Comparison& comparison = comparisons[at];
      const float a = comparison.left.value(values), b = comparison.right.value(values);
      const unsigned outcome = a < b ? less : a == b ? equal : greater;
      at = comparison.next[(comparison.accepted & outcome) != 0];
    }
    return at == succeeds;
  }
};

struct ConditionFault {
  std::size_t offset;  // in the text
  std::string message;
};

// The result is of use only if it added nothing to `faults`.
Condition parse_condition(std::string_view text, std::span<const Machine::Parameter> parameters,
                          const NameIndex& names, std::size_t faults_so_far,
                          std::vector<ConditionFault>& faults);

// Whether a condition would take it for the name of a parameter.
bool is_parameter_name(std::string_view name);

}  // namespace twixt::rig::detail
