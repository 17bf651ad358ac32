#include "node/mcp/mcp_client.hpp"

namespace spoke::testing {
namespace {

TEST(McpTasks, AnAgentClaimsAndCompletesOne) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const TestNode ben(hub, "ben");
  McpClient client(ben, "probe", ben.work().path());
  const Json id = ada.call("tasks.create", {{"title", "Fix it"}, {"body", "soon"}})["task"]["id"];
  const Json claim = client.call("task", {{"action", "claim"}});
  EXPECT_EQ(claim["task"]["body"], "soon");
  EXPECT_EQ(client.call("task", {{"action", "claim"}}), Json({{"task", nullptr}}));
  client.call(
      "task",
      {{"action", "complete"}, {"taskId", id}, {"lease", claim["lease"]}, {"branch", "fix"}});

  EXPECT_EQ(client.call("task", {{"action", "list"}})["tasks"][0]["status"], "completed");
  const Json detail = client.call("task", {{"action", "get"}, {"taskId", id}});
  EXPECT_EQ(detail["task"]["links"]["branch"], "fix");
  EXPECT_THAT(column(detail["timeline"], "event"),
              ::testing::ElementsAre("created", "claimed", "completed"));
  EXPECT_THAT(client.attempt("task", {{"action", "drop"}}),
              FailsSaying(Errc::invalid_request, "must be one of"));
}

}  // namespace
}  // namespace spoke::testing
