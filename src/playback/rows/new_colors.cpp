#include "playback/rows/new_colors.hpp"

#include "lanes/blends.hpp"

namespace twixt::detail {

void NewColors::convert() {
  using Pair = ColorPair<float>;
  const auto waiting = waiting_;
  waiting_.count = 0;
  float channels[3][rows_a_vector]{};
  // Calls `visit(lane, cell)` for the three channels of both ends, which begin at these offsets in a pair.
  const auto for_each = [&](std::size_t from, std::size_t to, auto visit) TWIXT_LAMBDA {
    for (std::size_t row = 0; row < waiting.count; ++row) {
      repeat<3>([&](unsigned i) TWIXT_LAMBDA {
        visit(channels[i][2 * row], waiting.cells[row] + (from / narrow + i) * waiting.strides[row]);
        visit(channels[i][2 * row + 1], waiting.cells[row] + (to / narrow + i) * waiting.strides[row]);
      });
    }
  };
  for_each(offsetof(Pair, from), offsetof(Pair, to),
           [](float& lane, const unsigned char* cell) TWIXT_LAMBDA { lane = load<float>(cell); });
  kernels_.cone_roots(channels);
  for_each(offsetof(Pair, from_in_space), offsetof(Pair, to_in_space),
           [](float lane, unsigned char* cell) TWIXT_LAMBDA { save(cell, 0, lane); });
}

}  // namespace twixt::detail
