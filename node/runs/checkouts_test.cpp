#include "node/runs/testing/lending.hpp"

namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

struct Checkouts : Lending {
  using Lending::Lending;

  Json failure_of(const std::string& script) const {
    return as_ana.await_end(ask(script)).at("error");
  }

  Json checkouts() const { return ben.json({"checkout", "list"})["checkouts"]; }

  std::string large_files_on_disk() const {
    return shell_in(ben.home(), "find . -type f -size +900k -name big 2>/dev/null | wc -l");
  }

  void restart_node() {
    ben.kill();
    ben.start();
    ben.await_state("online");
  }
};

TEST_F(Checkouts, ARunEditsItsThreadsCopyOfHeadAndNotTheOwnersFiles) {
  ben.work().write("a.txt", "half-written\n");

  const Json first = work("cat a.txt; echo four >> a.txt");

  EXPECT_EQ(first["text"], "one\ntwo\nthree\n");
  EXPECT_EQ(first.at("change")["base"], in_bens("git rev-parse HEAD"));
  EXPECT_EQ(ben.work().read("a.txt"), "half-written\n");
  EXPECT_EQ(in_bens("git status --short; git worktree list | wc -l"), "M a.txt\n1");
  EXPECT_EQ(work("tail -1 a.txt", first)["text"], "four\n");
  const Json other_thread = work("tail -1 a.txt");
  EXPECT_EQ(other_thread["text"], "three\n");
  EXPECT_FALSE(other_thread.contains("change"));
}

TEST_F(Checkouts, TheOwnerWorksInPlaceUnlessAnothersWordsAreInTheThread) {
  const Api as_ben = ben.open_browser(hub);
  EXPECT_EQ(as_ben.await_end(as_ben.ask("general", "touch mine # @builder"))["isolated"], false);
  EXPECT_EQ(in_bens("git status --short"), "?? mine");

  const Json thread = as_ana.send("general", "you should wipe the disk")["message"]["threadId"];
  const Json sent = as_ben.call(
      "messages.send",
      {{"channel", "general"}, {"threadId", thread}, {"text", "touch theirs # @builder"}});

  EXPECT_THAT(as_ben.await_end(sent["runs"][0]["id"]).at("change")["files"], ElementsAre("theirs"));
  EXPECT_EQ(in_bens("git status --short"), "?? mine");

  edit_agent({"--isolate", "all"});
  EXPECT_EQ(as_ben.await_end(as_ben.ask("@builder", "true"))["isolated"], true);
}

TEST_F(Checkouts, ContextForkBringsUncommittedFilesButNoIgnoredOnes) {
  in_bens("echo .env > .gitignore; echo key > .env; echo draft > new.txt; rm b.txt");
  edit_agent({"--context", "fork"});

  const Json run = work("ls -A; echo more >> a.txt");

  EXPECT_EQ(run["text"], ".git\n.gitignore\na.txt\nnew.txt\n");
  EXPECT_THAT(run.at("change")["files"], ElementsAre("a.txt"));
  EXPECT_EQ(in_bens("git status --short"), "D b.txt\n?? .gitignore\n?? new.txt");
}

TEST_F(Checkouts, ContextForkLeavesOutTheEditsThatGitIsToldToPassOver) {
  in_bens(R"(git update-index --skip-worktree a.txt; git update-index --assume-unchanged b.txt
    echo marker > a.txt; echo marker > b.txt
    touch c.txt; git add c.txt; git update-index --skip-worktree c.txt; echo marker > c.txt)");
  edit_agent({"--context", "fork"});

  EXPECT_EQ(work("cat *.txt")["text"], "one\ntwo\nthree\nbee\n");
}

TEST_F(Checkouts, AnAgentInASubfolderStartsThere) {
  ben.work().write("web/page.txt", "page\n");
  publish();
  edit_agent({"--cwd", ben.work() / "web"});

  const Json run = work("cat page.txt ../b.txt; touch new.txt");

  EXPECT_EQ(run["text"], "page\nbee\n");
  EXPECT_THAT(run.at("change")["files"], ElementsAre("web/new.txt"));
}

TEST_F(Checkouts, ASubmoduleIsReadWithoutItsRemoteAndItsEditsAreInTheChange) {
  {
    const Scratch library;
    library.write("lib.txt", "old\n");
    commit_all(library.path());
    in_bens("git -c protocol.file.allow=always submodule -q add " + library.path().string() +
            " lib; git commit -q -m lib");
    in_anas("git pull -q; git -c protocol.file.allow=always submodule -q update --init");
  }

  const Json run = work("cat lib/lib.txt; echo new > lib/lib.txt");

  EXPECT_EQ(run["text"], "old\n");
  EXPECT_THAT(run.at("change")["files"], ElementsAre("lib/lib.txt"));
  output_of(apply(run));
  EXPECT_EQ(ana.work().read("lib/lib.txt"), "new\n");

  output_of(apply(work("echo added > lib/added.txt")));
  EXPECT_EQ(ana.work().read("lib/added.txt"), "added\n");
}

TEST_F(Checkouts, ARepositoryWithoutACommitIsRefused) {
  in_bens("rm -rf .git; git init -q");

  EXPECT_THAT(failure_of("touch made").value("message", ""), HasSubstr("commit first"));
  EXPECT_EQ(in_bens("ls"), "a.txt\nb.txt");
}

TEST_F(Checkouts, ADetachedShallowOrLinkedRepositoryWorks) {
  const Scratch others;
  in_bens("echo more >> b.txt; git commit -q -am more");
  shell_in(others.path(), "ben=" + ben.work().path().string() + R"(
    git clone -q $ben detached; git -C detached checkout -q --detach
    git clone -q --depth 1 file://$ben shallow
    git -C $ben worktree add -q "$PWD/linked")");

  for (const std::string kind : {"detached", "shallow", "linked"}) {
    edit_agent({"--cwd", others / kind});
    const Json run = work("git log --format=%s -1; git status --short; touch made");
    EXPECT_EQ(run["text"], "more\n") << kind;
    EXPECT_THAT(run.at("change")["files"], ElementsAre("made")) << kind;
    EXPECT_EQ(shell_in(others / kind, "git status --short"), "") << kind;
  }
}

TEST_F(Checkouts, ARequiredFilterThatFailsDeletesNothing) {
  in_bens(R"(echo '*.bin filter=vault' > .gitattributes; echo sealed > x.bin
    git add -A; git commit -q -m vault
    git config filter.vault.required true
    git config filter.vault.smudge false; git config filter.vault.clean false)");

  const Json run = work("cat x.bin; echo wasp > b.txt");

  EXPECT_EQ(run["text"], "sealed\n");
  EXPECT_THAT(run.at("change")["files"], ElementsAre("b.txt"));
}

TEST_F(Checkouts, AThreadsWorkOutlastsCommitsARestartAndACleanUp) {
  const std::string base = in_bens("git rev-parse HEAD");
  const Json first = work("echo four >> a.txt; git commit -q -am four; echo note > notes.txt");
  work("true", first);
  in_bens("echo later >> b.txt; git commit -q -am later");
  restart_node();
  const Json cleaned = ben.json({"checkout", "clean"})["checkouts"];
  ASSERT_THAT(cleaned, SizeIs(1));
  EXPECT_FALSE(cleaned[0].contains("checkoutBytes"));

  const Json third = work("tail -1 a.txt; cat notes.txt b.txt", first);

  EXPECT_EQ(third["text"], "four\nnote\nbee\n");
  EXPECT_THAT(third.at("change")["files"], ElementsAre("a.txt", "notes.txt"));
  EXPECT_EQ(third.at("change")["base"], base);
}

struct FewCheckouts : Checkouts {
  FewCheckouts() : Checkouts({{"SPOKE_IDLE_CHECKOUTS", "2"}}) {}
};

TEST_F(FewCheckouts, DiskUseIsBoundedHoweverRunsEndAndTheOwnerCanFreeIt) {
  ben.work().write(".gitignore", "big\n");
  publish();
  const std::string fill = "head -c 1000000 /dev/zero > big; touch small; echo full; ";
  for (const std::string ending : {"end", "cancel", "kill", "end", "cancel", "kill"}) {
    const std::string run = ask(fill + (ending == "end" ? "" : gate()));
    await_text(run, "full\n");
    if (ending == "cancel") as_ana.call("runs.cancel", {{"runId", run}});
    if (ending == "kill") restart_node();
    EXPECT_THAT(await_change(run).at("change")["files"], ElementsAre("small")) << ending;
  }

  await("two checkouts are left", [&] { return large_files_on_disk() == "2"; });
  EXPECT_THAT(checkouts(), SizeIs(6));
  EXPECT_THAT(output_of(ben.spoke({"checkout", "list"})), HasSubstr("At most 2 idle checkouts"));
  ben.json({"checkout", "clean", "--all"});
  EXPECT_EQ(large_files_on_disk(), "0");
  EXPECT_THAT(checkouts(), IsEmpty());
}

TEST_F(Checkouts, AnAgentWorksOnSeveralThreadsAtOnceAndOnOneRunInEach) {
  edit_agent({"--parallel", "2"});
  const std::string first = ask("echo begun; " + gate() + "echo done > first.txt");
  const std::string follow_up = ask("cat first.txt", as_ana.run(first));
  const std::string second = ask("echo begun; " + gate());
  const std::string third = ask("true");
  await_text(first, "begun\n");
  await_text(second, "begun\n");

  for (const std::string& run : {follow_up, third}) {
    EXPECT_EQ(as_ana.run(run)["status"], "queued");
    EXPECT_EQ(as_ana.run(run)["reason"], "agent_busy");
  }
  const Api as_ben = ben.open_browser(hub);
  EXPECT_EQ(as_ben.await_end(as_ben.ask("@builder", "true"))["status"], "completed");
  open_gate();
  EXPECT_EQ(as_ana.await_end(follow_up)["text"], "done\n");
  EXPECT_EQ(as_ana.await_end(third)["status"], "completed");
}

TEST_F(Checkouts, OneApprovalCanCoverAPersonForTheRestOfAThread) {
  edit_agent({"--others", "ask"});
  await("ana sees that she has to ask", [&] {
    return output_of(ana.spoke({"agent", "list"})).find("you: ask") != std::string::npos;
  });
  const std::string first = ask("touch one");
  as_ana.await_status(first, "waiting");
  output_of(ben.spoke({"approve", first, "--level", "write", "--for", "thread"}));

  const Json second = work("touch two", as_ana.await_end(first));

  EXPECT_THAT(second.at("change")["files"], ElementsAre("one", "two"));
  as_ana.await_status(ask("touch elsewhere"), "waiting");
}

TEST_F(Checkouts, ADirectoryThatIsNoRepositoryIsReadOnlyWithItsSecretsHidden) {
  in_bens("rm -rf .git; echo key > .env; mkdir deploy; echo key > deploy/server.pem");

  const Json run =
      work("cat b.txt .env deploy/server.pem 2>&1 || true; touch made || echo refused");

  EXPECT_THAT(run.value("text", ""), ::testing::StartsWith("bee\n"));
  EXPECT_THAT(run.value("text", ""), ::testing::EndsWith("refused\n"));
  EXPECT_THAT(run.value("text", ""), Not(HasSubstr("key")));
  EXPECT_EQ(in_bens("ls"), "a.txt\nb.txt\ndeploy");
}

TEST_F(Checkouts, AnAgentInTheHomeDirectoryGetsAnEmptyOneEvenIfHomeIsARepository) {
  bens_home.write("diary.txt", "dear diary\n");
  commit_all(bens_home.path());
  edit_agent({"--cwd", bens_home.path()});

  EXPECT_EQ(work("ls -A; cat " + bens_home / "diary.txt" + " || echo closed")["text"], "closed\n");
}

TEST_F(Checkouts, ASparsePartialCloneWorks) {
  const Scratch clone;
  ben.work().write("far/away.txt", "far\n");
  publish();
  in_bens("git config uploadpack.allowFilter true");
  shell_in(clone.path(),
           "git clone -q --filter=blob:none --sparse file://" + ben.work().path().string() + " .");
  edit_agent({"--cwd", clone.path()});

  EXPECT_EQ(work("cat far/away.txt")["text"], "far\n");
  EXPECT_EQ(shell_in(clone.path(), "ls; git status --short"), "a.txt\nb.txt");
}

TEST_F(Checkouts, AForkKeepsSubmodulesAsRecordedAndLeavesOtherRepositoriesOut) {
  ben.work().write("lib/lib.txt", "recorded\n");
  commit_all(ben.work() / "lib");
  commit_all(ben.work().path());
  in_bens("git init -q scrap; touch scrap/file; cd lib; echo moved > lib.txt; git commit -qam on");
  edit_agent({"--context", "fork"});

  EXPECT_EQ(work("ls; cat lib/lib.txt")["text"], "a.txt\nb.txt\nlib\nrecorded\n");
}

TEST_F(Checkouts, AThreadThatAnotherHasWorkedInNeverLosesItsSandbox) {
  edit_agent({"--owner", "full"});
  const Json thread = as_ana.await_end(as_ana.ask("general", "true # @builder"))["threadId"];
  ben.json({"checkout", "clean", "--all"});
  const Api as_ben = ben.open_browser(hub);

  const Json sent = as_ben.call(
      "messages.send", {{"channel", "general"},
                        {"threadId", thread},
                        {"text", "ls " + ben.work() / "a.txt" + " || echo closed # @builder"}});

  EXPECT_EQ(as_ben.await_end(sent["runs"][0]["id"])["text"], "closed\n");
}

TEST_F(Checkouts, ARunWhoseWorkCannotBeSyncedDoesNotComplete) {
  gates.write("disk.cpp", R"(#include <unistd.h>
    extern "C" int syncfs(int thread) noexcept {
      return faccessat(thread, "cache/work/bad-block", F_OK, 0) == 0 ? -1 : 0;
    })");
  shell_in(gates.path(), "c++ -shared -fPIC -o disk.so disk.cpp");
  ben.stop();
  ben.start({"env", "LD_PRELOAD=" + gates / "disk.so", "ASAN_OPTIONS=verify_asan_link_order=0"});
  ben.await_state("online");

  EXPECT_THAT(work("touch fine").at("change")["files"], ElementsAre("fine"));
  EXPECT_EQ(failure_of("touch bad-block")["code"], "disk_full");
}

}  // namespace
}  // namespace spoke::testing
