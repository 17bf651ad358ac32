#include "node/providers/evidence.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

constexpr const char* kOld = "aaaaaaaa-1111-4111-8111-000000000001";
constexpr const char* kNew = "aaaaaaaa-1111-4111-8111-000000000002";

TEST(IdentifyCaller, FollowsClaudeToItsNewSessionAfterClear) {
  const Scratch home;
  const CallerEvidence evidence{
      .client_name = "claude-code",
      .environment = {{"HOME", home.path()}, {"CLAUDE_CODE_SESSION_ID", kOld}},
      .parent_pids = {::getppid(), ::getpid()}};
  EXPECT_EQ(identify_caller(evidence).value().session, kOld);

  home.write(fmt::format(".claude/sessions/{}.json", ::getpid()),
             fmt::format(R"({{"pid": {}, "sessionId": "{}", "cwd": "/a"}})", ::getpid(), kNew));
  EXPECT_THAT(identify_caller(evidence).value(), FieldsAre(_, kNew, Path("/a")));
}

TEST(IdentifyCaller, TakesTheClientsNameOverAnInheritedEnvironment) {
  CallerEvidence evidence{.client_name = "codex-mcp-client",
                          .environment = {{"CLAUDE_CODE_SESSION_ID", kOld}},
                          .call_meta = fmt::format(R"({{"threadId": "{}"}})", kNew)};
  EXPECT_EQ(identify_caller(evidence).value().provider->name, "codex");
  EXPECT_EQ(identify_caller(evidence).value().session, kNew);

  evidence.client_name = "some-editor";
  EXPECT_FALSE(identify_caller(evidence));
}

TEST(IdentifyCaller, DropsAnImplausibleSession) {
  for (const char* meta : {"", "[", R"({"threadId": 7})", R"({"threadId": "../../x"})"}) {
    EXPECT_FALSE(identify_caller({.client_name = "codex", .call_meta = meta}).value().session);
  }
}

}  // namespace
}  // namespace spoke::node
