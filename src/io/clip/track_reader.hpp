#pragma once

#include <optional>

#include "io/clip/clip_data.hpp"
#include "io/clip/value_reader.hpp"

namespace twixt::io {

/// Reads one member of "tracks". `clip` gives the wrap and the length.
std::optional<TrackData> read_track(ValueReader& reader, JsonMember member, const ClipData& clip);

}  // namespace twixt::io
