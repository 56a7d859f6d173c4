#include "io/faults.hpp"

#include <algorithm>
#include <tuple>

#include "io/limits.hpp"
#include "io/text/locator.hpp"

namespace twixt::io {

void Faults::add(List& list, std::size_t offset, std::string message) {
  if (list.count++ < max_faults) list.kept.push_back({offset, std::move(message)});
}

std::vector<Error> Faults::locate(List& list, std::string_view text) {
  std::ranges::sort(list.kept, {}, [](const Fault& fault) { return std::tie(fault.offset, fault.message); });
  std::vector<Error> errors;
  errors.reserve(list.kept.size());
  Locator locator(text);
  for (Fault& fault : list.kept) errors.push_back(locator.error_at(fault.offset, std::move(fault.message)));
  if (list.count > max_faults) {
    errors.push_back(locator.error_at(0, std::to_string(list.count - max_faults) + " more are not listed"));
  }
  return errors;
}

std::set<std::size_t> Faults::error_offsets() const {
  std::set<std::size_t> offsets;
  for (const Fault& fault : errors_.kept) offsets.insert(fault.offset);
  return offsets;
}

Report Faults::report(std::string_view text) { return {locate(errors_, text), locate(warnings_, text)}; }

}  // namespace twixt::io
