#include "shared/testing/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "shared/testing/expect.hpp"
#include "shared/testing/optimised.hpp"

namespace spoke::testing {
namespace {

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// CMake sets SPOKE_TEST_OPTIMISED for each test, to `none`, `hub` or `all`.
bool runs_optimised(const std::string& program) {
  const auto which = environment_variable("SPOKE_TEST_OPTIMISED");
  if (program == "spoke-hub") return which == "hub" || which == "all";
  return program == "spoke" && which == "all";
}

}  // namespace

std::string usual_path() {
  return Path(built("spoke")).parent_path().string() + ":/usr/local/bin:/usr/bin:/bin";
}

Child::Child(const Words& command, const Environment& environment, const std::string& input) {
  Environment all = environment;
  all.emplace("PATH", usual_path());
  all.emplace("HOME", files_.path());
  all.emplace("SPOKE_BEACON", "none");  // No test may reach the public ntfy server.
  Words variables;
  for (const auto& [name, value] : all) variables.push_back(fmt::format("{}={}", name, value));
  Words words = command;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, files_.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, files_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, files_.write("err", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t every;
  sigfillset(&every);
  posix_spawnattr_setsigdefault(&attributes, &every);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&pid_, words.front().c_str(), &actions, &attributes,
                                 pointers_to(words).data(), pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Child::~Child() {
  if (running()) {
    ::kill(pid_, SIGKILL);
    ::waitpid(pid_, nullptr, 0);
  }
  const std::string errors = err();
  EXPECT_THAT(errors, ::testing::Not(::testing::HasSubstr("Sanitizer")));
  EXPECT_THAT(errors, ::testing::Not(::testing::HasSubstr("runtime error:")));
}

bool Child::running() {
  if (int status = 0; !code_ && ::waitpid(pid_, &status, WNOHANG) == pid_) {
    code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !code_;
}

void Child::signal(int number) {
  if (running()) ::kill(pid_, number);
}

Finished Child::wait() {
  await("a program ends", [this] { return !running(); });
  return {code_.value_or(-1), out(), err()};
}

void Child::await_output(const std::string& text) {
  await("a program prints " + text, [&] {
    const bool ended = !running();
    if ((out() + err()).find(text) != std::string::npos) return true;
    if (ended) throw std::runtime_error(fmt::format("it ended without `{}`: {}", text, err()));
    return false;
  });
}

Finished run(const Words& command, const Environment& environment, const std::string& input) {
  return Child(command, environment, input).wait();
}

std::string built(const std::string& program) {
  return Path(runs_optimised(program) ? SPOKE_OPTIMISED_BIN : SPOKE_BIN) / program;
}

std::string optimised(const std::string& program) {
  return Path(SPOKE_OPTIMISED_BIN) / program;
}

bool is_alive(int pid) {
  const auto stat = read_file(fmt::format("/proc/{}/stat", pid)).value_or("");
  return !stat.empty() && stat.find(") Z") == std::string::npos;
}

}  // namespace spoke::testing
