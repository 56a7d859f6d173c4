#include "rig/animation/frames.hpp"

#include "rig/geometry.hpp"
#include "rig/kernels/kernels.hpp"

namespace twixt::rig::detail {

namespace {

Cursor locate_frames(const Frames& frames, const FrameTable& table, Ticks time) {
  const Ticks* const times = frames.times.data() + table.first_time;
  // A bisection with no branch, since each character of a crowd is at another time.
  std::size_t index = 0;
  for (std::size_t left = table.count; left > 1; left -= left / 2) {
    index += times[index + left / 2] <= time ? left / 2 : 0;
  }
  const float* const frame = frames.values() + table.first_value + index * table.frame_floats;
  if (index + 1 == table.count || time <= times[index]) return {frame, frame, 0, 0};
  const auto span = static_cast<double>(times[index + 1] - times[index]);
  return {frame, frame + table.frame_floats,
          static_cast<float>(static_cast<double>(time - times[index]) / span),
          static_cast<float>(span * (1.0 / Time::ticks_per_second))};
}

Components sample_eased(const EasedCurve& curve, Ticks ticks) {
  const Time time = Time::from_ticks(ticks);
  if (const auto* track = std::get_if<Track<Quat>>(&curve.track))
    return components(normalized(track->at(time)));
  if (const auto* track = std::get_if<Track<Vec3>>(&curve.track)) return components(track->at(time));
  return components(std::get_if<Track<float>>(&curve.track)->at(time));
}

Curve unpack_lane(const Frames& frames, const FrameTable& table, const Strip& strip, std::uint32_t slot) {
  Curve curve{slot, strip.part, strip.mode, std::vector<Curve::Point>(table.count)};
  const std::size_t size = components_of(strip.part);
  const float* frame = frames.values() + table.first_value + strip.offset + slot % table.width;
  for (std::size_t i = 0; i < table.count; ++i) {
    Curve::Point& point = curve.points[i];
    point.time = frames.times[table.first_time + i];
    const auto row = [&](std::size_t index) { return frame[i * table.frame_floats + index * table.width]; };
    for (std::size_t c = 0; c < size; ++c) {
      point.value[c] = row(c);
      if (strip.mode != Mode::cubic) continue;
      point.in[c] = row(size + c);
      point.out[c] = row(2 * size + c);
    }
  }
  return curve;
}

}  // namespace

void sample_chunk(const Frames& frames, const RigKernels& kernels, Ticks time, std::size_t chunk,
                  const Sink& sink) {
  for (const Run& run : frames.runs_of(chunk)) {
    const Cursor cursor = locate_frames(frames, run.table, time);
    if (run.table.width == block_lanes) {
      kernels.sample(frames.strips.data() + run.first_strip, run.strip_count, cursor, sink);
      continue;
    }
    for (const Strip& strip : frames.strips_of(run)) {
      Components value;
      sample_lane(strip, cursor, 1, value.data());
      put_lane(strip.part, strip.block * block_lanes + strip.lane, value.data(), sink);
    }
  }
  for (const EasedCurve& curve : frames.eased_of(chunk)) {
    put_lane(curve.part, curve.slot % chunk_slots, sample_eased(curve, time).data(), sink);
  }
}

std::vector<Curve> unpack(const Frames& frames) {
  std::vector<Curve> curves;
  for (std::uint32_t chunk = 0; chunk < frames.chunks.size(); ++chunk) {
    for (const Run& run : frames.runs_of(chunk)) {
      for (const Strip& strip : frames.strips_of(run)) {
        for (unsigned lane = 0; lane < block_lanes; ++lane) {
          const std::uint32_t slot = chunk * chunk_slots + strip.block * block_lanes + lane;
          if (strip.lanes[lane] > 0) curves.push_back(unpack_lane(frames, run.table, strip, slot));
        }
      }
    }
  }
  return curves;
}

PartReader::PartReader(const Frames& frames, std::uint32_t slot, Part part)
    : frames_(frames), lane_(slot % block_lanes) {
  const std::size_t chunk = slot / chunk_slots;
  for (const Run& run : frames.runs_of(chunk)) {
    for (const Strip& strip : frames.strips_of(run)) {
      if (strip.block != slot % chunk_slots / block_lanes || strip.part != part || strip.lanes[lane_] == 0)
        continue;
      run_ = &run;
      strip_ = &strip;
      return;
    }
  }
  for (const EasedCurve& curve : frames.eased_of(chunk)) {
    if (curve.slot == slot && curve.part == part) eased_ = &curve;
  }
}

Components PartReader::at(Ticks time) const {
  if (eased_) return sample_eased(*eased_, time);
  Cursor cursor = locate_frames(frames_, run_->table, time);
  if (run_->table.width == block_lanes) {
    cursor.from += lane_;
    cursor.to += lane_;
  }
  Components value{};
  sample_lane(*strip_, cursor, run_->table.width, value.data());
  return value;
}

}  // namespace twixt::rig::detail
