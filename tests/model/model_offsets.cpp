#include "model/model.hpp"

namespace twixt::model {

bool Model::has_offsets(std::size_t target) const {
  return std::ranges::any_of(
      animations_, [&](const auto& entry) { return entry.second.claims[target + target_count].has_value(); });
}

// True while something on it shows a start value that it leaves in no time. A sum may have either.
bool Model::is_about_to_jump(std::size_t target) const {
  return std::ranges::any_of(animations_, [&](const auto& entry) {
    const Animation& a = entry.second;
    const auto differs = [&](std::size_t lane, Value shown) {
      return a.claims[lane] && a.sample(lane, a.position()).value != shown;
    };
    return a.is_live() &&
           (differs(target, values_[target]) || differs(target + target_count, a.amounts[target]));
  });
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
  // After the last, the target stays as it is.
  const bool is_last = !has_offsets(target);
  if ((is_last || stays) && !(outgoing_ && is_driven)) {
    values_[target] = is_last ? shown : sum(target_types[target], values_[target], a.amounts[target]);
    is_unknown_[target] =
        is_unknown_[target] || is_driven || (sum_lags_[target] && (!stays || updating_ || is_last));
  }
  // While the last values are written, a target that loses its last offset may get its base for this frame.
  is_unknown_[target] = is_unknown_[target] || (outgoing_ && is_last && !runner);
  may_lag_[target] = may_lag_[target] || is_driven;
  sum_lags_[target] = had_offsets_[target] = true;
}

}  // namespace twixt::model
