#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "io/gltf/document.hpp"
#include "io/gltf/uri.hpp"

namespace twixt::io::gltf {

/// The bytes of a buffer view, decompressed.
struct View {
  std::string_view bytes;
  /// 0 if its elements are packed.
  std::size_t stride = 0;
};

/// A model's buffers and their views, each read when it is first needed. Nothing means an error.
class Buffers {
 public:
  /// `binary` is the chunk of a .glb.
  Buffers(Document& document, std::optional<std::string_view> binary, Location location)
      : document_(document), binary_(binary), location_(std::move(location)) {}

  std::optional<View> view(const Item& view);

 private:
  std::optional<View> load_view(const Item& view);
  /// The range that an object with "buffer", "byteOffset" and "byteLength" describes.
  std::optional<std::string_view> range(Json object, const Item& view);
  std::optional<std::string_view> decompressed(Json extension, const Item& view);
  bool has_data(const std::optional<Item>& buffer);
  std::optional<std::string_view> load_buffer(const Item& buffer);
  Result<std::string> fetch(const std::string& uri) const;
  std::string_view keep(std::string bytes);
  /// All that is fetched or decompressed shares one limit, since each buffer may name the same large file.
  std::size_t room() const;

  Document& document_;
  std::optional<std::string_view> binary_;
  Location location_;
  std::map<std::size_t, std::optional<std::string_view>> buffers_;
  std::map<std::size_t, std::optional<View>> views_;
  std::deque<std::string> kept_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace twixt::io::gltf
