#pragma once

#include <twixt/io/model.hpp>

namespace twixt::cli {

/// Prints a model's tree of joints, and its skins.
void print_skeleton(const io::Model& model);

}  // namespace twixt::cli
