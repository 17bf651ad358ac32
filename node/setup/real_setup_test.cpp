#include "node/providers/interop/real_agents.hpp"
#include "shared/testing/test_hub.hpp"

namespace spoke::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class RealSetup : public ::testing::TestWithParam<std::string> {};

TEST_P(RealSetup, TheCliListsTheServerUntilItIsRemoved) {
  const RealAgents agents;
  Environment environment = agents.environment();
  environment["SPOKE_HOME"] = agents.home() / "state";
  const auto listed = [&] {
    const Finished list = run({"/bin/sh", "-c", R"(cd "$1" && exec "$2" mcp list)", "sh",
                               agents.project().path(), GetParam()},
                              environment);
    return output_of(list) + list.err;
  };
  const std::string program = std::filesystem::canonical(built("spoke"));

  output_of(run({program, "setup"}, environment));
  EXPECT_THAT(listed(), HasSubstr(program));

  output_of(run({program, "setup", "--remove"}, environment));
  EXPECT_THAT(listed(), AllOf(HasSubstr("No MCP servers"), Not(HasSubstr(program))));
}

INSTANTIATE_TEST_SUITE_P(Clis, RealSetup, ::testing::Values("claude", "codex", "opencode"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace spoke::testing
