#include "io/clip/track_reader.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "io/limits.hpp"
#include "io/text/quoting.hpp"

namespace twixt::io {
namespace {

constexpr std::array<std::string_view, 8> track_words{"type",   "keys",  "interpolation", "wrap",
                                                      "length", "label", "color_space",   "hold_ends"};
constexpr Shape track_shape{"a track", track_words, 0b11};
constexpr std::array<std::string_view, 5> key_words{"time", "value", "ease", "in", "out"};
constexpr Shape key_shape{"a key", key_words, 0b11};

std::string count_numbers(std::size_t count) {
  return std::to_string(count) + (count == 1 ? " number" : " numbers");
}

class TrackReader {
 public:
  TrackReader(ValueReader& reader, TrackData& track) : reader_(reader), track_(track) {}

  void read(Json object, const ClipData& clip) {
    const auto [type, keys, interpolation, wrap, length, label, color_space, hold_ends] =
        reader_.members<track_words.size()>(object, track_shape, &track_.notes.extras);
    if (const auto index = type ? reader_.choice(*type, "type", type_words) : std::nullopt) {
      typed_ = true;
      track_.type = static_cast<TrackType>(*index);
      track_.components = component_count(track_.type);
    }
    if (const auto index = interpolation
                               ? reader_.choice(*interpolation, "interpolation", interpolation_words)
                               : std::nullopt) {
      track_.names_interpolation = true;
      track_.options.interpolation = static_cast<Interpolation>(*index);
    }
    if (wrap) track_.options.wrap = reader_.wrap(*wrap);
    if (const auto written = reader_.length(length)) {
      track_.options.length = written->time;
      track_.length_unit = written->unit;
    }
    if (label) track_.options.label = reader_.text(*label, "label");
    if (const auto index =
            color_space ? reader_.choice(*color_space, "color_space", color_space_words) : std::nullopt) {
      track_.options.color_space = static_cast<ColorSpace>(*index);
    }
    if (hold_ends && reader_.expect(hold_ends->is_bool(), *hold_ends, R"("hold_ends")", "true or false")) {
      track_.names_hold_ends = true;
      track_.options.hold_ends = hold_ends->text() == "true";
    }
    wrap_ = track_.options.wrap.value_or(clip.wrap);
    length_ = track_.options.length;
    if (!length_ && clip.length) length_ = clip.length->time;
    if (keys) read_keys(*keys);
  }

 private:
  void read_keys(Json keys) {
    if (!reader_.expect(keys.is_array(), keys, R"("keys")", "a list in [ ]")) return;
    if (keys.elements().empty()) reader_.error(keys, "a track needs at least one key");
    for (const Json key : keys.elements()) read_key(key);
    reader_.take_last_comments(keys, track_.after_keys);
  }

  void read_key(Json object) {
    Notes notes;
    const auto [time, value, ease, in, out] =
        reader_.members<key_words.size()>(object, key_shape, &notes.extras);
    KeyData key;
    if (const auto written = time ? reader_.time(*time, "time", wrap_) : std::nullopt) {
      key.time = written->time;
      key.unit = written->unit;
      if (length_ && key.time > *length_ && !std::exchange(warned_of_length_, true)) {
        reader_.warning(*time, "this key is past the length of " + format_seconds(*length_) +
                                   " s, so it is never reached");
      }
    }
    if (value && typed_) key.hex = read_value(*value);
    if (ease) key.ease = read_ease(*ease);
    if (ease && ignores_eases() && track_.eases[key.ease].ease != Ease{} &&
        !std::exchange(warned_of_ease_, true)) {
      reader_.warning(*ease, R"("ease" has no effect with the interpolation )" +
                                 quote(to_string(track_.options.interpolation)));
    }
    read_tangent(in, "in", track_.in, notes);
    read_tangent(out, "out", track_.out, notes);
    reader_.take_comments(object.begin(), object.end(), notes);

    // A file with an error is read on for its other errors, but need not be kept.
    if (reader_.error_count() > 0) {
      for (std::vector<float>* numbers : {&track_.values, &track_.in, &track_.out}) numbers->clear();
      return;
    }
    if (!notes.empty()) {
      key.notes = static_cast<std::uint32_t>(track_.key_notes.size());
      track_.key_notes.push_back(std::move(notes));
    }
    track_.keys.push_back(key);
  }

  bool ignores_eases() const {
    return track_.hermite() || track_.options.interpolation == Interpolation::step;
  }

  HexSpelling read_value(Json value) {
    std::vector<float>& values = track_.values;
    if (track_.type == TrackType::color && value.is_string()) {
      const Result<HexColor> color = parse_hex_color(value.text());
      if (!color) {
        reader_.error(value, color.error().message);
        return {};
      }
      values.insert(values.end(), color->rgba.begin(), color->rgba.end());
      return color->spelling;
    }
    if (!read_numbers(value, values, 1)) return {};

    const auto numbers = std::span(values).last(track_.components);
    if (const auto fault = value_fault(track_.type, numbers)) reader_.error(value, *fault);
    if (track_.type == TrackType::color && looks_like_bytes(numbers) &&
        !std::exchange(warned_of_color_, true)) {
      reader_.warning(value, R"(a colour's numbers run from 0 to 1; for 0 to 255, write "#rrggbb")");
    }
    return {};
  }

  /// Above 1 is allowed, for HDR, but whole numbers this large are more likely a slip.
  static bool looks_like_bytes(std::span<const float> rgba) {
    constexpr float brightest_likely = 16;
    return rgba[3] > 1 || (std::ranges::max(rgba) > brightest_likely &&
                           std::ranges::all_of(rgba.first(3), [](float x) { return x == std::floor(x); }));
  }

  void read_tangent(const std::optional<Json>& value, const char* name, std::vector<float>& tangents,
                    Notes& notes) {
    if (!track_.hermite()) {
      if (!value) return;
      notes.extras.push_back({name, value->clean()});
      if (!std::exchange(warned_of_tangent_, true)) {
        reader_.warning(*value,
                        quote(name) + R"( has no effect unless the track has "interpolation": "hermite")");
      }
    } else if (!value) {
      if (reader_.error_count() == 0) tangents.resize(tangents.size() + track_.components);
    } else if (typed_) {
      read_numbers(*value, tangents, 0);
    }
  }

  bool read_numbers(Json value, std::vector<float>& numbers, float default_alpha) {
    const bool single = value.is_number() || value.is_string();
    const std::size_t count = single ? 1 : value.elements().count();
    if (track_.components == 0 && count >= 1 && count <= max_components) track_.components = count;
    const bool lacks_alpha = track_.type == TrackType::color && count == 3;
    if (count == 0 || (count != track_.components && !lacks_alpha)) {
      reader_.error(value,
                    requirement() + ", not " +
                        (value.is_array() ? "a list of " + std::to_string(count) : value.description()));
      return false;
    }
    const std::size_t errors = reader_.error_count();
    if (single) numbers.push_back(reader_.number(value).value_or(0));
    for (const Json element : value.elements()) numbers.push_back(reader_.number(element).value_or(0));
    if (lacks_alpha) numbers.push_back(default_alpha);
    return reader_.error_count() == errors;
  }

  std::string requirement() const {
    if (track_.components == 0) return "floats need a list of 1 to " + count_numbers(max_components);
    if (track_.type == TrackType::floats)
      return "these floats need " + count_numbers(track_.components) + ", as in the first key";
    if (track_.type == TrackType::color) return R"(a color needs "#rrggbb" or a list of 3 or 4 numbers)";
    return (track_.type == TrackType::angle ? "an " : "a ") + std::string(to_string(track_.type)) +
           " needs " + (track_.components > 1 ? "a list of " : "") + count_numbers(track_.components);
  }

  std::uint32_t read_ease(Json value) {
    if (!reader_.expect(value.is_string() || value.is_array(), value, R"("ease")",
                        R"(text, such as "out_cubic")"))
      return 0;
    const std::string text = value.is_array() ? value.clean() : value.text();
    auto known = ease_index_.find(text);
    if (known == ease_index_.end()) known = ease_index_.emplace(text, add_ease(text, value.is_array())).first;
    if (known->second) return *known->second;
    reader_.error(value, known->second.error().message);
    return 0;
  }

  Result<std::uint32_t> add_ease(const std::string& text, bool is_list) {
    const Result<Ease> ease = ease::parse(text);
    if (!ease) return ease.error();
    track_.eases.push_back({*ease, text, is_list});
    return static_cast<std::uint32_t>(track_.eases.size() - 1);
  }

  ValueReader& reader_;
  TrackData& track_;
  std::unordered_map<std::string, Result<std::uint32_t>> ease_index_;
  std::optional<Time> length_;
  Wrap wrap_ = Wrap::clamp;
  bool typed_ = false;
  bool warned_of_length_ = false;
  bool warned_of_ease_ = false;
  bool warned_of_color_ = false;
  bool warned_of_tangent_ = false;
};

}  // namespace

std::optional<TrackData> read_track(ValueReader& reader, JsonMember member, const ClipData& clip) {
  TrackData track;
  track.name = member.name.text();
  reader.set_context(track_error(track.name, "").message);
  TrackReader(reader, track).read(member.value, clip);
  reader.take_comments(member.name.begin(), member.value.end(), track.notes);
  reader.set_context({});
  if (reader.error_count() > 0) return std::nullopt;
  track.sort_keys();
  return track;
}

}  // namespace twixt::io
