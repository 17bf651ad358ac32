#include "node/mcp/mcp_client.hpp"

namespace spoke::testing {
namespace {

TEST(McpTasks, AnAgentClaimsAndCompletesOne) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const TestNode ben(hub, "ben");
  McpClient client(ben, "probe", ben.work().path());
  client.call("register");
  const Json id = ada.call(
      "tasks.create",
      {{"title", "Fix it"}, {"body", "soon"}, {"links", {{"ticket", "T-1"}}}})["task"]["id"];
  const Json claim = client.call("task", {{"action", "claim"}});
  EXPECT_EQ(claim["task"]["body"], "soon");
  EXPECT_EQ(client.call("task", {{"action", "claim"}}), Json({{"task", nullptr}}));
  client.call("task", {{"action", "complete"},
                       {"taskId", claim["task"]["id"]},
                       {"lease", claim["lease"]},
                       {"links", {{"branch", "fix"}, {"ticket", ""}}}});

  EXPECT_EQ(client.call("task", {{"action", "list"}})["tasks"][0]["status"], "completed");
  const Json detail = client.call("task", {{"action", "get"}, {"taskId", id}});
  EXPECT_EQ(detail["task"]["links"], Json({{"branch", "fix"}, {"ticket", "T-1"}}));
  EXPECT_THAT(column(detail["timeline"], "event"),
              ::testing::ElementsAre("created", "claimed", "completed"));
  EXPECT_THAT(client.attempt("task", {{"action", "drop"}}),
              FailsSaying(Errc::invalid_request, "must be one of"));
}

TEST(McpTasks, AWorkerGivesOneBackAndItsLeaseIsThenAConflict) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  McpClient client(ben, "probe", ben.work().path());
  client.call("register");
  client.call("task", {{"action", "create"}, {"title", "Fix it"}});
  const Json claim = client.call("task", {{"action", "claim"}});
  const Json give_back{{"action", "fail"},
                       {"taskId", claim["task"]["id"]},
                       {"lease", claim["lease"]},
                       {"retry", true}};

  EXPECT_EQ(client.call("task", give_back)["task"]["status"], "queued");
  EXPECT_THAT(client.attempt("task", give_back), FailsWith(Errc::conflict));
}

}  // namespace
}  // namespace spoke::testing
