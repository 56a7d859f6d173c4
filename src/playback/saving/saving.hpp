#pragma once

// Between an Animator and a Description. Nothing else in playback refers to this folder, so a program that
// saves no game links none of it.

#include <twixt/animator.hpp>

#include <span>

#include "playback/saving/description.hpp"
#include "playback/saving/names.hpp"

namespace twixt::detail::saving {

Result<Description> export_state(const Animator& animator, const Names& names, bool leave_out_unsavable,
                                 std::span<const Group> leave_out_groups);

struct Fault {
  std::string message;
  std::optional<Place> place{};
};

// The description must be one that the reader of the format would give. With a fault, nothing has changed.
std::optional<Fault> import_state(Animator& animator, const Description& description, const Names& names,
                                  bool leave_out_missing);

// Such as "float", "vec2" or "vec2, color".
std::string type_name(const Parts& parts);
// Empty if it is no such name.
Parts parts_named(std::string_view name);

}  // namespace twixt::detail::saving
