#include <twixt/io/file.hpp>

#include <array>
#include <cstdint>

#include "io/files/system.hpp"
#include "io/limits.hpp"

namespace twixt::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t chunk_bytes = 16384;
constexpr int max_links = 40;

Error cannot(const char* verb, const std::string& cause) {
  return Error{std::string("cannot ") + verb + " the file: " + cause};
}

// Unlike fs::canonical, this also follows a link to a file that is not there yet.
fs::path follow_links(fs::path path) {
  for (int i = 0; i < max_links; ++i) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

struct Temporary {
  File file;
  fs::path path;
};

// A save that is killed leaves its temporary file behind. The names are the same few for every save in a
// folder, so the next one finds that file without listing the folder, and they are short, so they fit
// wherever the target does. Each save that is under way at one time takes its own.
Temporary create_temporary(const fs::path& target, std::error_code& error) {
  constexpr int usual_names = 16;
  constexpr int most_names = 1000;
  const auto name = [&](int number) {
    return target.parent_path() / (".twixt-" + std::to_string(number) + ".tmp");
  };
  for (int i = 0; i < most_names; ++i) {
    if (name(i).filename() != target.filename() && !remove_if_abandoned(name(i)) && i >= usual_names) break;
  }
  for (int i = 0; i < most_names; ++i) {
    if (name(i).filename() == target.filename()) continue;
    Temporary temporary{create_held(name(i), error), name(i)};
    if (error != std::errc::file_exists) return temporary;
  }
  return {};
}

bool write_all(std::FILE* file, std::string_view bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
         std::fflush(file) == 0;
}

std::error_code replace(const fs::path& target, std::string_view bytes) {
  std::error_code error;
  // It stays open to the end, since that is what tells other saves that it is in use.
  const auto [file, path] = create_temporary(target, error);
  if (!file) return error;
  copy_access(target, file.get());
  error =
      write_all(file.get(), bytes) && flush_to_disk(file.get()) ? rename_over(path, target) : last_error();
  if (error) remove_held(path);
  return error;
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) return cannot("read", "it is a folder");
  const File file = open_file(path, "rb");
  if (!file) return cannot("read", last_error().message());

  std::string bytes;
  if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
    if (size > max_bytes) return Error{past_limit(max_bytes, "bytes")};
    bytes.reserve(static_cast<std::size_t>(size));
  }
  // The size is only a hint: a pipe has none, and a file may be growing.
  std::array<char, chunk_bytes> chunk{};
  std::size_t count = chunk.size();
  while (count == chunk.size()) {
    count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (std::ferror(file.get()) != 0) return cannot("read", last_error().message());
    if (count > max_bytes - bytes.size()) return Error{past_limit(max_bytes, "bytes")};
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

Result<void> save_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error && status.type() != fs::file_type::not_found) return cannot("save", error.message());
  if (fs::is_directory(status)) return cannot("save", "it is a folder");

  if (fs::is_other(status)) {
    const File stream = open_file(path, "wb");
    if (!stream || !write_all(stream.get(), bytes)) return cannot("save", last_error().message());
    return {};
  }

  // A rename needs no right to the file that it replaces, so it would pass over this protection.
  constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(status) && ((status.permissions() & any_write) == fs::perms::none || !writable(path))) {
    return cannot("save", "it is read-only");
  }
  error = replace(follow_links(path), bytes);
  if (error == std::errc::no_such_file_or_directory) return cannot("save", "its folder does not exist");
  if (error) return cannot("save", error.message());
  return {};
}

std::string describe(const fs::path& path, const Error& error) {
  const std::u8string name = path.u8string();
  std::string text(name.begin(), name.end());
  if (error.line > 0) text += ':' + std::to_string(error.line) + ':' + std::to_string(error.column);
  return text + ": " + error.message;
}

}  // namespace twixt::io
