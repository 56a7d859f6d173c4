#include "io/parsed_file.hpp"

#include "io/gltf/glb.hpp"

namespace twixt::io {
namespace {

bool is_model(Json root) {
  return root.find("asset") && !root.find_word("twixt") && !root.find_word("tracks");
}

}  // namespace

Format format_of(const std::filesystem::path& path) {
  return path.extension() == ".gltf" || path.extension() == ".glb" ? Format::gltf : Format::either;
}

Result<void> ParsedFile::parse(std::string_view bytes, Format format, const gltf::Location& location) {
  if (bytes.starts_with("version https://git-lfs"))
    return Error{"the file is only a Git LFS pointer; fetch it with `git lfs pull`", 1, 1};
  const Result<gltf::Chunks> chunks = gltf::split_glb(bytes);
  if (!chunks) return chunks.error();

  if (Result<void> strict = json.emplace().parse(chunks->json, faults); !strict) {
    // Exporters put NaN and badly encoded names in parts of a model that are never read.
    if (format != Format::gltf && json->text().find("\"asset\"") == std::string_view::npos) return strict;
    if (Result<void> lenient = json.emplace().parse(chunks->json, faults, JsonValues::any); !lenient)
      return format == Format::gltf ? lenient : strict;
    if (format != Format::gltf && !is_model(json->root())) return strict;
  }
  if (format != Format::gltf && !is_model(json->root())) return {};
  if (format == Format::clip) return Error{"this is a glTF model, which io::load_clips reads", 1, 1};

  // The faults so far are repeated keys, which in a model count only where they are read.
  faults = {};
  model.emplace(json->root(), chunks->binary, location, faults);
  return {};
}

}  // namespace twixt::io
