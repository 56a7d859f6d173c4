#include "playback/store/sites.hpp"

namespace twixt::detail {

void Sites::look_up(const char* wanted) {
  std::uint32_t number = 0;
  while (number < count_ && file(number) != wanted) ++number;
  if (number == count_ && number < files_in_place) {
    first_files_[count_++] = wanted;
  } else if (number == count_ && count_ < most_files && more_files_.reserve(more_files_.size() + 1)) {
    more_files_.push(wanted);
    ++count_;
  }
  last_file_ = wanted;
  last_number_ = number < count_ ? (number + 1) << line_bits : 0;
}

}  // namespace twixt::detail
