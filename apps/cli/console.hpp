#pragma once

#include <cstddef>
#include <optional>

// What differs between the terminals of Windows and of other systems.
namespace twixt::cli {

/// Makes standard output and error take UTF-8 and colour codes, and write the same bytes on every system.
void prepare_console();

/// Nothing unless standard output is a terminal. It is 0 for one that does not know its width.
std::optional<int> terminal_columns();

/// How many columns a printable character takes in a terminal: 0, 1 or 2.
std::size_t character_columns(char32_t code);

}  // namespace twixt::cli
