#include "caplets/model/figure.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace twixt::caplets {
namespace {

std::string numbered(std::string_view stem, const std::unordered_set<std::string_view>& taken) {
  std::string name{stem};
  stem = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
  for (int number = 2; taken.contains(name); ++number) name = std::string{stem} + std::to_string(number);
  return name;
}

Result<void> check_text(const std::string& name, const std::string& owner) {
  if (name.empty()) return Error{owner + " needs a name"};
  if (name.size() > max_name_bytes)
    return Error{"a name may have at most " + std::to_string(max_name_bytes) + " bytes"};
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
    return Error{"a name may not hold a tab, a line break or another control character"};
  return {};
}

Error too_many(std::size_t most, const std::string& what) {
  return Error{"a figure may have at most " + std::to_string(most) + " " + what};
}

}  // namespace

std::optional<std::size_t> Figure::find(std::string_view name) const {
  const auto found = std::ranges::find(caplets_, name, &Caplet::name);
  if (found == caplets_.end()) return std::nullopt;
  return std::size_t(found - caplets_.begin());
}

bool Figure::linked(std::size_t a, std::size_t b) const {
  return std::ranges::any_of(links_, [&](const Link& link) { return link.joins(a, b); });
}

std::string Figure::unused_name(std::string_view stem) const {
  std::unordered_set<std::string_view> taken{root_name};
  for (const Caplet& caplet : caplets_) taken.insert(caplet.name);
  return numbered(stem, taken);
}

bool Figure::is_under(std::size_t caplet, std::size_t ancestor) const {
  while (caplet != ancestor && caplet != root_index) caplet = caplets_[caplet].parent;
  return caplet == ancestor;
}

std::vector<TreeEntry> Figure::tree() const {
  constexpr std::size_t none = root_index;
  std::vector<std::size_t> first_child(caplets_.size(), none);
  std::vector<std::size_t> next_sibling(caplets_.size());
  std::size_t at = none;
  for (std::size_t i = caplets_.size(); i-- > 0;) {
    std::size_t& first = caplets_[i].parent == root_index ? at : first_child[caplets_[i].parent];
    next_sibling[i] = std::exchange(first, i);
  }
  std::vector<TreeEntry> entries;
  entries.reserve(caplets_.size());
  for (int depth = 0; at != none;) {
    entries.push_back({at, depth});
    if (first_child[at] != none) {
      at = first_child[at];
      ++depth;
      continue;
    }
    for (; depth > 0 && next_sibling[at] == none; --depth) at = caplets_[at].parent;
    at = next_sibling[at];
  }
  return entries;
}

Result<void> Figure::check_name(const std::string& name) const {
  if (auto checked = check_text(name, "a caplet"); !checked) return checked;
  if (name == root_name) return Error{"the name \"root\" belongs to the figure's root"};
  if (find(name)) return Error{"there is already a caplet called \"" + name + "\""};
  return {};
}

Result<std::size_t> Figure::add(Caplet caplet) {
  if (caplets_.size() == max_caplets) return too_many(max_caplets, "caplets");
  if (const auto checked = check_name(caplet.name); !checked) return checked.error();
  if (caplet.parent != root_index && caplet.parent >= caplets_.size()) return Error{"its parent is missing"};
  caplets_.push_back(std::move(caplet));
  return caplets_.size() - 1;
}

Result<std::size_t> Figure::grow(Caplet caplet) {
  auto added = add(std::move(caplet));
  if (!added) return added;
  if (const auto made = link(caplets_.back().parent, *added); !made) {
    caplets_.pop_back();
    return made.error();
  }
  return added;
}

Result<void> Figure::rename(std::size_t index, const std::string& name) {
  if (name == at(index).name) return {};
  if (auto checked = check_name(name); !checked) return checked;
  caplets_.at(index).name = name;
  return {};
}

void Figure::set_rest(std::size_t index, const Value& value) {
  (index == root_index ? root_ : caplets_.at(index)).rest.set(value);
}

Result<void> Figure::set_parent(std::size_t index, std::size_t parent) {
  if (index == root_index) return Error{"the root has no parent"};
  if (index == parent) return Error{"\"" + at(index).name + "\" cannot be its own parent"};
  if (is_under(parent, index)) {
    return Error{"\"" + at(parent).name + "\" hangs from \"" + at(index).name +
                 "\", and so cannot be its parent"};
  }
  caplets_[index].parent = parent;
  return {};
}

void Figure::remove(std::size_t index) {
  if (index >= caplets_.size()) return;
  const auto renumbered = [&](std::size_t other) {
    return other > index && other != root_index ? other - 1 : other;
  };
  const std::size_t heir = caplets_[index].parent;
  caplets_.erase(caplets_.begin() + std::ptrdiff_t(index));
  for (Caplet& caplet : caplets_) caplet.parent = renumbered(caplet.parent == index ? heir : caplet.parent);
  std::erase_if(links_, [&](const Link& link) { return link.touches(index); });
  for (Link& link : links_) link = {renumbered(link.a), renumbered(link.b)};
  for (std::size_t i = 0; i < animations_.size(); ++i) {
    auto& rows = edit_animation(i).rows;
    for (auto next = rows.lower_bound({index}); next != rows.end() && next->first.caplet != root_index;) {
      auto node = rows.extract(next++);
      if (node.key().caplet-- != index) rows.insert(next, std::move(node));
    }
  }
}

Result<void> Figure::link(std::size_t a, std::size_t b) {
  if (std::max(a, b) >= caplets_.size()) return Error{"only caplets can be linked"};
  if (a == b) return Error{"\"" + caplets_[a].name + "\" cannot be linked to itself"};
  if (linked(a, b)) return {};
  if (links_.size() == max_links) return too_many(max_links, "links");
  links_.push_back({a, b});
  return {};
}

void Figure::unlink(std::size_t a, std::size_t b) {
  std::erase_if(links_, [&](const Link& link) { return link.joins(a, b); });
}

std::optional<std::size_t> Figure::find_animation(std::string_view name) const {
  const auto found = std::ranges::find(animations_, name, &Animation::name);
  if (found == animations_.end()) return std::nullopt;
  return std::size_t(found - animations_.begin());
}

std::string Figure::unused_animation_name(std::string_view stem) const {
  std::unordered_set<std::string_view> taken;
  for (const auto& animation : animations_) taken.insert(animation->name);
  return numbered(stem, taken);
}

Animation& Figure::edit_animation(std::size_t index) {
  std::shared_ptr<Animation>& animation = animations_.at(index);
  if (animation.use_count() > 1) animation = std::make_shared<Animation>(*animation);
  return *animation;
}

Result<void> Figure::check_animation_name(const std::string& name) const {
  if (auto checked = check_text(name, "an animation"); !checked) return checked;
  if (name.find('/') != std::string::npos) return Error{"an animation's name may not hold a slash"};
  if (find_animation(name)) return Error{"there is already an animation called \"" + name + "\""};
  return {};
}

Result<std::size_t> Figure::add_animation(Animation animation) {
  if (animations_.size() == max_animations) return too_many(max_animations, "animations");
  if (const auto checked = check_animation_name(animation.name); !checked) return checked.error();
  animations_.push_back(std::make_shared<Animation>(std::move(animation)));
  return animations_.size() - 1;
}

Result<void> Figure::rename_animation(std::size_t index, const std::string& name) {
  if (name == animation(index).name) return {};
  if (auto checked = check_animation_name(name); !checked) return checked;
  edit_animation(index).name = name;
  return {};
}

Result<void> Figure::remove_animation(std::size_t index) {
  if (animations_.size() == 1) return Error{"a figure keeps at least one animation"};
  animations_.erase(animations_.begin() + std::ptrdiff_t(index));
  return {};
}

}  // namespace twixt::caplets
