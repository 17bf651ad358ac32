#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

const Json kCompleted{{"status", "completed"}};

// `builder` is ben's and `reviewer` is cy's.
struct Agents : Team {
  using Team::Team;

  std::string started() {
    std::string run = ada.ask("general", "@builder go");
    builder.claim(run);
    return run;
  }

  std::vector<Json> event_names(const std::string& run) const {
    return column(ada.call("runs.events", {{"runId", run}})["events"], "event");
  }

  Json ask_owner(const std::string& run, const Json& tool = nullptr) {
    return builder.call("approvals.request",
                        {{"runId", run}, {"key", "k"}, {"tool", tool}})["approval"]["id"];
  }

  PlayedNode builder{ben, "builder"};
  PlayedNode reviewer{cy, "reviewer"};
};

struct Runs : ::testing::Test, Agents {};

std::string ask_within(PlayedNode& node, const std::string& run, const std::string& channel,
                       const std::string& text) {
  return node.call("messages.send", {{"channel", channel}, {"text", text}},
                   {{"runId", run}})["runs"][0]["id"];
}

TEST_F(Runs, SayWhyTheyAreQueued) {
  {
    const PlayedNode away(ada, "away");
  }
  await("it is offline", [&] {
    return ada.call("agents.get", {{"agent", "away"}})["agent"]["status"] == "offline";
  });
  EXPECT_EQ(ada.send("general", "@away")["runs"][0]["reason"], "node_offline");
  const std::string first = started();
  const std::string second = ada.ask("general", "@builder next");
  EXPECT_EQ(ada.run(second)["reason"], "agent_busy");
  builder.call("runs.report", PlayedNode::report(first, 0, {}, kCompleted));
  EXPECT_FALSE(ada.run(second).contains("reason"));
}

TEST(AnAgentsQueue, IsFullOnlyForWhoFilledIt) {
  Agents team({"--max-queued-runs", "2"});
  const std::string first = team.ada.ask("general", "@builder one");
  const std::string second = team.ada.ask("general", "@builder two");

  const Json refused = team.ada.send("general", "@builder three")["runs"][0];

  EXPECT_EQ(team.ada.run(second)["status"], "queued");
  EXPECT_EQ(refused["error"]["code"], "queue_full");
  EXPECT_EQ(team.cy.send("general", "@builder mine")["runs"][0]["status"], "queued");
  team.builder.answer(first, "done");
  EXPECT_EQ(team.ada.call("runs.retry", {{"runId", refused["id"]}})["run"]["status"], "queued");
}

TEST_F(Runs, AreGrantedOnceEvenAcrossARestart) {
  const std::string run = started();
  hub.kill();
  hub.start();
  EXPECT_EQ(ben.call("runs.claim", {{"runId", run}, {"claim", "c"}})["request"]["text"],
            "@builder go");
  EXPECT_THAT(ben.attempt("runs.claim", {{"runId", run}, {"claim", "other"}}),
              FailsWith(Errc::conflict));
  EXPECT_THAT(event_names(run), ElementsAre("run.queued", "run.started"));
}

TEST_F(Runs, StoreEachReportedEventOnceAndAnswerInTheThread) {
  const std::string run = started();
  builder.call("runs.report", PlayedNode::report(run, 0, {"a", "b"}));
  builder.call("runs.report", PlayedNode::report(run, 0, {"a"}));
  EXPECT_THAT(builder.attempt("runs.report", PlayedNode::report(run, 3, {"d"})),
              FailsWith(Errc::conflict));
  EXPECT_EQ(ada.run(run)["text"], "ab");
  for (int i = 0; i < 2; ++i) {
    builder.call("runs.report", PlayedNode::report(run, 1, {"b", "c"}, kCompleted));
  }
  EXPECT_THAT(event_names(run), ElementsAre("run.queued", "run.started", "assistant.delta",
                                            "assistant.delta", "assistant.delta", "run.completed"));
  const Json thread = ada.call("threads.get", {{"threadId", ada.run(run)["threadId"]}});
  EXPECT_THAT(column(thread["messages"], "text"), ElementsAre("@builder go", "abc"));
}

TEST_F(Runs, GiveSnapshotsThatFollowAReplacement) {
  const std::string run = started();
  Json report = PlayedNode::report(run, 0, {"draft", "fin", "al"}, kCompleted);
  report["events"][1]["payload"]["replace"] = true;
  builder.call("runs.report", report);
  const Json all = ada.call("runs.events", {{"runId", run}})["events"];
  const Json rest = ada.call(
      "runs.events", {{"runId", run}, {"after", all[3]["seq"]}, {"snapshots", true}})["events"];
  EXPECT_EQ(rest[0]["payload"]["text"], "final");
  EXPECT_EQ(ada.run(run)["text"], "final");
}

TEST_F(Runs, KeepNothingOfAReportThatIsPartlyWrong) {
  const std::string run = started();
  Json forged = PlayedNode::report(run, 0, {"a", "b"});
  forged["events"][1]["event"] = "message.created";
  const Json usage{{"inputTokens", 1}, {"outputTokens", 1}, {"costUsd", -1}};
  for (const Json& report :
       {forged, PlayedNode::report(run, 0, {"a"}, {{"status", "queued"}}),
        PlayedNode::report(run, 0, {"a"}, {{"status", "completed"}, {"usage", usage}})}) {
    EXPECT_THAT(builder.attempt("runs.report", report), FailsWith(Errc::invalid_request));
  }
  EXPECT_THAT(event_names(run), ElementsAre("run.queued", "run.started"));
}

TEST_F(Runs, KeepTheirFirstFinalStateWhenCancelRacesCompletion) {
  WsClient asker(ada);
  std::size_t completed = 0;
  for (int i = 0; i < 20; ++i) {
    const std::string run = started();
    const Json id{{"runId", run}};
    const auto wait = asker.request("runs.wait", id);
    std::string cancel = i % 2 == 0 ? asker.request("runs.cancel", id) : "";
    const auto report =
        builder.request("runs.report", PlayedNode::report(run, 0, {"done"}, kCompleted));
    if (cancel.empty()) cancel = asker.request("runs.cancel", id);

    const std::string status = must(builder.reply(report))["status"];
    EXPECT_EQ(must(asker.reply(cancel))["run"]["status"], status);
    EXPECT_EQ(must(asker.reply(wait))["run"]["status"], status);
    EXPECT_EQ(ada.run(run)["status"], status);
    const auto names = event_names(run);
    EXPECT_EQ(names.size(), status == "completed" ? 4U : 3U);
    EXPECT_EQ(names.back(), "run." + status);
    if (status == "completed") ++completed;
  }
  EXPECT_EQ(ada.texts("general").size(), 20 + completed);
}

TEST_F(Runs, ThatFailWakeNobodyAndMarkALastingProblem) {
  const std::string run = started();
  const Json error{{"code", "auth_required"}, {"message", "@all @reviewer"}};
  builder.call("runs.report",
               PlayedNode::report(run, 0, {"@reviewer"}, {{"status", "failed"}, {"error", error}}));
  EXPECT_THAT(listed(ada, "runs", "status"), ElementsAre("failed"));
  const auto status = [&] {
    return ada.call("agents.get", {{"agent", "builder"}})["agent"]["status"];
  };
  EXPECT_EQ(status(), "needs_attention");
  builder.answer(ada.ask("general", "@builder again"), "back");
  EXPECT_EQ(status(), "ready");
}

TEST_F(Runs, AreCancelledWithAllThatTheyCausedByThoseConcerned) {
  const std::string parent = started();
  const std::string child = ask_within(builder, parent, "@reviewer", "help");
  EXPECT_THAT(cy.attempt("runs.cancel", {{"runId", parent}}), FailsWith(Errc::forbidden));
  const Json thread{{"threadId", ada.run(parent)["threadId"]}};
  EXPECT_THAT(cy.attempt("threads.cancel", thread), FailsWith(Errc::forbidden));
  EXPECT_THAT(column(ben.call("threads.cancel", thread)["runs"], "id"), ElementsAre(parent, child));
  EXPECT_EQ(reviewer.next_event("run.cancelled")["runId"], child);
  EXPECT_THAT(builder.attempt("hub.status", Json::object(), {{"runId", parent}}),
              FailsWith(Errc::forbidden));
}

TEST_F(Runs, SeeOnlyWhatTheirRequestersMayAndCannotApprove) {
  cy.send("@builder", "private");
  const std::string run = started();
  const Json as{{"runId", run}};
  const Json search{{"query", "private"}};
  EXPECT_EQ(builder.call("messages.search", search, as)["messages"].size(), 0U);
  EXPECT_EQ(
      builder.call("messages.search", search, {{"agentId", builder.agent_id}})["messages"].size(),
      1U);
  EXPECT_THAT(builder.attempt("messages.list", {{"channel", "@cy"}}, as),
              FailsWith(Errc::not_found));
  const Json params{{"approvalId", ask_owner(run, "shell")}, {"decision", "allow"}, {"self", true}};
  EXPECT_THAT(builder.attempt("approvals.resolve", params, as), FailsWith(Errc::forbidden));
  EXPECT_THAT(builder.attempt("invites.create", params, as), FailsWith(Errc::forbidden));
}

TEST_F(Runs, StopAtTheChainsDepthWithOneNotice) {
  std::string run = ada.ask("general", "@builder go");
  for (int i = 0; i < 5; ++i) {
    (i % 2 == 0 ? builder : reviewer).answer(run, "thanks @builder @reviewer @all");
    run = listed(ada, "runs", "id").back();
  }
  const Json last = ada.run(run);
  EXPECT_EQ(last["error"]["code"], "loop_limit");
  EXPECT_EQ(last["origin"], "ada");
  EXPECT_EQ(last["chainMemberIds"].size(), 3U);
  EXPECT_EQ(listed(ada, "runs", "id").size(), 6U);
  EXPECT_THAT(ada.texts("general"), ::testing::Contains(HasSubstr("Stopped")).Times(1));
}

TEST(RunLimits, BoundAChainsRunsAndWhatAnAgentStartsByItself) {
  Agents team({"--chain-runs", "2", "--agent-runs-per-hour", "1"});
  const std::string run = team.started();
  for (int i = 0; i < 3; ++i) ask_within(team.builder, run, "general", "@reviewer");
  EXPECT_THAT(team.ada.texts("general"), ::testing::Contains(HasSubstr("Stopped")).Times(1));
  for (int i = 0; i < 2; ++i) {
    team.builder.call("messages.send", {{"channel", "general"}, {"text", "@reviewer"}},
                      {{"agentId", team.builder.agent_id}});
  }
  EXPECT_THAT(listed(team.ada, "runs", "status", {{"agent", "reviewer"}}),
              ElementsAre("queued", "failed", "failed", "queued", "failed"));
  EXPECT_EQ(listed(team.ada, "runs", "origin").back(), "ben");
}

TEST(RunLimits, CutALongAnswerBetweenCharactersAndFailALongerOne) {
  Agents team({"--max-text-bytes", "16", "--max-answer-bytes", "18"});
  const std::string run = team.ada.ask("general", "@builder go");
  team.builder.answer(run, "大大大大大大");
  EXPECT_EQ(team.ada.run(run)["text"], "大大大大大大");
  const Json message = team.ada.call("messages.list", {{"channel", "general"}})["messages"][1];
  EXPECT_EQ(message["text"], "大大大大大");
  EXPECT_EQ(message["truncated"], true);

  const std::string longer = team.ada.ask("general", "@builder go");
  team.builder.answer(longer, std::string(19, 'x'));
  EXPECT_EQ(team.ada.run(longer)["error"]["code"], "output_limit");
}

TEST_F(Runs, ThatWouldWaitInARingFailWithDeadlock) {
  const std::string first = started();
  const std::string second = ask_within(builder, first, "@reviewer", "help");
  builder.call("runs.await", {{"runId", second}}, {{"runId", first}});
  reviewer.claim(second);
  const std::string third = ask_within(reviewer, second, "@builder", "help");
  reviewer.call("runs.await", {{"runId", third}}, {{"runId", second}});
  EXPECT_EQ(ben.run(third)["error"]["code"], "deadlock");
  EXPECT_EQ(ben.run(second)["status"], "running");
}

TEST_F(Runs, WaitForTheirAgentsOwnerAlone) {
  const std::string run = ada.ask("general", "@builder go");
  Json params{{"approvalId", ask_owner(run)}, {"decision", "allow"}, {"level", "full"}};
  EXPECT_EQ(ask_owner(run), params["approvalId"]);
  EXPECT_THAT(builder.attempt("runs.claim", {{"runId", run}, {"claim", "c"}}),
              FailsSaying(Errc::conflict, "waiting"));
  EXPECT_THAT(ben.attempt("approvals.resolve", params), FailsWith(Errc::invalid_request));
  params["level"] = "write";
  EXPECT_THAT(ada.attempt("approvals.resolve", params), FailsWith(Errc::forbidden));
  ben.call("approvals.resolve", params);
  params["decision"] = "deny";
  EXPECT_THAT(ben.attempt("approvals.resolve", params), FailsWith(Errc::conflict));
  EXPECT_EQ(builder.claim(run)["run"]["approvedLevel"], "write");
}

TEST_F(Runs, FailWhenDeniedAStartButNotWhenDeniedATool) {
  const std::string running = started();
  const std::string queued = ada.ask("general", "@builder go");
  for (const Json& id : {ask_owner(running, "shell"), ask_owner(queued)}) {
    ben.call("approvals.resolve", {{"approvalId", id}, {"decision", "deny"}});
  }
  EXPECT_EQ(ada.run(running)["status"], "running");
  EXPECT_EQ(ada.run(queued)["error"]["code"], "denied");
}

TEST_F(Runs, ShowADiscreetApprovalToTheOwnerAloneAndWithdrawItWhenTheyEnd) {
  const std::string run = started();
  builder.call(
      "approvals.request",
      {{"runId", run}, {"key", "k"}, {"tool", "sh"}, {"detail", "hunter2"}, {"discreet", true}});
  EXPECT_THAT(listed(ben, "approvals", "detail"), ElementsAre("hunter2"));
  EXPECT_THAT(listed(ada, "approvals", "detail"), ElementsAre(""));
  ada.call("runs.cancel", {{"runId", run}});
  EXPECT_THAT(listed(ben, "approvals", "id"), IsEmpty());
  EXPECT_THAT(whole_log(ada), Not(HasSubstr("hunter2")));
  EXPECT_EQ(event_names(run).back(), "run.cancelled");
}

TEST(RunTimeouts, EndARunThatNeverStarts) {
  const Agents team({"--queue-timeout", "1ms"});
  const Json run = team.ada.await_end(team.ada.ask("general", "@builder go"));
  EXPECT_EQ(run["status"], "timed_out");
}

TEST(RunTimeouts, TakeSilenceAsDenial) {
  Agents team({"--approval-timeout", "1ms"});
  const std::string run = team.ada.ask("general", "@builder go");
  const Json approval = team.ask_owner(run);
  EXPECT_EQ(team.ada.await_end(run)["error"]["code"], "denied");
  EXPECT_THAT(
      team.ben.attempt("approvals.resolve", {{"approvalId", approval}, {"decision", "allow"}}),
      FailsSaying(Errc::conflict, "expired"));
}

TEST(RunTimeouts, FailOnlyAStartedRunWhoseNodeIsAway) {
  Agents team({"--node-lost-timeout", "1ms"});
  const std::string attended = team.started();
  std::string run;
  {
    PlayedNode leaving(team.ada, "leaver");
    run = team.ada.ask("general", "@leaver go");
    leaving.claim(run);
  }
  EXPECT_EQ(team.ada.await_end(run)["error"]["code"], "node_lost");
  EXPECT_EQ(team.ada.run(attended)["status"], "running");
}

TEST_F(Runs, AreClaimedWithTheInstructionsAndTheThreadSoFar) {
  ada.call("instructions.set", {{"text", "be brief"}});
  EXPECT_EQ(cy.call("instructions.get")["text"], "be brief");
  const Json first = ada.send("general", "@builder one");
  builder.answer(first["runs"][0]["id"], "two");
  const Json follow_up = ada.call(
      "messages.send",
      {{"channel", "general"}, {"threadId", first["message"]["threadId"]}, {"text", "three"}});
  const Json claimed = builder.claim(follow_up["runs"].at(0)["id"]);
  EXPECT_EQ(claimed["instructions"], "be brief");
  EXPECT_THAT(column(claimed["history"], "text"), ElementsAre("@builder one", "two"));
}

TEST_F(Runs, AddUpToTheUsageThatEachReaderMaySee) {
  const Json usage{{"inputTokens", 10}, {"outputTokens", 3}, {"costUsd", 0.25}};
  for (const char* channel : {"general", "@builder"}) {
    const std::string run = cy.ask(channel, "@builder go");
    builder.claim(run);
    builder.call("runs.report",
                 PlayedNode::report(run, 0, {}, {{"status", "completed"}, {"usage", usage}}));
  }
  const Json total{{"agent", "builder"},
                   {"origin", "cy"},
                   {"runs", 2},
                   {"inputTokens", 20},
                   {"outputTokens", 6},
                   {"costUsd", 0.5},
                   {"agentId", builder.agent_id},
                   {"originId", cy.call("hub.status")["caller"]["id"]},
                   {"formerAgent", false},
                   {"formerOrigin", false}};
  EXPECT_EQ(ben.call("usage.list")["usage"], Json::array({total}));
  EXPECT_EQ(ada.call("usage.list")["usage"], Json::array({total}));
  EXPECT_THAT(listed(admit("dee"), "usage", "runs"), ElementsAre(1));
}

TEST_F(Runs, AreCountedApartForTwoHoldersOfOneHandle) {
  started();
  ben.call("agents.delete", {{"agent", "builder"}});
  builder.add("builder");
  started();
  EXPECT_THAT(listed(ada, "usage", "agent"), ElementsAre("builder", "builder"));
  EXPECT_THAT(listed(ada, "usage", "formerAgent"), ElementsAre(true, false));
}

TEST_F(Runs, ThatTheHubHasEndedTakeTheirUsageOnce) {
  const std::string run = started();
  const auto report = [&](double cost) {
    const Json usage{{"inputTokens", 10}, {"outputTokens", 3}, {"costUsd", cost}};
    return builder.attempt(
        "runs.report",
        PlayedNode::report(run, 7, {"late"}, {{"status", "completed"}, {"usage", usage}}));
  };
  ada.call("runs.cancel", {{"runId", run}});

  EXPECT_THAT(report(-1), FailsWith(Errc::invalid_request));
  EXPECT_EQ(must(report(5))["status"], "cancelled");
  must(report(6));

  EXPECT_EQ(ada.run(run)["usage"]["inputTokens"], 10);
  EXPECT_EQ(ada.run(run)["text"], "");
  EXPECT_THAT(listed(ada, "usage", "costUsd"), ElementsAre(5));
  EXPECT_EQ(event_names(run).back(), "run.cancelled");
}

TEST(RunLimits, LeaveARunThatPassesThemItsUsage) {
  Agents team({"--max-answer-bytes", "3"});
  const std::string run = team.started();
  const Json outcome{{"status", "completed"}, {"usage", {{"inputTokens", 1}, {"outputTokens", 2}}}};
  team.builder.call("runs.report", PlayedNode::report(run, 0, {"too long"}, outcome));
  EXPECT_EQ(team.ada.run(run)["error"]["code"], "output_limit");
  EXPECT_EQ(team.ada.run(run)["usage"], outcome["usage"]);
}

TEST(ANewerNode, HasItsUnknownEventsAndFieldsPassedOver) {
  const Team team;
  PlayedNode node(team.ben, "builder");
  const Json attached = node.call("nodes.attach", {{"capability", 99}, {"colour", "red"}});
  const std::string run = team.ada.ask("general", "@builder go");
  node.claim(run);
  const Json unknown{{"event", "plan.updated"}, {"payload", {{"steps", 3}}}};
  node.call("runs.report", {{"runId", run}, {"offset", 0}, {"events", Json::array({unknown})}});
  node.call("runs.report", PlayedNode::report(run, 1, {"done"}, {{"status", "completed"}}));

  EXPECT_EQ(team.ada.run(run)["text"], "done");
  EXPECT_THAT(whole_log(team.ada), Not(HasSubstr("plan.updated")));
  EXPECT_GE(attached["capability"], 1);
  EXPECT_EQ(team.ada.call("nodes.list")["nodes"].at(1)["capability"], 99);
  EXPECT_THAT(node.attempt("plans.get"), FailsSaying(Errc::not_found, "upgrade the hub"));
}

}  // namespace
}  // namespace spoke::testing
