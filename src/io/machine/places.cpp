#include "io/machine/places.hpp"

#include <charconv>

#include "io/text/unicode.hpp"

namespace twixt::io {
namespace {

/// Where a byte of a string's text is written, which escapes before it push further on.
std::size_t offset_in_string(Json string, std::size_t offset, std::string_view text) {
  constexpr int hex_base = 16;
  constexpr std::size_t hex_digits = 4;
  std::size_t at = string.begin() + 1;
  for (std::size_t read = 0; read < offset && at + 1 < string.end();) {
    if (text[at] != '\\' || text[at + 1] != 'u') {
      at += text[at] == '\\' ? 2U : 1U;
      ++read;
      continue;
    }
    unsigned code = 0;
    std::from_chars(text.data() + at + 2, text.data() + at + 2 + hex_digits, code, hex_base);
    at += 2 + hex_digits;
    // The two halves of a surrogate pair make four bytes.
    read += detail::is_scalar_value(code) ? detail::utf8_size(code) : 2;
  }
  return at;
}

Json member_or_whole(Json object, std::string_view key) { return object.find_word(key).value_or(object); }

/// A rate or a weight may be an object that holds the parameter.
Json innermost(Json object, std::string_view key) {
  const Json value = member_or_whole(object, key);
  return key == "rate" || key == "weight" ? member_or_whole(value, "parameter") : value;
}

}  // namespace

std::size_t MachinePlaces::offset_of(const rig::detail::MachinePlace& place, std::string_view text) const {
  using Item = rig::detail::MachinePlace::Item;
  if (place.item == Item::machine) return innermost(root, place.key).begin();
  if (place.item == Item::parameter) return parameters[place.index].name.begin();
  const Layer& layer = layers[place.layer];
  if (place.item == Item::layer) return innermost(layer.object, place.key).begin();
  if (place.item == Item::state) {
    const auto [name, object] = layer.states[place.index];
    if (place.key.empty()) return name.begin();
    const bool in_blend = place.key == "x" || place.key == "y";
    return innermost(in_blend ? member_or_whole(object, "blend") : object, place.key).begin();
  }
  const Transition& transition = layer.transitions[place.index];
  if (place.key == "from") return transition.from.begin();
  const Json value = innermost(transition.object, place.key);
  return place.key == "when" && value.is_string() ? offset_in_string(value, place.offset, text)
                                                  : value.begin();
}

}  // namespace twixt::io
