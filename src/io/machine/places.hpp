#pragma once

#include <vector>

#include "io/json/json.hpp"
#include "rig/machine/machine_data.hpp"

namespace twixt::io {

/// Where in a file each item of a machine's definition was read, so that the core's faults get a line.
struct MachinePlaces {
  struct Transition {
    Json object;
    Json from;  // one of a list, perhaps
  };
  struct Layer {
    Json object;
    std::vector<JsonMember> states{};
    std::vector<Transition> transitions{};
  };

  Json root;
  std::vector<JsonMember> parameters{};
  std::vector<Layer> layers{};

  /// The offset in the document's `text`.
  std::size_t offset_of(const rig::detail::MachinePlace& place, std::string_view text) const;
};

}  // namespace twixt::io
