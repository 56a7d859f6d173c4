#include <twixt/detail/parts.hpp>

#include <algorithm>

namespace twixt::detail {

namespace {

bool is_floats(Layout layout) { return layout >= Layout::float1 && layout <= Layout::float4; }

}  // namespace

void PartList::add(const void* member, std::size_t size, Layout layout, unsigned char order) {
  const auto offset =
      static_cast<std::size_t>(static_cast<const char*>(member) - static_cast<const char*>(whole));
  opaque = opaque || layout == Layout::other || count == capacity || offset + size > UINT16_MAX;
  if (opaque) return;

  unsigned place = count;
  while (place > 0 && parts[place - 1].offset > offset) --place;
  if (Part* before = place > 0 ? &parts[place - 1] : nullptr;
      before && is_floats(before->layout) && is_floats(layout) && before->offset + before->size == offset &&
      before->size + size <= 4 * sizeof(float)) {
    before->size = static_cast<std::uint16_t>(before->size + size);
    before->layout = static_cast<Layout>(before->size / sizeof(float));
    return;
  }
  std::copy_backward(parts + place, parts + count, parts + count + 1);
  parts[place] = {static_cast<std::uint16_t>(offset), static_cast<std::uint16_t>(size), layout, order};
  ++count;
}

void PartList::add_rotation(const float* x, const float* y, const float* z, const float* w) {
  const float* const first = std::min({x, y, z, w});
  unsigned order = 0;
  unsigned places = 0;
  for (const float* member : {w, z, y, x}) {
    const auto place = static_cast<unsigned>(
        (reinterpret_cast<std::uintptr_t>(member) - reinterpret_cast<std::uintptr_t>(first)) / sizeof(float));
    order = order << 2 | (place & 3);
    places |= place < 4 ? 1U << place : 0;
  }
  add(first, 4 * sizeof(float), places == 0b1111 ? Layout::quat : Layout::other,
      static_cast<unsigned char>(order));
}

void PartList::add_unlisted(std::size_t size) {
  std::size_t end = 0;
  for (unsigned next = 0; next <= count && !opaque; ++next) {
    const std::size_t begin = next < count ? parts[next].offset : size;
    // A member that is listed twice, or that overlaps another.
    if (begin < end) opaque = true;
    if (begin > end) add(static_cast<const char*>(whole) + end, begin - end, Layout::unlisted);
    if (next < count) end = std::size_t{parts[next].offset} + parts[next].size;
  }
}

}  // namespace twixt::detail
