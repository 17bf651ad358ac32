#include <regex>

#include "node/providers/interop/real_agents.hpp"
#include "scripts/checks/manual/readme.hpp"
#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using ::testing::HasSubstr;

std::string type(const TestNode& machine, const Path& directory, const std::string& command) {
  const std::string script = R"(spoke() { "$0" "$@"; }; )" + command;
  return output_of(
      run({"env", "-C", directory, "sh", "-c", script, built("spoke")}, machine.environment()));
}

TEST(ReadmeWithClaudeCode, AnaGetsATestedChangeFromBensAgent) {
  const TestHub hub;
  const RealAgents agents;
  const TestNode ben(hub, "ben", agents.environment());
  const TestNode ana(hub, "ana");
  const Api as_ana = ana.open_browser(hub);
  const Path project = agents.project().path();
  agents.project().write("sum.sh", "echo $(($1 - $2))\n");
  agents.project().write("test.sh", "[ $(sh sum.sh 2 3) = 5 ] && echo tests pass\n");
  agents.project().write("fix.sh", "sed -i 's/ - / + /' sum.sh && sh test.sh\n");
  commit_all(project);
  shell_in(ana.work().path(), "git clone -q " + project.string() + " .");

  std::string run_id;
  std::string printed;
  for (auto [command, comment] : readme_examples("Coding agents")) {
    // The scripted model has to be told how.
    command = std::regex_replace(command, std::regex("test'"), "test [[mock:shell sh fix.sh]]'");
    command = std::regex_replace(command, std::regex("RUN"), run_id);
    if (command.starts_with("spoke approvals")) {
      run_id = ana.json({"run", "list"})["runs"].at(0)["id"];
      as_ana.await_status(run_id, "waiting");
    } else if (command.starts_with("spoke approve")) {
      command = std::regex_replace(command, std::regex("ID"), split(printed, "\n").at(0));
    } else if (command.starts_with("spoke change")) {
      EXPECT_THAT(as_ana.await_end(run_id).value("text", ""), HasSubstr("tests pass"));
    }
    printed = comment.starts_with("Ben") ? type(ben, project, command)
                                         : type(ana, ana.work().path(), command);
  }

  EXPECT_EQ(shell_in(ana.work().path(), "sh test.sh"), "tests pass");
  EXPECT_EQ(shell_in(project, "git status --short"), "");
}

}  // namespace
}  // namespace spoke::testing
