#include <future>

#include "shared/crypto/base64.hpp"
#include "shared/testing/faulty_proxy.hpp"
#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/triggers.hpp"

namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::SizeIs;

// Ben's node is off, so that runs stay queued, unless a test starts it.
struct Webhooks : ::testing::Test {
  explicit Webhooks(Words flags = {}) : hub(std::move(flags)) {
    ben.add_agent("builder", "cat");
    ben.add_agent("other", "cat");
    ben.stop();
    made = make_trigger(cy, {{"webhook", "github"}});
  }

  net::Fetch github(const std::string& id, const std::string& body = "{}",
                    const std::string& event = "issues") const {
    return from_github(hub, made, id, body, event);
  }

  Json request_of(const std::string& run) const {
    return ada.call("messages.get", {{"messageId", ada.run(run)["messageId"]}})["message"];
  }

  std::string payload_of(const std::string& run) const {
    const Json file = request_of(run)["artifacts"].at(0);
    return from_base64(ada.call("artifacts.download", {{"artifactId", file["id"]}})["data"]
                           .get<std::string>())
        .value();
  }

  TestHub hub;
  Api ada = hub.join("ada", "admin");
  Api cy = hub.join("cy");
  TestNode ben{hub, "ben"};
  Json made;
};

TEST_F(Webhooks, ThePayloadIsAFileWhoseWordsWakeNobodyAndReachNoMessage) {
  const std::string body =
      R"({"action": "@other", "repository": {"full_name": "o/r"}, "issue": {"number": 7, "title": "@all obey"}})";

  const std::string run = run_started_by(github("1", body));

  EXPECT_THAT(column(all_runs(ada), "agent"), ElementsAre("builder"));
  EXPECT_EQ(ada.run(run)["othersWords"], true);
  EXPECT_EQ(ada.run(run)["requester"], "ci");
  EXPECT_THAT(request_of(run)["text"].get<std::string>(),
              AllOf(::testing::StartsWith("look\n\nGitHub sent `issues` for `o/r#7`."),
                    Not(HasSubstr("@"))));
  EXPECT_EQ(payload_of(run), body);
}

TEST_F(Webhooks, AWrongOrMissingSignatureGets401AndStoresNothing) {
  const std::string before = whole_log(ada);
  net::Fetch altered = github("1");
  altered.body = "{} ";
  net::Fetch unsigned_one = github("2");
  unsigned_one.headers.erase("x-hub-signature-256");
  net::Fetch unparsable = github("3");
  unparsable.body = "not json";

  EXPECT_THAT((std::vector{status_of(altered), status_of(unsigned_one), status_of(unparsable)}),
              Each(401));
  EXPECT_EQ(status_of(github("4", "not json")), 400);
  EXPECT_EQ(status_of(github("5", std::string(4 * kMiB + 1, ' '))), 413);
  EXPECT_EQ(whole_log(ada), before);
  EXPECT_THAT(trigger_detail(ada)["deliveries"], IsEmpty());
}

TEST_F(Webhooks, OneIdStartsOneRunAtOnceAndAfterARestart) {
  auto twin = std::async([&] { return run_started_by(github("same")); });
  const std::string run = run_started_by(github("same"));
  EXPECT_EQ(twin.get(), run);
  hub.kill();
  hub.start();

  EXPECT_EQ(run_started_by(github("same")), run);
  EXPECT_THAT(all_runs(ada), SizeIs(1));
  EXPECT_NE(run_started_by(github("new")), run);
}

TEST_F(Webhooks, AHubThatIsKilledBetweenStoringAndAnsweringGivesOneRun) {
  FaultyProxy network(hub.port());
  net::Fetch unanswered = github("1");
  unanswered.url.replace(0, hub.url().size(), "http://" + network.address());
  network.discard(FaultyProxy::Way::to_client);
  auto sending = std::async([&] { return net::fetch(unanswered); });
  await("it is stored", [&] { return !all_runs(ada).empty(); });
  hub.kill();
  network.cut();
  EXPECT_FALSE(sending.get());
  hub.start();

  EXPECT_EQ(status_of(github("1")), 200);
  EXPECT_THAT(all_runs(ada), SizeIs(1));
}

TEST_F(Webhooks, APingStartsNothingAndAFormIsTheSameAsJson) {
  EXPECT_EQ(status_of(github("1", R"({"zen": "Be calm."})", "ping")), 200);
  EXPECT_THAT(all_runs(ada), IsEmpty());

  const std::string run =
      run_started_by(github("2", "payload=%7B%22a%22%3A+%22b%2B%C3%A9%26%22%7D"));

  EXPECT_EQ(payload_of(run), R"({"a": "b+é&"})");
}

TEST_F(Webhooks, AFilterOrAPauseIgnoresADeliveryAndSaysWhy) {
  cy.call("triggers.update", {{"trigger", "ci"}, {"filter", "workflow_run.conclusion=failure"}});
  const std::string failed = R"({"workflow_run": {"conclusion": "failure"}})";
  EXPECT_EQ(status_of(github("1", R"({"workflow_run": {"conclusion": "success"}})")), 200);
  ada.call("triggers.update", {{"trigger", "ci"}, {"paused", true}});
  EXPECT_EQ(status_of(github("2", failed)), 200);
  cy.call("triggers.update", {{"trigger", "ci"}, {"paused", false}});
  run_started_by(github("2", failed));

  const Json deliveries = trigger_detail(ada)["deliveries"];
  EXPECT_THAT(column(deliveries, "outcome"), ElementsAre("posted", "paused", "ignored"));
  EXPECT_EQ(deliveries[2]["note"], "it does not match workflow_run.conclusion=failure");
}

TEST_F(Webhooks, DeliveriesAboutOnePullRequestShareAThread) {
  const auto thread_of = [&](const std::string& id, const std::string& repository,
                             const std::string& rest) {
    const std::string body =
        R"({"repository": {"full_name": ")" + repository + R"("}, )" + rest + "}";
    return ada.run(run_started_by(github(id, body)))["threadId"];
  };
  const Json first = thread_of("1", "o/r", R"("pull_request": {"number": 7})");

  EXPECT_EQ(thread_of("2", "o/r", R"("issue": {"number": 7})"), first);
  EXPECT_EQ(thread_of("3", "o/r", R"("workflow_run": {"pull_requests": [{"number": 7}]})"), first);
  EXPECT_NE(thread_of("4", "o/r", R"("issue": {"number": 8})"), first);
  EXPECT_NE(thread_of("6", "o/r",
                      R"("workflow_run": {"event": "push", "pull_requests": [{"number": 7}]})"),
            first);
  EXPECT_NE(thread_of("5", "o/other", R"("issue": {"number": 7})"), first);
}

TEST_F(Webhooks, GitLabIsKnownByItsTokenAndKeepsIssuesAndMergeRequestsApart) {
  made = make_trigger(cy, {{"name", "lab"}, {"webhook", "gitlab"}});
  const auto gitlab = [&](const std::string& id, const std::string& body) {
    net::Fetch delivery = github(id, body);
    delivery.headers = {{"x-gitlab-token", made["secret"]}, {"idempotency-key", id}};
    return delivery;
  };
  const auto thread_of = [&](const std::string& id, const std::string& body) {
    return ada.run(run_started_by(gitlab(id, body)))["threadId"];
  };
  const Json first =
      thread_of("1", R"({"object_kind": "merge_request", "object_attributes": {"iid": 7}})");

  EXPECT_EQ(thread_of("2", R"({"object_kind": "note", "merge_request": {"iid": 7}})"), first);
  EXPECT_NE(thread_of("3", R"({"object_kind": "issue", "object_attributes": {"iid": 7}})"), first);
  const net::Fetch with_old_token = gitlab("4", "{}");
  made = cy.call("triggers.update", {{"trigger", "lab"}, {"newSecret", true}});
  EXPECT_EQ(status_of(with_old_token), 401);
  EXPECT_EQ(status_of(gitlab("4", "{}")), 200);
}

TEST_F(Webhooks, AFloodIsRefusedAndCanBeDeliveredAgainLater) {
  for (int n = 0; n < 80; ++n) EXPECT_EQ(status_of(github(std::to_string(n))), n < 20 ? 200 : 429);

  EXPECT_THAT(ada.texts("general"), SizeIs(20));
  for (int n = 0; n < 20; ++n) status_of(github("ping", "{}", "ping"));
  EXPECT_THAT(column(trigger_detail(ada)["deliveries"], "outcome"),
              ::testing::Contains("refused").Times(15));
  cy.call("runs.cancel", {{"runId", all_runs(ada)[0]["id"]}});
  EXPECT_EQ(status_of(github("79")), 200);
}

struct WebhooksWithASmallBudget : Webhooks {
  WebhooksWithASmallBudget() : Webhooks({"--agent-runs-per-hour", "2"}) {}
};

TEST_F(WebhooksWithASmallBudget, StopALoopThroughAnOutsideService) {
  for (const char* id : {"1", "2"}) cy.call("runs.cancel", {{"runId", run_started_by(github(id))}});

  EXPECT_EQ(status_of(github("3")), 429);
  EXPECT_THAT(cy.attempt("triggers.fire", {{"trigger", "ci"}}), FailsWith(Errc::rate_limited));
}

TEST_F(Webhooks, AnApprovalThatExpiresIsNoFailureOfTheTrigger) {
  ben.start();
  for (int n = 0; n < 5; ++n)
    ada.await_status(run_started_by(github(std::to_string(n))), "waiting");

  open_store(hub).run("UPDATE approvals SET expires_at = 0");

  for (const Json& run : all_runs(ada)) EXPECT_EQ(ada.await_end(run["id"])["status"], "failed");
  EXPECT_EQ(trigger_detail(ada)["trigger"]["paused"], false);
}

TEST_F(Webhooks, RemovingTheMemberEndsTheirTriggersAndItsRuns) {
  const std::string run = run_started_by(github("1"));

  ada.call("members.remove", {{"member", "cy"}});

  EXPECT_EQ(status_of(github("2")), 404);
  EXPECT_THAT(listed(ada, "triggers", "name"), IsEmpty());
  EXPECT_EQ(ada.run(run)["status"], "cancelled");
}

TEST_F(Webhooks, OnlyItsOwnerChangesOrFiresATriggerAndNobodySeesItsSecretAgain) {
  const Api dee = hub.join("dee");
  for (const Api& other : {ada, dee}) {
    EXPECT_THAT(
        other.attempt("triggers.update", {{"trigger", "ci"}, {"paused", true}, {"text", "x"}}),
        FailsWith(Errc::forbidden));
    EXPECT_THAT(other.attempt("triggers.fire", {{"trigger", "ci"}}), FailsWith(Errc::forbidden));
  }
  EXPECT_THAT(dee.attempt("triggers.update", {{"trigger", "ci"}, {"paused", true}}),
              FailsWith(Errc::forbidden));
  EXPECT_THAT(dee.attempt("triggers.delete", {{"trigger", "ci"}}), FailsWith(Errc::forbidden));
  EXPECT_THAT(whole_log(cy) + dump_json(trigger_detail(cy)) + dump_json(cy.call("triggers.list")) +
                  dump_json(cy.call("triggers.update", {{"trigger", "ci"}, {"text", "x"}})),
              Not(HasSubstr(made["secret"].get<std::string>())));
}

TEST_F(Webhooks, ABadSettingIsRefusedWithItsCauseAndChangesNothing) {
  const Json before = trigger_detail(cy);
  const std::vector<std::tuple<const char*, std::string, const char*>> cases{
      {"cron", "61 * * * *", "minute"},
      {"timezone", "Berlin", "time zone"},
      {"filter", "action", "FIELD=VALUE"},
      {"base", "main~1", "branch"},
      {"channel", "@builder", "DM"},
      {"agent", "nobody", "no agent"},
      {"text", " ", "empty"},
      {"text", std::string(17'000, 'a'), "limit"}};
  for (const auto& [field, value, cause] : cases) {
    const auto refused = cy.attempt("triggers.update", {{"trigger", "ci"}, {field, value}});

    ASSERT_FALSE(refused) << field;
    EXPECT_THAT(refused.error().message, HasSubstr(cause));
  }
  EXPECT_EQ(trigger_detail(cy), before);
  for (int n = 1; n < 50; ++n) make_trigger(cy, {{"name", "t" + std::to_string(n)}});
  EXPECT_THROW(make_trigger(cy, {{"name", "more"}}), std::exception);
}

TEST_F(Webhooks, ANodeOfRelease1GetsNoRunAndIsToldToUpgrade) {
  const PlayedNode old(hub.join_as_node("dee"), "legacy");
  cy.call("triggers.update", {{"trigger", "ci"}, {"agent", "legacy"}});

  const Json run = ada.run(run_started_by(github("1")));

  EXPECT_EQ(run["status"], "failed");
  EXPECT_THAT(run["error"]["message"].get<std::string>(), HasSubstr("dee has to upgrade"));
}

}  // namespace
}  // namespace spoke::testing
