#include <sstream>

#include "node/runs/testing/lending.hpp"
#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::SizeIs;

// `builder` and `reviewer` run each request as a script. `reviewer` is Ana's, in her clone.
struct TeamDay : Lending {
  TeamDay() { ana.add_agent("reviewer", "sh", {"--others", "write", "--isolate", "others"}); }

  std::string task(const std::string& title, Words flags = {}) const {
    flags.insert(flags.begin(), {"task", "create", title});
    return ana.json(flags)["task"]["id"];
  }

  Json detail(const std::string& id) const { return as_ana.call("tasks.get", {{"taskId", id}}); }

  Json await_task(const std::string& id, const std::string& status = "completed") const {
    await("the task is " + status, [&] {
      const Json found = detail(id);
      return found["task"]["status"] == status && found["run"].contains("finishedAt");
    });
    return detail(id);
  }
};

TEST_F(TeamDay, DependentTasksBuildOnEachOthersChangesWhichApplyInOrder) {
  const std::string first = task(gate() + "echo four >> a.txt", {"--agent", "builder"});
  const std::string second =
      task("echo five >> a.txt", {"--agent", "reviewer", "--depends-on", first});
  const std::string third =
      task("tail -2 a.txt; echo six >> a.txt", {"--agent", "builder", "--depends-on", second});
  EXPECT_THAT(output_of(ana.spoke({"task", "list"})), HasSubstr("waits for " + first));
  EXPECT_FALSE(detail(second).contains("run"));

  open_gate();

  EXPECT_EQ(await_task(third)["run"]["text"], "four\nfive\n");
  EXPECT_EQ(in_anas("git status --short"), "");
  EXPECT_THAT(apply(detail(third)["run"]).err,
              HasSubstr("spoke change apply " + detail(second)["run"].value("id", "")));
  for (const std::string& id : {first, second, third}) output_of(apply(detail(id)["run"]));
  EXPECT_EQ(ana.work().read("a.txt"), "one\ntwo\nthree\nfour\nfive\nsix\n");
  EXPECT_THAT(output_of(ana.spoke({"task", "show", third})),
              AllOf(HasSubstr("four\nfive"), HasSubstr("spoke change")));
}

TEST_F(TeamDay, AnAgentFailsItsTaskWhichHoldsBackTheNextUntilItIsDropped) {
  const std::string first =
      task(R"(spoke task fail "$SPOKE_TASK_ID" --note 'no access')", {"--agent", "builder"});
  const std::string second = task("true", {"--agent", "builder", "--depends-on", first});

  EXPECT_EQ(await_task(first, "failed")["task"]["error"]["message"], "no access");
  EXPECT_THAT(output_of(ana.spoke({"task", "show", second})), HasSubstr("held back by " + first));
  EXPECT_THAT(ana.spoke({"task", "update", first, "--depends-on", second}).err, HasSubstr("cycle"));
  EXPECT_THAT(ana.spoke({"task", "update", second, "--depends-on", second}).err,
              HasSubstr("cycle"));
  EXPECT_THAT(ana.spoke({"task", "fail", second}).err, HasSubstr("lease"));
  output_of(ana.spoke({"task", "update", second, "--depends-on", ""}));
  await_task(second);
}

TEST_F(TeamDay, AWorkerClaimsOnlyItsLabelsAndNothingThatWaits) {
  const std::string backend = task("api", {"--label", "backend", "--priority", "1"});
  const std::string waiting =
      task("page", {"--label", "Frontend,css", "--depends-on", backend, "--priority", "1"});
  const std::string styles = task("styles", {"--label", "css"});
  const auto claim = [&](const std::string& labels) {
    return ben.json({"task", "claim", "--label", labels});
  };

  EXPECT_EQ(claim("frontend")["task"], nullptr);
  EXPECT_THAT(ben.spoke({"task", "claim", waiting}).err, HasSubstr("waits for"));
  EXPECT_THAT(ben.spoke({"task", "claim", backend, "--label", "css"}).err, HasSubstr("labels"));
  EXPECT_EQ(claim("frontend,css")["task"]["id"], styles);
  ben.json({"task", "complete", backend, claim("backend")["lease"]});
  EXPECT_EQ(claim("frontend")["task"]["id"], waiting);
  EXPECT_THAT(ana.spoke({"task", "create", "x", "--label", "50%"}).err, HasSubstr("label"));
}

TEST_F(TeamDay, ALineOfTasksHasALimit) {
  Json last = Json::array();
  const auto add = [&] {
    return as_ana.attempt("tasks.create", {{"title", "x"}, {"dependsOn", last}});
  };
  for (int n = 0; n <= 64; ++n) last = Json::array({must(add())["task"]["id"]});

  EXPECT_THAT(add(), FailsWith(Errc::too_large));
}

TEST_F(TeamDay, AssigningATaskWakesTheAgentWhichClaimsIt) {
  const std::string id = task(
      R"(spoke task complete $SPOKE_TASK_ID $(spoke task claim $SPOKE_TASK_ID | awk '/^lease/ {print $2}'))",
      {"--assignee", "builder"});

  await("it is done", [&] { return detail(id)["task"]["status"] == "completed"; });
  EXPECT_EQ(detail(id)["task"]["worker"], "builder");
}

TEST_F(TeamDay, AnAssigneeIsWokenAgainByARetryAndLeftAloneOnceTheTaskMovesOn) {
  const std::string id = task("true # hush", {"--assignee", "builder"});
  const Json first = await_task(id, "queued")["run"];
  ben.stop();
  ana.json({"task", "retry", id});
  const std::string second = detail(id)["run"]["id"];
  EXPECT_NE(second, first["id"].get<std::string>());

  ana.json({"task", "update", id, "--assignee", "ana"});

  EXPECT_EQ(as_ana.run(second)["status"], "cancelled");
  ana.json({"message", "delete", first["messageId"]});
  EXPECT_THAT(whole_log(as_ana), Not(HasSubstr("hush")));
}

TEST_F(TeamDay, TheInboxFindsAMentionBehindManyThatWereRead) {
  const Api cy = hub.join("cy");
  Json last;
  for (int n = 0; n < 210; ++n) last = cy.send("general", "@ana old")["message"]["seq"];
  as_ana.call("unread.mark", {{"channel", "general"}, {"seq", last}});
  cy.send("general", "@ana new");

  EXPECT_THAT(column(ana.json({"inbox"})["messages"], "text"), ElementsAre("@ana new"));
}

TEST_F(TeamDay, ATasksBranchIsItsBaseOnlyIfItIsPublishedAndWasSigned) {
  in_bens(
      "git switch -qc fix; echo pushed > a.txt; git commit -qam one; git update-ref "
      "refs/remotes/origin/fix HEAD; "
      "git switch -qc secret; echo hidden > a.txt; git commit -qam two; git switch -q --detach "
      "HEAD~2");
  const auto first_line = [&](const std::string& id) { return await_task(id)["run"]["text"]; };

  EXPECT_EQ(first_line(task("head -1 a.txt", {"--agent", "builder", "--branch", "fix"})),
            "pushed\n");
  EXPECT_EQ(first_line(task("head -1 a.txt", {"--agent", "builder", "--branch", "secret"})),
            "one\n");

  const std::string held = task("wait");
  const std::string own = ben.json({"task", "create", "head -1 a.txt", "--agent", "builder",
                                    "--depends-on", held})["task"]["id"];
  ana.json({"task", "update", own, "--branch", "fix"});
  ana.json({"task", "complete", held, ana.json({"task", "claim", held})["lease"]});
  EXPECT_EQ(first_line(own), "one\n");
  EXPECT_EQ(detail(own)["run"]["isolated"], true);
}

TEST_F(TeamDay, ADmIsHandedOverWithItsChangeAndRunsOnlyTheOtherAgent) {
  const Json built = work("echo four >> a.txt; echo written");
  EXPECT_THAT(ana.spoke({"ask", "reviewer", "look", "--thread", built["threadId"]}).err,
              HasSubstr("hand-over"));

  const Json checked = ana.json(
      {"run", "hand-over", built["id"], "reviewer", "tail -1 a.txt; ls $SPOKE_ATTACHMENTS"})["run"];

  EXPECT_EQ(checked["text"], "four\nchange-by-builder.patch\n");
  EXPECT_EQ(checked["isolated"], true);
  EXPECT_FALSE(checked.contains("change"));
  EXPECT_THAT(listed(as_ana, "runs", "agent"), ElementsAre("builder", "reviewer"));
  EXPECT_THAT(as_ana.texts("@reviewer"), Contains("written\n"));
  EXPECT_THAT(hub.join("cy").attempt("threads.handOver",
                                     {{"threadId", built["threadId"]}, {"agent", "reviewer"}}),
              FailsWith(Errc::not_found));
}

TEST_F(TeamDay, AChangeNamesTheCommandsThatTakeTheWorkBeforeIt) {
  const auto take_all = [&](const Json& run) {
    in_anas("git reset -q --hard; git clean -qf");
    const Finished applied = apply(run);
    std::string commands =
        "spoke() { SPOKE_HOME=" + ana.home() + " " + built("spoke") + " \"$@\"; }";
    for (const std::string& line : split(applied.err, "\n")) {
      if (line.starts_with("  spoke ")) commands += "\n" + line;
    }
    return in_anas(commands + "\ngit status --short");
  };
  const Json in_dm = work("echo four >> a.txt");
  const Json in_channel = await_change(as_ana.ask("general", "echo four >> a.txt # @builder"));
  const std::string first = task("echo four >> a.txt", {"--agent", "builder"});
  const std::string second = task("touch REVIEW", {"--agent", "reviewer", "--depends-on", first});

  for (const Json& run :
       {ana.json({"run", "hand-over", in_dm["id"], "reviewer", "touch REVIEW"})["run"],
        ana.json({"run", "hand-over", in_channel["id"], "reviewer", "touch REVIEW #"})["run"],
        await_task(second)["run"]}) {
    EXPECT_THAT(take_all(run), ::testing::EndsWith("M a.txt\n?? REVIEW"));
  }
}

TEST_F(TeamDay, InAChannelAMentionHandsOverAndAChangeThatDoesNotFitIsOnlyAFile) {
  const Json built = await_change(as_ana.ask("general", "sed -i s/two/2/ a.txt # @builder"));
  in_anas("echo other > a.txt; git commit -qam other");

  const Json sent = ana.json({"send", "general", "cat a.txt; ls $SPOKE_ATTACHMENTS # @reviewer",
                              "--thread", built["threadId"]});

  EXPECT_EQ(as_ana.await_end(sent["runs"][0]["id"])["text"], "other\nchange-by-builder.patch\n");
}

TEST_F(TeamDay, TheInboxListsWhatNeedsYouAndWhatEndedUnseen) {
  output_of(ana.spoke({"ask", "builder", "echo watched"}));
  const std::string failed = output_of(ana.spoke({"ask", "builder", "false", "--no-wait"}));
  const std::string done = output_of(ana.spoke({"ask", "builder", "echo missed", "--no-wait"}));
  for (const std::string& run : {failed, done}) as_ana.await_end(run);
  ana.add_agent("guarded", "cat", {"--others", "ask"});
  const Api cy = hub.join("cy");
  cy.await_status(cy.ask("general", "@guarded please"), "waiting");
  for (const char* text : {"@ana look", "not for her"}) cy.send("general", text);

  const Json inbox = ana.json({"inbox"});

  EXPECT_THAT(column(inbox["runs"], "id"), ElementsAre(failed, done));
  EXPECT_THAT(column(inbox["messages"], "text"), ElementsAre("@ana look"));
  EXPECT_THAT(inbox["approvals"], SizeIs(1));
  EXPECT_THAT(ben.json({"inbox"})["messages"], SizeIs(0)) << "those DMs were for his agent";
  EXPECT_THAT(output_of(ana.spoke({"status"})), HasSubstr("inbox   4"));
  output_of(ana.spoke({"run", "show", failed}));
  EXPECT_THAT(output_of(ana.spoke({"inbox", "--clear"})),
              AllOf(HasSubstr("missed"), Not(HasSubstr(failed))));
  EXPECT_EQ(ana.json({"status"})["workspaces"][0]["inbox"], 1);
}

TEST_F(TeamDay, HistoryGoesBackOnlyAsFarAsAsked) {
  for (const char* text : {"old", "new"}) as_ana.send("general", text);
  open_store(hub).run("UPDATE messages SET created_at = $1 WHERE text = 'old'",
                      current_time() - std::chrono::hours(3));
  const auto since = [&](const char* when) {
    return column(ana.json({"history", "general", "--since", when})["messages"], "text");
  };

  EXPECT_THAT(since("2h"), ElementsAre("new"));
  EXPECT_THAT(since("2020-01-31"), ElementsAre("old", "new"));
  EXPECT_EQ(ana.spoke({"history", "general", "--since", "yesterday"}).code, 2);
}

TEST_F(TeamDay, ARunShowsItsRequestAndTheRunsThatItCaused) {
  const Json run = work("spoke ask reviewer 'echo hello'");

  EXPECT_THAT(output_of(ana.spoke({"run", "show", run["id"]})),
              AllOf(HasSubstr("| spoke ask reviewer"),
                    ::testing::ContainsRegex("caused  run_[a-z0-9]+  reviewer completed"),
                    HasSubstr("chain   2 runs"), HasSubstr("cost unknown")));
}

TEST_F(TeamDay, AListShowsTheRepositoryAndAnArchivedAgentCanStillBeNamed) {
  edit_agent({"--description", "Builds things"});
  const std::string id = work("echo said")["id"];
  EXPECT_THAT(output_of(ana.spoke({"agent", "list"})),
              AllOf(HasSubstr(ben.work().path().filename().string()), HasSubstr("Builds things")));

  output_of(ben.spoke({"leave", "main"}));

  EXPECT_THAT(output_of(ana.spoke({"run", "list", "--agent", "builder"})), HasSubstr(id));
  EXPECT_THAT(output_of(ana.spoke({"audit", "--agent", "builder"})), HasSubstr(id));
  EXPECT_THAT(output_of(ana.spoke({"history", "@builder"})), HasSubstr("said"));
  EXPECT_THAT(ana.spoke({"send", "@builder", "hello"}).err, HasSubstr("archived"));
}

TEST_F(TeamDay, AnExportHasAllThatYouMaySeeWithItsFiles) {
  const Scratch out;
  ana.json({"send", "general", "a file", "--attach", out.write("x y.txt", "its bytes")});
  work("echo four >> a.txt");
  task("later");
  hub.join("cy").send("@ben", "not for her");

  output_of(ana.spoke({"export", out / "all"}));

  std::string files;
  std::istringstream lines(out.read("all/files.jsonl"));
  for (std::string line; std::getline(lines, line);) {
    files += out.read("all/" + must(parse_json(line))["path"].get<std::string>());
  }
  EXPECT_THAT(files, AllOf(HasSubstr("its bytes"), HasSubstr("+four")));
  EXPECT_THAT(out.read("all/messages.jsonl"),
              AllOf(HasSubstr("a file"), HasSubstr("echo four"), Not(HasSubstr("not for her"))));
  EXPECT_THAT(out.read("all/tasks.jsonl"), AllOf(HasSubstr("later"), HasSubstr("timeline")));
  EXPECT_THAT(ana.spoke({"export", out / "all"}).err, HasSubstr("already there"));
}

TEST(TheBill, AnAdminCountsEveryRunAndAnUnknownCostIsNull) {
  const Team team;
  PlayedNode node(team.ben, "builder");
  node.add("free");
  const auto finish = [&](const std::string& agent, const char* status, const Json& usage) {
    const std::string run = team.cy.ask("@" + agent, "hush");
    node.claim(run);
    if (status == std::string("cancelled")) team.cy.call("runs.cancel", {{"runId", run}});
    node.call("runs.report",
              PlayedNode::report(run, 0, {}, {{"status", status}, {"usage", usage}}));
  };
  finish("builder", "completed", {{"inputTokens", 10}, {"outputTokens", 1}, {"costUsd", 0.5}});
  finish("builder", "cancelled", {{"inputTokens", 20}, {"outputTokens", 2}, {"costUsd", 0.25}});
  finish("free", "completed", {{"inputTokens", 40}, {"outputTokens", 4}});

  const Json bill = team.ada.call("usage.list", {{"period", "month"}});

  EXPECT_EQ(
      bill["total"],
      must(parse_json(
          R"({"runs": 3, "inputTokens": 70, "outputTokens": 7, "costUsd": 0.75, "runsWithoutCost": 1})")));
  EXPECT_THAT(column(bill["usage"], "costUsd"), ElementsAre(0.75, nullptr));
  EXPECT_THAT(bill["periods"].at(0)["start"].get<std::string>(), ::testing::EndsWith("-01"));
  EXPECT_THAT(team.admit("dee").call("usage.list")["usage"], IsEmpty());
}

}  // namespace
}  // namespace spoke::testing
