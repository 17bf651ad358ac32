#include "shared/testing/lending_team.hpp"

namespace spoke::testing {
namespace {

Json level_for(const Api& member, const char* level) {
  return {{"memberId", member.call("hub.status")["caller"]["id"]}, {"level", level}};
}

struct Terms : ::testing::Test, Lending {
  const Json get{{"agent", "builder"}};
};

TEST_F(Terms, TellEachCallerTheirOwnLevelAndNoEventAnyones) {
  EXPECT_FALSE(ada.call("agents.get", get)["agent"].contains("access"));
  report_terms({{"members", {level_for(ben, "full"), level_for(cy, "write")}}});

  const Json seen = ada.call("agents.get", get)["agent"];
  EXPECT_EQ(seen["isolate"], "others");
  EXPECT_EQ(seen["parallel"], 2);
  EXPECT_EQ(seen["access"], "ask");
  EXPECT_EQ(ben.call("agents.get", get)["agent"]["access"], "full");
  EXPECT_THAT(dump_json(cy.call("agents.list")), HasSubstr(R"("access":"write")"));
  EXPECT_EQ(admit("vi", "viewer").call("agents.get", get)["agent"]["access"], "deny");
  EXPECT_THAT(whole_log(ben), Not(HasSubstr("access")));

  EXPECT_EQ(reviewer.call("agents.get", get, {{"agentId", reviewer.agent_id}})["agent"]["access"],
            "write");
  const Json run = reviewer.claim(ask(ada, "@reviewer go")["id"])["run"];
  EXPECT_EQ(reviewer.call("agents.get", get, {{"runId", run["id"]}})["agent"]["access"], "ask");
}

TEST_F(Terms, AreAnnouncedOnlyWhenTheyChange) {
  report_terms({{"members", {level_for(ben, "full"), level_for(cy, "write")}}});
  const Json after{{"after", ada.call("hub.status")["seq"]}};
  report_terms({{"members", {level_for(cy, "write"), level_for(ben, "full")}}});
  EXPECT_THAT(listed(ada, "events", "event", after), IsEmpty());
  report_terms({{"members", {level_for(cy, "read"), level_for(ben, "full")}}});
  EXPECT_THAT(listed(ada, "events", "event", after), ElementsAre("agent.updated"));
}

TEST_F(Terms, AreBounded) {
  const auto attempt = [&](int parallel, std::size_t members, const std::string& id) {
    const Json terms{{"isolate", "all"},
                     {"parallel", parallel},
                     {"others", "ask"},
                     {"members", std::vector(members, Json{{"memberId", id}, {"level", "read"}})}};
    return builder.attempt("agents.report", {{"agent", "builder"}, {"terms", terms}});
  };
  EXPECT_THAT(attempt(0, 1, "m"), FailsWith(Errc::invalid_request));
  EXPECT_THAT(attempt(65, 1, "m"), FailsWith(Errc::invalid_request));
  EXPECT_THAT(attempt(1, 10'001, "m"), FailsWith(Errc::too_large));
  EXPECT_THAT(attempt(1, 1, std::string(65, 'm')), FailsWith(Errc::too_large));
}

struct ThreadGrants : ::testing::Test, Lending {
  Json ask_owner(const Json& run, Json params = Json::object()) {
    params.update({{"runId", run["id"]}, {"key", "k"}});
    return builder.call("approvals.request", params)["approval"];
  }

  Result<Json> allow(const Json& approval, const Json& scope = "thread") const {
    return ben.attempt("approvals.resolve", {{"approvalId", approval["id"]},
                                             {"decision", "allow"},
                                             {"level", "write"},
                                             {"scope", scope}});
  }

  // A run of ada's that ben has allowed for its thread.
  Json granted() {
    Json run = ask(ada);
    must(allow(ask_owner(run)));
    return run;
  }

  static std::string level_of(const Json& run) { return run.value("approvedLevel", "none"); }
};

TEST_F(ThreadGrants, CoverThatPersonWithThatAgentInThatThread) {
  const Json run = granted();
  EXPECT_EQ(level_of(ask_in(ada, run)), "write");
  EXPECT_EQ(level_of(ask_in(cy, run)), "none");
  EXPECT_EQ(level_of(ask_in(ben, run)), "none");
  EXPECT_EQ(level_of(ask_in(ada, run, "@helper you too")), "none");
  EXPECT_EQ(level_of(ask(ada)), "none");
}

TEST_F(ThreadGrants, AreNotMadeByAllowingOnce) {
  for (const Json& scope : {Json(), Json("once")}) {
    const Json run = ask(ada);
    must(allow(ask_owner(run), scope));
    EXPECT_EQ(level_of(ask_in(ada, run)), "none");
  }
}

TEST_F(ThreadGrants, NeedEveryoneInTheChainButTheOwner) {
  const Json run = granted();
  builder.answer(ask_in(ada, run, "@helper go")["id"], "@builder from ben's other agent");
  reviewer.answer(ask_in(ada, run, "@reviewer go")["id"], "@builder from cy's agent");
  const Json runs = ben.call("runs.list", {{"agent", "builder"}})["runs"];
  EXPECT_EQ(level_of(runs.at(1)), "write");
  EXPECT_EQ(level_of(runs.at(2)), "none");
}

TEST_F(ThreadGrants, SettleTheRunsThatWereAskedBefore) {
  const Json run = ask(ada);
  const Json waiting = ask_in(ada, run);
  const Json not_yet_waiting = ask_in(ada, run);
  const Json of_cy = ask_in(cy, run);
  ask_owner(waiting);
  ask_owner(of_cy);
  must(allow(ask_owner(run)));

  EXPECT_EQ(ask_owner(not_yet_waiting)["status"], "allowed");
  for (const Json& each : {waiting, not_yet_waiting}) {
    EXPECT_EQ(ada.run(each["id"])["status"], "queued");
    EXPECT_EQ(level_of(ada.run(each["id"])), "write");
  }
  EXPECT_THAT(listed(ben, "approvals", "runId"), ElementsAre(of_cy["id"]));
}

TEST_F(ThreadGrants, CoverWhatAnIsolatedRunAsksOnlyIfThatWasApproved) {
  const Json run = ask(ada, "@helper go");
  must(allow(ask_owner(run)));
  const Json as{{"runId", claim_isolated(ask_in(ada, run)["id"])["id"]}};
  const auto asked_from_inside = [&] {
    return builder.call("messages.send", reply_params(run, "@helper hi"), as)["runs"].at(0);
  };
  const Json first = asked_from_inside();
  EXPECT_EQ(level_of(first), "none");
  must(allow(ask_owner(first)));
  EXPECT_EQ(level_of(asked_from_inside()), "write");
}

TEST_F(ThreadGrants, EndWhenTheTermsChange) {
  report_terms({{"others", "ask"}});
  const Json run = granted();
  report_terms({{"others", "ask"}});
  EXPECT_EQ(level_of(ask_in(ada, run)), "write");
  report_terms({{"isolate", "none"}});
  EXPECT_EQ(level_of(ask_in(ada, run)), "none");
}

TEST_F(ThreadGrants, AreNotForToolsOrDenials) {
  const Json running = builder.claim(ask(ada)["id"])["run"];
  EXPECT_THAT(allow(ask_owner(running, {{"tool", "shell"}})), FailsWith(Errc::invalid_request));
  const Json denial{
      {"approvalId", ask_owner(ask(ada))["id"]}, {"decision", "deny"}, {"scope", "thread"}};
  EXPECT_THAT(ben.attempt("approvals.resolve", denial), FailsWith(Errc::invalid_request));
  EXPECT_EQ(listed(ben, "approvals", "id").size(), 2U);
}

TEST_F(ThreadGrants, AnswerAWarningOnlyIfTheOwnerHasSeenOne) {
  const Json run = granted();
  const Json warned = ask_owner(ask_in(ada, run), {{"warning", std::string(3000, 'w')}});
  EXPECT_EQ(warned["status"], "pending");
  EXPECT_THAT(listed(ben, "approvals", "warning"), ElementsAre(std::string(2048, 'w')));
  must(allow(warned));
  EXPECT_EQ(ask_owner(ask_in(ada, run), {{"warning", "w"}})["status"], "allowed");
}

}  // namespace
}  // namespace spoke::testing
