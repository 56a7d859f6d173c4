#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <windows.h>

#include <cstdint>
#include <cstring>
#include <string>

#include "io/files/system.hpp"

namespace twixt::io {
namespace {

namespace fs = std::filesystem;

// Callers compare these with std::errc, which not every standard library maps Windows' codes to.
std::error_code last_windows_error() {
  switch (const DWORD code = GetLastError()) {
    case ERROR_FILE_EXISTS:
    case ERROR_DELETE_PENDING: return std::make_error_code(std::errc::file_exists);
    case ERROR_PATH_NOT_FOUND: return std::make_error_code(std::errc::no_such_file_or_directory);
    default: return {static_cast<int>(code), std::system_category()};
  }
}

}  // namespace

File open_file(const fs::path& path, const char* mode) {
  return File(_wfsopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str(), _SH_DENYNO));
}

// The read-only attribute shows in the permissions, which the caller checks.
bool writable(const fs::path&) { return true; }

// The hold is the open handle, which shares no writing. msvcrt's fopen has no mode for a file that must be
// new.
File create_held(const fs::path& path, std::error_code& error) {
  constexpr int tries = 3;
  HANDLE handle = INVALID_HANDLE_VALUE;
  for (int i = 0; i < tries && handle == INVALID_HANDLE_VALUE; ++i) {
    // A file that another save is just removing denies access, for a moment.
    if (i > 0 && GetLastError() != ERROR_ACCESS_DENIED) break;
    if (i > 0) Sleep(1);
    handle = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                         CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  }
  if (handle == INVALID_HANDLE_VALUE) {
    error = last_windows_error();
    return nullptr;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_WRONLY | _O_BINARY);
  File file(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
  error = file ? std::error_code() : last_error();
  if (!file && descriptor >= 0) _close(descriptor);
  if (descriptor < 0) CloseHandle(handle);
  return file;
}

void remove_held(const fs::path& path) { DeleteFileW(path.c_str()); }

bool remove_if_abandoned(const fs::path& path) {
  // Sharing no writing, this fails while a save has the file open.
  const HANDLE handle = CreateFileW(path.c_str(), DELETE, FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
  return handle != INVALID_HANDLE_VALUE ? CloseHandle(handle) != 0
                                        : GetLastError() == ERROR_SHARING_VIOLATION;
}

// A new file inherits its folder's access list.
void copy_access(const fs::path&, std::FILE*) {}

bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

std::error_code rename_over(const fs::path& from, const fs::path& to) {
  // A file cannot be replaced while a watcher or a virus scanner is reading it, which is soon over.
  constexpr int tries = 50;
  constexpr DWORD pause_ms = 10;
  for (int i = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
       ++i) {
    const bool in_use = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
    if (!in_use || i == tries) return last_windows_error();
    Sleep(pause_ms);
  }
  return {};
}

}  // namespace twixt::io

#endif
