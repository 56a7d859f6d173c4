#include "playback/rows/formats.hpp"

#include "values/pairs.hpp"

namespace twixt::detail {

void add_ends(RowFormat& format, Part part) {
  switch (part.layout) {
    case Layout::color: return format.add(narrow, sizeof(ColorPair<float>) / narrow);
    case Layout::quat: return format.add(narrow, sizeof(QuatPair<float>) / narrow);
    case Layout::unlisted: return format.add(narrow, 2 * ((part.size + narrow - 1) / narrow));
    case Layout::angle: format.add(wide, 3); return format.add(narrow);
    case Layout::real:
    case Layout::int64:
    case Layout::uint64: return format.add(wide, 2);
    default: return format.add(narrow, 2 * std::max(float_count(part.layout), 1U));
  }
}

RowFormat format_of(const RowShape& shape, std::span<const Part> parts) {
  RowFormat format;
  format.add(narrow);
  if (shape.job == RowJob::owner) return format;
  if (shape.job != RowJob::weight) format.add(wide);

  if (shape.job == RowJob::track || shape.job == RowJob::rated_track) {
    format.add(wide, shape.job == RowJob::track ? 3 : 5);
  } else if (shape.job == RowJob::creeping || shape.job == RowJob::swinging) {
    format.add(wide, 2 + float_count(shape.layout));
    format.add(narrow, 2 + 2 * float_count(shape.layout));
  } else {
    const TweenColumns columns(shape);
    if (shape.job == RowJob::setter) format.add(wide, shape.variant);
    if (shape.clock != RowClock::held) format.add(wide, (columns.parameters - columns.clock) / wide);
    format.add(narrow, (columns.ends - format.bytes) / narrow);
    if (shape.layout != Layout::other) add_ends(format, whole_part(shape.layout));
    for (const Part part : parts) add_ends(format, part);
  }
  return format;
}

}  // namespace twixt::detail
