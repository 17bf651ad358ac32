#include "shared/testing/team.hpp"

// Corrections, questions, approvals for a terminal and wake-ups, as the hub sees them.
namespace spoke::testing {
namespace {

// `builder` is ben's, and is running ada's request.
struct RunningRequest : Team {
  explicit RunningRequest(Words flags = {}) : Team(std::move(flags)) { builder.claim(run); }

  Result<Json> steer(const Api& who, const std::string& text) const {
    return who.attempt("runs.steer", {{"runId", run}, {"text", text}});
  }

  void end(const std::string& status, const Json& events = Json::array()) const {
    ben.call(
        "runs.report",
        {{"runId", run}, {"offset", 0}, {"events", events}, {"outcome", {{"status", status}}}});
  }

  Result<Json> ask(const std::string& key = "k", const std::string& text = "Which colour?") const {
    return ben.attempt("questions.ask",
                       {{"runId", run},
                        {"key", key},
                        {"text", text},
                        {"options", {{{"label", "teal"}, {"description", "calm"}}}}});
  }

  static Result<Json> answer(const Api& who, const Json& question, const Words& answers) {
    return who.attempt("questions.answer", {{"questionId", question}, {"answers", answers}});
  }

  Json runs() const { return ada.call("runs.list")["runs"]; }

  PlayedNode builder{ben, "builder"};
  std::string run = ada.ask("general", "@builder go");
};

struct Corrections : ::testing::Test, RunningRequest {};
struct Questions : ::testing::Test, RunningRequest {};

TEST_F(Corrections, StayInTheThreadWakeNobodyAndSurviveARestartOnce) {
  const PlayedNode other(cy, "reviewer");
  const Json params{{"runId", run}, {"text", "@reviewer no, teal"}, {"idempotencyKey", "once"}};
  const Json message = ada.call("runs.steer", params)["message"];
  EXPECT_EQ(builder.next_event("run.steered")["payload"]["run"]["pendingCorrections"],
            Json::array({message["id"]}));

  hub.kill();
  hub.start();

  EXPECT_EQ(ada.call("runs.steer", params)["message"], message);
  EXPECT_EQ(message["threadId"], ada.run(run)["threadId"]);
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder go", "@reviewer no, teal"));
  EXPECT_THAT(column(WsClient(ben).call("nodes.attach")["runs"], "pendingCorrections"),
              ElementsAre(Json::array({message["id"]})));
  EXPECT_EQ(runs().size(), 1);
}

TEST_F(Corrections, AreOnlyForTheRequesterAndTheOwnerAndOnlyUntilTheRunEnds) {
  EXPECT_THAT(steer(cy, "mine"), FailsWith(Errc::forbidden));
  EXPECT_THAT(steer(admit("root", "admin"), "mine"), FailsWith(Errc::forbidden));
  EXPECT_THAT(steer(ada, " "), FailsWith(Errc::invalid_request));
  for (int i = 0; i < 20; ++i) must(steer(i % 2 == 0 ? ada : ben, "more"));
  EXPECT_THAT(steer(ada, "one too many"), FailsSaying(Errc::conflict, "limit"));

  end("failed");

  EXPECT_THAT(steer(ada, "late"), FailsSaying(Errc::conflict, "already failed"));
  EXPECT_EQ(ada.run(run)["pendingCorrections"].size(), 20);
  EXPECT_EQ(runs().size(), 1);
}

TEST_F(Corrections, ThatTheAgentNeverHadBecomeTheNextRunAtNoHigherLevel) {
  const Json had = must(steer(ada, "had"))["message"]["id"];
  const Json deleted = must(steer(ada, "deleted"))["message"]["id"];
  const Json missed = must(steer(ben, "missed"))["message"];
  ada.call("messages.delete", {{"messageId", deleted}});

  end("completed", {{{"event", "correction.delivered"}, {"payload", {{"messageId", had}}}}});

  const Json all = runs();
  ASSERT_EQ(all.size(), 2);
  EXPECT_THAT(all[0]["pendingCorrections"], IsEmpty());
  EXPECT_EQ(all[1]["messageId"], missed["id"]);
  EXPECT_EQ(all[1]["status"], "queued");
  EXPECT_EQ(all[1]["chainMemberIds"], Json::array({missed["author"]["id"], all[0]["requesterId"]}));
  EXPECT_EQ(all[1]["othersWords"], true);
}

TEST_F(Corrections, OfSomeoneWhoMayNoLongerPostStayMarkedAsUndelivered) {
  const Json id = must(steer(ada, "missed"))["message"]["id"];
  admit("root", "admin").call("members.update", {{"member", "ada"}, {"role", "viewer"}});

  end("completed");

  const Json all = runs();
  ASSERT_EQ(all.size(), 1);
  EXPECT_EQ(all[0]["status"], "completed");
  EXPECT_THAT(all[0]["pendingCorrections"], ElementsAre(id));
}

TEST_F(Corrections, ThatAFailedRunNeverHadGoToItsRetry) {
  const Json id = must(steer(ada, "missed"))["message"]["id"];
  end("failed");

  const Json retry = ada.call("runs.retry", {{"runId", run}})["run"];

  EXPECT_THAT(retry["pendingCorrections"], ElementsAre(id));
}

TEST_F(Corrections, WithARunOfTheirOwnAreNotAlsoHistoryForTheRunAheadOfIt) {
  must(steer(ada, "missed"));
  const Json reply = ada.call("messages.send", {{"channel", "general"},
                                                {"threadId", ada.run(run)["threadId"]},
                                                {"text", "@builder and then"}});
  end("completed");

  const Json claimed =
      ben.call("runs.claim", {{"runId", reply["runs"].at(0)["id"]}, {"claim", "c"}});

  EXPECT_THAT(column(claimed["history"], "text"), ElementsAre("@builder go"));
  EXPECT_EQ(runs().size(), 3);
}

TEST_F(Questions, HoldTheRunUntilTheAskerAnswersOnceEvenAcrossARestart) {
  const Json id = must(ask())["question"]["id"];
  hub.kill();
  hub.start();
  EXPECT_EQ(must(ask())["question"]["id"], id);
  EXPECT_EQ(ada.run(run)["status"], "waiting");
  EXPECT_EQ(ada.run(run)["reason"], "question");
  EXPECT_THAT(listed(ada, "questions", "asker"), ElementsAre("ada"));

  EXPECT_THAT(answer(ben, id, {"teal"}), FailsSaying(Errc::forbidden, "only ada"));
  EXPECT_THAT(answer(ada, id, {"teal", "red"}), FailsWith(Errc::invalid_request));
  EXPECT_THAT(answer(ada, id, {}), FailsWith(Errc::invalid_request));
  EXPECT_THAT(answer(ada, id, {std::string(20'000, 'x')}), FailsWith(Errc::too_large));
  EXPECT_EQ(must(answer(ada, id, {"my own words"}))["run"]["status"], "running");

  must(answer(ada, id, {"my own words"}));
  EXPECT_THAT(answer(ada, id, {"teal"}), FailsSaying(Errc::conflict, "already answered"));
  EXPECT_THAT(must(ask())["question"]["answers"], ElementsAre("my own words"));
  EXPECT_THAT(listed(ada, "questions", "id"), IsEmpty());
  EXPECT_THAT(column(ada.call("runs.events", {{"runId", run}})["events"], "event"),
              ElementsAre("run.queued", "run.started", "question.asked", "question.resolved"));
}

TEST_F(Questions, AreBoundedAndAreWithdrawnWhenTheRunEnds) {
  EXPECT_THAT(ask("long", std::string(20'000, 'x')), FailsWith(Errc::too_large));
  for (const std::string& key : numbers(100)) must(ask(key));
  EXPECT_THAT(ask("another"), FailsSaying(Errc::conflict, "100 questions"));

  ada.call("runs.cancel", {{"runId", run}});

  EXPECT_THAT(listed(ada, "questions", "status", {{"runId", run}, {"limit", 2}}),
              ElementsAre("withdrawn", "withdrawn"));
  EXPECT_THAT(listed(ada, "questions", "id"), IsEmpty());
}

TEST_F(Questions, AreHiddenInADmAndErasedWithTheirRequest) {
  end("completed");
  run = ada.ask("@builder", "in private");
  builder.claim(run);
  const Json id = must(ask())["question"]["id"];
  EXPECT_THAT(listed(cy, "questions", "id"), IsEmpty());
  EXPECT_THAT(answer(cy, id, {"teal"}), FailsWith(Errc::not_found));
  must(answer(ada, id, {"hunter2"}));
  EXPECT_THAT(whole_log(ada), HasSubstr("hunter2"));

  ada.call("messages.delete", {{"messageId", ada.run(run)["messageId"]}});

  const std::string left = whole_log(ada) + dump_json(ada.call("questions.list", {{"runId", run}}));
  for (const char* word : {"hunter2", "colour", "teal"}) EXPECT_THAT(left, Not(HasSubstr(word)));
}

TEST(AnUnansweredQuestion, ExpiresAndTheRunGoesOn) {
  RunningRequest team({"--approval-timeout", "1s"});
  const Json id = must(team.ask())["question"]["id"];

  const Json resolved = team.builder.next_event("question.resolved")["payload"];

  EXPECT_EQ(resolved["question"]["status"], "expired");
  EXPECT_EQ(resolved["run"]["status"], "running");
  EXPECT_THAT(team.answer(team.ada, id, {"teal"}), FailsSaying(Errc::conflict, "expired"));
}

TEST(AnApprovalForTheTerminal, AllowsOneStartOnANodeThatCanDoIt) {
  Team team;
  PlayedNode builder(team.ben, "builder");
  const std::string run = team.ada.ask("general", "@builder go");
  const Json id =
      builder.call("approvals.request", {{"runId", run}, {"key", "k"}})["approval"]["id"];
  const auto resolve = [&](const char* decision, const char* scope) {
    return team.ben.attempt(
        "approvals.resolve",
        {{"approvalId", id}, {"decision", decision}, {"scope", scope}, {"live", true}});
  };
  EXPECT_THAT(resolve("allow", "once"), FailsSaying(Errc::conflict, "too old"));
  builder.call("nodes.attach", {{"capability", 2}});
  EXPECT_THAT(resolve("allow", "thread"), FailsWith(Errc::invalid_request));
  EXPECT_THAT(resolve("deny", "once"), FailsWith(Errc::invalid_request));

  EXPECT_EQ(must(resolve("allow", "once"))["run"]["approvedLive"], true);
  EXPECT_EQ(
      builder.call("runs.claim", {{"runId", run}, {"claim", "c"}, {"live", true}})["run"]["live"],
      true);
}

TEST(AWokenSession, SpendsTheBudgetOfTheChainThatWokeIt) {
  Team team;
  PlayedNode asker(team.ada, "asker");
  PlayedNode builder(team.ben, "builder");
  const Json thanks{{"channel", "general"}, {"text", "@builder thanks"}};
  Json run = asker.call("messages.send", thanks, {{"agentId", asker.agent_id}})["runs"][0];
  const Json chain = run["chainId"];
  EXPECT_THAT(builder.attempt("messages.send", thanks,
                              {{"agentId", builder.add("third")}, {"wokenBy", run["id"]}}),
              FailsWith(Errc::forbidden));

  for (int depth = 1; depth <= 5; ++depth) {
    ASSERT_EQ(run["status"], "queued");
    builder.answer(run["id"], "welcome");
    run = asker.call("messages.send", thanks,
                     {{"agentId", asker.agent_id}, {"wokenBy", run["id"]}})["runs"][0];
  }

  EXPECT_EQ(run["chainId"], chain);
  EXPECT_EQ(run["error"]["code"], "loop_limit");
}

}  // namespace
}  // namespace spoke::testing
