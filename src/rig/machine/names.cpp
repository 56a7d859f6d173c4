#include "rig/machine/names.hpp"

#include <twixt/detail/utf8.hpp>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "support/ascii.hpp"
#include "support/edit_cost.hpp"

namespace twixt::rig::detail {

namespace {

constexpr std::size_t longest_quotation = 60;

}  // namespace

NameIndex::NameIndex(std::vector<std::string_view> names) : names_(std::move(names)), order_(names_.size()) {
  std::iota(order_.begin(), order_.end(), 0U);
  const auto key = [&](std::uint32_t item) { return std::tuple(names_[item].size(), names_[item], item); };
  std::sort(order_.begin(), order_.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
}

std::size_t NameIndex::find(std::string_view name) const {
  // Games set parameters by name in every frame, and most have only a few.
  constexpr std::size_t few = 16;
  if (names_.size() <= few) {
    const auto at = std::find(names_.begin(), names_.end(), name);
    return at == names_.end() ? none : static_cast<std::size_t>(at - names_.begin());
  }
  std::size_t found = none;
  for (std::size_t low = 0, high = order_.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    const std::string_view other = names_[order_[middle]];
    const int side = other.size() == name.size() ? other.compare(name) : other.size() < name.size() ? -1 : 1;
    if (side == 0) found = order_[middle];
    if (side < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return found;
}

// Empty if none is near. A name that holds the other, as "Walking" does "walk", is near at any distance.
std::string_view NameIndex::nearest(std::string_view name) const {
  constexpr std::size_t shortest_stem = 3;
  if (name.empty() || name.size() > longest_quotation) return {};
  const std::string typed = twixt::detail::in_lower_case(name);
  std::string_view best;
  std::size_t least = SIZE_MAX;
  for (const std::string_view candidate : names_) {
    if (candidate.empty() || candidate.size() > longest_quotation) continue;
    const std::string known = twixt::detail::in_lower_case(candidate);
    const std::size_t cost = twixt::detail::edit_cost(typed, known);
    const bool holds = std::min(typed.size(), known.size()) >= shortest_stem &&
                       (known.find(typed) != std::string::npos || typed.find(known) != std::string::npos);
    if (cost < least && (holds || cost <= std::max(typed.size(), known.size()))) {
      best = candidate;
      least = cost;
    }
  }
  return best;
}

std::string NameIndex::unknown(std::string_view noun, std::string_view name,
                               std::size_t faults_so_far) const {
  constexpr std::size_t most_listed = 16;
  std::string message = "unknown " + std::string(noun) + ' ' + quoted_name(name);
  if (faults_so_far >= most_advised) return message;
  if (const std::string_view meant = nearest(name); !meant.empty())
    return message + "; did you mean " + quoted_name(meant) + '?';
  if (names_.empty()) return message + "; there are none";
  if (names_.size() > most_listed) return message;
  const char* separator = "; there is ";
  for (const std::string_view known : names_) message += std::exchange(separator, ", ") + quoted_name(known);
  return message;
}

NameIndex index_animations(std::span<const Animation> animations) {
  std::vector<std::string_view> names;
  names.reserve(animations.size());
  for (const Animation& animation : animations) names.emplace_back(animation.name());
  return NameIndex(std::move(names));
}

std::string quoted_name(std::string_view name) {
  std::string text = "\"";
  while (!name.empty() && text.size() <= longest_quotation) {
    const twixt::detail::Character character = twixt::detail::first_character(name);
    text += character.valid && character.code >= ' ' ? name.substr(0, character.size) : "?";
    name.remove_prefix(character.size);
  }
  return text + (name.empty() ? "\"" : "...\"");
}

}  // namespace twixt::rig::detail
