#include <twixt/detail/file_tools.hpp>

#include "io/machine/machine_reader.hpp"
#include "io/state/motion_format.hpp"
#include "io/state/rig_format.hpp"

namespace twixt::detail {

FileKind file_kind(std::string_view bytes) {
  io::Faults faults;
  io::JsonDocument document;
  if (!document.parse(bytes, faults)) return FileKind::other;
  const auto has = [&](std::string_view key) { return document.root().find_word(key).has_value(); };
  if (has(io::machine_version_key)) return FileKind::machine;
  if (has(saving::animator_format.version_key) || has(saving::animated_format.version_key))
    return FileKind::saved_animation;
  if (has(io::mixer_version_key) || has(io::controller_version_key)) return FileKind::saved_character;
  return FileKind::other;
}

}  // namespace twixt::detail
