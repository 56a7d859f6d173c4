#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

namespace twixt::io {

/// Works out which item before an edit each item after it was, so that it can keep its notes.
class Matching {
 public:
  Matching(std::size_t before, std::size_t after) : origins_(after), used_(before) {}

  /// Pairs, in order, the items that are not yet paired and have the same identity.
  template <class Before, class After>
  void pair_by(Before identity_before, After identity_after) {
    std::multimap<decltype(identity_before(std::size_t{})), std::size_t> free;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      if (!used_[i]) free.emplace_hint(free.end(), identity_before(i), i);
    }
    for (std::size_t i = 0; i < origins_.size() && !free.empty(); ++i) {
      if (origins_[i]) continue;
      const auto identity = identity_after(i);
      const auto match = free.lower_bound(identity);
      if (match == free.end() || match->first != identity) continue;
      origins_[i] = match->second;
      used_[match->second] = true;
      free.erase(match);
    }
  }

  std::optional<std::size_t> origin(std::size_t index) const { return origins_[index]; }

 private:
  std::vector<std::optional<std::size_t>> origins_;
  std::vector<bool> used_;
};

}  // namespace twixt::io
