#pragma once

namespace twixt::rig::detail {

// The library's way to the private members of the classes of twixt::rig.
struct RigAccess;

inline constexpr unsigned block_lanes = 8;
inline constexpr unsigned block_rows = 10;

// The transforms of eight joints, a row for each component, so that vector code needs no shuffle.
struct alignas(32) Block {
  float rows[block_rows][block_lanes];
};

}  // namespace twixt::rig::detail
