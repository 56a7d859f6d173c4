#include "io/text/locator.hpp"

#include <algorithm>
#include <utility>

#include "io/text/unicode.hpp"

namespace twixt::io {

Error Locator::error_at(std::size_t offset, std::string message) {
  for (; offset_ < std::min(offset, text_.size()); ++offset_) {
    const char c = text_[offset_];
    if (c == '\n' || (c == '\r' && text_.substr(offset_ + 1, 1) != "\n")) {
      ++line_;
      column_ = 1;
    } else if (!is_continuation(c)) {
      ++column_;
    }
  }
  return Error{std::move(message), line_, column_};
}

}  // namespace twixt::io
