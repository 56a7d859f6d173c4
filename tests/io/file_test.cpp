#include <twixt/io/file.hpp>

#include <gmock/gmock.h>

#include <csignal>
#include <iostream>
#include <thread>
#include <vector>

#include "io/scratch.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace twixt::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

#ifdef _WIN32
// There the whole path counts, and may have 259 characters.
constexpr std::size_t longest_name = 150;
#else
constexpr std::size_t longest_name = 255;
#endif

std::ptrdiff_t entries(const Scratch& scratch) {
  return std::distance(fs::directory_iterator(scratch.folder()), fs::directory_iterator());
}

TEST(File, EveryByteComesBackUnderANameInAnyScript) {
  const Scratch scratch;
  std::string bytes;
  for (int i = 0; i < 100'000; ++i) bytes += static_cast<char>(i % 256);
  const fs::path path = scratch / "波 حركة 🌊.bin";
  ASSERT_TRUE(io::save_file(path, bytes));
  EXPECT_EQ(contents(path), bytes);
  EXPECT_EQ(*io::read_file(path), bytes);
  EXPECT_EQ(entries(scratch), 1);
}

TEST(File, TheLongestNameAndNoBytesCanBeSaved) {
  const Scratch scratch;
  const fs::path path = scratch.write(std::string(longest_name, 'n'), "old");
  ASSERT_TRUE(io::save_file(path, {}));
  EXPECT_EQ(*io::read_file(path), "");
}

TEST(File, ReadingNamesTheCauseOfAFailure) {
  const Scratch scratch;
  EXPECT_THAT(io::read_file(scratch / "absent").error().message, HasSubstr("No such file"));
  EXPECT_THAT(io::read_file(scratch.folder()).error().message, HasSubstr("it is a folder"));
  const fs::path five = scratch.write("five", "12345");
  EXPECT_TRUE(io::read_file(five, 5));
  EXPECT_THAT(io::read_file(five, 4).error().message, HasSubstr("limit of 4 bytes"));
}

TEST(File, SavingNamesTheCauseOfAFailure) {
  const Scratch scratch;
  EXPECT_THAT(io::save_file(scratch / "no/file", "").error().message, HasSubstr("folder does not exist"));
  EXPECT_THAT(io::save_file(scratch.folder(), "").error().message, HasSubstr("it is a folder"));

  const fs::path locked = scratch.write("locked", "old");
  fs::permissions(locked, fs::perms::owner_read);
  EXPECT_THAT(io::save_file(locked, "new").error().message, HasSubstr("read-only"));
  EXPECT_EQ(contents(locked), "old");
}

TEST(File, ASaveClearsWhatKilledSavesLeftAndNothingElse) {
  const Scratch scratch;
  for (const char* name : {".twixt-0.tmp", ".twixt-7.tmp", "notes.tmp"}) scratch.write(name, "half");
  ASSERT_TRUE(io::save_file(scratch / "work", "new"));
  EXPECT_EQ(entries(scratch), 2);
  EXPECT_EQ(contents(scratch / "notes.tmp"), "half");
}

TEST(File, SavesAtOneTimeDoNotClearEachOthersFiles) {
  const Scratch scratch;
  std::vector<std::thread> savers;
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    savers.emplace_back([&scratch, letter] {
      const fs::path path = scratch / std::string(1, letter);
      for (std::size_t size = 1; size <= 25; ++size) {
        const Result<void> saved = io::save_file(path, std::string(size, letter));
        ASSERT_TRUE(saved) << saved.error().message;
        ASSERT_EQ(contents(path), std::string(size, letter));
      }
    });
  }
  for (std::thread& saver : savers) saver.join();
  EXPECT_EQ(entries(scratch), 4);
}

#ifndef _WIN32

constexpr rlim_t room = 4096;

// Like a disk that fills up, the limit lets part of a write through and fails the rest.
void save_more_than_fits(const fs::path& path, void (*when_full)(int)) {
  const rlimit limit{room, room};
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, when_full);
  const Result<void> saved = io::save_file(path, std::string(room * 16, 'x'));
  if (!saved) std::cerr << saved.error().message;
  std::_Exit(saved ? 0 : 1);
}

TEST(File, APipeIsWrittenToAndReadUnderTheLimit) {
  const Scratch scratch;
  const fs::path pipe = scratch / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  for (const std::size_t limit : {5U, 4U}) {
    std::thread writer([&] { EXPECT_TRUE(io::save_file(pipe, "12345")); });
    EXPECT_EQ(static_cast<bool>(io::read_file(pipe, limit)), limit == 5);
    writer.join();
  }
  EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST(File, ALoopOfLinksIsRefused) {
  const Scratch scratch;
  fs::create_symlink("loop", scratch / "loop");
  EXPECT_THAT(io::save_file(scratch / "loop", "").error().message, HasSubstr("symbolic links"));
}

TEST(File, SavingKeepsPermissionsAndLinks) {
  const Scratch scratch;
  const fs::path real = scratch.write("folder/real", "old");
  const fs::perms unusual = fs::perms::owner_all | fs::perms::others_read;
  fs::permissions(real, unusual);
  fs::create_symlink("folder/real", scratch / "link");
  fs::create_symlink("folder/new", scratch / "dangling");

  ASSERT_TRUE(io::save_file(scratch / "link", "new"));
  ASSERT_TRUE(io::save_file(scratch / "dangling", "made"));
  EXPECT_EQ(contents(real), "new");
  EXPECT_EQ(contents(scratch / "folder/new"), "made");
  EXPECT_EQ(fs::status(real).permissions(), unusual);
  EXPECT_TRUE(fs::is_symlink(scratch / "link"));
  EXPECT_TRUE(fs::is_symlink(scratch / "dangling"));
}

TEST(FileDeathTest, ASaveKilledMidwayLeavesTheOldFileWhole) {
  const Scratch scratch;
  const fs::path path = scratch.write("work", "old");
  EXPECT_EXIT(save_more_than_fits(path, [](int) { std::raise(SIGKILL); }), testing::KilledBySignal(SIGKILL),
              "");
  EXPECT_EQ(contents(path), "old");
  EXPECT_EQ(entries(scratch), 2);
  ASSERT_TRUE(io::save_file(path, "new"));
  EXPECT_EQ(entries(scratch), 1);
}

TEST(FileDeathTest, ASaveOnAFullDiskFailsAndLeavesOnlyTheOldFile) {
  const Scratch scratch;
  const fs::path path = scratch.write("work", "old");
  EXPECT_EXIT(save_more_than_fits(path, SIG_IGN), testing::ExitedWithCode(1), "cannot save the file");
  EXPECT_EQ(contents(path), "old");
  EXPECT_EQ(entries(scratch), 1);
}

#endif

TEST(File, ErrorsAreDescribedAsCompilersDo) {
  EXPECT_EQ(io::describe("a/b.json", Error{"bad", 3, 14}), "a/b.json:3:14: bad");
  EXPECT_EQ(io::describe("a/b.json", Error{"bad"}), "a/b.json: bad");
}

}  // namespace
}  // namespace twixt::test
