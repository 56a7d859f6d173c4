#include "io/gltf/uri.hpp"

#include <algorithm>
#include <charconv>

#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"

namespace twixt::io::gltf {
namespace {

namespace fs = std::filesystem;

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

/// Negative for a character that is no digit of base64.
int base64_digit(char c) {
  if (is_letter(c)) return c >= 'a' ? c - 'a' + 26 : c - 'A';
  return is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Build systems and caches keep files in a store, and link each into place. So the buffer of a linked
/// model may be a link too: into the tree where the model's own link leads, or to a .bin of its name.
bool is_stored_with(const fs::path& real, const fs::path& link, const fs::path& folder,
                    const fs::path& model) {
  const auto branch = std::ranges::mismatch(folder, model).in2;
  fs::path store;
  for (auto part = model.begin(); part != branch; ++part) store /= *part;
  if (branch != model.end() && std::next(branch) != model.end()) store /= *branch;
  return (store.has_relative_path() && is_inside(real, store)) ||
         (real.filename() == link.filename() && real.extension() == ".bin");
}

Error outside(std::string_view uri) {
  return Error{cite(uri) + " is outside the model's folder, so it is not read"};
}

}  // namespace

Location Location::of_file(const fs::path& model) {
  std::error_code error;
  return {model.has_parent_path() ? model.parent_path() : ".",
          fs::is_symlink(model, error) ? fs::canonical(model, error) : fs::path()};
}

Result<std::string> decode_data_uri(std::string_view uri) {
  constexpr std::string_view marker = ";base64,";
  const Error wrong{"its data URI is not base64"};
  const std::size_t start = uri.find(marker);
  if (start == std::string_view::npos) return wrong;
  uri.remove_prefix(start + marker.size());

  std::string bytes;
  bytes.reserve(uri.size() / 4 * 3 + 2);
  unsigned bits = 0;
  unsigned count = 0;
  for (const char c : uri.substr(0, uri.find('='))) {
    if (is_space(c)) continue;
    const int digit = base64_digit(c);
    if (digit < 0) return wrong;
    bits = bits << 6U | static_cast<unsigned>(digit);
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

Result<std::vector<fs::path>> candidate_paths(std::string_view uri, const Location& location) {
  const std::string name = percent_decoded(uri);
  if (!is_utf8(name) || name.find('\0') != std::string::npos) return Error{cite(uri) + " is not a file name"};
  const fs::path relative = fs::path(std::u8string(name.begin(), name.end())).lexically_normal();
  const bool has_scheme = uri.find(':') < uri.find('/');
  if (location.folder.empty() || has_scheme || relative.has_root_path() ||
      (!relative.empty() && *relative.begin() == ".."))
    return outside(uri);
  std::vector<fs::path> paths{location.folder / relative};
  if (!location.linked_model.empty()) paths.push_back(location.linked_model.parent_path() / relative);
  return paths;
}

Result<fs::path> find_file(std::string_view uri, const Location& location) {
  const Result<std::vector<fs::path>> paths = candidate_paths(uri, location);
  if (!paths) return paths.error();
  std::error_code error;
  const fs::path& link = fs::exists(paths->front(), error) ? paths->front() : paths->back();
  const fs::path folder = fs::canonical(location.folder, error);
  const fs::path real = error ? fs::path() : fs::canonical(link, error);
  const std::string name = cite(percent_decoded(uri));
  if (error) return Error{"cannot read " + name + ": " + error.message()};

  const fs::path& model = location.linked_model;
  if (!is_inside(real, folder) && (model.empty() || !is_stored_with(real, link, folder, model)))
    return outside(uri);
  if (!fs::is_regular_file(real, error)) return Error{name + " is not an ordinary file"};
  return real;
}

}  // namespace twixt::io::gltf
