#include "playback/schedule/endings.hpp"

#include <algorithm>
#include <utility>

namespace twixt::detail {

// A merge sort of the list, which needs no memory.
void EndingLinks::sort(EndingList& list, const Records& records) {
  const auto merge = [&](Index a, Index b) {
    Index first = none;
    Index* end = &first;
    while (a != none && b != none) {
      Index& earlier = records[a].sequence < records[b].sequence ? a : b;
      *end = earlier;
      end = &next_[earlier];
      earlier = *end;
    }
    *end = a != none ? a : b;
    return first;
  };
  next_[list.last] = none;
  // runs[k] is empty or holds 2^k.
  Index runs[32];
  std::fill(std::begin(runs), std::end(runs), none);
  for (Index rest = list.first; rest != none;) {
    Index run = rest;
    rest = std::exchange(next_[run], none);
    Index* place = runs;
    for (; *place != none; ++place) run = merge(std::exchange(*place, none), run);
    *place = run;
  }
  list.first = none;
  for (const Index run : runs) list.first = merge(run, list.first);
  for (list.last = list.first; next_[list.last] != none;) list.last = next_[list.last];
}

}  // namespace twixt::detail
