#include "node/process/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "node/process/child.hpp"
#include "shared/api/limits.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/child.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using namespace std::chrono_literals;
using testing::await;
using testing::FailsSaying;
using testing::is_alive;
using testing::must;

// Prints the id of a process that has left the group and the session, and ignores SIGTERM.
constexpr std::string_view kEscape = R"((setsid sh -c 'trap "" TERM; echo $$; exec sleep 200' &))";

struct Processes : ::testing::Test {
  Launch shell(const std::string& script) const {
    return {.command = {"sh", "-c", script}, .directory = scratch.path(), .grace = 50ms};
  }

  void start(const Launch& launch) {
    process = must(Process::start(loop, launch,
                                  {.on_stdout = [this](std::string_view bytes) { out += bytes; },
                                   .on_stderr = [this](std::string_view bytes) { err += bytes; },
                                   .on_exit = [this](const Exit& exit) { ended = exit; }}));
  }

  void spin_until(const std::function<bool()>& condition) {
    if (!loop.run_until(condition, testing::kPatience)) throw std::runtime_error("waited in vain");
  }

  std::string wait() {
    spin_until([this] { return ended.has_value(); });
    return describe(*ended);
  }

  int printed_pid() {
    spin_until([this] { return out.ends_with('\n'); });
    return std::stoi(out);
  }

  testing::Scratch scratch;
  net::EventLoop loop;
  std::string out;
  std::string err;
  std::optional<Exit> ended;
  std::unique_ptr<Process> process;
};

TEST_F(Processes, ConnectInputOutputAndErrorsAndReportTheExitCode) {
  start(shell("tr a-z A-Z; echo oops >&2; exit 3"));
  process->write("one ");
  process->write("");
  process->write("two");
  process->close_input();
  EXPECT_EQ(wait(), "exited with code 3");
  EXPECT_EQ(out, "ONE TWO");
  EXPECT_EQ(err, "oops\n");
}

TEST_F(Processes, TellASignalFromAnExitCode) {
  start(shell("kill -TERM $$"));
  EXPECT_EQ(wait(), "was ended by signal 15");
}

TEST_F(Processes, PassArgumentsThroughNoShell) {
  start({.command = {"printf", "[%s]", "$HOME; *", "", "a b"}});
  wait();
  EXPECT_EQ(out, "[$HOME; *][][a b]");
}

TEST_F(Processes, GetOnlyTheEnvironmentTheyAreGiven) {
  start({.command = {"env"}, .environment = {{"ONLY", "a=b"}}});
  wait();
  EXPECT_EQ(out, "ONLY=a=b\n");
}

TEST_F(Processes, FindARelativeProgramInTheirDirectory) {
  const auto tool = scratch.write("my tools/tool", "#!/bin/sh\nls\n");
  std::filesystem::permissions(tool, std::filesystem::perms::owner_all);
  start({.command = {"my tools/tool"}, .directory = scratch.path()});
  wait();
  EXPECT_EQ(out, "my tools\n");
}

TEST_F(Processes, ThatCannotStartSayWhyAndLeaveNoZombie) {
  const auto attempt = [&](const Launch& launch) { return Process::start(loop, launch, {}); };
  const auto script = scratch.write("script", "#!/no/such/shell\n");
  EXPECT_THAT(attempt({}), FailsSaying(Errc::invalid_request, "no program"));
  EXPECT_THAT(attempt({.command = {"no-such"}}), FailsSaying(Errc::not_found, "`no-such` on PATH"));
  EXPECT_THAT(attempt({.command = {"true"}, .directory = scratch / "gone"}),
              FailsSaying(Errc::not_found, "no directory"));
  EXPECT_THAT(attempt({.command = {script}}), FailsSaying(Errc::not_found, "not an executable"));
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  EXPECT_THAT(attempt({.command = {script}}), FailsSaying(Errc::not_found, "its #! line"));
  scratch.write("script", "#!/bin/sh\r\necho hi\r\n");
  EXPECT_THAT(attempt({.command = {script}}), FailsSaying(Errc::not_found, "CRLF"));
  scratch.write("script", "echo hi\n");
  EXPECT_THAT(attempt({.command = {script}}), FailsSaying(Errc::unavailable, "#!/bin/sh"));
  EXPECT_LE(::waitpid(-1, nullptr, WNOHANG), 0);
}

TEST_F(Processes, EchoMoreThanAPipeHoldsWithoutDeadlock) {
  std::string input;
  while (std::ssize(input) < 4 * kMiB) input += std::to_string(input.size());
  start({.command = {"cat"}});
  process->write(input);
  process->close_input();
  EXPECT_EQ(wait(), "exited with code 0");
  EXPECT_TRUE(out == input);
}

TEST_F(Processes, ThatFallTooFarBehindHaveTheirInputEnded) {
  start({.command = {"wc", "-c"}});
  for (int i = 0; i < 40; ++i) process->write(std::string(kMiB, 'x'));
  EXPECT_EQ(wait(), "exited with code 0");
  EXPECT_EQ(std::stoll(out), 32 * kMiB);
}

TEST_F(Processes, MayEndWithoutReadingTheirInput) {
  start(shell("echo done"));
  process->write(std::string(4 * kMiB, 'x'));
  EXPECT_EQ(wait(), "exited with code 0");
  EXPECT_EQ(out, "done\n");
  process->write("more");
  process->close_input();
  process->stop();
}

TEST_F(Processes, CanBeStoppedWhileTheirInputIsStuck) {
  start(shell("echo $$; exec sleep 200"));
  process->write(std::string(4 * kMiB, 'x'));
  printed_pid();
  process->stop();
  EXPECT_FALSE(ended);
  EXPECT_THAT(wait(), ::testing::StartsWith("was ended by signal"));
}

TEST_F(Processes, GetTheirGraceToEndWell) {
  Launch launch =
      shell("trap 'echo bye >&2; exit 7' TERM; echo $$; while :; do sleep 1 & wait; done");
  launch.grace = testing::kPatience;
  start(launch);
  printed_pid();
  process->stop();
  EXPECT_EQ(wait(), "exited with code 7");
  EXPECT_THAT(err, ::testing::HasSubstr("bye\n"));
}

TEST_F(Processes, ThatIgnoreSigtermAreKilled) {
  start(shell("trap '' TERM; echo $$; exec sleep 200"));
  printed_pid();
  process->stop();
  EXPECT_EQ(wait(), "was ended by signal 9");
}

TEST_F(Processes, AreStoppedWithAGrandchildThatCalledSetsid) {
  start(shell(std::string(kEscape) + "; exec sleep 200"));
  const int grandchild = printed_pid();
  ASSERT_TRUE(is_alive(grandchild));
  process->stop();
  wait();
  EXPECT_FALSE(is_alive(grandchild));
}

TEST_F(Processes, LeaveNothingBehindWhenTheyEndByThemselves) {
  start(shell(std::string(kEscape) + "; cat"));
  const int grandchild = printed_pid();
  process->close_input();
  EXPECT_EQ(wait(), "exited with code 0");
  EXPECT_FALSE(is_alive(grandchild));
}

TEST_F(Processes, EndWithTheirObjectAndCallNoHandlerAgain) {
  start(shell("trap 'echo bye >&2; exit' TERM; echo $PPID; while :; do sleep 1 & wait; done"));
  const int keeper = printed_pid();
  process.reset();
  spin_until([&] { return ::kill(keeper, 0) != 0; });
  EXPECT_FALSE(ended);
  EXPECT_EQ(err, "");
}

TEST_F(Processes, MayBeDestroyedByTheirOwnHandler) {
  process = must(Process::start(loop, shell("echo $$; exec sleep 200"),
                                {.on_stdout = [this](std::string_view bytes) {
                                  process.reset();
                                  out = bytes;
                                }}));
  const int pid = printed_pid();
  EXPECT_TRUE(loop.run_until([&] { return !is_alive(pid); }, testing::kPatience));
}

TEST_F(Processes, InheritNoDescriptor) {
  const int open_file = ::open("/dev/null", O_RDONLY);
  const auto sibling = must(Process::start(loop, {.command = {"cat"}}, {}));
  start(shell("ls /proc/$$/fd; true"));
  wait();
  ::close(open_file);
  EXPECT_EQ(out, "0\n1\n2\n");
}

TEST_F(Processes, InheritNoIgnoredOrBlockedSignal) {
  start(shell("kill -PIPE $$"));
  EXPECT_EQ(wait(), "was ended by signal 13");
}

TEST_F(Processes, CostUsNoDescriptorOnceTheyAreGone) {
  const auto count_after_one = [&] {
    ended.reset();
    start({.command = {"true"}});
    wait();
    process.reset();
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd"));
  };
  const auto first = count_after_one();
  EXPECT_EQ(count_after_one(), first);
}

// These run their first half in a fork, which then dies.
struct ProcessesDeathTest : Processes {
  int pid_in(const std::string& file) const {
    await("a process writes its id", [&] { return scratch.read(file).ends_with('\n'); });
    return std::stoi(std::string(trim(scratch.read(file), "earlier\n")));
  }

  void start_and_die() {
    start(shell(std::string(kEscape) + " >pid; exec sleep 200"));
    pid_in("pid");
    std::raise(SIGKILL);
  }

  void detach_and_die() {
    must(start_detached(shell("cat; echo $$ >&2; exec sleep 200"), scratch / "log"));
    std::raise(SIGKILL);
  }
};

TEST_F(ProcessesDeathTest, EndWhenWeAreKilled) {
  EXPECT_EXIT(start_and_die(), ::testing::KilledBySignal(SIGKILL), "");
  const int grandchild = pid_in("pid");
  await("the grandchild ends", [&] { return !is_alive(grandchild); });
}

TEST_F(ProcessesDeathTest, ADetachedOneOutlivesUsInItsOwnSessionAndAppendsToItsLog) {
  scratch.write("log", "earlier");
  EXPECT_EXIT(detach_and_die(), ::testing::KilledBySignal(SIGKILL), "");
  const int pid = pid_in("log");
  ASSERT_TRUE(is_alive(pid));
  EXPECT_NE(::getsid(pid), ::getsid(0));
  EXPECT_THAT(scratch.read("log"), ::testing::StartsWith("earlier"));
  ::kill(pid, SIGKILL);
}

TEST_F(Processes, ADetachedOneThatCannotStartSaysWhy) {
  const auto script = scratch.write("script", "#!/no/such/shell\n");
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  EXPECT_THAT(start_detached({.command = {script}}, scratch / "log"),
              FailsSaying(Errc::not_found, "cannot start"));
  EXPECT_THAT(start_detached(shell("true"), scratch / "gone/log"),
              FailsSaying(Errc::not_found, "gone/log"));
}

TEST_F(Processes, OneThatIsIdleIsKilledWithoutNoticeAndOneThatIsBusyAgainIsAskedFirst) {
  const auto end_when = [this](bool idle) {
    out.clear();
    ended.reset();
    Launch launch = shell("trap 'exit 7' TERM; echo $$; while :; do sleep 0.05; done");
    launch.grace = testing::kPatience;
    start(launch);
    printed_pid();
    process->set_idle(true);
    process->set_idle(idle);
    process->stop();
    return wait();
  };

  EXPECT_EQ(end_when(true), "was ended by signal 9");
  EXPECT_EQ(end_when(false), "exited with code 7");
}

TEST_F(Processes, AChildIsNoOrphanUntilItsParentHasEnded) {
  start(shell("(sleep 200 & echo $!; read line); echo $$; exec sleep 200"));
  printed_pid();
  EXPECT_EQ(process->leftovers(), Leftovers::none);

  out.clear();
  process->write("\n");
  printed_pid();

  EXPECT_EQ(process->leftovers(), Leftovers::some);
}

TEST_F(Processes, AChildInASandboxIsALeftoverWhileItsParentLives) {
  start(shell("bwrap --unshare-all --ro-bind / / sh -c 'echo $$; exec sleep 200'; true"));
  printed_pid();

  EXPECT_EQ(process->leftovers(), Leftovers::some);
}

// As a child that is slow to start its program, and until then has all our files open.
void keep_forking(const std::stop_token& stop) {
  std::vector<pid_t> children;
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(2ms);
    const std::scoped_lock lock(fork_mutex());
    const pid_t child = ::fork();
    if (child == 0) ::_exit(::usleep(50'000));
    if (child > 0) children.push_back(child);
  }
  for (const pid_t child : children) ::waitpid(child, nullptr, 0);
}

TEST_F(Processes, AProgramRunsOnceItIsWrittenWhileAnotherThreadForks) {
  const std::string script = "#!/bin/sh\nexec echo ran" + std::string(16 * kMiB, '\n');
  const std::jthread forking(keep_forking);

  for (int i = 0; i < 5; ++i) {
    must(write_program(scratch / "program", script));
    EXPECT_EQ(must(run_briefly({scratch / "program"}, {})).out, "ran\n");
  }
}

}  // namespace
}  // namespace spoke::node
