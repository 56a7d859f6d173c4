#include "io/gltf_buffers.hpp"

#include <tiny_gltf.h>
#include <twixt/io/file.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "io/text.hpp"
#include "values/decimal.hpp"

namespace twixt::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::size_t word_bytes = 4;
constexpr std::size_t header_bytes = 3 * word_bytes;
constexpr std::size_t chunk_header_bytes = 2 * word_bytes;

std::size_t word_at(std::string_view bytes, std::size_t index) {
  return little_endian(bytes.substr(index * word_bytes, word_bytes));
}

std::string percent_decoded(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned byte = 0;
    const char* digits = uri.data() + i + 1;
    if (uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      name += static_cast<char>(byte);
      i += 2;
    } else {
      // Some exporters on Windows write backslashes.
      name += uri[i] == '\\' ? '/' : uri[i];
    }
  }
  return name;
}

Result<std::string> decode_data_uri(const std::string& uri) {
  // tinygltf knows only a few media types, and which it is does not matter.
  const std::size_t encoding = uri.find(";base64,");
  std::vector<unsigned char> data;
  std::string media_type;
  if (encoding == std::string::npos ||
      !tinygltf::DecodeDataURI(&data, media_type, "data:application/octet-stream" + uri.substr(encoding), 0,
                               false)) {
    return Error{"its data URI is not base64"};
  }
  return std::string(data.begin(), data.end());
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[i]);
  return value;
}

Result<GltfChunks> split_glb(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return GltfChunks{bytes, std::nullopt};
  const Error cut_short{"the .glb file is cut short"};
  if (bytes.size() < header_bytes) return cut_short;
  if (const std::size_t version = word_at(bytes, 1); version != 2) {
    return Error{"the .glb file has version " + std::to_string(version) + ", and only version 2 is read"};
  }
  const std::size_t length = word_at(bytes, 2);
  if (length > bytes.size() || length < header_bytes) return cut_short;

  std::optional<std::string_view> json;
  std::optional<std::string_view> binary;
  for (std::string_view rest = bytes.substr(header_bytes, length - header_bytes); !rest.empty();) {
    if (rest.size() < chunk_header_bytes || word_at(rest, 0) > rest.size() - chunk_header_bytes)
      return cut_short;
    const std::string_view type = rest.substr(word_bytes, word_bytes);
    const std::string_view chunk = rest.substr(chunk_header_bytes, word_at(rest, 0));
    if (type == "JSON" && !json) json = chunk;
    if (type == "BIN\0"sv && !binary) binary = chunk;
    rest.remove_prefix(chunk_header_bytes + chunk.size());
  }
  if (!json) return Error{"the .glb file has no JSON chunk"};
  return GltfChunks{*json, binary};
}

std::optional<Json> gltf_member(Json object, std::string_view name) {
  const std::optional<Json> member = object.find(name);
  return member && !member->is_null() ? member : std::nullopt;
}

std::optional<std::size_t> gltf_index(const std::optional<Json>& value) {
  if (!value || !(value->is_number() || value->is_string())) return std::nullopt;
  const std::string text = value->text();
  const auto number = detail::Decimal::scan(text);
  const double index = number.to_double();
  if (number.size == 0 || number.size != text.size() || index > std::numeric_limits<int>::max() ||
      index != std::floor(index))
    return std::nullopt;
  return static_cast<std::size_t>(index);
}

Result<std::string_view> GltfBuffers::get(std::size_t index) {
  const auto known = loaded_.find(index);
  return known != loaded_.end() ? known->second : loaded_.emplace(index, load(index)).first->second;
}

Result<std::string_view> GltfBuffers::load(std::size_t index) {
  const std::string name = "buffer " + std::to_string(index);
  if (index >= buffers_.size()) return Error{name + " does not exist"};
  const std::optional<std::size_t> length = gltf_index(buffers_[index].find("byteLength"));
  if (!length) return Error{name + R"( needs a whole number as its "byteLength")"};

  std::string_view bytes;
  if (const std::optional<Json> uri = gltf_member(buffers_[index], "uri")) {
    Result<std::string> fetched = fetch(uri->text());
    if (!fetched) return Error{name + ": " + fetched.error().message};
    bytes = fetched_.emplace_back(std::move(*fetched));
    fetched_bytes_ += bytes.size();
  } else if (index == 0 && binary_) {
    bytes = *binary_;
  } else {
    return Error{name + R"( has no "uri" and no binary chunk)"};
  }
  if (bytes.size() < *length) {
    return Error{name + " has " + std::to_string(bytes.size()) + " of its " + std::to_string(*length) +
                 " bytes"};
  }
  return bytes.substr(0, *length);
}

Result<std::string> GltfBuffers::fetch(const std::string& uri) const {
  if (uri.starts_with("data:")) return decode_data_uri(uri);

  const Error outside{cite(uri) + " is outside the model's folder, so it is not read"};
  const std::string name = percent_decoded(uri);
  if (!is_utf8(name) || name.find('\0') != std::string::npos) return Error{cite(uri) + " is not a file name"};
  const fs::path relative = fs::path(std::u8string(name.begin(), name.end())).lexically_normal();
  const bool has_scheme = uri.find(':') < uri.find('/');
  if (folder_.empty() || has_scheme || relative.has_root_path() ||
      (!relative.empty() && *relative.begin() == "..")) {
    return outside;
  }

  // A symbolic link may lead out too.
  std::error_code error;
  const fs::path folder = fs::canonical(folder_, error);
  const fs::path path = error ? fs::path() : fs::canonical(folder / relative, error);
  if (error) return Error{"cannot read " + cite(name) + ": " + error.message()};
  if (!is_inside(path, folder)) return outside;
  if (!fs::is_regular_file(path, error)) return Error{cite(name) + " is not an ordinary file"};

  // All the buffers share one limit, since each may name the same large file.
  Result<std::string> bytes = read_file(path, max_file_bytes - std::min(fetched_bytes_, max_file_bytes));
  if (!bytes) return Error{cite(name) + ": " + bytes.error().message};
  return bytes;
}

}  // namespace twixt::io
