#include "io/gltf/animations.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "io/gltf/keys.hpp"
#include "io/gltf/nodes.hpp"
#include "io/gltf/pointer.hpp"
#include "io/limits.hpp"
#include "io/text/quoting.hpp"

namespace twixt::io::gltf {
namespace {

constexpr std::array<std::string_view, 3> sampler_words{"LINEAR", "STEP", "CUBICSPLINE"};
constexpr std::array interpolations{Interpolation::linear, Interpolation::step, Interpolation::hermite};

struct Sampler {
  Accessor input;
  Json output;
  Interpolation interpolation;
};

/// For the properties that glTF itself animates. A pointer to any other has the type of its accessor.
std::optional<TrackType> node_property_type(std::string_view property) {
  if (property == "/translation" || property == "/scale") return TrackType::vec3;
  if (property == "/rotation") return TrackType::quat;
  if (property == "/weights") return TrackType::floats;
  return std::nullopt;
}

ElementType element_type(TrackType type) {
  return type == TrackType::vec3   ? ElementType::vec3
         : type == TrackType::quat ? ElementType::vec4
                                   : ElementType::scalar;
}

/// A colour factor becomes a vector, since glTF mixes its linear components and a Color does not.
TrackType track_type(ElementType type) {
  constexpr std::array types{TrackType::scalar, TrackType::vec2, TrackType::vec3, TrackType::vec4};
  const auto index = static_cast<std::size_t>(type);
  return index < types.size() ? types[index] : TrackType::floats;
}

class AnimationReader {
 public:
  explicit AnimationReader(Reader& reader)
      : document_(reader.document), accessors_(reader.accessors), outline_(reader.document) {}

  std::vector<Clip> read() {
    std::vector<Clip> clips;
    for (const Json animation : document_.items(List::animations)) {
      if (weight_ <= max_keys)
        clips.push_back(read_animation(animation, "animation " + std::to_string(clips.size())));
    }
    document_.set_context({});
    return clips;
  }

 private:
  Clip read_animation(Json animation, const std::string& context) {
    document_.set_context(context + ": ");
    if (!document_.expect(animation.is_object(), animation, "an object") || !document_.understood(animation))
      return {};
    ClipData clip;
    clip.name = document_.text(document_.member(animation, "name")).value_or("");
    if (!clip.name.empty()) clip.mention(ClipField::name);
    clip.node_layout = outline_.layout;
    samplers_ = document_.list(animation, "samplers");

    const std::vector<Json> channels = document_.list(animation, "channels");
    for (std::size_t i = 0; i < channels.size() && weight_ <= max_keys; ++i) {
      document_.set_context(context + ", channel " + std::to_string(i) + ": ");
      read_channel(channels[i], clip);
    }
    return ClipAccess::make(std::move(clip));
  }

  void read_channel(Json channel, ClipData& clip) {
    const std::size_t before = document_.failures();
    const std::optional<Json> target = document_.required(channel, "target");
    const std::optional<Json> sampler_index = document_.required(channel, "sampler");
    const bool readable = target && document_.understood(channel) && document_.understood(*target);
    const std::optional<std::string> name = readable ? pointer_of(*target) : std::nullopt;
    if (document_.failures() != before) return;
    if (!name) {
      document_.warn(channel,
                     "it is left out, since it has no pointer and is not a node's translation, rotation, "
                     "scale or weights");
    } else if (clip.tracks.find(*name) != nullptr) {
      document_.fail(channel, "an earlier channel also animates " + cite(*name));
    } else if (const std::optional<Sampler> sampler = read_sampler(*sampler_index)) {
      if (std::optional<TrackData> track = read_track(channel, *name, *sampler))
        clip.tracks.put(std::move(*track));
    }
  }

  std::optional<std::string> pointer_of(Json target) {
    const std::optional<std::string> path = document_.text(document_.required(target, "path"));
    if (const std::optional<Json> extension = document_.extension(target, "KHR_animation_pointer");
        extension && path == "pointer") {
      const std::optional<Json> written = document_.required(*extension, "pointer");
      std::optional<std::string> pointer = document_.text(written);
      if (pointer)
        document_.expect(pointer->starts_with('/'), *written, R"(a JSON pointer, such as "/nodes/0/scale")");
      return pointer;
    }
    const std::optional<std::size_t> node = document_.size(document_.member(target, "node"));
    if (!node || !path || !node_property_type('/' + *path)) return std::nullopt;
    return "/nodes/" + std::to_string(*node) + '/' + *path;
  }

  std::optional<Sampler> read_sampler(Json written_index) {
    const std::optional<std::size_t> index = document_.size(written_index);
    if (!index) return std::nullopt;
    if (*index >= samplers_.size())
      return document_.fail(written_index, "sampler " + std::to_string(*index) + " does not exist");
    const Json sampler = samplers_[*index];
    const std::size_t before = document_.failures();
    const std::optional<Accessor> input =
        accessors_.describe(document_.required(sampler, "input"), ElementType::scalar);
    const std::optional<Json> output = document_.required(sampler, "output");
    const auto word =
        document_.choice(document_.member(sampler, "interpolation"), "interpolation", sampler_words);
    if (!input || !document_.understood(sampler) || document_.failures() != before) return std::nullopt;
    return Sampler{*input, *output, interpolations.at(word.value_or(0))};
  }

  std::optional<TrackData> read_track(Json channel, const std::string& name, const Sampler& sampler) {
    TrackData track;
    track.name = name;
    track.options.interpolation = sampler.interpolation;
    track.options.hold_ends = true;

    std::optional<TrackType> type;
    std::size_t morph_targets = 0;
    const std::optional<Pointer> pointer = Pointer::split(name);
    if (pointer && pointer->into_node()) {
      if (pointer->index >= outline_.nodes.size())
        return document_.fail(channel, "node " + std::to_string(pointer->index) + " does not exist");
      const NodeOutline::Node& node = outline_.nodes[pointer->index];
      type = node_property_type(pointer->property);
      morph_targets = type == TrackType::floats ? node.morph_targets : 0;
      track.node = node.identity;
      track.options.label = document_.text(node.name).value_or("");
    } else if (pointer) {
      if (pointer->list == "/meshes" && pointer->property == "/weights") type = TrackType::floats;
      track.options.label = document_.text(name_at(*pointer)).value_or("");
    }
    // Each channel copies the name, so a long one counts too.
    weight_ += track.options.label.size() / name_bytes_per_key;

    const std::optional<Accessor> output =
        accessors_.describe(sampler.output, type ? std::optional(element_type(*type)) : std::nullopt);
    if (!output) return std::nullopt;
    track.type = type.value_or(track_type(output->type));
    const std::size_t values = output->count / outputs_per_value(track) / sampler.input.count;
    const std::size_t each = type != TrackType::floats ? 1
                             : morph_targets > 0       ? morph_targets
                                                       : std::max<std::size_t>(values, 1);
    if (!read_keys(channel, sampler.input, *output, each, track)) return std::nullopt;
    return track;
  }

  /// `each` is the count of the output's elements in a value.
  bool read_keys(Json channel, const Accessor& input, const Accessor& output, std::size_t each,
                 TrackData& track) {
    const auto refuse = [&](const std::string& cause) {
      document_.fail(channel, cause);
      return false;
    };
    const std::uint64_t needed = std::uint64_t{input.count} * outputs_per_value(track) * each;
    // Before anything is read: channels may share an accessor, and one with no view takes no bytes.
    track.components = output.components() * each;
    if (track.components > max_components) return refuse(past_limit(max_components, "morph targets"));
    if (needed != output.count) {
      return refuse("its " + std::to_string(input.count) + " times need " + std::to_string(needed) +
                    " outputs, and " + output.item.name() + " has " + std::to_string(output.count));
    }
    weight_ += std::uint64_t{input.count} * (track.type == TrackType::floats ? track.components : 1);
    if (weight_ > max_keys) return refuse(too_many_keys());

    const std::optional<std::vector<float>> times = accessors_.read(input);
    std::optional<std::vector<float>> numbers = accessors_.read(output);
    if (!times || !numbers) return false;
    const Result<void> set =
        set_keys(track, *times, std::move(*numbers), output.component_type != ComponentType::float32);
    return set || refuse(set.error().message);
  }

  /// The name of the material, camera or light that a pointer leads into.
  std::optional<Json> name_at(const Pointer& pointer) {
    const auto [entry, added] = names_.try_emplace(std::string(pointer.list));
    if (added) {
      std::optional<Json> list = document_.root();
      for (std::string_view rest = pointer.list; list && !rest.empty();) {
        const std::size_t end = std::min(rest.find('/', 1), rest.size());
        list = list->find(rest.substr(1, end - 1));
        rest.remove_prefix(end);
      }
      for (const Json item : list.value_or(document_.root()).elements())
        entry->second.push_back(item.find("name"));
    }
    const std::optional<Json> name =
        pointer.index < entry->second.size() ? entry->second[pointer.index] : std::nullopt;
    return name && name->is_string() ? name : std::nullopt;
  }

  static constexpr std::size_t name_bytes_per_key = 64;

  Document& document_;
  Accessors& accessors_;
  NodeOutline outline_;
  std::vector<Json> samplers_;
  std::map<std::string, std::vector<std::optional<Json>>> names_;
  std::uint64_t weight_ = 0;
};

}  // namespace

std::vector<Clip> read_animations(Reader& reader) { return AnimationReader(reader).read(); }

}  // namespace twixt::io::gltf
