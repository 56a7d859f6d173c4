#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <twixt/io/report.hpp>

namespace twixt::io {

/// Collects what is wrong with a text by offset, so that lines are counted once, at the end.
class Faults {
 public:
  void error(std::size_t offset, std::string message) { add(errors_, offset, std::move(message)); }
  void warning(std::size_t offset, std::string message) { add(warnings_, offset, std::move(message)); }

  std::size_t error_count() const { return errors_.count; }
  std::set<std::size_t> error_offsets() const;

  Report report(std::string_view text);

 private:
  struct Fault {
    std::size_t offset;
    std::string message;
  };
  struct List {
    std::vector<Fault> kept;
    std::size_t count = 0;
  };

  static void add(List& list, std::size_t offset, std::string message);
  static std::vector<Error> locate(List& list, std::string_view text);

  List errors_;
  List warnings_;
};

/// Hands a reader's findings to a caller who may not want them, and gives its result.
template <class T>
Result<T> conclude(T value, Report found, Report* report) {
  Result<T> result = found.errors.empty() ? Result<T>(std::move(value)) : Result<T>(found.errors.front());
  if (report != nullptr) *report = std::move(found);
  return result;
}

/// The same for a fault that stopped the reader.
inline Error refuse(const Error& error, Report* report) {
  if (report != nullptr) *report = {.errors = {error}};
  return error;
}

}  // namespace twixt::io
