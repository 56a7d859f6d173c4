#include <twixt/io/file.hpp>
#include <twixt/io/gltf.hpp>

#include "io/clip/clip_reader.hpp"
#include "io/gltf/animations.hpp"
#include "io/parsed_file.hpp"

namespace twixt {
namespace io {
namespace {

Result<std::vector<Clip>> parse(std::string_view bytes, Format format, const gltf::Location& location,
                                Report* report) {
  ParsedFile file;
  if (const Result<void> parsed = file.parse(bytes, format, location); !parsed)
    return refuse(parsed.error(), report);
  std::vector<Clip> clips;
  if (!file.model) {
    clips.push_back(read_clip(*file.json, file.faults));
  } else if (file.model->document.check_header()) {
    clips = gltf::read_animations(*file.model);
  }
  return file.conclude(std::move(clips), report);
}

}  // namespace

Result<std::vector<Clip>> parse_clips(std::string_view bytes, const std::filesystem::path& folder,
                                      Report* report) {
  return parse(bytes, Format::either, {folder}, report);
}

Result<std::vector<Clip>> load_clips(const std::filesystem::path& path, Report* report) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return refuse(bytes.error(), report);
  return parse(*bytes, format_of(path), gltf::Location::of_file(path), report);
}

}  // namespace io

Result<Clip> Clip::parse(std::string_view bytes, io::Report* report) {
  const Result<std::vector<Clip>> clips = io::parse(bytes, io::Format::clip, {}, report);
  if (!clips) return clips.error();
  return clips->front();
}

Result<Clip> Clip::load(const std::filesystem::path& path, io::Report* report) {
  const Result<std::string> bytes = io::read_file(path);
  if (!bytes) return io::refuse(bytes.error(), report);
  return parse(*bytes, report);
}

}  // namespace twixt
