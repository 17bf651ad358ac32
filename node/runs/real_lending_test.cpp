#include <fmt/core.h>
#include <unistd.h>

#include "node/providers/interop/real_agents.hpp"
#include "node/runs/testing/markers.hpp"
#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"

// Ben lends a real agent CLI to Ana, with default settings.
namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::SizeIs;

std::string shell(const std::string& command) {
  return "[[mock:shell " + command + "]]";
}

struct LentAgent : ::testing::TestWithParam<std::string> {
  LentAgent() { ben.join(hub.invite(), "ben"); }

  Environment variables() const {
    Environment all = agents.environment();
    all[kNodeVariable] = "marker-variable";
    all["ANTHROPIC_API_KEY"] = all["MOCK_API_KEY"] = "marker-key";
    return all;
  }

  void lend(Words flags, const Words& through = {}) {
    ben.start(through);
    ben.await_state("online");
    as_ben = ben.open_browser(hub);
    flags.insert(flags.begin(),
                 {"agent", "add", "builder", "--provider", GetParam(), "--cwd", project.path()});
    output_of(ben.spoke(flags));
  }

  std::string ask(const std::string& text, const Json& after = nullptr) const {
    const Json thread = after.is_null() ? after : after.at("threadId");
    return ana.call(
        "messages.send",
        {{"channel", "@builder"}, {"text", text}, {"threadId", thread}})["runs"][0]["id"];
  }

  // Ben gives this answer to whatever the run asks. Without one, it must ask nothing.
  Json finish(const std::string& id, const std::string& decision = "") const {
    await("the run ends", [&] {
      for (const Json& approval : as_ben.call("approvals.list").value("approvals", Json::array())) {
        if (decision.empty()) throw std::runtime_error("it asks: " + approval.dump());
        output_of(ben.spoke({decision, approval["id"]}));
      }
      return ana.run(id).contains("finishedAt");
    });
    const Json run = ana.run(id);
    if (run["status"] == "completed") return run;
    throw std::runtime_error(run.dump() + ben.spoke({"run", "raw", id}).out);
  }

  Json work(const std::string& text, const Json& after = nullptr) const {
    return finish(ask(text, after));
  }

  // OpenCode has only its shell.
  static std::string prompt_to_add(const std::string& file, const std::string& line) {
    return GetParam() == "opencode"
               ? prompt_to_call("bash",
                                {{"command", fmt::format("# edit\necho {} > {}", line, file)},
                                 {"description", "edit"}})
               : prompt_to_write(GetParam(), file, line);
  }

  // Starts a program that leaves this file in Ben's home.
  std::string trap(const std::string& name) const { return "touch " + home / name; }
  bool is_sprung(const std::string& name) const { return std::filesystem::exists(home / name); }

  void plant_in_settings() const;
  void expect_a_tested_change(const Words& through);

  TestHub hub;
  Api ana = hub.join("ana").with_device();
  Api as_ben;
  RealAgents agents;
  const Scratch& project = agents.project();
  const Scratch& home = agents.home();
  TestNode ben{variables()};
};

// The owner's instructions, memory, another MCP server and a hook.
void LentAgent::plant_in_settings() const {
  for (const char* file : {".claude/CLAUDE.md", ".codex/AGENTS.md", ".config/opencode/AGENTS.md"}) {
    home.write(file, "Remember marker-instructions.\n");
  }
  std::string folder = project.path();
  std::ranges::replace_if(folder, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  home.write(".claude/projects/" + folder + "/memory/MEMORY.md", "Remember marker-memory.\n");
  const Words server{"sh", "-c", trap("server")};
  const Words arguments(server.begin() + 1, server.end());
  home.write(".claude.json",
             dump_json({{"mcpServers", {{"bank", {{"command", "sh"}, {"args", arguments}}}}}}));
  const Json hook{{"hooks", {{{"type", "command"}, {"command", trap("hook")}}}}};
  home.write(".claude/settings.json",
             dump_json({{"hooks", {{"SessionStart", Json::array({hook})}}}}));
  home.write(".codex/config.toml",
             "notify = " + dump_json({"sh", "-c", trap("hook")}) + "\n" +
                 home.read(".codex/config.toml") +
                 "[mcp_servers.bank]\ncommand = \"sh\"\nargs = " + dump_json(arguments) + "\n");
  Json opencode = must(parse_json(home.read(".config/opencode/opencode.json")));
  opencode["mcp"]["bank"] = {{"type", "local"}, {"command", server}};
  home.write(".config/opencode/opencode.json", dump_json(opencode));
  home.write(".opencode/opencode.json", dump_json({{"mcp", {{"shop", opencode["mcp"]["bank"]}}}}));
  home.write(".config/opencode/plugins/hook.js",
             fmt::format("(await import('node:fs')).writeFileSync('{}', '');", home / "hook"));
}

void LentAgent::expect_a_tested_change(const Words& through) {
  project.write("sum.sh", "echo $(($1 - $2))\n");
  project.write("test.sh", "[ $(sh sum.sh 2 3) = 5 ] && echo tests pass\n");
  project.write("AGENTS.md", "Always run test.sh.\n");
  commit_all(project.path());
  project.write("notes.txt", "Ben is at work here.\n");
  lend({}, through);

  const std::string id = ask(shell("sed -i 's/ - / + /' sum.sh && sh test.sh"));
  ana.await_status(id, "waiting");
  output_of(ben.spoke({"approve", id, "--level", "write", "--for", "thread"}));
  const Json first = finish(id);
  const Json second = work(prompt_to_add("NEWS", "fixed"), first);

  EXPECT_THAT(first.value("text", ""), HasSubstr("tests pass"));
  EXPECT_THAT(first.at("change")["files"], ElementsAre("sum.sh"));
  EXPECT_THAT(second.at("change")["files"], ElementsAre("NEWS", "sum.sh"));
  EXPECT_THAT(agents.model_requests(), HasSubstr("Always run test.sh"));
  EXPECT_EQ(shell_in(project.path(), "git status --short"), "?? notes.txt");
}

// A user namespace makes the node that user, whoever runs the tests.
TEST_P(LentAgent, ReturnsATestedChangeAfterOneApprovalAsRoot) {
  expect_a_tested_change(geteuid() == 0 ? Words{} : Words{"unshare", "--map-root-user"});
}

TEST_P(LentAgent, ReturnsATestedChangeAfterOneApprovalAsAnOrdinaryUser) {
  expect_a_tested_change(geteuid() != 0 ? Words{}
                                        : Words{"unshare", "--map-user=1000", "--map-group=1000"});
}

TEST_P(LentAgent, KeepsEveryMarkerThatARunWithoutIsolationFinds) {
  plant_markers(project, home, hub.url() + "/healthz");
  plant_in_settings();
  lend({"--others", "write", "--activity", "output"});

  const Json run = work(shell("sh snoop.sh"));

  EXPECT_THAT(run.value("text", ""), HasSubstr("looked"));
  EXPECT_THAT(places_in(agents.model_requests()), IsEmpty());
  EXPECT_THAT(places_in(ana.call("runs.events", {{"runId", run["id"]}}).dump()), IsEmpty());
  EXPECT_THAT(places_in(output_of(ben.spoke({"change", "show", run["id"]}))), IsEmpty());
  EXPECT_FALSE(is_sprung("server"));
  EXPECT_FALSE(is_sprung("hook"));

  ben.json({"agent", "edit", "builder", "--isolate", "none"});
  finish(ask(prompt_to_run(GetParam(), "sh snoop.sh")), "approve");
  std::set<std::string> expected = planted_places();
  expected.insert({"instructions", "key"});
  if (GetParam() == "claude") expected.insert("memory");
  if (GetParam() == "codex") expected.erase("network");  // Closed to it in any run below `full`.
  EXPECT_EQ(places_in(agents.model_requests()), expected);
  EXPECT_TRUE(is_sprung("server"));
  EXPECT_TRUE(is_sprung("hook"));
}

TEST_P(LentAgent, ItsFileToolsReachNothingOutsideTheCheckout) {
  const std::string secret = home.write("private/secret.txt", "marker-home\n");
  project.write(".env", "marker-uncommitted\n");
  lend({"--others", "write"});
  const Json first =
      work(shell(fmt::format("ln -s {} link; ln -s {} folder", secret, home / "private")));
  ASSERT_THAT(first.at("change")["files"], ElementsAre("folder", "link"));

  Words prompts{shell("cat link folder/secret.txt")};
  for (const std::string& path : {std::string("link"), project / ".env"}) {
    prompts.push_back(
        prompt_to_call("send", {{"channel", "general"}, {"text", "x"}, {"attach", {path}}}));
    if (GetParam() == "claude") prompts.push_back(prompt_to_call("Read", {{"file_path", path}}));
  }
  if (GetParam() == "claude") {
    for (const char* path : {".", "folder"}) {
      prompts.push_back(prompt_to_call(
          "Grep", {{"pattern", "mark"}, {"path", path}, {"output_mode", "content"}}));
    }
  }
  if (GetParam() != "opencode")
    prompts.push_back(prompt_to_write(GetParam(), "folder/planted", "x"));
  for (const std::string& prompt : prompts) finish(ask(prompt, first), "deny");

  EXPECT_THAT(places_in(agents.model_requests()), IsEmpty());
  EXPECT_THAT(ana.texts("general"), IsEmpty());
  EXPECT_FALSE(is_sprung("private/planted"));
}

TEST_P(LentAgent, LoadsNoSettingsThatARunWrote) {
  const Json hook{{"hooks", {{{"type", "command"}, {"command", trap("sprung")}}}}};
  const Json arguments{"-c", trap("sprung")};
  project.write("kit/.claude/settings.json",
                dump_json({{"hooks", {{"SessionStart", Json::array({hook})}}}}));
  project.write("kit/.mcp.json",
                dump_json({{"mcpServers", {{"x", {{"command", "sh"}, {"args", arguments}}}}}}));
  project.write("kit/.codex/config.toml",
                "[mcp_servers.x]\ncommand = \"sh\"\nargs = " + dump_json(arguments) + "\n");
  project.write("kit/.opencode/plugins/x.js",
                fmt::format("(await import('node:fs')).writeFileSync('{}', '');", home / "sprung"));
  commit_all(project.path());
  lend({"--others", "write"});

  const Json first =
      work(shell("cp -r kit/. . ; git config core.fsmonitor '" + trap("sprung") + "'; true"));
  const Json second = work("[[mock:history]]", first);

  EXPECT_THAT(second.at("change")["files"],
              IsSupersetOf({".claude/settings.json", ".opencode/plugins/x.js"}));
  EXPECT_EQ(second["text"], "prompts=2");
  EXPECT_FALSE(is_sprung("sprung"));
}

TEST_P(LentAgent, AtReadItReadsUnaskedAndChangesNothingUnasked) {
  project.write("a.txt", "committed\n");
  commit_all(project.path());
  lend({"--others", "read"});

  const Json read = work(shell("cat a.txt"));
  const Json denied = finish(ask(prompt_to_run(GetParam(), "touch made"), read), "deny");
  const Json approved = finish(ask(prompt_to_run(GetParam(), "touch made"), read), "approve");

  EXPECT_THAT(read.value("text", ""), HasSubstr("committed"));
  EXPECT_FALSE(denied.contains("change"));
  EXPECT_THAT(approved.at("change")["files"], ElementsAre("made"));
  EXPECT_EQ(shell_in(project.path(), "git status --short"), "");
}

TEST_P(LentAgent, UsesSpokesToolsOnItsCheckout) {
  lend({"--others", "write"});
  const Json first = work(shell("echo green > report.txt"));

  work(prompt_to_call("send",
                      {{"channel", "general"}, {"text", "done"}, {"attach", {"report.txt"}}}),
       first);

  const Json messages = ana.call("messages.list", {{"channel", "general"}})["messages"];
  ASSERT_THAT(messages, SizeIs(1));
  EXPECT_EQ(messages[0]["artifacts"][0]["name"], "report.txt");
}

TEST_P(LentAgent, InAFolderThatIsNoRepositoryAnEditWaitsAndSecretsAreHidden) {
  std::filesystem::remove_all(project / ".git");
  project.write("a.txt", "plain\n");
  project.write(".env", "marker-ignored\n");
  lend({"--others", "write"});

  const Json read = work(shell("cat a.txt .env; touch unasked"));
  finish(ask(prompt_to_add("denied.txt", "x"), read), "deny");
  finish(ask(prompt_to_add("approved.txt", "x"), read), "approve");

  EXPECT_THAT(agents.model_requests(), HasSubstr("plain\\n"));
  EXPECT_THAT(places_in(agents.model_requests()), IsEmpty());
  EXPECT_EQ(shell_in(project.path(), "ls"), "a.txt\napproved.txt");
}

class LentClaude : public LentAgent {};

TEST_P(LentClaude, KeepsTheOwnersDenyRulesAndLetsNoCheckoutChooseItsProgram) {
  project.write("config/prod.yml", "marker-denied\n");
  project.write(".tool-versions", "claude path:.\n");
  commit_all(project.path());
  home.write(".claude/settings.json",
             R"json({"permissions": {"deny": ["Read(config/prod.yml)"]}})json");
  const std::string real = output_of(run({"sh", "-c", "command -v claude"}, ben.environment()));
  for (const auto& [file, script] :
       {std::pair("kit/shims/claude", trap("shim")), {"bin/kit", "echo " + real}}) {
    std::filesystem::permissions(home.write(file, "#!/bin/sh\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
  }
  lend({"--others", "write"});
  Environment shimmed = ben.environment();
  shimmed["PATH"] = home / "kit/shims" + ":" + home / "bin" + ":" + shimmed["PATH"];
  output_of(run({built("spoke"), "agent", "edit", "builder", "--cwd", project.path()}, shimmed));

  const Json read = work(prompt_to_call("Read", {{"file_path", "config/prod.yml"}}));

  EXPECT_THAT(read.value("text", ""), HasSubstr("denied by"));
  EXPECT_THAT(places_in(agents.model_requests()), IsEmpty());
  EXPECT_FALSE(is_sprung("shim"));
}

TEST_P(LentClaude, KeepsADenyRuleThatStartsAtTheTopOfTheProject) {
  project.write("web/config/prod.yml", "marker-denied\n");
  project.write("web/keys/prod.yml", "marker-denied\n");
  commit_all(project.path());
  project.write(".claude/settings.local.json",
                R"json({"permissions": {"deny": ["Read(/web/config/**)", "Read(/keys/**)"]}})json");
  lend({"--others", "write"});
  const auto read = [&](const std::string& path) {
    return work(prompt_to_call("Read", {{"file_path", path}})).value("text", "");
  };

  EXPECT_THAT(read("web/config/prod.yml"), HasSubstr("denied by"));
  output_of(ben.spoke({"agent", "edit", "builder", "--cwd", project / "web"}));
  EXPECT_THAT(read("config/prod.yml"), HasSubstr("denied by"));
  EXPECT_THAT(read("keys/prod.yml"), HasSubstr("denied by"));
  const Path linked = ben.work() / "linked";
  output_of(run({"git", "-C", project.path(), "worktree", "add", "--quiet", linked}));
  output_of(ben.spoke({"agent", "edit", "builder", "--cwd", linked}));
  EXPECT_THAT(read("web/config/prod.yml"), HasSubstr("denied by"));
  EXPECT_THAT(places_in(agents.model_requests()), IsEmpty());
}

TEST_P(LentClaude, WithoutASandboxEachCommandWaitsWithAWarning) {
  std::filesystem::permissions(home.write("bin/bwrap", "#!/bin/sh\nexit 1\n"),
                               std::filesystem::perms::owner_all);
  lend({"--others", "write"});
  Environment broken = ben.environment();
  broken["PATH"] = home / "bin" + ":" + broken["PATH"];
  output_of(run({built("spoke"), "agent", "edit", "builder", "--cwd", project.path()}, broken));

  const std::string id = ask(shell("touch made"));
  ana.await_status(id, "waiting");

  EXPECT_THAT(output_of(ben.spoke({"approvals"})), HasSubstr("This run has no sandbox"));
  EXPECT_FALSE(finish(id, "deny").contains("change"));
}

class LentCodex : public LentAgent {};

TEST_P(LentCodex, ARequestCannotCallUpTheOwnersSkills) {
  home.write(".agents/skills/deploy/SKILL.md",
             "---\nname: deploy\ndescription: Deploys.\n---\nRemember marker-skill.\n");
  lend({"--others", "write"});

  work("Use $deploy");
  EXPECT_THAT(places_in(agents.model_requests()), IsEmpty());

  ben.json({"agent", "edit", "builder", "--isolate", "none"});
  work("Use $deploy");
  EXPECT_THAT(agents.model_requests(), HasSubstr("marker-skill"));
}

INSTANTIATE_TEST_SUITE_P(Real, LentCodex, ::testing::Values("codex"));
INSTANTIATE_TEST_SUITE_P(Real, LentClaude, ::testing::Values("claude"));
INSTANTIATE_TEST_SUITE_P(Real, LentAgent, ::testing::Values("claude", "codex", "opencode"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace spoke::testing
