// Chooses which curves share frames, and lays the frames out.

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "rig/animation/curves.hpp"

namespace twixt::rig::detail {

namespace {

// Frames a block wide may take this many times the floats that their curves would take alone.
constexpr std::size_t most_padding = 5;

// Curves that become one strip.
struct Bundle {
  std::vector<const Curve*> curves;
  std::vector<Stamp> stamps;
  unsigned width = block_lanes;
  std::size_t table = 0;

  const Curve& first() const { return *curves.front(); }
  std::uint32_t chunk() const { return first().slot / chunk_slots; }
  std::uint32_t floats() const {
    return components_of(first().part) * width * (first().mode == Mode::cubic ? 3 : 1);
  }
};

void make_set(std::vector<Stamp>& stamps) {
  std::sort(stamps.begin(), stamps.end());
  stamps.erase(std::unique(stamps.begin(), stamps.end()), stamps.end());
}

// For the curves of one block and part.
void bundle_block(std::span<const Curve> curves, std::vector<Bundle>& bundles) {
  std::vector<const Curve*> constants;
  for (const Curve& curve : curves) {
    if (curve.points.size() == 1) constants.push_back(&curve);
  }
  for (const Mode mode : {Mode::linear, Mode::step, Mode::cubic}) {
    Bundle wide;
    std::vector<Bundle> narrow;
    for (const Curve& curve : curves) {
      if (curve.mode != mode || curve.points.size() == 1) continue;
      narrow.push_back({{&curve}, stamps_of(curve), 1});
      wide.curves.push_back(&curve);
      wide.stamps.insert(wide.stamps.end(), narrow.back().stamps.begin(), narrow.back().stamps.end());
    }
    if (narrow.empty()) continue;
    const std::size_t needed = wide.stamps.size();
    make_set(wide.stamps);
    if (wide.stamps.size() * block_lanes > needed * most_padding) {
      std::move(narrow.begin(), narrow.end(), std::back_inserter(bundles));
      continue;
    }
    // Constants ride in lanes that are there anyway.
    wide.curves.insert(wide.curves.end(), constants.begin(), constants.end());
    constants.clear();
    bundles.push_back(std::move(wide));
  }
  if (!constants.empty()) bundles.push_back({std::move(constants), {0}});
}

// A bundle that has nearly all of the animation's times takes them all, and so shares one search.
void share_times(std::vector<Bundle>& bundles) {
  const auto moves = [](const Bundle& bundle) {
    return bundle.width == block_lanes && bundle.stamps.size() > 1;
  };
  std::vector<Stamp> all;
  for (const Bundle& bundle : bundles) {
    if (moves(bundle)) all.insert(all.end(), bundle.stamps.begin(), bundle.stamps.end());
  }
  make_set(all);
  for (Bundle& bundle : bundles) {
    if (moves(bundle) && 4 * all.size() <= 5 * bundle.stamps.size()) bundle.stamps = all;
  }
}

// Gives each bundle its table, and makes room for the frames.
std::vector<FrameTable> make_tables(std::vector<Bundle>& bundles, Frames& frames) {
  std::vector<FrameTable> tables;
  std::map<std::pair<unsigned, std::vector<Stamp>>, std::size_t> known;
  for (Bundle& bundle : bundles) {
    const auto [place, is_new] = known.try_emplace({bundle.width, bundle.stamps}, tables.size());
    if (is_new) {
      tables.push_back(
          {frames.times.size(), 0, static_cast<std::uint32_t>(bundle.stamps.size()), 0, bundle.width});
      for (const Stamp stamp : bundle.stamps) frames.times.push_back(time_of(stamp));
    }
    bundle.table = place->second;
    tables[bundle.table].frame_floats += bundle.floats();
  }
  std::size_t rows = 0;
  for (FrameTable& table : tables) {
    table.first_value = rows * block_lanes;
    rows += (std::size_t{table.count} * table.frame_floats + block_lanes - 1) / block_lanes;
  }
  frames.rows.resize(rows);
  return tables;
}

Strip write_strip(const Bundle& bundle, const FrameTable& table, std::uint32_t offset, Frames& frames) {
  const Curve& first = bundle.first();
  Strip strip{.lanes = {},
              .offset = offset,
              .block = static_cast<unsigned char>(first.slot % chunk_slots / block_lanes),
              .part = first.part,
              .mode = first.mode,
              .full = bundle.curves.size() == block_lanes,
              .lane = static_cast<unsigned char>(first.slot % block_lanes)};
  const std::size_t size = components_of(first.part);
  float* const values = reinterpret_cast<float*>(frames.rows.data()) + table.first_value + offset;
  for (const Curve* curve : bundle.curves) {
    strip.lanes[curve->slot % block_lanes] = 1;
    std::size_t at = curve->slot % table.width;
    for (const Curve::Point& point : resample(*curve, bundle.stamps)) {
      for (std::size_t c = 0; c < size; ++c) {
        values[at + c * table.width] = point.value[c];
        if (strip.mode != Mode::cubic) continue;
        values[at + (size + c) * table.width] = point.in[c];
        values[at + (2 * size + c) * table.width] = point.out[c];
      }
      at += table.frame_floats;
    }
  }
  return strip;
}

}  // namespace

Frames pack(std::vector<Curve> curves, std::vector<EasedCurve> eased) {
  for (Curve& curve : curves) simplify(curve);
  const auto order = [](const auto& c) { return std::tuple(c.slot / block_lanes, c.part, c.slot); };
  const auto before = [&](const auto& a, const auto& b) { return order(a) < order(b); };
  std::sort(curves.begin(), curves.end(), before);
  std::sort(eased.begin(), eased.end(), before);

  std::vector<Bundle> bundles;
  for (auto first = curves.begin(); first != curves.end();) {
    const auto end = std::find_if(first, curves.end(), [&](const Curve& curve) {
      return curve.slot / block_lanes != first->slot / block_lanes || curve.part != first->part;
    });
    bundle_block({&*first, static_cast<std::size_t>(end - first)}, bundles);
    first = end;
  }
  share_times(bundles);

  Frames frames;
  frames.eased = std::move(eased);
  const std::vector<FrameTable> tables = make_tables(bundles, frames);
  std::sort(bundles.begin(), bundles.end(), [&](const Bundle& a, const Bundle& b) {
    return std::tuple(a.chunk(), a.table, order(a.first())) <
           std::tuple(b.chunk(), b.table, order(b.first()));
  });

  std::vector<std::uint32_t> offsets(tables.size());
  frames.strips.reserve(bundles.size());
  frames.chunks.push_back({0, 0});
  std::uint32_t next = 0;
  std::uint32_t next_eased = 0;
  for (std::uint32_t chunk = 0; next < bundles.size() || next_eased < frames.eased.size(); ++chunk) {
    for (const std::uint32_t first = next; next < bundles.size() && bundles[next].chunk() == chunk; ++next) {
      const Bundle& bundle = bundles[next];
      if (next == first || bundle.table != bundles[next - 1].table)
        frames.runs.push_back({tables[bundle.table], next, 0});
      frames.strips.push_back(write_strip(bundle, tables[bundle.table], offsets[bundle.table], frames));
      offsets[bundle.table] += bundle.floats();
      ++frames.runs.back().strip_count;
    }
    while (next_eased < frames.eased.size() && frames.eased[next_eased].slot / chunk_slots == chunk)
      ++next_eased;
    frames.chunks.push_back({static_cast<std::uint32_t>(frames.runs.size()), next_eased});
  }
  frames.times.shrink_to_fit();
  frames.runs.shrink_to_fit();
  return frames;
}

}  // namespace twixt::rig::detail
