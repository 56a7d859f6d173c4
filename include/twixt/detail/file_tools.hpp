#pragma once

// What the twixt command needs of twixt::io, and a game does not.

#include <twixt/io/machine.hpp>

#include <filesystem>
#include <string_view>

namespace twixt::detail {

enum class FileKind : unsigned char {
  other,            // a clip file, a model, or no JSON at all
  machine,          // a state machine
  saved_animation,  // an Animator or an Animated
  saved_character,  // a Mixer or a Controller
};

// By the key that holds the format's version.
FileKind file_kind(std::string_view bytes);

// io::load_machine with no animations. Each one that the file names gets an empty stand-in, and the masks and
// the root are left out, so all is checked but the names of animations and joints.
Result<rig::Machine> load_machine_outline(const std::filesystem::path& path, io::Report* report);

}  // namespace twixt::detail
