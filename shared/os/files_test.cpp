#include "shared/os/files.hpp"

#include <cstdlib>

#include "shared/os/log.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke {
namespace {

using namespace std::string_literals;
using std::filesystem::perms;
using testing::FailsSaying;
using testing::must;
using testing::Scratch;

perms permissions_of(const Path& path) {
  return std::filesystem::status(path).permissions();
}

TEST(Files, ReadBackWhatWasWrittenAndLeaveNoDraft) {
  const Scratch scratch;
  for (const auto& contents : {"a\0\xFF\r\n"s, ""s, std::string(1'000'000, 'x')}) {
    must(write_file(scratch / "file", contents));
    EXPECT_EQ(must(read_file(scratch / "file")), contents);
  }
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.path())), 1);
}

TEST(Files, ANewFileIsPrivateAndAnOldOneKeepsItsMode) {
  const Scratch scratch;
  const Path file = scratch.write("file", "one");
  EXPECT_EQ(permissions_of(file), perms::owner_read | perms::owner_write);

  std::filesystem::permissions(file, perms::owner_all | perms::group_read);
  must(write_file(file, "two"));
  EXPECT_EQ(permissions_of(file), perms::owner_all | perms::group_read);
}

TEST(Files, AFailureNamesThePath) {
  const Scratch scratch;
  EXPECT_THAT(read_file(scratch / "absent"), FailsSaying(Errc::not_found, scratch / "absent"));
  EXPECT_THAT(read_file(scratch.path()), FailsSaying(Errc::unavailable, "directory"));
  EXPECT_THAT(write_file(scratch / "absent/file", ""), FailsSaying(Errc::not_found, "absent/file"));
  EXPECT_THAT(make_private_directory(scratch.write("file", "")),
              FailsSaying(Errc::unavailable, scratch / "file"));
}

TEST(Files, ADirectoryThatWasOpenIsClosedToOthers) {
  const Scratch scratch;
  std::filesystem::permissions(scratch.path(), perms::all);
  must(make_private_directory(scratch.path()));
  EXPECT_EQ(permissions_of(scratch.path()), perms::owner_all);
}

// A lock binds only other processes, so these tests ask from a fork.
[[noreturn]] void exit_with_state_of(const Path& path) {
  const bool seen = FileLock::is_held(path);
  const bool taken = must(FileLock::try_take(path)) != nullptr;
  std::fputs(seen ? "held, " : "free, ", stderr);
  std::fputs(taken ? "taken" : "refused", stderr);
  std::_Exit(0);
}

TEST(FileLockDeathTest, ExcludesOtherProcessesUntilItsHolderLetsGoOrEnds) {
  const Scratch scratch;
  const Path path = scratch / "lock";
  auto lock = must(FileLock::try_take(path));
  EXPECT_EXIT(exit_with_state_of(path), ::testing::ExitedWithCode(0), "held, refused");

  lock.reset();
  EXPECT_EXIT(exit_with_state_of(path), ::testing::ExitedWithCode(0), "free, taken");
  EXPECT_FALSE(FileLock::is_held(path));
}

TEST(Log, KeepsOthersTextOnOneInertLine) {
  ::testing::internal::CaptureStderr();
  log::warn("from {}", "{}\n\x1B[2Jforged");
  EXPECT_THAT(::testing::internal::GetCapturedStderr(), ::testing::EndsWith(" from {} forged\n"));
}

}  // namespace
}  // namespace spoke
