#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <twixt/result.hpp>
#include "caplets/model/animation.hpp"

namespace twixt {
class Clip;
}

namespace twixt::caplets {

inline constexpr std::size_t max_caplets = 10'000;
inline constexpr std::size_t max_links = 20'000;
inline constexpr std::size_t max_animations = 1'000;
inline constexpr std::size_t max_name_bytes = 200;
inline constexpr std::string_view root_name = "root";

/// A sphere, and the joint at its centre.
struct Caplet {
  std::string name{};
  Shape rest{};
  std::size_t parent = root_index;
  std::string name_in_file{};  ///< What it was called in the file that it was read from.
};

/// Two caplets, by index, with the space between them filled.
struct Link {
  std::size_t a = 0;
  std::size_t b = 0;

  [[nodiscard]] bool touches(std::size_t caplet) const { return a == caplet || b == caplet; }
  [[nodiscard]] bool joins(std::size_t one, std::size_t other) const {
    return (a == one && b == other) || (a == other && b == one);
  }
  friend bool operator==(const Link&, const Link&) = default;
};

struct TreeEntry {
  std::size_t caplet = 0;
  int depth = 0;  ///< 0 for a child of the root.
};

/// A tree of named spheres under one root, the links between them, and at least one animation.
/// Copies share the animations that they do not edit.
class Figure {
 public:
  [[nodiscard]] const std::vector<Caplet>& caplets() const { return caplets_; }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  [[nodiscard]] const Caplet& at(std::size_t index) const {
    return index == root_index ? root_ : caplets_.at(index);
  }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  [[nodiscard]] bool linked(std::size_t a, std::size_t b) const;
  /// `stem`, with a number after it if that is taken.
  [[nodiscard]] std::string unused_name(std::string_view stem) const;
  /// Whether `caplet` is `ancestor`, or hangs from it.
  [[nodiscard]] bool is_under(std::size_t caplet, std::size_t ancestor) const;
  /// Every caplet, followed at once by all that hang from it.
  [[nodiscard]] std::vector<TreeEntry> tree() const;

  /// Gives the new caplet's index. Refuses a name that is empty, taken or not printable.
  Result<std::size_t> add(Caplet caplet);
  /// Adds a caplet and links it to its parent.
  Result<std::size_t> grow(Caplet caplet);
  Result<void> rename(std::size_t index, const std::string& name);
  /// These two change nothing else; reshape() and reparent() also see to keys and places.
  void set_rest(std::size_t index, const Value& value);
  Result<void> set_parent(std::size_t index, std::size_t parent);
  /// Removes its links and rows too, and gives its children to its parent. Later caplets move down one place.
  void remove(std::size_t index);
  /// Linking twice is linking once.
  Result<void> link(std::size_t a, std::size_t b);
  void unlink(std::size_t a, std::size_t b);

  [[nodiscard]] std::size_t animation_count() const { return animations_.size(); }
  [[nodiscard]] const Animation& animation(std::size_t index = 0) const { return *animations_.at(index); }
  [[nodiscard]] std::optional<std::size_t> find_animation(std::string_view name) const;
  [[nodiscard]] std::string unused_animation_name(std::string_view stem) const;
  /// For all but its name. The reference is good until the figure is next copied.
  Animation& edit_animation(std::size_t index = 0);
  Result<std::size_t> add_animation(Animation animation);
  Result<void> rename_animation(std::size_t index, const std::string& name);
  /// Refuses the last one.
  Result<void> remove_animation(std::size_t index);

  /// The clip that this was read from, which holds what a figure has no use for but a save must keep.
  std::shared_ptr<const Clip> source;

 private:
  [[nodiscard]] Result<void> check_name(const std::string& name) const;
  [[nodiscard]] Result<void> check_animation_name(const std::string& name) const;

  Caplet root_{.name = std::string{root_name}};
  std::vector<Caplet> caplets_;
  std::vector<Link> links_;
  std::vector<std::shared_ptr<Animation>> animations_{std::make_shared<Animation>()};
};

}  // namespace twixt::caplets
