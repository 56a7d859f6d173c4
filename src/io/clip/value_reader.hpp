#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/clip/clip_data.hpp"
#include "io/json/json.hpp"

namespace twixt::io {

/// One kind of object in a file.
struct Shape {
  static constexpr std::size_t most_words = 16;

  /// What messages call it.
  std::string_view noun;
  std::span<const std::string_view> words;
  /// A bit for each word that must be there.
  unsigned required = 0;
  /// If set, every unknown key gets a warning, unless it starts with `_` or `$`.
  bool closed = false;
};

/// The values of an object's known keys, in the order of its Shape's words. A null is left out.
template <std::size_t Count>
using Members = std::array<std::optional<Json>, Count>;

/// Reads the small parts of a file tolerantly. Each call that gives nothing has reported why.
class ValueReader {
 public:
  ValueReader(const JsonDocument& document, Faults& faults);

  /// What the messages that follow start with.
  void set_context(std::string context) { context_ = std::move(context); }
  void error(Json where, const std::string& message) { faults_.error(where.begin(), context_ + message); }
  void warning(Json where, const std::string& message) { faults_.warning(where.begin(), context_ + message); }
  std::size_t error_count() const { return faults_.error_count(); }

  /// Unless `ok`, reports that `what` must be `kind`.
  bool expect(bool ok, Json value, std::string_view what, std::string_view kind);

  /// Keys that are not in `shape` go to `extras`, unless that is null.
  template <std::size_t Count>
  Members<Count> members(Json object, const Shape& shape, std::vector<Extra>* extras) {
    static_assert(Count <= Shape::most_words);
    Members<Count> values;
    match(object, shape, values, extras);
    return values;
  }

  /// Whether `root` is in a format whose version is under `key`, and no newer than `version`. Other JSON gets
  /// one error, which says that it is not `noun`, and not one for each thing that differs.
  bool has_version(Json root, std::string_view key, int version, std::string_view noun);

  std::optional<float> number(Json value);
  std::optional<double> precise_number(Json value);
  std::optional<bool> flag(Json value, std::string_view what);
  std::optional<Ease> ease(Json value);
  /// With `wrap`, it is the time of a key.
  std::optional<WrittenTime> time(Json value, std::string_view what, std::optional<Wrap> wrap = {});
  /// Nothing too if it is absent or zero.
  std::optional<WrittenTime> length(const std::optional<Json>& value);
  std::string text(Json value, std::string_view what);
  /// The index of the word that `value` is.
  std::optional<std::size_t> choice(Json value, std::string_view what,
                                    std::span<const std::string_view> words);
  std::optional<Wrap> wrap(Json value);

  /// Gives `notes` the comments about the text from `begin` to `end` that nothing has taken yet.
  void take_comments(std::size_t begin, std::size_t end, Notes& notes);
  /// The same for those that stand before the closing bracket of `container`.
  void take_last_comments(Json container, Notes& notes) {
    take_comments(container.end() - 1, container.end(), notes, true);
  }

 private:
  void take_comments(std::size_t begin, std::size_t end, Notes& notes, bool only_above);
  void match(Json object, const Shape& shape, std::span<std::optional<Json>> values,
             std::vector<Extra>* extras);
  void question(JsonMember member, const Shape& shape, unsigned present, unsigned& explained);

  const JsonDocument& document_;
  Faults& faults_;
  std::string context_;
  std::vector<bool> taken_;
};

}  // namespace twixt::io
