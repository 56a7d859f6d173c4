#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/json/json.hpp"

namespace twixt::io::gltf {

/// The top-level lists that objects refer into by index.
enum class List { accessors, animations, buffers, buffer_views, materials, meshes, nodes, scenes, skins };

/// An object of one of those lists.
struct Item {
  Json json;
  List list;
  std::size_t index;

  /// As a message calls it: "buffer view 3".
  std::string name() const;
};

/// A whole number from 0 to INT_MAX, however it is spelt: glTF allows 4.0 and 4e0.
std::optional<std::size_t> whole_number(const std::optional<Json>& value);

/// Checked access to the JSON of a model. A value is checked when it is asked for, so a fault in a part
/// that nobody reads does not matter.
///
/// A member that is absent or null gives nothing. So does one that is wrong, after an error has been
/// recorded at its place; `failures` tells the two apart.
class Document {
 public:
  Document(Json root, Faults& faults) : root_(root), faults_(faults) {}

  Json root() const { return root_; }
  /// Refuses a version other than 2.0, and reads which extensions are required.
  bool check_header();

  const std::vector<Json>& items(List list);
  /// The object that an index in the file refers to.
  std::optional<Item> follow(const std::optional<Json>& index, List list);

  std::optional<Json> member(Json object, std::string_view name);
  /// The same, but its absence is an error.
  std::optional<Json> required(Json object, std::string_view name);
  std::optional<Json> object(Json parent, std::string_view name);
  std::optional<Json> extension(Json parent, std::string_view name);
  std::vector<Json> list(Json parent, std::string_view name);

  std::optional<std::size_t> size(const std::optional<Json>& value);
  std::optional<std::string> text(const std::optional<Json>& value);
  bool flag(const std::optional<Json>& value);
  /// The index of a text among `words`. `what` names the member.
  std::optional<std::size_t> choice(const std::optional<Json>& value, const char* what,
                                    std::span<const std::string_view> words);
  /// Fills `numbers` from a list of as many finite ones. False if it is absent or wrong.
  bool numbers(const std::optional<Json>& value, std::span<float> numbers);

  /// Refuses an object that has a required extension which is not read, as that may change its meaning.
  bool understood(Json object);
  /// A required extension that is not known, and so might hold any data.
  const std::optional<std::string>& unknown_requirement() const { return unknown_requirement_; }

  /// Goes in front of each message from now on.
  void set_context(std::string context) { context_ = std::move(context); }
  /// Records an error, but each only once: all the channels of a skeleton may share one bad buffer.
  std::nullopt_t fail(Json where, const std::string& cause);
  void warn(Json where, const std::string& cause) { faults_.warning(where.begin(), context_ + cause); }
  bool expect(bool ok, Json value, const std::string& kind);
  /// Grows with each call of `fail`.
  std::size_t failures() const { return failures_; }

 private:
  static constexpr std::size_t list_count = static_cast<std::size_t>(List::skins) + 1;

  Json root_;
  Faults& faults_;
  std::array<std::optional<std::vector<Json>>, list_count> items_;
  std::set<std::string> unread_requirements_;
  std::optional<std::string> unknown_requirement_;
  std::set<std::pair<std::size_t, std::string>> reported_;
  std::string context_;
  std::size_t failures_ = 0;
};

}  // namespace twixt::io::gltf
