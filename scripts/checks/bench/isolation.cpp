#include <fmt/core.h>

#include <fstream>

#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"
#include "shared/testing/ws_client.hpp"

// What a checkout and a sandbox cost an isolated run.
namespace spoke::bench {
namespace {

constexpr int kFolders = 500;
constexpr int kFilesInFolder = 100;
constexpr int kLinesInFile = 50;
constexpr int kCommands = 100;

void make_large_repository(const Path& root) {
  for (int folder = 0; folder < kFolders; ++folder) {
    const Path directory = root / fmt::format("part{}", folder);
    std::filesystem::create_directory(directory);
    for (int file = 0; file < kFilesInFolder; ++file) {
      std::ofstream out(directory / fmt::format("file{}.txt", file));
      for (int line = 0; line < kLinesInFile; ++line) {
        out << fmt::format("line {} of file {} in part {}\n", line, file, folder);
      }
    }
  }
  testing::shell_in(root, "git init -q; git config gc.auto 0");
  testing::commit_all(root);
  testing::shell_in(root, "git gc -q");
}

// The program that an agent CLI is given as its shell, while a run lasts.
Path find_sandboxed_shell(const testing::TestNode& node) {
  for (const auto& thread :
       std::filesystem::directory_iterator(node.home() + "/isolation/threads")) {
    const Path shell = thread.path() / "cache/run/choosing/bash";
    if (std::filesystem::exists(shell)) return shell;
  }
  throw std::runtime_error("no run has a sandbox");
}

double seconds_for_a_command(const Path& shell) {
  const std::string loop =
      fmt::format("for i in $(seq {}); do {} -c true; done", kCommands, shell.string());
  return seconds_taken([&] { testing::shell_in("/", loop); }) / kCommands;
}

}  // namespace

void measure_isolation(const Plan& plan, Figures& figures) {
  Spoke spoke(1, 0);
  const testing::TestNode node(spoke.hub(), "owner");
  make_large_repository(node.work().path());
  node.add_agent("lent", "echo begun; exec sleep 600",
                 {"--others", "write", "--isolate", "others"});
  testing::WsClient asker(spoke.admin());
  asker.call("events.subscribe");
  const testing::Scratch worktrees;
  Samples checkouts;
  Samples by_git;
  Samples sandboxed;
  Samples plain;
  for (std::size_t round = 0; round <= plan.rounds; ++round) {
    Json run;
    testing::shell_in("/", "sync");
    checkouts.push_back(seconds_taken([&] {
      asker.request("messages.send", {{"channel", "general"}, {"text", "@lent"}});
      run = asker.next_event("assistant.delta")["runId"];
    }));
    testing::shell_in("/", "sync");
    sandboxed.push_back(seconds_for_a_command(find_sandboxed_shell(node)));
    plain.push_back(seconds_for_a_command("/bin/bash"));
    spoke.admin().call("runs.cancel", {{"runId", run}});
    asker.next_event("change.reported");
    by_git.push_back(seconds_taken([&] {
      testing::shell_in(node.work().path(),
                        "git worktree add -q --detach " + worktrees / std::to_string(round));
    }));
  }
  const double first = checkouts.front();
  checkouts.erase(checkouts.begin());
  figures.push_back({"checkout",
                     "From a mention to a run in a new checkout of 50,000 files",
                     kSeconds,
                     checkouts,
                     {Target::ratio_at_most, 1.5},
                     "`git worktree add`",
                     by_git});
  figures.push_back({"firstCheckout", "The same, for the repository's first", kSeconds, first});
  figures.push_back({"sandbox",
                     "A command in the sandbox",
                     kMilliseconds,
                     sandboxed,
                     {Target::excess_at_most, 0.05},
                     "outside it",
                     plain});
}

}  // namespace spoke::bench
