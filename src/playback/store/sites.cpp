#include "playback/store/sites.hpp"

#include <new>

namespace twixt::detail {

Sites::~Sites() {
  while (KeptName* const name = kept_) {
    kept_ = name->next;
    more_files_.heap().release(name, name->bytes, alignof(KeptName));
  }
}

const char* Sites::keep(std::string_view name) {
  for (const KeptName* kept = kept_; kept; kept = kept->next) {
    const auto* const text = reinterpret_cast<const char*>(kept + 1);
    if (name == std::string_view(text, kept->bytes - sizeof(KeptName) - 1)) return text;
  }
  const std::size_t bytes = sizeof(KeptName) + name.size() + 1;
  void* const block = more_files_.heap().allocate(bytes, alignof(KeptName));
  if (!block) return nullptr;
  kept_ = ::new (block) KeptName{kept_, bytes};
  auto* const text = reinterpret_cast<char*>(kept_ + 1);
  text[name.copy(text, name.size())] = '\0';
  return text;
}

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
