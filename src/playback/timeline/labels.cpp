#include "playback/timeline/labels.hpp"

#include <algorithm>

namespace twixt::detail {

bool Labels::make(Labels*& made, Arena& arena, const Script& script) {
  std::size_t count = 0;
  std::size_t bytes = sizeof(Labels);
  script.for_each_label([&](std::string_view name, Ticks) {
    ++count;
    bytes += sizeof(Label) + name.size();
  });
  void* const block = arena.allocate(bytes);
  if (!block) return false;

  made = ::new (block) Labels(bytes, count);
  Label* label = made->begin();
  auto* text = reinterpret_cast<char*>(label + count);
  script.for_each_label([&](std::string_view name, Ticks time) {
    ::new (label++) Label{{text, name.size()}, time};
    text = std::copy(name.begin(), name.end(), text);
  });
  std::sort(made->begin(), label, [](const Label& a, const Label& b) { return a.name < b.name; });
  return true;
}

std::optional<Ticks> Labels::find(std::string_view name) const {
  const Label* const found =
      std::partition_point(begin(), begin() + count_, [&](const Label& label) { return label.name < name; });
  return found != begin() + count_ && found->name == name ? std::optional(found->time) : std::nullopt;
}

}  // namespace twixt::detail
