#include <array>
#include <atomic>
#include <future>
#include <mutex>
#include <random>
#include <set>

#include "shared/testing/test_hub.hpp"

// The ledger on a real hub. The test plays the nodes.
namespace spoke::testing {
namespace {

using ::testing::ElementsAre;

Json create(const Api& api, Json params) {
  params.emplace("title", "a task");
  return api.call("tasks.create", params)["task"];
}

Json id_of(const Json& task) {
  return {{"taskId", task["id"]}};
}

Json get(const Api& api, const Json& task) {
  return api.call("tasks.get", id_of(task))["task"];
}

Json proof(const Json& claim, Json params = Json::object()) {
  params["taskId"] = claim["task"]["id"];
  params["lease"] = claim["lease"];
  return params;
}

Json add_agent(const Api& node, const std::string& name) {
  return node.call("agents.register", {{"name", name}, {"provider", "command"}})["agent"];
}

void end_run(const Api& node, const Json& run, const Json& outcome) {
  node.call("runs.claim", {{"runId", run}, {"claim", "c"}});
  node.call("runs.report", {{"runId", run}, {"offset", 0}, {"outcome", outcome}});
}

TEST(Tasks, GoByPriorityToWhoMayHaveThemAndKeepATimeline) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const Api ben = hub.join("ben");
  create(ada, {{"title", "later"}});
  create(ada, {{"title", "ada's"}, {"priority", 1}, {"assignee", "ada"}});
  const Json task =
      create(ada, {{"title", "first"}, {"priority", 2}, {"links", {{"ticket", "T"}}}});

  const Json claim = ben.call("tasks.claim");
  EXPECT_EQ(claim["task"]["title"], "first");
  EXPECT_EQ(ben.call("tasks.claim")["task"]["title"], "later");
  EXPECT_EQ(ben.call("tasks.claim"), Json({{"task", nullptr}, {"lease", nullptr}}));
  EXPECT_THAT(ada.attempt("tasks.claim", id_of(task)), FailsWith(Errc::conflict));
  EXPECT_THAT(ada.attempt("tasks.complete", proof(claim)), FailsWith(Errc::conflict));
  EXPECT_THAT(ben.attempt("tasks.cancel", id_of(task)), FailsWith(Errc::forbidden));

  ben.call("tasks.progress", proof(claim));
  ben.call("tasks.progress", proof(claim, {{"note", "half"}, {"links", {{"branch", "b"}}}}));
  const Json last = proof(claim, {{"idempotencyKey", "k"}});
  EXPECT_EQ(ben.call("tasks.complete", last)["task"]["status"], "completed");
  EXPECT_EQ(ben.call("tasks.complete", last)["task"]["status"], "completed");
  EXPECT_THAT(ben.attempt("tasks.complete", proof(claim)), FailsWith(Errc::conflict));
  EXPECT_THAT(ada.attempt("tasks.retry", id_of(task)), FailsWith(Errc::conflict));

  const Json detail = ada.call("tasks.get", id_of(task));
  EXPECT_THAT(column(detail["timeline"], "event"),
              ElementsAre("created", "claimed", "progress", "completed"));
  EXPECT_EQ(detail["timeline"][2]["note"], "half");
  EXPECT_EQ(detail["task"]["links"], Json({{"branch", "b"}, {"ticket", "T"}}));
  EXPECT_THAT(column(ada.call("tasks.list", {{"status", "queued"}})["tasks"], "title"),
              ElementsAre("ada's"));
  EXPECT_THAT(hub.join("eve", "admin", "other").attempt("tasks.get", id_of(task)),
              FailsWith(Errc::not_found));
}

TEST(Tasks, RefuseBadInputAndAFullQueue) {
  const TestHub hub({"--max-queued-tasks", "1"});
  const Api ada = hub.join("ada");
  const auto attempt = [&](const char* field, const Json& value) {
    Json params{{"title", "t"}};
    params[field] = value;
    return ada.attempt("tasks.create", params);
  };
  for (const char* field : {"priority", "maxAttempts", "leaseSeconds"}) {
    EXPECT_THAT(attempt(field, 0), FailsSaying(Errc::invalid_request, field));
  }
  EXPECT_THAT(attempt("title", " "), FailsWith(Errc::invalid_request));
  EXPECT_THAT(attempt("body", std::string(300'000, 'x')), FailsWith(Errc::too_large));
  EXPECT_THAT(attempt("agent", "nobody"), FailsWith(Errc::not_found));
  EXPECT_THAT(hub.join("vic", "viewer").attempt("tasks.claim"), FailsWith(Errc::forbidden));
  EXPECT_TRUE(attempt("priority", 1));
  EXPECT_THAT(attempt("priority", 1), FailsSaying(Errc::conflict, "limit"));
}

TEST(Tasks, StayPoisonedAcrossARestartUntilRetried) {
  TestHub hub;
  const Api ada = hub.join("ada");
  const Json task = create(ada, {{"maxAttempts", 1}, {"leaseSeconds", 1}});
  const Json stale = ada.call("tasks.claim");
  hub.kill();
  hub.start();
  await("it has failed", [&] { return get(ada, task)["status"] == "failed"; });
  EXPECT_EQ(get(ada, task)["error"]["code"], "poisoned");
  EXPECT_EQ(ada.call("tasks.claim")["task"], nullptr);

  ada.call("tasks.retry", id_of(task));
  EXPECT_EQ(ada.call("tasks.claim")["task"]["attempts"], 1);
  EXPECT_THAT(ada.attempt("tasks.complete", proof(stale)), FailsWith(Errc::conflict));
}

bool has_none_unfinished(const Api& api) {
  const auto none = [&](const char* status) {
    return api.call("tasks.list", {{"status", status}, {"limit", 1}})["tasks"].empty();
  };
  return none("queued") && none("running");
}

// Every tenth task kills its first worker, and every fiftieth kills them all.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): the workers share its variables
TEST(Tasks, TwentyWorkersRaceForFiveHundredAndSomeDie) {
  constexpr std::size_t kTasks = 500;
  const TestHub hub({"--rate-limit", "0"});
  const Api ada = hub.join("ada", "admin");
  for (std::size_t i = 0; i < kTasks; ++i) {
    create(ada, {{"title", std::to_string(i)},
                 {"maxAttempts", 2},
                 {"leaseSeconds", i % 10 == 0 ? 1 : 3600}});
  }
  std::array<std::atomic<int>, kTasks> completions{};
  std::atomic<int> refused = 0;
  std::mutex mutex;
  std::map<std::size_t, std::pair<Api, Json>> dead;

  const auto work = [&](const Api& worker) {
    const Json claim = worker.call("tasks.claim");
    if (claim["task"].is_null()) return false;
    const std::size_t i = std::stoul(claim["task"]["title"].get<std::string>());
    const bool first = claim["task"]["attempts"] == 1;
    if (i % 10 == 0) {
      const std::scoped_lock lock(mutex);
      if (first) dead.emplace(i, std::pair(worker, proof(claim)));
      if (const auto late = dead.find(i); !first && late != dead.end()) {
        EXPECT_THAT(late->second.first.attempt("tasks.complete", late->second.second),
                    FailsWith(Errc::conflict));
        ++refused;
      }
      if (first || i % 50 == 0) return true;
    }
    if (worker.attempt("tasks.complete", proof(claim))) ++completions[i];
    return true;
  };
  std::atomic<bool> over = false;
  std::vector<std::future<void>> workers;
  for (int number = 0; number < 20; ++number) {
    const Json key = ada.call("keys.create", {{"name", "w" + std::to_string(number)}});
    workers.push_back(std::async(std::launch::async, [&, worker = Api{hub.url(), key["token"]}] {
      while (!over) await("there is work", [&] { return over || work(worker); });
    }));
  }
  Json tasks;
  EXPECT_NO_THROW(await("every task has ended", [&] {
    if (!has_none_unfinished(ada)) return false;
    tasks = ada.call("tasks.list")["tasks"];
    return std::ranges::none_of(column(tasks, "status"), [](const Json& status) {
      return status == "queued" || status == "running";
    });
  }));
  over = true;
  for (auto& worker : workers) worker.get();

  ASSERT_EQ(tasks.size(), kTasks);
  EXPECT_GT(refused, 0);
  for (std::size_t i = 0; i < kTasks; ++i) {
    SCOPED_TRACE(i);
    const bool done = tasks[i]["status"] == "completed";
    EXPECT_EQ(completions[i], done ? 1 : 0);
    EXPECT_EQ(tasks[i]["attempts"], i % 10 == 0 ? 2 : 1);
    EXPECT_TRUE(done ? i % 50 != 0 : i % 10 == 0 && tasks[i]["error"]["code"] == "poisoned");
  }
}

TEST(Tasks, ReachOnlyTheirAgentOneAtATimeAndByPriority) {
  const TestHub hub;
  const Api ben = hub.join_as_node("ben");
  add_agent(ben, "builder");
  add_agent(ben, "reviewer");
  const Json first = create(ben, {{"agent", "builder"}, {"body", "tell @reviewer and @all"}});
  const Json later = create(ben, {{"agent", "builder"}});
  const Json urgent = create(ben, {{"agent", "builder"}, {"priority", 1}});
  EXPECT_THAT(column(ben.call("runs.list")["runs"], "id"), ElementsAre(first["runId"]));
  EXPECT_EQ(ben.call("tasks.claim")["task"], nullptr);

  end_run(ben, first["runId"], {{"status", "completed"}});
  EXPECT_EQ(get(ben, first)["status"], "completed");
  EXPECT_TRUE(get(ben, urgent).contains("runId"));
  EXPECT_FALSE(get(ben, later).contains("runId"));

  ben.call("agents.delete", {{"agent", "builder"}});
  EXPECT_EQ(get(ben, urgent)["error"]["code"], "agent_gone");
  await("the last has failed", [&] { return get(ben, later)["status"] == "failed"; });
}

TEST(Tasks, AreNeverRunWithoutThoseBehindThemInTheChain) {
  const TestHub hub;
  const Api ada = hub.join("ada", "admin");
  const Api ben = hub.join_as_node("ben");
  const Api cy = hub.join("cy");
  add_agent(ben, "builder");
  const auto me = [](const Api& api) { return api.call("hub.status")["caller"]["id"]; };
  const Json task = create(cy, {{"agent", "builder"}});
  cy.call("runs.cancel", {{"runId", task["runId"]}});

  const Json again = ben.call("tasks.retry", id_of(task))["task"];
  EXPECT_THAT(ben.run(again["runId"])["chainMemberIds"], ElementsAre(me(cy), me(ben)));
  EXPECT_EQ(ben.run(again["runId"])["requester"], "cy");

  const Json waiting = create(cy, {{"agent", "builder"}});
  ada.call("members.remove", {{"member", "cy"}});
  await("it is cancelled", [&] { return get(ada, waiting)["status"] == "cancelled"; });
  EXPECT_EQ(ada.call("runs.list")["runs"].size(), 2);
}

// A node and two people do anything to a task's run, in any order.
TEST(Runs, HaveOneStartAndOneEndThatTheirTaskFollowsUnderAnyOrderOfCalls) {
  const TestHub hub({"--rate-limit", "0"});
  const Api ben = hub.join_as_node("ben");
  add_agent(ben, "builder");
  std::set<Json> ends;
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto pick = [&](const Words& words) { return words[random() % words.size()]; };
    const Json task = create(ben, {{"agent", "builder"}});
    Json end;
    Json approval = "none";
    int claims = 0;
    for (int turn = 0; turn <= 10; ++turn) {
      const std::string key = std::to_string(turn);
      Json params{{"runId", task["runId"]},
                  {"taskId", task["id"]},
                  {"claim", key},
                  {"key", key},
                  {"offset", 0},
                  {"approvalId", approval},
                  {"decision", pick({"allow", "allow", "deny"})},
                  {"outcome", {{"status", pick({"completed", "failed", "timed_out"})}}}};
      if (claims > 0) params["tool"] = "shell";
      const std::string cancel = pick({"runs.cancel", "tasks.cancel"});
      const std::string method =
          turn == 10
              ? cancel
              : pick({"runs.claim", "runs.claim", "runs.claim", "runs.report", "runs.report",
                      "approvals.request", "approvals.resolve", "approvals.resolve", cancel});
      auto result = ben.attempt(method, params);
      if (result && method == "runs.claim") ++claims;
      if (result && method == "approvals.request") approval = (*result)["approval"]["id"];

      Json run = ben.run(task["runId"]);
      run.erase("stopPending");  // A node confirms a stop after the run's end.
      if (end.is_null() && run.contains("finishedAt")) end = run;
      ASSERT_TRUE(end.is_null() || run == end) << method;
      const Json unfinished = claims > 0 ? "running" : "queued";
      ASSERT_EQ(get(ben, task)["status"], end.is_null() ? unfinished : end["status"]) << method;
    }
    const auto events =
        column(ben.call("runs.events", {{"runId", task["runId"]}})["events"], "event");
    const Json last = "run." + end["status"].get<std::string>();
    ASSERT_LE(claims, 1);
    ASSERT_EQ(std::ranges::count(events, Json("run.started")), claims);
    ASSERT_EQ(std::ranges::count(events, last), 1);
    ASSERT_EQ(events.back(), last);
    ASSERT_TRUE(ben.call("approvals.list")["approvals"].empty());
    ends.insert(last);
  }
  EXPECT_EQ(ends.size(), 4);
}

}  // namespace
}  // namespace spoke::testing
