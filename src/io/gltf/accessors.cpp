#include "io/gltf/accessors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "io/gltf/glb.hpp"
#include "io/text/quoting.hpp"

namespace twixt::io::gltf {
namespace {

constexpr std::array<std::string_view, 7> element_words{"SCALAR", "VEC2", "VEC3", "VEC4",
                                                        "MAT2",   "MAT3", "MAT4"};
constexpr std::array<std::size_t, 7> element_components{1, 2, 3, 4, 4, 9, 16};

/// 0 for a type that glTF does not have.
std::size_t bytes_of(ComponentType type) {
  switch (type) {
    case ComponentType::int8:
    case ComponentType::uint8: return 1;
    case ComponentType::int16:
    case ComponentType::uint16: return 2;
    case ComponentType::uint32:
    case ComponentType::float32: return 4;
  }
  return 0;
}

template <class Integer>
float from_integer(std::uint32_t bits, bool normalized) {
  const auto value = static_cast<float>(static_cast<Integer>(bits));
  return normalized ? std::max(value / static_cast<float>(std::numeric_limits<Integer>::max()), -1.f) : value;
}

float to_float(std::uint32_t bits, const Accessor& accessor) {
  switch (accessor.component_type) {
    case ComponentType::int8: return from_integer<std::int8_t>(bits, accessor.normalized);
    case ComponentType::uint8: return from_integer<std::uint8_t>(bits, accessor.normalized);
    case ComponentType::int16: return from_integer<std::int16_t>(bits, accessor.normalized);
    case ComponentType::uint16: return from_integer<std::uint16_t>(bits, accessor.normalized);
    case ComponentType::uint32: return from_integer<std::uint32_t>(bits, accessor.normalized);
    case ComponentType::float32: break;
  }
  return std::bit_cast<float>(bits);
}

/// Writes element `index` of `numbers`.
void decode(const Accessor& accessor, std::string_view bytes, std::span<float> numbers, std::size_t index) {
  const std::size_t size = bytes_of(accessor.component_type);
  for (float& number : numbers.subspan(index * accessor.components(), accessor.components())) {
    number = to_float(little_endian(bytes.substr(0, size)), accessor);
    bytes.remove_prefix(size);
  }
}

std::size_t element_bytes(const Accessor& accessor) {
  return accessor.components() * bytes_of(accessor.component_type);
}

}  // namespace

std::size_t Accessor::components() const { return element_components.at(static_cast<std::size_t>(type)); }

std::optional<Accessor> Accessors::describe(const std::optional<Json>& index,
                                            std::optional<ElementType> type) {
  const std::optional<Item> item = document_.follow(index, List::accessors);
  if (!item) return std::nullopt;
  if (!described_.contains(item->index)) described_[item->index] = load(*item);
  const std::optional<Accessor>& accessor = described_[item->index];
  if (!accessor || !type || accessor->type == *type) return accessor;
  return document_.fail(item->json, item->name() + " must have the type " +
                                        std::string(element_words.at(static_cast<std::size_t>(*type))));
}

std::optional<Accessor> Accessors::load(const Item& item) {
  const std::size_t before = document_.failures();
  Accessor accessor{item};
  accessor.count = document_.size(document_.required(item.json, "count")).value_or(0);
  accessor.type = static_cast<ElementType>(
      document_.choice(document_.required(item.json, "type"), "type", element_words).value_or(0));
  accessor.component_type = component_type(item.json).value_or(ComponentType::float32);
  accessor.normalized = document_.flag(document_.member(item.json, "normalized"));
  if (!document_.understood(item.json) || document_.failures() != before) return std::nullopt;
  if (accessor.count == 0) return document_.fail(item.json, item.name() + " is empty");
  // glTF pads the columns of the smaller matrices of integers.
  if (accessor.type >= ElementType::mat2 && accessor.component_type != ComponentType::float32)
    return document_.fail(item.json, item.name() + " holds matrices, so it must have floats");
  return accessor;
}

std::optional<ComponentType> Accessors::component_type(Json object) {
  const std::optional<Json> written = document_.required(object, "componentType");
  const std::optional<std::size_t> code = document_.size(written);
  if (!code) return std::nullopt;
  const auto type = static_cast<ComponentType>(*code);
  if (bytes_of(type) == 0) return document_.fail(*written, "unknown componentType " + std::to_string(*code));
  return type;
}

std::optional<std::vector<float>> Accessors::read(const Accessor& accessor) {
  const Item& item = accessor.item;
  const std::size_t before = document_.failures();
  const bool has_view = document_.member(item.json, "bufferView").has_value();
  const std::optional<Json> sparse = document_.object(item.json, "sparse");
  if (document_.failures() != before) return std::nullopt;

  // An accessor with no data is all zeros, unless an extension supplies them.
  if (const auto& extension = document_.unknown_requirement(); extension && !has_view && !sparse) {
    return document_.fail(item.json, item.name() + " has no data of its own; it may need the extension " +
                                         cite(*extension) + ", which is not read");
  }
  const std::optional<Elements> elements =
      has_view ? locate(item.json, item.name(), accessor.count, element_bytes(accessor)) : std::nullopt;
  if (has_view && !elements) return std::nullopt;

  std::vector<float> numbers(accessor.count * accessor.components());
  for (std::size_t i = 0; elements && i < accessor.count; ++i) decode(accessor, elements->at(i), numbers, i);
  if (sparse && !apply_sparse(*sparse, accessor, numbers)) return std::nullopt;
  if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
    return document_.fail(item.json, item.name() + " holds a number that is not finite");
  return numbers;
}

std::optional<Accessors::Elements> Accessors::locate(Json object, const std::string& owner, std::size_t count,
                                                     std::size_t element_bytes) {
  const std::size_t before = document_.failures();
  const std::optional<Item> item =
      document_.follow(document_.required(object, "bufferView"), List::buffer_views);
  const std::size_t offset = document_.size(document_.member(object, "byteOffset")).value_or(0);
  if (!document_.understood(object) || document_.failures() != before) return std::nullopt;
  const std::optional<View> view = buffers_.view(*item);
  if (!view) return std::nullopt;

  const std::size_t stride = view->stride != 0 ? view->stride : element_bytes;
  if (stride < element_bytes)
    return document_.fail(item->json, item->name() + " has a byteStride of less than one element");
  const std::size_t size = view->bytes.size();
  if (offset > size || element_bytes > size - offset || count - 1 > (size - offset - element_bytes) / stride)
    return document_.fail(object, owner + " runs past the end of " + item->name());
  return Elements{view->bytes.substr(offset), stride};
}

bool Accessors::apply_sparse(Json sparse, const Accessor& accessor, std::span<float> numbers) {
  const auto refuse = [&](const std::string& cause) {
    document_.fail(sparse, accessor.item.name() + ", which is sparse: " + cause);
    return false;
  };
  const std::optional<std::size_t> count = document_.size(document_.required(sparse, "count"));
  const std::optional<Json> index_list = document_.required(sparse, "indices");
  const std::optional<Json> value_list = document_.required(sparse, "values");
  const std::optional<ComponentType> type = index_list ? component_type(*index_list) : std::nullopt;
  if (!count || !type || !value_list || !document_.understood(sparse)) return false;
  if (*count == 0) return true;
  if (*count > accessor.count) return refuse("it replaces more elements than it has");
  if (type != ComponentType::uint8 && type != ComponentType::uint16 && type != ComponentType::uint32)
    return refuse("its indices must be unsigned integers");

  const auto indices = locate(*index_list, "a sparse list of indices", *count, bytes_of(*type));
  const auto values = locate(*value_list, "a sparse list of values", *count, element_bytes(accessor));
  if (!indices || !values) return false;
  for (std::size_t i = 0; i < *count; ++i) {
    const std::size_t index = little_endian(indices->at(i).substr(0, bytes_of(*type)));
    if (index >= accessor.count)
      return refuse("its index " + std::to_string(index) + " is past its last element");
    decode(accessor, values->at(i), numbers, index);
  }
  return true;
}

}  // namespace twixt::io::gltf
