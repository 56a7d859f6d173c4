#pragma once

#include <twixt/rig/machine.hpp>

#include <string>

#include "cli/plot/drawing.hpp"

namespace twixt::cli {

/// Each layer's states on a ring, with numbered arrows, beside a list of its transitions in the order in
/// which they are tried. Throws for a machine that is too large to make a picture.
Drawing lay_out(const rig::Machine& machine);

/// Each state with the transitions that leave it, for a terminal.
std::string to_text(const rig::Machine& machine);

}  // namespace twixt::cli
