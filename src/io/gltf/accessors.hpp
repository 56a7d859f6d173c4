#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/gltf/buffers.hpp"

namespace twixt::io::gltf {

enum class ElementType { scalar, vec2, vec3, vec4, mat2, mat3, mat4 };

/// By glTF's codes.
enum class ComponentType {
  int8 = 5120,
  uint8 = 5121,
  int16 = 5122,
  uint16 = 5123,
  uint32 = 5125,
  float32 = 5126
};

/// What an accessor holds. It has at least one element.
struct Accessor {
  Item item;
  std::size_t count = 0;
  ElementType type = ElementType::scalar;
  ComponentType component_type = ComponentType::float32;
  bool normalized = false;

  /// The count of numbers in an element.
  std::size_t components() const;
};

/// Reads accessors as floats, with every index and bound checked. Nothing means an error, or no `index`.
class Accessors {
 public:
  Accessors(Document& document, Buffers& buffers) : document_(document), buffers_(buffers) {}

  /// The accessor that `index` refers to, which must have `type` if that is given. It reads no buffer.
  std::optional<Accessor> describe(const std::optional<Json>& index, std::optional<ElementType> type);

  /// All its numbers, which are finite. An accessor needs no bytes in the file, so check its count first.
  std::optional<std::vector<float>> read(const Accessor& accessor);

 private:
  /// Elements in a buffer, all within its bounds.
  struct Elements {
    std::string_view bytes;
    std::size_t stride = 0;

    std::string_view at(std::size_t index) const { return bytes.substr(index * stride); }
  };

  std::optional<Accessor> load(const Item& item);
  std::optional<ComponentType> component_type(Json object);
  /// Of an object with "bufferView" and "byteOffset". `owner` is what a message calls it.
  std::optional<Elements> locate(Json object, const std::string& owner, std::size_t count,
                                 std::size_t element_bytes);
  bool apply_sparse(Json sparse, const Accessor& accessor, std::span<float> numbers);

  Document& document_;
  Buffers& buffers_;
  std::map<std::size_t, std::optional<Accessor>> described_;
};

}  // namespace twixt::io::gltf
