#include "model/model.hpp"

namespace twixt::model {

bool Model::has_offsets(std::size_t target) const {
  return std::ranges::any_of(
      animations_, [&](const auto& entry) { return entry.second.claims[target + target_count].has_value(); });
}

Value Model::sum_on(std::size_t target) const {
  std::map<int, Value> amounts;
  for (const auto& [id, a] : animations_) {
    if (const std::optional<int> claim = a.claims[target + target_count]) amounts[*claim] = a.amounts[target];
  }
  Value total = values_[target];
  for (const auto& [claim, amount] : amounts) total = sum(target_types[target], total, amount);
  return total;
}

void Model::remove_offset(Animation& a, std::size_t target, bool stays) {
  const Value shown = sum_on(target);
  const Animation* const runner = runner_on(target);
  const bool is_driven = updating_ && runner && runner->is_live();
  a.claims[target + target_count].reset();
  ++offset_changes_;
  if (has_offsets(target)) {
    if (stays && !is_driven) values_[target] = sum(target_types[target], values_[target], a.amounts[target]);
  } else if (is_driven) {
    may_lag_[target] = true;
  } else {
    // The target stays as it is.
    values_[target] = shown;
    is_unknown_[target] = is_unknown_[target] || (sum_lags_[target] && !stays);
  }
  sum_lags_[target] = had_offsets_[target] = true;
}

}  // namespace twixt::model
