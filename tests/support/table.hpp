#pragma once

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace twixt::test {

/// One line of a tab-separated table. Asking for a column that it lacks throws.
struct Row {
  std::string line{};
  std::map<std::string, std::string> cells{};

  const std::string& text(const std::string& column) const { return cells.at(column); }

  double number(const std::string& column) const {
    const std::string& cell = text(column);
    // libc++ has no from_chars for a double before version 20.
    char* end = nullptr;
    const double value = std::strtod(cell.c_str(), &end);
    if (cell.empty() || end != cell.c_str() + cell.size()) throw std::runtime_error("not a number: " + cell);
    return value;
  }

  float real(const std::string& column) const { return static_cast<float>(number(column)); }
};

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// Throws for a file that is missing or empty, so that a loop over it cannot pass by doing nothing.
inline std::vector<std::string> read_lines(const std::string& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  if (lines.empty()) throw std::runtime_error("cannot read " + path);
  return lines;
}

/// The rows under the header of a .tsv file.
inline std::vector<Row> read_table(const std::string& path) {
  const std::vector<std::string> lines = read_lines(path);
  const std::vector<std::string> columns = split(lines[0], '\t');
  std::vector<Row> rows;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string> cells = split(lines[i], '\t');
    if (cells.size() != columns.size()) throw std::runtime_error(path + " has a bad row: " + lines[i]);
    Row& row = rows.emplace_back(Row{lines[i]});
    for (std::size_t j = 0; j < cells.size(); ++j) row.cells[columns[j]] = cells[j];
  }
  if (rows.empty()) throw std::runtime_error(path + " has no rows");
  return rows;
}

/// The path of a file in tests/reference.
inline std::string reference(const std::string& name) { return TWIXT_TEST_DIR "/reference/" + name; }

}  // namespace twixt::test
