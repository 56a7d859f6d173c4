#include "cli/console.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#else
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>
#include <cwchar>
#ifdef __APPLE__
#include <xlocale.h>
#endif
#endif

namespace twixt::cli {
namespace {

/// For a character that the system has no width for.
std::size_t likely_columns(char32_t code) {
  const bool combining = code >= 0x300 && code < 0x370;
  const bool wide = (code >= 0x2E80 && code < 0xD7A4) || (code >= 0xFF01 && code < 0xFF61) || code >= 0x1F300;
  return combining ? 0 : wide ? 2 : 1;
}

}  // namespace

#ifdef _WIN32

void prepare_console() {
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The code page belongs to the console, which outlives the program.
  static const UINT old_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(old_code_page);
  });
  const HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(output, &mode))
    SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::optional<int> terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen)) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::size_t character_columns(char32_t code) { return likely_columns(code); }

#else

void prepare_console() {}

std::optional<int> terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col;
}

std::size_t character_columns(char32_t code) {
  // The output is UTF-8, whatever the user's locale.
  static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  auto* const before = uselocale(utf8);
  const int columns = wcwidth(static_cast<wchar_t>(code));
  uselocale(before);
  return columns >= 0 ? static_cast<std::size_t>(columns) : likely_columns(code);
}

#endif

}  // namespace twixt::cli
