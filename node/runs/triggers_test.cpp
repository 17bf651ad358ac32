#include "shared/testing/triggers.hpp"
#include "node/runs/testing/lending.hpp"

namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

// `builder` runs each request as a script. `exit` keeps it from running a webhook's summary too.
struct TriggeredRuns : Lending {
  static Json create(const TestNode& owner, const std::string& text, Words flags = {},
                     const std::string& agent = "builder") {
    flags.insert(flags.begin(), {"trigger", "create", "ci", text, "--agent", agent});
    return owner.json(flags);
  }

  static std::string fire(const TestNode& owner) {
    return owner.json({"trigger", "fire", "ci"})["run"]["id"];
  }

  // The branch `release` is pushed, and `private` is not.
  void add_branches() const {
    in_bens("git init -q --bare " + origin / "git" + "; git remote add origin " + origin / "git" +
            "; "
            "git switch -qc release; echo released > a.txt; git commit -qam release; "
            "git push -q origin release; echo unpushed > a.txt; "
            "git commit -qam more; git branch private; git switch -q -");
  }

  std::string warning_for(const std::string& run) const {
    as_ana.await_status(run, "waiting");
    return ben.json({"approvals"})["approvals"].at(0).value("warning", "");
  }

  Scratch origin;
};

TEST_F(TriggeredRuns, AFailedWorkflowComesBackAsAChangeToItsBranch) {
  add_branches();
  const Json made = create(
      ana, R"(grep -o failure "${SPOKE_ATTACHMENTS:?}/payload.json" >> a.txt; exit)",
      {"--webhook", "github", "--filter", "workflow_run.conclusion=failure", "--base", "release"});

  const Json run = await_change(run_started_by(from_github(
      hub, made, "1", R"({"workflow_run": {"conclusion": "failure"}})", "workflow_run")));

  EXPECT_EQ(run.at("change")["base"], in_bens("git rev-parse origin/release"));
  EXPECT_THAT(diff_of(run), HasSubstr(" released\n+failure"));
  EXPECT_EQ(in_bens("git status --short"), "");
  EXPECT_THAT(
      output_of(ana.spoke({"trigger", "show", "ci"})),
      AllOf(HasSubstr("workflow_run"), HasSubstr("completed"), HasSubstr("/hooks/trigger_")));
}

TEST_F(TriggeredRuns, StartsFromWhatWasLastPushedAndMovesNoneOfTheOwnersRefs) {
  add_branches();
  in_anas("git fetch -q " + origin / "git" +
          " release; git switch -q --detach FETCH_HEAD; "
          "echo broken > a.txt; git commit -qam broken; git push -q " +
          origin / "git" + " HEAD:release");
  const std::string state = "git for-each-ref | grep -v refs/spoke/; ls .git";
  const std::string before = in_bens(state);
  create(ana, "cat a.txt; exit", {"--base", "release"});

  EXPECT_EQ(as_ana.await_end(fire(ana))["text"], "broken\n");
  EXPECT_EQ(in_bens(state), before);
}

TEST_F(TriggeredRuns, GetsTheSubmoduleCommitThatWasLastPushed) {
  origin.write("library/lib.txt", "old\n");
  commit_all(origin / "library");
  const std::string git = "git -c protocol.file.allow=always ";
  in_bens(git + "submodule -q add " + origin / "library" + " lib; git commit -qm lib");
  add_branches();
  origin.write("library/lib.txt", "new\n");
  commit_all(origin / "library");
  shell_in(origin.path(), git + "clone -q --recurse-submodules -b release git other; cd other; " +
                              git +
                              "submodule -q update --remote; git commit -qam bump; git push -q");
  create(ana, "cat lib/lib.txt; exit", {"--base", "release"});

  EXPECT_EQ(as_ana.await_end(fire(ana))["text"], "new\n");
}

TEST_F(TriggeredRuns, DoesNotStartFromAnOldCommitWhenItsBranchCannotBeFetched) {
  add_branches();
  create(ana, "cat a.txt; exit", {"--base", "release"});
  const auto error = [&] { return dump_json(as_ana.await_end(fire(ana))["error"]); };

  in_bens("git -C " + origin / "git" + " branch -qD release");
  EXPECT_THAT(error(), HasSubstr("no longer has the branch release"));
  in_bens("git remote set-url origin " + origin / "password");
  EXPECT_THAT(error(), AllOf(HasSubstr("cannot fetch origin/release"), Not(HasSubstr("password"))));
}

TEST_F(TriggeredRuns, ABranchThatIsNotPublishedIsNoBase) {
  add_branches();
  create(ana, "cat a.txt", {"--base", "private"});

  EXPECT_THAT(dump_json(as_ana.await_end(fire(ana))["error"]), HasSubstr("no origin/private"));
  edit_agent({"--isolate", "none"});
  EXPECT_THAT(dump_json(as_ana.await_end(fire(ana))["error"]), HasSubstr("gets no checkout"));
}

TEST_F(TriggeredRuns, ASetupCommandRunsOnAnotherBranchOnlyWithTheOwnersConsent) {
  add_branches();
  edit_agent({"--setup", "true"});
  create(ana, "cat a.txt", {"--base", "release"});

  EXPECT_THAT(warning_for(fire(ana)), HasSubstr("setup command"));
}

TEST_F(TriggeredRuns, TheOwnersOwnTriggerIsIsolatedAndNeverAtFull) {
  const std::string marker = bens_home.write("secret", "a marker");
  edit_agent({"--owner", "full", "--others", "full"});
  create(ben, "touch made; cat " + marker + "; true");
  output_of(ben.spoke({"agent", "allow", "builder", "ci", "full"}));

  const Json run = await_change(fire(ben));

  EXPECT_THAT(run.at("change")["files"], ElementsAre("made"));
  EXPECT_THAT(run["text"].get<std::string>(), Not(HasSubstr("a marker")));
  EXPECT_EQ(in_bens("git status --short"), "");
}

TEST_F(TriggeredRuns, AWebhookWaitsForAnAgentWithoutASandboxUnlessItIsAllowedByName) {
  ben.add_agent("plain", "echo ran");
  const Json made = create(ana, "look", {"--webhook", "github"}, "plain");
  const std::string waiting = run_started_by(from_github(hub, made, "1", "{}"));
  EXPECT_THAT(warning_for(waiting), HasSubstr("no sandbox"));
  output_of(ben.spoke({"approve", waiting}));
  EXPECT_EQ(as_ana.await_end(waiting)["text"], "ran\n");

  output_of(ben.spoke({"agent", "edit", "plain", "--others", "deny"}));
  output_of(ben.spoke({"agent", "allow", "plain", "ci", "read"}));

  EXPECT_EQ(as_ana.await_end(run_started_by(from_github(hub, made, "2", "{}")))["text"], "ran\n");
  EXPECT_EQ(as_ana.await_end(as_ana.ask("@plain", "me too"))["error"]["code"], "denied");
}

TEST_F(TriggeredRuns, ARetryKeepsTheGrantByName) {
  edit_agent({"--others", "deny"});
  create(ana, "echo ran");
  const std::string denied = fire(ana);
  EXPECT_EQ(as_ana.await_end(denied)["error"]["code"], "denied");
  output_of(ben.spoke({"agent", "allow", "builder", "ci", "write"}));

  EXPECT_EQ(as_ana.await_end(ana.json({"run", "retry", denied})["run"]["id"])["text"], "ran\n");
}

TEST_F(TriggeredRuns, AWebhookGainsNothingByAskingThroughASandboxedAgent) {
  ben.add_agent("plain", "echo ran");
  const Json made = create(ana, "echo @plain; exit", {"--webhook", "github"});

  as_ana.await_end(run_started_by(from_github(hub, made, "1", "{}")));

  EXPECT_THAT(warning_for(as_ana.call("runs.list", {{"agent", "plain"}})["runs"].at(0)["id"]),
              HasSubstr("no sandbox"));
}

TEST_F(TriggeredRuns, AMemberGetsRoundNeitherARefusalNorTheCapWithTriggers) {
  edit_agent({"--daily-cap", "1"});
  create(ana, "true");
  EXPECT_EQ(as_ana.await_end(fire(ana))["status"], "completed");
  output_of(ana.spoke({"trigger", "delete", "ci"}));
  create(ana, "true");

  EXPECT_EQ(as_ana.await_end(fire(ana))["error"]["code"], "daily_cap");
  output_of(ben.spoke({"agent", "allow", "builder", "ana", "deny"}));
  EXPECT_EQ(as_ana.await_end(fire(ana))["error"]["code"], "denied");
}

TEST_F(TriggeredRuns, TheCommandsShowTheSecretOnceAndTheNextTime) {
  EXPECT_THAT(output_of(ana.spoke({"trigger", "create", "ci", "-", "--agent", "builder",
                                   "--webhook", "standard", "--cron", "0 0 29 2 *"},
                                  "true")),
              AllOf(HasSubstr("/hooks/"), HasSubstr("whsec_"), HasSubstr("next ")));
  EXPECT_THAT(output_of(ana.spoke({"trigger", "pause", "ci"})), HasSubstr("paused"));
  output_of(ana.spoke({"trigger", "update", "ci", "--cron", "", "--text", "false"}));
  output_of(ana.spoke({"trigger", "resume", "ci"}));

  EXPECT_THAT(output_of(ana.spoke({"trigger", "list"})),
              ::testing::ContainsRegex("ci +ana +builder +standard +on"));
  EXPECT_THAT(ana.spoke({"trigger", "update", "ci", "--cron", "daily"}).err, HasSubstr("5 fields"));
}

}  // namespace
}  // namespace spoke::testing
