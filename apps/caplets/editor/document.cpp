#include "caplets/editor/document.hpp"

#include <atomic>

#include "caplets/model/figure_file.hpp"
#include "caplets/model/paths.hpp"

namespace twixt::caplets {
namespace {

/// States share their keys, so a step costs about 100 bytes for each caplet, and for each row of the
/// animation that it edits. This many are kept in all.
constexpr std::size_t history_items = 2'000'000;

std::uint64_t next_revision() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

}  // namespace

Document::State::State(std::string step, Figure state)
    : label{std::move(step)}, figure{std::move(state)}, revision{next_revision()} {}

Document::Document(Figure figure, const std::filesystem::path& path)
    : file_{path.empty() ? path : made_absolute(path)} {
  states_.emplace_back("", std::move(figure));
  saved_revision_ = revision();
}

Result<Document> Document::open(const std::filesystem::path& path, std::vector<Error>& warnings) {
  // Made first, so that a write during the read is noticed later.
  io::FileWatcher file{made_absolute(path)};
  auto figure = load_figure(path, warnings);
  if (!figure) return figure.error();
  Document document{std::move(*figure)};
  document.file_ = std::move(file);
  return document;
}

void Document::edit(std::string label, Figure figure) {
  const bool merges = in_gesture_ && label == states_[current_].label;
  states_.erase(states_.begin() + std::ptrdiff_t(merges ? current_ : current_ + 1), states_.end());
  std::size_t rows = 0;
  for (std::size_t i = 0; i < figure.animation_count(); ++i)
    rows = std::max(rows, figure.animation(i).rows.size());
  const std::size_t most_states = history_items / (figure.caplets().size() + rows + 1);
  states_.emplace_back(std::move(label), std::move(figure));
  while (states_.size() > most_states) states_.pop_front();
  current_ = states_.size() - 1;
  in_gesture_ = true;
}

void Document::cancel_gesture() {
  if (!in_gesture_) return;
  undo();
  states_.pop_back();
}

void Document::undo() {
  end_gesture();
  if (undo_label() != nullptr) --current_;
}

void Document::redo() {
  end_gesture();
  if (redo_label() != nullptr) ++current_;
}

Result<void> Document::save_as(const std::filesystem::path& path) {
  if (auto saved = save_figure(figure(), path); !saved) return saved;
  end_gesture();
  file_ = io::FileWatcher{made_absolute(path)};
  saved_revision_ = revision();
  return {};
}

Result<void> Document::reload(std::vector<Error>& warnings) {
  file_.sync();
  auto figure = load_figure(path(), warnings);
  if (!figure) {
    mark_unsaved();
    return figure.error();
  }
  end_gesture();
  edit("Reload", std::move(*figure));
  end_gesture();
  saved_revision_ = revision();
  return {};
}

Document::OnDisk Document::look_at_file() {
  if (path().empty() || !file_.changed()) return OnDisk::same;
  return is_present(path()) ? OnDisk::changed : OnDisk::removed;
}

}  // namespace twixt::caplets
