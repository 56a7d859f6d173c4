#include "support/edit_cost.hpp"

#include <algorithm>
#include <vector>

namespace twixt::detail {

std::size_t edit_cost(std::string_view typed, std::string_view name) {
  constexpr std::size_t slip = 2;
  constexpr std::size_t wrong = 3;
  const std::size_t width = name.size() + 1;
  std::vector<std::size_t> cost((typed.size() + 1) * width);
  for (std::size_t i = 0; i <= typed.size(); ++i) {
    for (std::size_t j = 0; j <= name.size(); ++j) {
      std::size_t& best = cost[i * width + j];
      best = (i + j) * slip;
      if (i == 0 || j == 0) continue;
      best = std::min({cost[(i - 1) * width + j] + slip, cost[i * width + j - 1] + slip,
                       cost[(i - 1) * width + j - 1] + (typed[i - 1] == name[j - 1] ? 0 : wrong)});
      if (i > 1 && j > 1 && typed[i - 1] == name[j - 2] && typed[i - 2] == name[j - 1]) {
        best = std::min(best, cost[(i - 2) * width + j - 2] + slip);
      }
    }
  }
  return cost.back();
}

}  // namespace twixt::detail
