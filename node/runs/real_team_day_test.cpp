#include "node/providers/interop/real_agents.hpp"
#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// Ben lends Claude Code as `backend`, and Cy lends Codex as `frontend`, each in a clone of their
// own.
struct RealTeamDay : ::testing::Test {
  RealTeamDay() {
    shell_in(project.path(), "git init -q; echo start > log.txt; git add .; git commit -qm start");
    ben.json({"agent", "add", "backend", "--provider", "claude", "--cwd", project.path(),
              "--others", "write"});
    shell_in(cy.work().path(), "git clone -q " + project.path().string() + " .");
    shell_in(ana.work().path(), "git clone -q " + project.path().string() + " .");
    cy.json({"agent", "add", "frontend", "--provider", "codex", "--cwd", cy.work().path(),
             "--others", "write"});
  }

  TestHub hub;
  RealAgents bens_agents;
  RealAgents cys_agents;
  Scratch project;
  TestNode ben{hub, "ben", bens_agents.environment()};
  TestNode cy{hub, "cy", cys_agents.environment()};
  TestNode ana{hub, "ana"};
};

TEST_F(RealTeamDay, ThreeDependentTasksEndAsChangesThatApplyTogether) {
  Words tasks;
  for (const char* word : {"one", "two", "three"}) {
    Words command{"task",
                  "create",
                  std::string("[[mock:shell echo ") + word + " | tee -a log.txt]]",
                  "--agent",
                  tasks.size() == 1 ? "frontend" : "backend",
                  "--ticket",
                  "TICKET-7"};
    if (!tasks.empty()) command.insert(command.end(), {"--depends-on", tasks.back()});
    tasks.push_back(output_of(ana.spoke(command)));
  }

  await("the last completes",
        [&] { return ana.json({"task", "show", tasks[2]})["task"]["status"] == "completed"; });

  Json sum{{"inputTokens", 0}, {"outputTokens", 0}};
  for (const std::string& task : tasks) {
    const Json run = ana.json({"task", "show", task})["run"];
    output_of(
        testing::run({"env", "-C", ana.work().path(), built("spoke"), "change", "apply", run["id"]},
                     ana.environment()));
    for (const auto& [field, tokens] : sum.items())
      tokens = tokens.get<int>() + run["usage"][field].get<int>();
  }
  EXPECT_EQ(ana.work().read("log.txt"), "start\none\ntwo\nthree\n");
  EXPECT_THAT(cys_agents.model_requests(),
              AllOf(HasSubstr("the task " + tasks[1]), HasSubstr("| TICKET-7"),
                    HasSubstr("The result of " + tasks[0]), HasSubstr("| Tool said: one")));
  const Json total = ana.json({"usage"})["total"];
  for (const auto& [field, tokens] : sum.items()) EXPECT_EQ(total[field], tokens);
}

TEST_F(RealTeamDay, TheLastMessageStandsApartAndAFreshRunRemembersNothing) {
  const auto ask = [&](const std::string& text, Words flags = {}) {
    flags.insert(flags.begin(), {"ask", "backend", text});
    return ben.json(flags)["run"];
  };
  const Json run = ana.json({"ask", "backend", "[[mock:shell echo APPROVE]]"})["run"];
  EXPECT_EQ(run["text"], "Calling a tool.\n\nTool said: APPROVE");
  EXPECT_EQ(run["finalText"], "Tool said: APPROVE");
  EXPECT_THAT(output_of(ana.spoke({"run", "show", run["id"]})), HasSubstr("$ echo APPROVE"));

  EXPECT_EQ(ask("[[mock:history]]")["text"], "prompts=1");
  EXPECT_EQ(ask("[[mock:history]]", {"--fresh"})["text"], "prompts=1");
  EXPECT_EQ(ask("[[mock:history]]")["text"], "prompts=2");
}

TEST_F(RealTeamDay, AnOwnerCapsWhatEachOtherPersonMaySpend) {
  ben.json({"agent", "edit", "backend", "--daily-cost", "0.000001"});
  output_of(ana.spoke({"ask", "backend", "hello"}));

  EXPECT_THAT(ana.spoke({"ask", "backend", "again"}).err, HasSubstr("daily_cap"));
  output_of(cy.spoke({"ask", "backend", "hello"}));
  ben.json({"agent", "edit", "backend", "--daily-cost", "0"});
  output_of(ana.spoke({"ask", "backend", "again"}));
}

}  // namespace
}  // namespace spoke::testing
