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
#endif

namespace twixt::cli {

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

#else

void prepare_console() {}

std::optional<int> terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col;
}

#endif

}  // namespace twixt::cli
