#include "io/gltf/document.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "io/limits.hpp"
#include "io/text/quoting.hpp"
#include "io/text/spelling.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"
#include "support/decimal.hpp"

namespace twixt::io::gltf {
namespace {

struct ListWords {
  std::string_view member;
  std::string_view noun;
};

constexpr std::array<ListWords, 9> list_words{{{"accessors", "accessor"},
                                               {"animations", "animation"},
                                               {"buffers", "buffer"},
                                               {"bufferViews", "buffer view"},
                                               {"materials", "material"},
                                               {"meshes", "mesh"},
                                               {"nodes", "node"},
                                               {"scenes", "scene"},
                                               {"skins", "skin"}}};

const ListWords& words_of(List list) { return list_words.at(static_cast<std::size_t>(list)); }

/// Extensions that are read, or that have no bearing on any number that is. Some are a family's prefix.
constexpr std::array<std::string_view, 13> harmless_extensions{"KHR_animation_pointer",
                                                               "EXT_meshopt_compression",
                                                               "KHR_meshopt_compression",
                                                               "KHR_mesh_quantization",
                                                               "KHR_materials_",
                                                               "KHR_texture_",
                                                               "EXT_texture_",
                                                               "KHR_lights_",
                                                               "EXT_lights_",
                                                               "KHR_node_",
                                                               "KHR_xmp",
                                                               "EXT_mesh_gpu_instancing",
                                                               "MSFT_lod"};

/// It holds the vertices of the primitives that name it, and nothing else.
constexpr std::string_view draco = "KHR_draco_mesh_compression";

}  // namespace

std::string Item::name() const { return std::string(words_of(list).noun) + ' ' + std::to_string(index); }

std::optional<std::size_t> whole_number(const std::optional<Json>& value) {
  if (!value || !(value->is_number() || value->is_string())) return std::nullopt;
  const std::string text = value->text();
  const auto written = detail::Decimal::scan(text);
  if (written.size == 0 || written.size != text.size()) return std::nullopt;
  const double number = written.to_double();
  if (number > INT_MAX || number != std::floor(number)) return std::nullopt;
  return static_cast<std::size_t>(number);
}

bool Document::check_header() {
  const std::optional<Json> asset = root_.find("asset");
  const std::optional<Json> version = asset ? member(*asset, "version") : std::nullopt;
  if (!version) {
    fail(root_, R"(this is not a glTF model: it has no "asset" with a "version")");
    return false;
  }
  if (version->text() != "2" && !version->text().starts_with("2."))
    fail(*version, "the model has glTF version " + version->description() + ", and only 2 is read");
  if (const std::optional<Json> least = member(*asset, "minVersion"); least && failures_ == 0) {
    if (const Result<float> number = parse_float(least->text()); !number || *number > 2)
      fail(*least, R"(the model's "minVersion" is )" + least->description() + ", and only glTF 2.0 is read");
  }

  for (const Json entry : list(root_, "extensionsRequired")) {
    const std::optional<std::string> name = text(entry);
    const auto covers = [&](std::string_view known) { return name->starts_with(known); };
    if (!name || std::ranges::any_of(harmless_extensions, covers)) continue;
    unread_requirements_.insert(*name);
    if (*name == draco) continue;
    if (!unknown_requirement_) unknown_requirement_ = name;
    warn(entry, "the required extension " + cite(*name) + " is not known, so whatever it adds is left out");
  }
  return failures_ == 0;
}

const std::vector<Json>& Document::items(List which) {
  std::optional<std::vector<Json>>& known = items_.at(static_cast<std::size_t>(which));
  if (!known) known = list(root_, words_of(which).member);
  return *known;
}

std::optional<Item> Document::follow(const std::optional<Json>& index, List which) {
  const std::optional<std::size_t> number = size(index);
  if (!number) return std::nullopt;
  const std::vector<Json>& all = items(which);
  if (*number >= all.size()) return fail(*index, Item{*index, which, *number}.name() + " does not exist");
  if (!expect(all[*number].is_object(), all[*number], "an object")) return std::nullopt;
  return Item{all[*number], which, *number};
}

std::optional<Json> Document::member(Json object, std::string_view name) {
  std::optional<Json> found;
  for (const JsonMember each : object.members()) {
    if (!each.name.is(name)) continue;
    if (found && found->clean() != each.value.clean())
      return fail(each.name, cite(name) + " is repeated; keep one of them");
    found = each.value;
  }
  return found && !found->is_null() ? found : std::nullopt;
}

std::optional<Json> Document::required(Json object, std::string_view name) {
  if (!expect(object.is_object(), object, "an object")) return std::nullopt;
  const std::size_t before = failures_;
  const std::optional<Json> found = member(object, name);
  if (!found && failures_ == before) fail(object, "this object needs " + quote(name));
  return found;
}

std::optional<Json> Document::object(Json parent, std::string_view name) {
  const std::optional<Json> found = member(parent, name);
  return found && expect(found->is_object(), *found, "an object") ? found : std::nullopt;
}

std::optional<Json> Document::extension(Json parent, std::string_view name) {
  const std::optional<Json> extensions = member(parent, "extensions");
  return extensions ? object(*extensions, name) : std::nullopt;
}

std::vector<Json> Document::list(Json parent, std::string_view name) {
  std::vector<Json> elements;
  if (const std::optional<Json> found = member(parent, name);
      found && expect(found->is_array(), *found, "a list")) {
    for (const Json element : found->elements()) elements.push_back(element);
  }
  return elements;
}

std::optional<std::size_t> Document::size(const std::optional<Json>& value) {
  const std::optional<std::size_t> number = whole_number(value);
  if (value && !number) expect(false, *value, "a whole number from 0 to 2147483647");
  return number;
}

std::optional<std::string> Document::text(const std::optional<Json>& value) {
  if (!value || !expect(value->is_string(), *value, "text")) return std::nullopt;
  std::string written = value->text();
  if (!is_utf8(written))
    return fail(*value, "this text is not UTF-8, or has a bad escape; save the file as UTF-8");
  return written;
}

bool Document::flag(const std::optional<Json>& value) {
  return value && expect(value->is_bool(), *value, "true or false") && value->text() == "true";
}

std::optional<std::size_t> Document::choice(const std::optional<Json>& value, const char* what,
                                            std::span<const std::string_view> words) {
  const std::optional<std::string> word = text(value);
  if (!word) return std::nullopt;
  if (const std::size_t index = find_word(*word, words); index < words.size()) return index;
  std::string message = "unknown " + std::string(what) + ' ' + cite(*word) + "; it is one of ";
  for (const std::string_view each : words) message.append(each).append(each == words.back() ? "" : ", ");
  return fail(*value, message);
}

bool Document::numbers(const std::optional<Json>& value, std::span<float> numbers) {
  if (!value) return false;
  if (const std::size_t count = value->elements().count(); count != numbers.size() || !value->is_array()) {
    fail(*value, "this must be a list of " + std::to_string(numbers.size()) + " numbers, not " +
                     (value->is_array() ? "of " + std::to_string(count) : value->description()));
    return false;
  }
  auto next = numbers.begin();
  for (const Json element : value->elements()) {
    const Result<float> number = parse_float(element.text());
    if (!expect(static_cast<bool>(number), element, "a finite number")) return false;
    *next++ = *number;
  }
  return true;
}

bool Document::understood(Json object) {
  const std::optional<Json> extensions =
      unread_requirements_.empty() ? std::nullopt : member(object, "extensions");
  if (!extensions) return true;
  for (const JsonMember each : extensions->members()) {
    if (!unread_requirements_.contains(each.name.text())) continue;
    fail(each.name,
         "this needs the extension " + cite(each.name.text()) + ", which is not read; export without it");
    return false;
  }
  return true;
}

std::nullopt_t Document::fail(Json where, const std::string& cause) {
  ++failures_;
  if (reported_.size() > max_faults || reported_.emplace(where.begin(), cause).second)
    faults_.error(where.begin(), context_ + cause);
  return std::nullopt;
}

bool Document::expect(bool ok, Json value, const std::string& kind) {
  if (!ok) fail(value, "this must be " + kind + ", not " + value.description());
  return ok;
}

}  // namespace twixt::io::gltf
