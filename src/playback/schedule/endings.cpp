#include "playback/schedule/endings.hpp"

#include <algorithm>
#include <utility>

namespace twixt::detail {

// A merge sort of the list, which needs no memory.
void EndingList::sort(const Records& records) {
  const auto next_of = [&](Index index) -> Index& { return records[index].link; };
  const auto merge = [&](Index a, Index b) {
    Index merged = none;
    Index* end = &merged;
    while (a != none && b != none) {
      Index& earlier = records.sequence_of(a) < records.sequence_of(b) ? a : b;
      *end = earlier;
      end = &next_of(earlier);
      earlier = *end;
    }
    *end = a != none ? a : b;
    return merged;
  };
  next_of(last) = none;
  // runs[k] is empty or holds 2^k.
  Index runs[32];
  std::fill(std::begin(runs), std::end(runs), none);
  for (Index rest = first; rest != none;) {
    Index run = rest;
    rest = std::exchange(next_of(run), none);
    Index* place = runs;
    for (; *place != none; ++place) run = merge(std::exchange(*place, none), run);
    *place = run;
  }
  first = none;
  for (const Index run : runs) first = merge(run, first);
  for (last = first; next_of(last) != none;) last = next_of(last);
}

}  // namespace twixt::detail
