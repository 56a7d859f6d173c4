#pragma once

// What a value is made of, so that the library can mix it with its kernels and without a template.

#include <cstddef>
#include <cstdint>

namespace twixt::detail {

// The types whose bytes the library knows.
enum class Layout : unsigned char {
  other,
  float1,
  float2,
  float3,
  float4,
  color,
  quat,
  real,  // a double
  angle,
  // In order of size.
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  unlisted,  // bytes of a struct that its Fields leave out
};

// A member of a struct. It has no padding, so parts compare as bytes.
struct Part {
  static constexpr unsigned char xyzw = 0b11'10'01'00;

  std::uint16_t offset;
  std::uint16_t size;
  Layout layout;
  unsigned char order;  // of a quaternion: where its x, y, z and w lie, two bits each
};

// The members of one value, in order of address, with neighbouring floats joined.
struct PartList {
  static constexpr unsigned capacity = 16;

  explicit PartList(const void* value) : whole(value) {}

  // A member with Layout::other makes the list `opaque`, and so does one too many.
  void add(const void* member, std::size_t size, Layout layout, unsigned char order = Part::xyzw);
  void add_rotation(const float* x, const float* y, const float* z, const float* w);
  // Adds what lies between the members, in a whole of this size.
  void add_unlisted(std::size_t size);

  const void* whole;
  Part parts[capacity];
  unsigned count = 0;
  bool opaque = false;
};

}  // namespace twixt::detail
