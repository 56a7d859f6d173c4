#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "caplets/model/paths.hpp"

namespace twixt::caplets {

/// The built-in sounds. Any other sound is the path of a WAV file.
inline constexpr std::array<std::string_view, 8> tone_names{"step",  "thud", "boing", "pop",
                                                            "click", "beep", "chime", "whoosh"};

inline bool is_tone(std::string_view sound) {
  return std::ranges::find(tone_names, sound) != tone_names.end();
}

/// A tone's name, or a file's without its folder.
inline std::string sound_label(const std::string& sound) { return to_utf8(to_path(sound).filename()); }

}  // namespace twixt::caplets
