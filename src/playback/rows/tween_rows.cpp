#include "playback/rows/tween_rows.hpp"

namespace twixt::detail {

namespace {

// The degrees of an Angle that turns further than the short way round, which differences do not know of; or
// 0.
double long_turn(const TweenEnds& ends) {
  constexpr double half_turn = 180;
  if (ends.type.layout != Layout::angle || !has_whole_turns(ends.color_space)) return 0;
  const double turn = exact_degrees(load<Angle>(ends.to)) - exact_degrees(load<Angle>(ends.from));
  return std::fabs(turn) > half_turn ? turn : 0;
}

// False if no row can hold them.
bool list_parts(const ValueOps& ops, PartList& list) {
  if (!ops.describe) return false;
  ops.describe(list.whole, list);
  list.add_unlisted(ops.object.size);
  if (list.opaque) return false;
  // With the most that a clock, an ease and a bend can take.
  RowFormat format{row_column::rest + clock_column::end + (TweenColumns::parameter_cells + 2) * narrow};
  for (const Part part : std::span(list.parts, list.count)) add_ends(format, part);
  return format.bytes <= RowFormat::most_bytes;
}

}  // namespace

double distance_of(const TweenEnds& ends) {
  return long_turn(ends) != 0 ? std::fabs(long_turn(ends)) : ends.type.ops->distance(ends.from, ends.to);
}

void probe_ends(const TweenEnds& ends, double slope, const VelocityProbe& probe) {
  if (long_turn(ends) == 0) return probe.set(probe, ends.from, ends.to, slope);
  const Angle one_degree[] = {degrees(0), degrees(1)};
  probe.set(probe, &one_degree[0], &one_degree[1], slope * long_turn(ends));
}

bool LapEnds::move(TweenEnds& ends, std::int64_t laps, const void* amount) {
  const ValueOps& ops = *ends.type.ops;
  if (place_for(ops.object) == ValuePlace::object || ops.object.size > sizeof from_) return false;
  const auto end_of_lap = [&](unsigned char* out, float weight) {
    std::memcpy(out, ends.from, ops.object.size);
    ops.mix_laps(out, ends.from, ends.to, amount, {weight, false, laps}, ends.color_space);
  };
  end_of_lap(from_, 0);
  end_of_lap(to_, 1);
  ends.from = from_;
  ends.to = to_;
  return true;
}

Placement place_struct_row(Tables& tables, RowOwner owner, SweepStage stage, const RowWeight& weight,
                           const TweenEnds& ends) {
  const RowShape shape = weighed(
      {stage, RowJob::mix, Layout::other, static_cast<unsigned char>(without_turns(ends.color_space))},
      weight);
  const Table* const table = tables.find(shape.key(), ends.type.ops);
  PartList list(ends.from);
  if (!table && !list_parts(*ends.type.ops, list)) return Placement::unsuited;
  const std::span<const Part> parts = table ? table->parts() : std::span<const Part>(list.parts, list.count);
  const auto at = [](const void* value, Part part) {
    return static_cast<const unsigned char*>(value) + part.offset;
  };
  for (const Part part : parts) {
    if (!can_mix(part.layout, at(ends.from, part), at(ends.to, part))) return Placement::unsuited;
  }

  const Row row = tables.place(owner, shape, {ends.type.ops, parts});
  if (!row) return Placement::out_of_memory;
  unsigned column = fill_weight(row, shape, weight);
  for (const Part part : tables.parts_of(owner.output))
    column = set_ends(tables.new_colors(), row, column, part, at(ends.from, part), at(ends.to, part),
                      ends.color_space);
  return Placement::placed;
}

Placement place_setter_row(Tables& tables, OutputId id, Output& output, const StoredSetter& setter,
                           const RowWeight& weight, const TweenEnds& ends) {
  if (!setter.loop || !can_mix(Layout::float1, ends.from, ends.to)) return Placement::unsuited;
  const RowShape shape =
      weighed({SweepStage::setters, RowJob::setter, Layout::float1, static_cast<unsigned char>(setter.words)},
              weight);
  const Row row = tables.place({id, output}, shape);
  if (!row) return Placement::out_of_memory;
  const unsigned column = fill_weight(row, shape, weight);
  row.set(setter_column::loop, setter.loop);
  for (unsigned word = 0; word < setter.words; ++word)
    row.set(setter_column::closure + word * wide, load<std::uint64_t>(setter.callback.bytes, word));
  set_ends(tables.new_colors(), row, column, whole_part(Layout::float1), ends.from, ends.to,
           ends.color_space);
  return Placement::placed;
}

bool place_owner_row(Tables& tables, Record& record, SweepStage stage, const RowWeight* weight) {
  const RowShape shape = weight ? weighed({stage, RowJob::weight}, *weight) : RowShape{stage, RowJob::owner};
  const Row row = tables.place({record.index, record}, shape);
  if (row && weight) fill_weight(row, shape, *weight);
  return static_cast<bool>(row);
}

}  // namespace twixt::detail
