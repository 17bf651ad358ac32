#include "node/providers/interop/real_agents.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

class OfficialClients : public ::testing::Test {
 public:
  Finished run_clients(const Words& arguments) const {
    Environment environment = ben.environment();
    environment["MCP_URL"] = access["url"];
    environment["MCP_TOKEN"] = access["token"];
    Words command{"env", "-C", ben.work().path()};
    std::ranges::copy(RealAgents::script("mcp-clients.mjs"), std::back_inserter(command));
    std::ranges::copy(arguments, std::back_inserter(command));
    return run(command, environment);
  }

  TestHub hub;
  TestNode ben{hub, "ben"};
  Json access = ben.json({"mcp", "--http", "script"});
};

TEST_F(OfficialClients, CallAToolOverHttpInBothRevisions) {
  EXPECT_EQ(output_of(run_clients({"old", "http"})), "script");
  EXPECT_EQ(output_of(run_clients({"new", "http"})), "script");
}

TEST_F(OfficialClients, CallAToolOverStdioInBothRevisions) {
  EXPECT_THAT(output_of(run_clients({"old", "stdio"})), ::testing::StartsWith("sdk-"));
  EXPECT_THAT(output_of(run_clients({"new", "stdio"})), ::testing::StartsWith("sdk-"));
}

TEST_F(OfficialClients, FindItConformsToTheRevisionWithAHandshake) {
  const Finished suite = run_clients({"conformance", "2025-11-25", "server-initialize", "ping",
                                      "tools-list", "dns-rebinding-protection"});
  EXPECT_EQ(suite.code, 0) << suite.out << suite.err;
}

TEST_F(OfficialClients, FindItConformsToTheStatelessRevision) {
  const Finished suite =
      run_clients({"conformance", "2026-07-28", "tools-list", "http-header-validation",
                   "dns-rebinding-protection", "server-stateless", "caching"});
  EXPECT_EQ(suite.code, 0) << suite.out << suite.err;
}

}  // namespace
}  // namespace spoke::testing
