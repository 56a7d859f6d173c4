#include "io/player/track_follower.hpp"

#include "io/gltf/pointer.hpp"
#include "io/text/quoting.hpp"

namespace twixt::io {

void TrackFollower::index_tracks() {
  for (const ClipData* clip : {&before_, &after_}) {
    for (const TrackData* track : clip->tracks.in_order()) {
      const std::optional<gltf::Pointer> pointer = gltf::Pointer::split(track->name);
      if (!pointer) continue;
      const auto add = [&](std::uint64_t lineage) {
        Namesakes& namesakes = index_[{pointer->list, pointer->property, track->options.label, lineage}];
        if (clip == &before_) ++namesakes.before;
        if (clip == &after_) namesakes.after.push_back(track);
      };
      add(0);
      if (track->node.lineage != 0) add(track->node.lineage);
    }
  }
}

Result<std::string> TrackFollower::follow(const std::string& name) {
  const std::optional<gltf::Pointer> pointer = gltf::Pointer::split(name);
  if (!pointer) return name;
  const TrackData& old = *before_.tracks.find(name);
  const std::string& label = old.options.label;
  const TrackData* in_place = after_.tracks.find(name);

  // The name stands if the nodes have not moved, or if one of the clips says nothing about its node.
  const bool from_models = before_.node_layout != 0 && after_.node_layout != 0;
  const bool same_nodes = !from_models || !pointer->into_node() || before_.node_layout == after_.node_layout;
  if (in_place != nullptr && in_place->options.label == label && same_nodes) return name;
  if (!from_models && (label.empty() || (in_place != nullptr && in_place->options.label.empty())))
    return name;

  if (index_.empty()) index_tracks();
  const auto namesakes = [&](std::uint64_t lineage) -> const Namesakes& {
    return index_.at({pointer->list, pointer->property, label, lineage});
  };
  const auto is_unique = [](const Namesakes& found) { return found.before == 1 && found.after.size() == 1; };
  if (const Namesakes& named = namesakes(0);
      !label.empty() && is_unique(named) && !old.node.has_namesake && !named.after[0]->node.has_namesake)
    return named.after[0]->name;
  if (const Namesakes& related = namesakes(old.node.lineage); old.node.lineage != 0 && is_unique(related))
    return related.after[0]->name;

  const std::string owner = label.empty() ? "a node with no name" : cite(label);
  if (namesakes(0).after.empty())
    return track_error(name, "it animated " + owner + ", and the new clip has no such track for it");
  return track_error(name, "the nodes have changed, and " + owner +
                               " cannot be told from others; give each a name of its own");
}

}  // namespace twixt::io
