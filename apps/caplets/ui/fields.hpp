#pragma once

#include <optional>
#include <string>

#include <twixt/time.hpp>

// The labelled lines of the panels on the right.
namespace twixt::caplets {

/// Starts a line whose control fills the rest of it.
void field(const char* label);

/// Gives the time that was dragged to or typed in this frame.
std::optional<Time> time_field(const char* id, Time time, Time most);

class NameField {
 public:
  /// Gives the text once the typing has ended.
  std::optional<std::string> show(const std::string& name);
  void focus() { focus_ = true; }

 private:
  std::string text_;
  bool editing_ = false;
  bool focus_ = false;
};

}  // namespace twixt::caplets
