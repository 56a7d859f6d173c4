#include <twixt/io/file.hpp>
#include <twixt/io/watch.hpp>

#include <chrono>
#include <functional>
#include <set>
#include <utility>

#include "io/parsed_file.hpp"

namespace twixt::io {
namespace {

namespace fs = std::filesystem;

/// The coarsest clock of any file system, FAT's. Until a file is this old, it may be written again
/// and keep its date, so its bytes are compared.
constexpr std::chrono::seconds date_resolution{2};
/// A larger file is compared once, at that age, and not on every call until then.
constexpr std::uintmax_t small_file_bytes = 1U << 20U;

/// Where the buffers of a model are looked for. A file that is anything else, or is broken, has none.
std::set<fs::path> buffer_paths(std::string_view bytes, const fs::path& path) {
  // Most files that are watched are no models, and are not worth parsing.
  const Format format = format_of(path);
  if (format != Format::gltf && bytes.find("\"buffers\"") == std::string_view::npos) return {};
  const gltf::Location location = gltf::Location::of_file(path);
  ParsedFile file;
  if (!file.parse(bytes, format, location) || !file.model) return {};

  std::set<fs::path> paths;
  for (const Json buffer : file.model->document.items(gltf::List::buffers)) {
    const std::optional<Json> uri = buffer.find("uri");
    if (!uri || !uri->is_string() || uri->text().starts_with("data:")) continue;
    if (const auto found = gltf::candidate_paths(uri->text(), location))
      paths.insert(found->begin(), found->end());
  }
  return paths;
}

}  // namespace

FileWatcher::FileWatcher(fs::path path) : file_{std::move(path)} { sync(); }

bool FileWatcher::changed() {
  std::string bytes;
  bool any = file_.changed(bytes);
  if (any) watch_buffers(bytes);
  for (File& buffer : buffers_) any = buffer.changed(bytes) || any;
  return any;
}

void FileWatcher::watch_buffers(const std::string& bytes) {
  std::vector<File> buffers;
  for (const fs::path& path : buffer_paths(bytes, file_.path)) buffers.push_back({path});
  buffers_ = std::move(buffers);
}

bool FileWatcher::File::changed(std::string& bytes) {
  std::error_code error;
  const fs::file_time_type new_date = fs::last_write_time(path, error);
  const std::uintmax_t new_size = error ? 0 : fs::file_size(path, error);
  if (error) {
    settled = false;
    return std::exchange(hash, std::nullopt).has_value();
  }

  const fs::file_time_type now = fs::file_time_type::clock::now();
  const bool young = new_date > now - date_resolution && new_date < now + date_resolution;
  const bool looks_same = hash && new_date == modified && new_size == size;
  if (looks_same && (settled || (young && size > small_file_bytes))) return false;

  modified = new_date;
  size = new_size;
  settled = !young;
  Result<std::string> read = read_file(path);
  const std::optional<std::size_t> new_hash =
      read ? std::optional(std::hash<std::string>{}(*read)) : std::nullopt;
  if (read) bytes = std::move(*read);
  return std::exchange(hash, new_hash) != new_hash;
}

}  // namespace twixt::io
