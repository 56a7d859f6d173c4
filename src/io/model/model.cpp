#include <twixt/io/file.hpp>
#include <twixt/io/model.hpp>

#include <algorithm>

#include "io/gltf/animations.hpp"
#include "io/limits.hpp"
#include "io/model/binder.hpp"
#include "io/model/parts.hpp"
#include "io/parsed_file.hpp"
#include "io/text/quoting.hpp"

namespace twixt::io {
namespace {

void add_animations(gltf::Document& document, std::span<const Clip> clips, Model& model) {
  const Binder binder(model.skeleton, Binder::Match::by_index);
  for (std::size_t i = 0; i < clips.size(); ++i) {
    const Json where = document.items(gltf::List::animations)[i];
    document.set_context("animation " + std::to_string(i) + ": ");
    std::vector<std::string> unbound;
    Result<rig::Animation> animation = binder.bind(clips[i], unbound);
    for (const std::string& track : unbound)
      document.warn(
          where,
          cite(track) + " is left out, since it moves no joint or morph weight; io::load_clips reads it");
    if (animation) {
      model.animations.push_back(std::move(*animation));
    } else {
      document.fail(where, animation.error().message);
    }
  }
}

/// Nothing means an error.
std::optional<Model> read_model(gltf::Reader& reader) {
  gltf::Document& document = reader.document;
  if (!document.check_header()) return std::nullopt;
  const std::vector<rig::Joint> joints = read_joints(document);
  std::vector<rig::Skin> skins = read_skins(reader);
  const std::vector<Clip> clips = gltf::read_animations(reader);
  if (document.failures() > 0) return std::nullopt;
  MorphChannels morphs = read_morphs(document, joints, clips);
  if (document.failures() > 0) return std::nullopt;

  // An animation takes some memory for every joint, even if it has no keys.
  if (std::uint64_t{clips.size()} * (joints.size() + morphs.channels.size()) > max_animated_joints)
    return document.fail(document.root(),
                         past_limit(max_animated_joints, "animations times nodes and morph weights"));
  const Result<rig::Skeleton> skeleton =
      rig::Skeleton::make(joints, {.channels = std::move(morphs.channels)});
  if (!skeleton)
    return document.fail(document.root().find("nodes").value_or(document.root()),
                         "the nodes make no skeleton: " + skeleton.error().message);

  Model model{.skeleton = *skeleton, .skins = std::move(skins), .morphs = std::move(morphs.morphs)};
  add_animations(document, clips, model);
  return model;
}

Result<Model> parse(std::string_view bytes, const gltf::Location& location, Report* report) {
  ParsedFile file;
  if (const Result<void> parsed = file.parse(bytes, Format::gltf, location); !parsed)
    return refuse(parsed.error(), report);
  Result<std::optional<Model>> model = file.conclude(read_model(*file.model), report);
  if (!model) return model.error();
  return std::move(**model);
}

}  // namespace

const rig::Animation* Model::find(std::string_view name) const {
  const auto found = std::ranges::find(animations, name, &rig::Animation::name);
  return found != animations.end() ? &*found : nullptr;
}

Result<Model> parse_model(std::string_view bytes, const std::filesystem::path& folder, Report* report) {
  return parse(bytes, {folder}, report);
}

Result<Model> load_model(const std::filesystem::path& path, Report* report) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return refuse(bytes.error(), report);
  return parse(*bytes, gltf::Location::of_file(path), report);
}

}  // namespace twixt::io
