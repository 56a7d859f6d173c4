#pragma once

#include "caplets/model/pose.hpp"

// Changes to the shape at rest, which the animations must follow.
namespace twixt::caplets {

/// Sets a value at rest. Its keys in every animation change in the same way, so that they keep their
/// difference from it; of colour keys, only those with the old colour change.
void reshape(Figure& figure, std::size_t index, const Value& value);

/// Gives a caplet another parent. It keeps its place in the world at rest, and at each of its keys.
Result<void> reparent(Figure& figure, std::size_t index, std::size_t parent);

/// Removes a caplet. Its children go to its parent, and keep their places.
void remove_caplet(Figure& figure, std::size_t index);

}  // namespace twixt::caplets
