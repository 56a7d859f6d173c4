#pragma once

#include <twixt/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace twixt::io {

/// Finds lines and columns, from 1 and in characters, in one pass over a text.
class Locator {
 public:
  explicit Locator(std::string_view text) : text_(text) {}

  /// `offset` must not be less than in the call before.
  Error error_at(std::size_t offset, std::string message);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  int line_ = 1;
  int column_ = 1;
};

}  // namespace twixt::io
