#pragma once

#include <atomic>
#include <future>
#include <string>

#include "caplets/editor/workspace.hpp"
#include "caplets/export/export.hpp"
#include "caplets/ui/file_browser.hpp"

namespace twixt::caplets {

/// The one dialog that is up, if any: a notice, the workspace's question, or one that was asked for.
class Dialogs {
 public:
  explicit Dialogs(Workspace& workspace) : workspace_{workspace} {}
  Dialogs(const Dialogs&) = delete;
  Dialogs& operator=(const Dialogs&) = delete;
  ~Dialogs() { cancel_export_ = true; }

  /// Gives whether another dialog is up than in the last frame.
  bool show();
  [[nodiscard]] bool is_up() const { return title() != nullptr; }
  [[nodiscard]] bool exporting() const { return asked_ == Asked::progress; }

  void start_export(Format format, const Camera& camera);
  void choose_wav() { asked_ = Asked::wav; }
  void show_help() { asked_ = Asked::help; }

 private:
  enum class Asked { none, export_path, progress, wav, help };

  [[nodiscard]] const char* title() const;
  void prepare();
  void show_question();
  void show_asked();
  void show_export_path();
  void show_progress();

  Workspace& workspace_;
  FileBrowser browser_;
  Asked asked_ = Asked::none;
  const char* last_title_ = nullptr;

  Format format_ = Format::png;
  ExportSettings settings_;
  app::Size other_size_ =
      default_sprite_size;  ///< A sheet's frames, or a picture: the one that is not in use.
  bool whole_sheet_ = true;
  std::string export_name_;
  std::atomic<double> export_done_{0};
  std::atomic<bool> cancel_export_{false};
  std::future<Result<void>> export_;  // Last, so that it ends before what it uses.
};

}  // namespace twixt::caplets
