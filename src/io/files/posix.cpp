#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/files/system.hpp"

namespace twixt::io {
namespace {

namespace fs = std::filesystem;

// A file may lose its name between being opened and being locked, and the name may then be another's.
bool still_named(int descriptor, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace

File open_file(const fs::path& path, const char* mode) { return File(std::fopen(path.c_str(), mode)); }

bool writable(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

// The hold is a lock, which the system lets go of when its process dies. On a file system that has no
// locks, a save still works, and nothing is ever found abandoned.
File create_held(const fs::path& path, std::error_code& error) {
  constexpr mode_t anyone = 0666;
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, anyone);
  File file(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
  error = file ? std::error_code() : last_error();
  if (!file && descriptor >= 0) close(descriptor);
  if (!file) return nullptr;
  const bool taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!taken && still_named(descriptor, path)) return file;
  error = std::make_error_code(std::errc::file_exists);
  return nullptr;
}

void remove_held(const fs::path& path) { unlink(path.c_str()); }

bool remove_if_abandoned(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && still_named(descriptor, path)) unlink(path.c_str());
  close(descriptor);
  return true;
}

// Only root can give a file away, and FAT has no permissions.
void copy_access(const fs::path& from, std::FILE* to) {
  struct stat old{};
  if (stat(from.c_str(), &old) != 0) return;
  if (fchown(fileno(to), old.st_uid, old.st_gid) != 0) {
    [[maybe_unused]] const int group_only = fchown(fileno(to), static_cast<uid_t>(-1), old.st_gid);
  }
  fchmod(fileno(to), old.st_mode & static_cast<mode_t>(fs::perms::mask));
}

// EINVAL means a file system that has nothing to flush.
bool flush_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

std::error_code rename_over(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return last_error();
  // If the folder cannot be flushed, the file is still whole.
  const int folder = open(to.has_parent_path() ? to.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return {};
}

}  // namespace twixt::io

#endif
