#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <twixt/io/watch.hpp>
#include "caplets/model/figure.hpp"

namespace twixt::caplets {

/// A figure, its history and its file.
class Document {
 public:
  explicit Document(Figure figure = {}, const std::filesystem::path& path = {});
  static Result<Document> open(const std::filesystem::path& path, std::vector<Error>& warnings);

  [[nodiscard]] const Figure& figure() const { return states_[current_].figure; }
  /// Differs between any two states of any documents.
  [[nodiscard]] std::uint64_t revision() const { return states_[current_].revision; }
  /// Absolute, or empty if it has no file yet.
  [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }
  [[nodiscard]] bool unsaved() const { return revision() != saved_revision_; }
  void mark_unsaved() { saved_revision_.reset(); }

  /// Makes `figure` the next state. Until `end_gesture`, edits with one label make one step of undo.
  void edit(std::string label, Figure figure);
  void end_gesture() { in_gesture_ = false; }
  [[nodiscard]] bool in_gesture() const { return in_gesture_; }
  /// Takes back the step that is still being made, leaving nothing to redo.
  void cancel_gesture();

  /// The label of the step that would be undone or redone, or null.
  [[nodiscard]] const std::string* undo_label() const {
    return current_ > 0 ? &states_[current_].label : nullptr;
  }
  [[nodiscard]] const std::string* redo_label() const {
    return current_ + 1 < states_.size() ? &states_[current_ + 1].label : nullptr;
  }
  void undo();
  void redo();

  /// After an error the document is as it was.
  Result<void> save_as(const std::filesystem::path& path);
  /// Reads the file again, as a step that can be undone. After an error the figure stays, and is unsaved.
  Result<void> reload(std::vector<Error>& warnings);

  enum class OnDisk { same, changed, removed };
  /// What has become of the file since it was read, written or last looked at.
  OnDisk look_at_file();

 private:
  struct State {
    State(std::string step, Figure state);
    std::string label;
    Figure figure;
    std::uint64_t revision;
  };

  std::deque<State> states_;
  std::size_t current_ = 0;
  bool in_gesture_ = false;
  std::optional<std::uint64_t> saved_revision_;
  io::FileWatcher file_;
};

}  // namespace twixt::caplets
