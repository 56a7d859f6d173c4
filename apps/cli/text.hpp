#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace twixt::cli {

/// A name made safe for one cell of a table, a terminal or XML: control characters, backslashes and
/// bytes that are not UTF-8 become backslash escapes.
std::string printable(std::string_view name);

/// Printable text that a spreadsheet will not take for a formula: if it might, an apostrophe goes first.
std::string as_text_cell(std::string text);

/// How many columns printable text takes in a terminal.
std::size_t text_columns(std::string_view text);

/// Printable text with its middle left out if it would take more than `columns`.
std::string shortened(const std::string& text, std::size_t columns);

/// "1 key", "2 keys".
std::string counted(std::size_t count, std::string_view noun);

/// The fewest digits that read back as the same bits.
void append_number(std::string& out, float number);

}  // namespace twixt::cli
