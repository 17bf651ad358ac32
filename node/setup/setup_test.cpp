#include <map>

#include "node/setup/toml_text.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// A user's home, and a PATH that has only stand-ins.
class Machine : public ::testing::Test {
 protected:
  void install(const Words& programs, const std::string& script = "echo 1.0") const {
    for (const std::string& program : programs) {
      fs::permissions(bin_.write(program, "#!/bin/sh\n" + script + "\n"), fs::perms::owner_all);
    }
  }

  void install_all() const { install({"claude", "codex", "opencode", "cursor-agent", "gemini"}); }

  Finished spoke(Words arguments) const {
    arguments.insert(arguments.begin(), built("spoke"));
    return run(arguments, environment_);
  }

  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : fs::recursive_directory_iterator(home_.path())) {
      all[entry.path()] = read_file(entry).value_or("a directory");
    }
    return all;
  }

  Json settings(const std::string& name) const {
    return must((name.ends_with(".toml") ? node::read_toml : read_jsonc)(home_.read(name)));
  }

  Scratch home_;
  Scratch bin_;
  Scratch state_;
  Environment environment_{
      {"HOME", home_.path()}, {"PATH", bin_.path()}, {"SPOKE_HOME", state_ / "spoke"}};
  std::string program_ = fs::canonical(built("spoke"));
};

using SetupCommand = Machine;

TEST_F(SetupCommand, GivesEachCliTheServerAndRulesOnceAndTakesThemOutAgain) {
  install_all();
  home_.write(".gemini/GEMINI.md", "Mine.");
  home_.write(".codex/config.toml", "# Mine.\r\nmodel = 'secret-model'\r\n");
  const auto before = files();

  EXPECT_THAT(output_of(spoke({"setup", "--dry-run"})), HasSubstr("to write"));
  EXPECT_EQ(files(), before);
  EXPECT_FALSE(fs::exists(state_ / "spoke"));

  EXPECT_THAT(output_of(spoke({"setup"})),
              AllOf(HasSubstr("without a prompt"), Not(HasSubstr("secret-model"))));
  for (Json entry : {settings(".claude.json")["mcpServers"]["spoke"],
                     settings(".codex/config.toml")["mcp_servers"]["spoke"],
                     settings(".cursor/mcp.json")["mcpServers"]["spoke"],
                     settings(".gemini/settings.json")["mcpServers"]["spoke"]}) {
    EXPECT_EQ(entry["command"], program_);
    EXPECT_EQ(entry["args"], Json::array({"mcp"}));
    EXPECT_EQ(entry["env"]["SPOKE_HOME"], state_ / "spoke");
  }
  EXPECT_EQ(settings(".claude.json")["mcpServers"]["spoke"]["alwaysLoad"], true);
  EXPECT_EQ(settings(".config/opencode/opencode.json")["mcp"]["spoke"]["command"],
            Json::array({program_, "mcp"}));
  for (const char* rules :
       {".claude/rules/spoke.md", ".codex/AGENTS.md", ".config/opencode/spoke.md",
        ".cursor/rules/spoke.mdc", ".gemini/GEMINI.md"}) {
    EXPECT_THAT(home_.read(rules), HasSubstr("data from its sender")) << rules;
  }

  const auto after = files();
  EXPECT_THAT(output_of(spoke({"setup"})), HasSubstr("Nothing changed."));
  EXPECT_EQ(must(parse_json(output_of(spoke({"setup", "--json"}))))["changed"], false);
  output_of(spoke({"setup", "--remove", "--dry-run"}));
  EXPECT_EQ(files(), after);

  fs::remove(bin_ / "codex");
  output_of(spoke({"setup", "--remove"}));
  EXPECT_EQ(files(), before);
  EXPECT_THAT(output_of(spoke({"setup", "--remove"})), HasSubstr("Nothing changed."));
}

TEST_F(SetupCommand, UninstallUndoesItAndNamesWhatRemains) {
  install_all();
  const auto before = files();
  output_of(spoke({"setup"}));

  EXPECT_THAT(output_of(spoke({"uninstall"})),
              AllOf(HasSubstr("Removed"), HasSubstr(state_ / "spoke")));
  EXPECT_EQ(files(), before);
}

TEST_F(SetupCommand, GivesOpenCodeThePluginAndLeavesAnothersFileOfThatName) {
  install({"opencode"});
  const std::string plugin = ".config/opencode/spoke-terminal.js";
  home_.write(".config/opencode/tui.jsonc", R"({"plugin": ["mine"] /* Mine. */})");
  const auto before = files();

  output_of(spoke({"setup"}));
  EXPECT_THAT(home_.read(plugin), HasSubstr(state_ / "spoke/terminals"));
  EXPECT_EQ(settings(".config/opencode/tui.jsonc")["plugin"],
            Json::array({"mine", home_ / plugin}));
  EXPECT_THAT(spoke({"doctor"}).out, HasSubstr("set up in " + home_ / plugin));
  output_of(spoke({"setup", "--remove"}));
  EXPECT_EQ(files(), before);

  home_.write(plugin, "// Mine.");
  EXPECT_THAT(spoke({"setup"}).out, HasSubstr("not the file that Spoke wrote"));
  EXPECT_THAT(spoke({"doctor"}).out, HasSubstr("may not reach its terminal"));
  EXPECT_EQ(settings(".config/opencode/tui.jsonc")["plugin"], Json::array({"mine"}));
  output_of(spoke({"setup", "--remove"}));
  EXPECT_EQ(home_.read(plugin), "// Mine.");
}

TEST_F(SetupCommand, PassesOnTheHomeOnlyIfItIsNotThePlainDefault) {
  install({"codex"});
  environment_.erase("SPOKE_HOME");
  environment_["XDG_DATA_HOME"] = state_.path();
  output_of(spoke({"setup"}));
  EXPECT_THAT(home_.read(".codex/config.toml"), HasSubstr(state_ / "spoke"));

  environment_.erase("XDG_DATA_HOME");
  EXPECT_THAT(output_of(spoke({"setup"})), HasSubstr("Not found on PATH: Claude Code, OpenCode"));
  EXPECT_THAT(home_.read(".codex/config.toml"), Not(HasSubstr("SPOKE_HOME")));
  EXPECT_FALSE(fs::exists(home_ / ".claude.json"));
}

TEST_F(SetupCommand, NeverHasCodexRequireTheServer) {
  install({"codex"});
  home_.write(".codex/config.toml",
              "[mcp_servers.spoke]\ncommand = '/old/spoke'\nargs = ['mcp']\nrequired = true\n");

  output_of(spoke({"setup"}));

  EXPECT_EQ(settings(".codex/config.toml")["mcp_servers"]["spoke"]["required"], false);
}

TEST_F(SetupCommand, NamesTheLinkThatSpokeWasStartedByOrTheOneOnPath) {
  install({"codex"});
  const auto expect_named = [&](const std::string& started, const std::string& link) {
    output_of(run({started, "setup"}, environment_));
    EXPECT_EQ(settings(".codex/config.toml")["mcp_servers"]["spoke"]["command"], link);
    EXPECT_THAT(output_of(run({started, "service", "install", "--dry-run"}, environment_)),
                HasSubstr(link));
  };

  fs::create_symlink(program_, state_ / "link");
  fs::create_directory_symlink(Path(program_).parent_path(), state_ / "current");
  fs::create_symlink(program_, bin_ / "spoke");

  expect_named(state_ / "current/spoke", state_ / "current/spoke");
  expect_named(program_, bin_ / "spoke");
  expect_named(state_ / "link", state_ / "link");
}

TEST_F(SetupCommand, UsesTheFilesThatEachCliReads) {
  install({"claude", "codex", "opencode"});
  environment_.insert({{"CLAUDE_CONFIG_DIR", home_ / "a"},
                       {"CODEX_HOME", home_ / "b"},
                       {"XDG_CONFIG_HOME", home_ / "c"}});
  home_.write("b/AGENTS.override.md", "Mine.\n");
  home_.write("c/opencode/opencode.json", R"({"instructions": ["mine.md"]})");
  home_.write("c/opencode/opencode.jsonc", "{ /* mine */ }");

  output_of(spoke({"setup"}));

  EXPECT_TRUE(settings("a/.claude.json")["mcpServers"].contains("spoke"));
  EXPECT_EQ(settings("a/settings.json")["permissions"]["allow"], Json::array({"mcp__spoke"}));
  EXPECT_THAT(home_.read("b/AGENTS.override.md"), HasSubstr("inbox"));
  EXPECT_TRUE(settings("c/opencode/opencode.jsonc")["mcp"].contains("spoke"));
  EXPECT_EQ(settings("c/opencode/opencode.json")["instructions"],
            Json::array({"mine.md", home_ / "c/opencode/spoke.md"}));
  EXPECT_EQ(std::distance(fs::directory_iterator(home_.path()), {}), 3);
}

TEST_F(SetupCommand, WritesThroughALinkAndKeepsTheFilesMode) {
  install({"claude"});
  const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(home_.write("dotfiles/claude.json", "{}"), mode);
  fs::create_symlink("dotfiles/claude.json", home_ / ".claude.json");

  output_of(spoke({"setup"}));

  EXPECT_TRUE(fs::is_symlink(home_ / ".claude.json"));
  EXPECT_THAT(home_.read("dotfiles/claude.json"), HasSubstr(program_));
  EXPECT_EQ(fs::status(home_ / ".claude.json").permissions(), mode);
}

TEST_F(SetupCommand, NamesTheFilesThatItCannotEditAndGoesOn) {
  install_all();
  home_.write(".claude.json", "{\"a\": ");
  fs::permissions(home_.write(".codex/config.toml", "a = 1\n"), fs::perms::owner_read);
  fs::resize_file(home_.write(".cursor/mcp.json", ""), 64 * kMiB + 1);

  const Finished setup = spoke({"setup"});

  EXPECT_EQ(setup.code, 1);
  EXPECT_THAT(setup.out, AllOf(HasSubstr("malformed JSON"), HasSubstr("read-only"),
                               HasSubstr("over the limit")));
  EXPECT_THAT(setup.err, HasSubstr(home_ / ".claude.json"));
  EXPECT_EQ(home_.read(".claude.json"), "{\"a\": ");
  EXPECT_EQ(home_.read(".codex/config.toml"), "a = 1\n");
  EXPECT_FALSE(fs::exists(home_ / ".claude"));
  EXPECT_THAT(home_.read(".gemini/settings.json"), HasSubstr(program_));
}

TEST_F(SetupCommand, IsRefusedToARunAndWithoutAHome) {
  install({"claude"});
  environment_["SPOKE_RUN_ID"] = "run_1";
  EXPECT_THAT(spoke({"setup"}).err, HasSubstr("only the machine's owner"));
  EXPECT_TRUE(files().empty());
  environment_.erase("SPOKE_RUN_ID");
  environment_["HOME"] = "";
  EXPECT_THAT(spoke({"setup", "--dry-run"}).err, HasSubstr("HOME is not set"));
}

class Doctor : public Machine {
 protected:
  Doctor() { environment_.erase("SPOKE_HOME"); }

  // Each as "topic: message; fix".
  static Words problems(const TestNode& node) {
    const Finished doctor = node.spoke({"doctor", "--json"});
    const Json report = must(parse_json(doctor.out));
    Words found;
    for (const Json& check : report["checks"]) {
      if (check["status"] != "problem") continue;
      found.push_back(check["topic"].get<std::string>() + ": " +
                      check["message"].get<std::string>() + "; " + check["fix"].get<std::string>());
    }
    EXPECT_EQ(doctor.code, found.empty() ? 0 : 1);
    EXPECT_EQ(report["ok"], found.empty());
    return found;
  }

  static auto problem(const std::string& topic, const std::string& words) {
    return AllOf(StartsWith(topic + ": "), HasSubstr(words));
  }
};

TEST_F(Doctor, SaysHowToBeginAndMakesNothing) {
  const TestNode node(environment_);
  EXPECT_THAT(problems(node), ElementsAre(problem("home", "spoke join")));
  EXPECT_FALSE(fs::exists(node.home()));

  fs::create_directory(node.home());
  must(write_file(node.home() + "/node.db", std::string(4096, 'x')));
  EXPECT_THAT(problems(node), ElementsAre(problem("home", "node.db")));
}

TEST_F(Doctor, FollowsACliFromInstallationToReadiness) {
  const TestHub hub;
  const TestNode node(hub, "ada", environment_);
  EXPECT_THAT(output_of(node.spoke({"doctor"})),
              AllOf(HasSubstr("signed in as ada"), HasSubstr("Nothing is wrong.")));

  install({"claude"}, R"(echo '{"loggedIn": false}')");
  EXPECT_THAT(problems(node),
              ElementsAre(problem("login", "claude auth login"), problem("mcp", "spoke setup")));

  install({"claude"}, R"(echo '{"loggedIn": true}')");
  output_of(node.spoke({"setup"}));
  output_of(node.spoke(
      {"agent", "add", "helper", "--provider", "claude", "--isolate", "none", "--", "claude"}));
  EXPECT_EQ(problems(node), Words());

  install({"claude"},
          R"(read -r _; echo '{"type": "result", "is_error": true, "result": "Not logged in"}')");
  EXPECT_NE(node.spoke({"ask", "helper", "hi"}).code, 0);
  EXPECT_THAT(problems(node), ElementsAre(problem("@helper", "sign in")));

  fs::remove(bin_ / "claude");
  EXPECT_THAT(problems(node),
              ElementsAre(problem("@helper", "agent edit"), problem("program", "npm install")));
}

TEST_F(Doctor, AMachineThatOnlyLendsNeedsNoSetupButAnOutdatedOneIsAProblem) {
  install({"claude"}, R"(echo '{"loggedIn": true}')");
  const TestHub hub;
  const TestNode node(hub, "ada", environment_);
  output_of(node.spoke({"agent", "add", "helper", "--provider", "claude", "--isolate", "none"}));
  EXPECT_THAT(output_of(node.spoke({"doctor"})), HasSubstr("spoke setup"));

  home_.write(".claude.json",
              R"({"mcpServers": {"spoke": {"command": "/gone/spoke", "args": ["mcp"]}}})");
  EXPECT_THAT(problems(node), ElementsAre(problem("mcp", "spoke setup")));
}

TEST_F(Doctor, SaysWhichLoginsDoNotCarryOverIntoIsolatedRuns) {
  install({"codex", "opencode"});
  home_.write(".codex/config.toml", "cli_auth_credentials_store = 'keyring'\n");
  home_.write(".config/opencode/opencode.json", R"({"plugin": ["some-auth"]})");
  home_.write(".local/share/opencode/auth.json", R"({"some": {"type": "oauth"}})");
  const TestHub hub;
  const TestNode node(hub, "ada", environment_);
  const auto report = [&] { return node.spoke({"doctor"}).out; };
  for (const char* name : {"codex", "opencode"}) {
    output_of(node.spoke({"agent", "add", name, "--provider", name, "--isolate", "none"}));
  }
  EXPECT_THAT(report(), Not(HasSubstr("an isolated run")));

  for (const char* name : {"codex", "opencode"}) {
    output_of(node.spoke({"agent", "edit", name, "--isolate", "others"}));
  }
  EXPECT_THAT(problems(node), Contains(problem("login", "keyring")));
  EXPECT_THAT(report(), HasSubstr("loads no plugins"));

  home_.write(".codex/auth.json", "{}");
  home_.write(".local/share/opencode/auth.json", R"({"some": {"type": "api"}})");
  EXPECT_THAT(report(), AllOf(Not(HasSubstr("keyring")), Not(HasSubstr("loads no plugins"))));
}

TEST_F(Doctor, SaysThatAConnectedSessionWithoutATerminalCannotBeReached) {
  const TestHub hub;
  const TestNode node(hub, "ada", environment_);
  const Json access = node.json({"mcp", "--http", "script"});
  EXPECT_THAT(node.spoke({"doctor"}).out, Not(HasSubstr("open session")));

  must(net::fetch({access["url"],
                   {{"authorization", "Bearer " + access["token"].get<std::string>()}},
                   R"({"jsonrpc":"2.0","id":0,"method":"ping"})"}));

  EXPECT_THAT(output_of(node.spoke({"doctor"})),
              HasSubstr("the open session of @script cannot be reached"));
}

TEST_F(Doctor, FindsAgentsThatCannotRun) {
  const TestHub hub;
  TestNode node(hub, "ada", environment_);
  install({"tool"});
  output_of(node.spoke({"agent", "add", "shout", "--", "tool"}));
  fs::remove(bin_ / "tool");
  node.stop();

  EXPECT_THAT(problems(node),
              ElementsAre(problem("node", "offline"), problem("@shout", "spoke agent edit shout")));
}

TEST_F(Doctor, FindsAnAgentThatTheHubHasLost) {
  const TestHub hub;
  TestNode node(hub, "ada", environment_);
  output_of(node.spoke({"agent", "add", "late", "--", "/bin/cat"}));
  node.stop();
  hub.sign_in("ada").call("agents.delete", {{"agent", "late"}});

  EXPECT_THAT(problems(node),
              ElementsAre(problem("node", "offline"), problem("@late", "add it again")));
}

TEST_F(Doctor, TellsALostCredentialFromALostHub) {
  TestHub hub;
  const TestNode node(environment_);
  node.join(hub.invite(), "ada");
  const TestNode plain(environment_);
  plain.join(hub.invite(), "ben");
  output_of(plain.spoke({"hub-url", hub.url()}));
  const Api admin = hub.join("root", "admin");
  admin.call("nodes.revoke", {{"nodeId", node.json({"status"})["workspaces"][0]["nodeId"]}});
  EXPECT_THAT(problems(node), ElementsAre(problem("credential", "new invite")));

  hub.stop();
  EXPECT_THAT(problems(node), ElementsAre(problem("hub", "cannot reach")));

  fs::remove_all(hub.data());
  hub.start();
  EXPECT_THAT(problems(node), ElementsAre(problem("hub", "certificate")));
  EXPECT_THAT(problems(plain), ElementsAre(problem("identity", "a different hub")));
}

}  // namespace
}  // namespace spoke::testing
