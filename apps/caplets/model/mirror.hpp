#pragma once

#include <vector>

#include "caplets/model/pose.hpp"

// Left and right. The mirror lies across the root's x, through the trunk: the one child of the root that has
// children. Where there is no such caplet, or several, it goes through the root.
namespace twixt::caplets {

/// For each caplet, the one on the other side: that with "left" for "right" in its name, or else that at its
/// mirrored place at rest, or else itself.
std::vector<std::size_t> counterparts(const Figure& figure);

/// Each joint differs from its rest as its counterpart did, mirrored. Colours stay.
Stance mirrored(const Figure& figure, const Stance& stance);

/// Gives these caplets, and all that hang from them, counterparts with the same links. One that has a
/// counterpart already passes its shape on, and one on the mirror is left alone. Gives the counterparts.
/// After an error the figure is half done.
Result<std::vector<std::size_t>> mirror_limbs(Figure& figure, const std::vector<std::size_t>& tops);

}  // namespace twixt::caplets
