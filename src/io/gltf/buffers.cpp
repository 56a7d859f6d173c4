#include "io/gltf/buffers.hpp"

#include <twixt/io/file.hpp>

#include <algorithm>

#include "io/gltf/meshopt.hpp"
#include "io/limits.hpp"
#include "io/text/quoting.hpp"

namespace twixt::io::gltf {

std::optional<View> Buffers::view(const Item& view) {
  const auto known = views_.find(view.index);
  return known != views_.end() ? known->second : views_[view.index] = load_view(view);
}

std::optional<View> Buffers::load_view(const Item& view) {
  constexpr std::size_t stride_unit = 4;
  constexpr std::size_t largest_stride = 252;
  const std::size_t before = document_.failures();
  const std::optional<Json> stride_member = document_.member(view.json, "byteStride");
  const std::size_t stride = document_.size(stride_member).value_or(0);
  if (stride % stride_unit != 0 || stride > largest_stride)
    document_.expect(false, *stride_member, "a multiple of 4 up to 252");
  std::optional<Json> meshopt = document_.extension(view.json, "EXT_meshopt_compression");
  if (!meshopt) meshopt = document_.extension(view.json, "KHR_meshopt_compression");
  if (!document_.understood(view.json) || document_.failures() != before) return std::nullopt;

  // A compressed view may have its plain bytes too, for readers that cannot decompress.
  const bool plain =
      !meshopt ||
      (!has_meshopt() && has_data(document_.follow(document_.member(view.json, "buffer"), List::buffers)));
  const std::optional<std::string_view> bytes = plain ? range(view.json, view) : decompressed(*meshopt, view);
  if (!bytes) return std::nullopt;
  return View{*bytes, stride};
}

bool Buffers::has_data(const std::optional<Item>& buffer) {
  return buffer && (document_.member(buffer->json, "uri") || (buffer->index == 0 && binary_));
}

std::optional<std::string_view> Buffers::range(Json object, const Item& view) {
  const std::size_t before = document_.failures();
  const std::optional<Item> buffer = document_.follow(document_.required(object, "buffer"), List::buffers);
  const std::size_t offset = document_.size(document_.member(object, "byteOffset")).value_or(0);
  const std::size_t length = document_.size(document_.required(object, "byteLength")).value_or(0);
  if (document_.failures() != before) return std::nullopt;

  if (!buffers_.contains(buffer->index)) buffers_[buffer->index] = load_buffer(*buffer);
  const std::optional<std::string_view> bytes = buffers_[buffer->index];
  if (!bytes) return std::nullopt;
  if (offset > bytes->size() || length > bytes->size() - offset)
    return document_.fail(object, view.name() + " runs past the end of " + buffer->name());
  return bytes->substr(offset, length);
}

std::optional<std::string_view> Buffers::decompressed(Json extension, const Item& view) {
  const std::size_t before = document_.failures();
  MeshoptStream stream;
  stream.count = document_.size(document_.required(extension, "count")).value_or(0);
  stream.stride = document_.size(document_.required(extension, "byteStride")).value_or(0);
  stream.mode = static_cast<MeshoptStream::Mode>(
      document_.choice(document_.required(extension, "mode"), "mode", meshopt_modes).value_or(0));
  stream.filter = static_cast<MeshoptStream::Filter>(
      document_.choice(document_.member(extension, "filter"), "filter", meshopt_filters).value_or(0));
  const std::optional<std::string_view> compressed = range(extension, view);
  if (!compressed || document_.failures() != before) return std::nullopt;
  stream.bytes = *compressed;

  if (std::uint64_t{stream.count} * stream.stride > room())
    return document_.fail(extension, past_limit(max_file_bytes, "bytes, once decompressed"));
  Result<std::string> bytes = decompress(stream);
  // Without the library every view fails alike, and one error says so.
  if (!bytes && !has_meshopt()) return document_.fail(document_.root(), bytes.error().message);
  if (!bytes) return document_.fail(extension, view.name() + ": " + bytes.error().message);
  return keep(std::move(*bytes));
}

std::optional<std::string_view> Buffers::load_buffer(const Item& buffer) {
  const std::size_t before = document_.failures();
  const std::size_t length = document_.size(document_.required(buffer.json, "byteLength")).value_or(0);
  const std::optional<std::string> uri = document_.text(document_.member(buffer.json, "uri"));
  if (!document_.understood(buffer.json) || document_.failures() != before) return std::nullopt;

  std::string_view bytes;
  if (uri) {
    Result<std::string> fetched = fetch(*uri);
    if (!fetched) return document_.fail(buffer.json, buffer.name() + ": " + fetched.error().message);
    bytes = keep(std::move(*fetched));
  } else if (buffer.index == 0 && binary_) {
    bytes = *binary_;
  } else {
    const std::optional<std::string>& extension = document_.unknown_requirement();
    return document_.fail(buffer.json,
                          buffer.name() + R"( has no "uri" and no binary chunk)" +
                              (extension ? "; it may need " + cite(*extension) + ", which is not read" : ""));
  }
  if (bytes.size() >= length) return bytes.substr(0, length);
  return document_.fail(buffer.json, buffer.name() + " has " + std::to_string(bytes.size()) + " of its " +
                                         std::to_string(length) + " bytes");
}

Result<std::string> Buffers::fetch(const std::string& uri) const {
  if (uri.starts_with("data:")) return decode_data_uri(uri);
  const Result<std::filesystem::path> path = find_file(uri, location_);
  if (!path) return path.error();
  Result<std::string> bytes = read_file(*path, room());
  if (!bytes) return Error{cite(uri) + ": " + bytes.error().message};
  return bytes;
}

std::string_view Buffers::keep(std::string bytes) {
  kept_bytes_ += bytes.size();
  return kept_.emplace_back(std::move(bytes));
}

std::size_t Buffers::room() const { return max_file_bytes - std::min(kept_bytes_, max_file_bytes); }

}  // namespace twixt::io::gltf
