#include "caplets/model/track_names.hpp"

#include "caplets/model/paths.hpp"

namespace twixt::caplets {
namespace {

constexpr std::array<std::string_view, all_properties.size()> property_words{"position", "rotation", "radius",
                                                                             "color", "sound"};

}  // namespace

std::string track_name(const Figure& figure, RowPlace place) {
  const std::string& animation = figure.animation(place.animation).name;
  const std::string& caplet = figure.at(place.id.caplet).name;
  const bool bare = animation == main_name && caplet.find('/') == std::string::npos;
  return (bare ? caplet : animation + "/" + caplet) + "." +
         std::string{property_words[std::size_t(place.id.property)]};
}

TrackNames::TrackNames(const Figure& figure, int version) : version_{version} {
  for (std::size_t i = 0; i < figure.animation_count(); ++i) animations_[figure.animation(i).name] = i;
  for (std::size_t i = 0; i < figure.caplets().size(); ++i) caplets_[figure.at(i).name] = i;
}

std::optional<std::size_t> TrackNames::find_joint(const std::string& name) const {
  if (const auto found = caplets_.find(name); found != caplets_.end()) return found->second;
  return lowercase(name) == root_name ? std::optional{root_index} : std::nullopt;
}

std::optional<RowPlace> TrackNames::find(const std::string& name) const {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string::npos) return std::nullopt;
  const auto* word = std::ranges::find(property_words, lowercase(name.substr(dot + 1)));
  const auto property = Property(word - property_words.begin());
  if (word == property_words.end() || (version_ == 1 && property == Property::rotation)) return std::nullopt;

  const std::size_t slash = version_ == 1 ? std::string::npos : name.find('/');
  const bool bare = slash == std::string::npos;
  const std::size_t start = bare ? 0 : slash + 1;
  const auto animation = animations_.find(bare ? std::string{main_name} : name.substr(0, slash));
  const auto joint = find_joint(name.substr(start, dot - start));
  if (animation == animations_.end() || !joint || !can_exist({*joint, property})) return std::nullopt;
  return RowPlace{animation->second, {*joint, property}};
}

std::string TrackNames::fault_in(const std::string& name) const {
  std::string rest = name;
  if (version_ > 1) {
    const std::size_t slash = name.find('/');
    if (slash == std::string::npos && !animations_.contains(std::string{main_name}))
      return "its name must begin with an animation's and a slash";
    if (slash != std::string::npos && !animations_.contains(name.substr(0, slash)))
      return "\"" + name.substr(0, slash) + R"(" is not in "animations")";
    rest = name.substr(slash + 1);
  }
  const std::size_t dot = rest.rfind('.');
  const auto joint = find_joint(rest.substr(0, dot));
  if (joint == root_index)
    return version_ == 1 ? "the root has only a position" : "the root has only a position and a rotation";
  if (joint || dot == std::string::npos) {
    return std::string{"its name must be a caplet's, a dot, and position, "} +
           (version_ == 1 ? "" : "rotation, ") + "radius or color for a track, or sound for a cue";
  }
  return "\"" + rest.substr(0, dot) + R"(" is not in "caplets")";
}

}  // namespace twixt::caplets
