#include "caplets/model/outline.hpp"

#include <charconv>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <unordered_map>

#include <twixt/io/clip.hpp>
#include <twixt/io/time_text.hpp>
#include "caplets/model/paths.hpp"

namespace twixt::caplets {
namespace {

using Json = nlohmann::ordered_json;
using Words = std::span<const std::string_view>;
using Path = std::vector<std::string>;

constexpr std::array<std::string_view, 5> figure_keys{"version", "caplets", "links", "root", "animations"};
constexpr std::size_t version_1_keys = 3;
/// The first four are in the order of Property.
constexpr std::array<std::string_view, 6> caplet_keys{"position", "rotation", "radius",
                                                      "color",    "name",     "parent"};
constexpr Words root_keys = Words{caplet_keys}.first(2);
constexpr std::array<std::string_view, 4> animation_keys{"name", "length", "wrap", "in_place"};

bool is_among(const std::string& key, Words known) {
  return std::ranges::find(known, lowercase(key)) != known.end();
}

/// A number, in quotes or not.
std::optional<double> number_in(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (!value.is_string()) return std::nullopt;
  const Json inside = Json::parse(value.get<std::string>(), nullptr, /*allow_exceptions=*/false);
  return inside.is_number() ? std::optional{inside.get<double>()} : std::nullopt;
}

/// One number, a list of them, or the channels of "#rgb" or "#rrggbb"; none for anything else.
std::vector<float> numbers_in(const Json& value) {
  std::vector<float> numbers;
  if (const std::string text = value.is_string() ? value.get<std::string>() : ""; text.starts_with('#')) {
    const std::size_t digits = text.size() <= 5 ? 1 : 2;
    for (std::size_t at = 1; at < text.size(); at += digits) {
      unsigned level = 0;
      const char* end = text.data() + std::min(at + digits, text.size());
      if (std::from_chars(text.data() + at, end, level, 16).ptr != text.data() + at + digits) return {};
      numbers.push_back(float(level) / (digits == 1 ? 15.f : 255.f));
    }
    return numbers;
  }
  for (const Json& element : value.is_array() ? value : Json::array({value})) {
    const std::optional<double> number = number_in(element);
    if (!number) return {};
    constexpr double past_every_limit = 1e9;
    numbers.push_back(float(std::clamp(*number, -past_every_limit, past_every_limit)));
  }
  return numbers;
}

Result<Value> value_in(const Json& json, Property property) {
  const std::vector<float> n = numbers_in(json);
  switch (property) {
    case Property::position:
      if (n.size() == 3) return Value{Vec3{n[0], n[1], n[2]}};
      return Error{"a position is a list of 3 numbers"};
    case Property::rotation:
      if (n.size() == 4) return Value{Quat{n[0], n[1], n[2], n[3]}};
      return Error{"a rotation is a list of 4 numbers: x, y, z and w"};
    case Property::radius:
      if (n.size() == 1) return Value{n[0]};
      return Error{"a radius is a number"};
    default:
      if (n.size() == 3 || n.size() == 4) return Value{Color{n[0], n[1], n[2], n.size() == 4 ? n[3] : 1}};
      return Error{R"(a colour is like "#ff8800", or a list of 3 or 4 numbers)"};
  }
}

/// The double that prints as briefly as the float does.
Json brief(float number) {
  std::array<char, 32> text{};
  const Json parsed =
      Json::parse(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr);
  return parsed.get<float>() == number ? parsed : Json(number);
}

Json to_json(const Value& value) {
  if (const auto* v = std::get_if<Vec3>(&value)) return {brief(v->x), brief(v->y), brief(v->z)};
  if (const auto* q = std::get_if<Quat>(&value)) return {brief(q->x), brief(q->y), brief(q->z), brief(q->w)};
  if (const auto* radius = std::get_if<float>(&value)) return brief(*radius);
  const auto c = std::get<Color>(value);
  std::array<char, 32> hex{};
  const auto level = [](float channel) { return unsigned(std::lround(channel * 255)); };
  std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x", level(c.r), level(c.g), level(c.b));
  if (c.a == 1 && numbers_in(hex.data()) == std::vector{c.r, c.g, c.b}) return hex.data();
  return {brief(c.r), brief(c.g), brief(c.b), brief(c.a)};
}

/// An object's members by their names in lower case. One that is null counts as missing.
class Members {
 public:
  [[nodiscard]] const Json* operator[](std::string_view key) const {
    const auto found = by_key.find(std::string{key});
    return found != by_key.end() && !found->second->is_null() ? found->second : nullptr;
  }
  std::map<std::string, const Json*> by_key;
};

/// It throws the Error, which read_outline catches.
class OutlineReader {
 public:
  OutlineReader(std::string_view bytes, std::vector<Error>& warnings) : bytes_{bytes}, warnings_{warnings} {}

  Outline read(const Json& json) {
    if (!json.is_object()) refuse({}, R"("figure" must be an object with "version" and "caplets")");
    read_version(json);
    const Members members =
        members_of(json, {}, Words{figure_keys}.first(version_ == 1 ? version_1_keys : figure_keys.size()));
    read_caplets(members["caplets"]);
    read_links(members["links"]);
    if (const Json* root = members["root"])
      read_rest(root_index, members_of(*root, {"root"}, root_keys), {"root"});
    read_animations(members["animations"]);
    return {version_, std::move(figure_)};
  }

 private:
  [[nodiscard]] Error error(Path path, std::string message) const {
    path.insert(path.begin(), "figure");
    return io::error_at(bytes_, path, std::move(message));
  }
  [[noreturn]] void refuse(const Path& path, const std::string& message) const { throw error(path, message); }
  template <class T>
  void require(const Result<T>& result, const Path& path) const {
    if (!result) refuse(path, result.error().message);
  }
  static Path below(Path path, std::string_view key) {
    path.emplace_back(key);
    return path;
  }

  Members members_of(const Json& object, const Path& path, Words known) {
    std::string all;
    for (const std::string_view key : known) all.append(all.empty() ? "\"" : ", \"").append(key).append("\"");
    if (!object.is_object()) refuse(path, "this must be an object, which may have " + all);
    Members members;
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
      if (!is_among(key, known)) {
        if (warnings_.size() < most_warnings)
          warnings_.push_back(
              error(below(path, key), ("unknown key \"" + key).append("\": there are ").append(all)));
      } else if (!members.by_key.emplace(lowercase(key), &value).second) {
        refuse(below(path, key), "\"" + key + "\" is given twice");
      }
    }
    return members;
  }

  [[nodiscard]] std::string name_in(const Json* name, const Path& path) const {
    if (name == nullptr || !name->is_string()) refuse(path, "this needs a name, as text in quotes");
    return name->get<std::string>();
  }

  [[nodiscard]] std::size_t caplet_named(const Json& name, const Path& path) const {
    const auto found = indices_.find(name_in(&name, path));
    if (found == indices_.end()) refuse(path, name.dump() + R"( is not in "caplets")");
    return found->second;
  }

  void read_version(const Json& json) {
    for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
      if (lowercase(key) != "version") continue;
      const std::optional<double> version = number_in(value);
      if (version > figure_version) {
        refuse({key}, "figure version " + value.dump() +
                          " is newer than this program, which reads up to version " +
                          std::to_string(figure_version));
      }
      if (version != 1 && version != 2) refuse({key}, R"(the figure's "version" must be 1 or 2)");
      version_ = int(*version);
      return;
    }
    refuse({}, R"("figure" needs "version": 2)");
  }

  void read_rest(std::size_t index, const Members& members, const Path& path) {
    for (const Property property : shape_properties) {
      const std::string_view key = caplet_keys[std::size_t(property)];
      if (members[key] == nullptr) continue;
      const Result<Value> value = value_in(*members[key], property);
      require(value, below(path, key));
      if (const char* fault = fault_in(*value)) refuse(below(path, key), fault);
      figure_.set_rest(index, bounded(*value));
    }
  }

  void read_caplets(const Json* caplets) {
    if (caplets == nullptr || !caplets->is_array())
      refuse({"caplets"}, R"("figure" needs "caplets", a list)");
    std::vector<const Json*> parents;
    for (const Json& caplet : *caplets) {
      const Path path{"caplets", std::to_string(parents.size())};
      const bool only_name = version_ == 1 || caplet.is_string();
      const Members members = only_name ? Members{} : members_of(caplet, path, caplet_keys);
      const std::string name = name_in(only_name ? &caplet : members["name"], path);
      require(figure_.add({.name = name, .name_in_file = name}), path);
      indices_[name] = parents.size();
      read_rest(parents.size(), members, path);
      parents.push_back(members["parent"]);
    }
    for (std::size_t i = 0; i < parents.size(); ++i) {
      if (parents[i] == nullptr || *parents[i] == std::string{root_name}) continue;
      const Path path{"caplets", std::to_string(i), "parent"};
      require(figure_.set_parent(i, caplet_named(*parents[i], path)), path);
    }
  }

  void read_links(const Json* links) {
    if (links == nullptr) return;
    if (!links->is_array())
      refuse({"links"}, R"("links" must be a list of pairs, such as [["hip", "knee"]])");
    if (links->size() > max_links)
      refuse({"links"}, "a figure may have at most " + std::to_string(max_links) + " links");
    for (std::size_t i = 0; i < links->size(); ++i) {
      const Json& pair = (*links)[i];
      const Path path{"links", std::to_string(i)};
      if (!pair.is_array() || pair.size() != 2 || !pair[0].is_string() || !pair[1].is_string())
        refuse(path, R"(a link must be two names, such as ["hip", "knee"])");
      const std::size_t first = caplet_named(pair[0], path);
      require(figure_.link(first, caplet_named(pair[1], path)), path);
    }
  }

  void read_animations(const Json* animations) {
    if (animations != nullptr && !animations->is_array())
      refuse({"animations"}, R"("animations" must be a list)");
    figure_.edit_animation().name_in_file = main_name;
    for (std::size_t i = 0; animations != nullptr && i < animations->size(); ++i) {
      const Path path{"animations", std::to_string(i)};
      const Members members = members_of((*animations)[i], path, animation_keys);
      const std::string name = name_in(members["name"], path);
      if (i == 0) require(figure_.rename_animation(0, name), path);
      if (i > 0) require(figure_.add_animation({name}), path);
      Animation& animation = figure_.edit_animation(i);
      animation.name_in_file = name;
      read_timing(animation, members, path);
    }
  }

  void read_timing(Animation& animation, const Members& members, const Path& path) const {
    if (const Json* json = members["length"]) {
      const Result<Time> length = io::parse_time(json->is_string() ? json->get<std::string>() : json->dump());
      require(length, below(path, "length"));
      if (*length <= Time{} || *length > max_length)
        refuse(below(path, "length"), "an animation's length must be above 0, and at most twenty minutes");
      animation.length = *length;
    }
    if (const Json* json = members["wrap"]) {
      const std::string word = json->is_string() ? lowercase(json->get<std::string>()) : "";
      if (word != "loop" && word != "clamp")
        refuse(below(path, "wrap"), R"(an animation's "wrap" is "loop" or "clamp")");
      animation.wrap = word == "loop" ? Wrap::loop : Wrap::clamp;
    }
    if (const Json* json = members["in_place"]) {
      if (!json->is_boolean()) refuse(below(path, "in_place"), R"("in_place" is true or false)");
      animation.in_place = json->get<bool>();
    }
  }

  std::string_view bytes_;
  std::vector<Error>& warnings_;
  int version_ = 0;
  Figure figure_;
  std::unordered_map<std::string, std::size_t> indices_;
};

const Json& member(const Json& object, std::string_view key) {
  static const Json none;
  if (!object.is_object()) return none;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (lowercase(name) == key) return value;
  }
  return none;
}

/// The objects of a list in the old outline, by their names.
class OldItems {
 public:
  explicit OldItems(const Json& list) {
    for (const Json& item : list) {
      if (member(item, "name").is_string()) items_[member(item, "name").get<std::string>()] = &item;
    }
  }
  [[nodiscard]] Json operator[](const std::string& name) const {
    return items_.contains(name) ? *items_.at(name) : Json{};
  }

 private:
  std::unordered_map<std::string, const Json*> items_;
};

Json with_unknown_keys(Json object, const Json& old, Words known) {
  if (!old.is_object()) return object;
  for (const auto& [key, value] : old.get_ref<const Json::object_t&>()) {
    if (!is_among(key, known)) object[key] = value;
  }
  return object;
}

Json with_rest(Json object, const Figure& figure, std::size_t index) {
  for (const Property property : shape_properties) {
    const Value value = figure.at(index).rest.get(property);
    if (can_exist({index, property}) && value != Value{Quat{}})
      object[std::string{caplet_keys[std::size_t(property)]}] = to_json(value);
  }
  return object;
}

}  // namespace

const char* fault_in(const Value& value) {
  if (const auto* v = std::get_if<Vec3>(&value)) {
    if (std::max({std::abs(v->x), std::abs(v->y), std::abs(v->z)}) > max_coordinate)
      return "a position must lie within 10000 of its parent";
  } else if (const auto* q = std::get_if<Quat>(&value)) {
    constexpr float least_square = 1e-6f;
    const float square = q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w;
    if (square < least_square || square > 1 / least_square) return "a rotation must have about unit length";
  } else if (const auto* radius = std::get_if<float>(&value)) {
    if (*radius < 0 || *radius > max_coordinate) return "a radius must be from 0 to 10000";
  } else if (const auto* c = std::get_if<Color>(&value)) {
    constexpr float brightest = 100;  // What is above 1 is drawn as 1.
    const auto [least, most] = std::minmax({c->r, c->g, c->b, c->a});
    if (least < 0 || most > brightest) return "a colour's numbers go from 0 to 1";
  }
  return nullptr;
}

Result<Outline> read_outline(const std::string& json, std::string_view bytes,
                             std::vector<Error>& warnings) try {
  return OutlineReader{bytes, warnings}.read(Json::parse(json));
} catch (const Error& error) {
  return error;
} catch (const Json::exception& error) {
  return io::error_at(bytes, {"figure"}, error.what());
}

Result<std::string> write_outline(const Figure& figure, const std::string& old_json) try {
  const Json old = Json::parse(old_json);
  const bool was_version_1 = number_in(member(old, "version")) == 1;
  Json outline{{"version", figure_version},
               {"root", with_unknown_keys(with_rest(Json::object(), figure, root_index),
                                          was_version_1 ? Json{} : member(old, "root"), root_keys)},
               {"caplets", Json::array()},
               {"links", Json::array()},
               {"animations", Json::array()}};
  const OldItems old_caplets{member(old, "caplets")};
  for (std::size_t i = 0; i < figure.caplets().size(); ++i) {
    const Caplet& caplet = figure.at(i);
    Json json{{"name", caplet.name}};
    if (caplet.parent != root_index) json["parent"] = figure.at(caplet.parent).name;
    outline["caplets"].push_back(
        with_unknown_keys(with_rest(json, figure, i), old_caplets[caplet.name_in_file], caplet_keys));
  }
  for (const Link& link : figure.links())
    outline["links"].push_back(Json::array({figure.at(link.a).name, figure.at(link.b).name}));
  const OldItems old_animations{was_version_1 ? member(Json{}, "") : member(old, "animations")};
  for (std::size_t i = 0; i < figure.animation_count(); ++i) {
    const Animation& animation = figure.animation(i);
    Json json{{"name", animation.name},
              {"length", Json::parse(io::format_seconds(animation.length))},
              {"wrap", std::string{twixt::to_string(animation.wrap)}}};
    if (animation.in_place) json["in_place"] = true;
    outline["animations"].push_back(
        with_unknown_keys(json, old_animations[animation.name_in_file], animation_keys));
  }
  // What version 1 left to its user may have a meaning now.
  for (const std::string_view key : Words{figure_keys}.subspan(version_1_keys)) {
    if (was_version_1 && !member(old, key).is_null())
      outline[std::string{key} + " (unused)"] = member(old, key);
  }
  return with_unknown_keys(outline, old, figure_keys).dump();
} catch (const Json::exception&) {
  return Error{"a name is not valid UTF-8"};
}

}  // namespace twixt::caplets
