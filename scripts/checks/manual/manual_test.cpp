#include <fmt/core.h>

#include <regex>

#include "node/share/stand_in/stand_in.hpp"
#include "scripts/checks/manual/readme.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/test_node.hpp"

// The commands here are read from the pages, so that a page cannot drift from the programs.
namespace spoke::testing {
namespace {

using ::testing::HasSubstr;

// Machine A runs `spoke up`, as scripts/run.sh does once it has built it.
struct Readme : ::testing::Test {
  Readme() { up->await_output("Ctrl-C stops it"); }

  Environment variables() const {
    Environment all = cloudflared.client_environment();
    all["PATH"] = fmt::format("{}:{}:{}:/usr/bin:/bin", Path(built("spoke")).parent_path().string(),
                              Path(cloudflared.path()).parent_path().string(), user / "bin");
    all["HOME"] = user.path();
    all["USER"] = "ada";
    all["BROWSER"] = "true";
    all["SPOKE_LISTEN"] = all["SPOKE_HTTP_LISTEN"] = "127.0.0.1:0";
    return all;
  }

  static std::string type(const TestNode& machine, const std::string& command) {
    return output_of(run({"sh", "-c", command}, machine.environment()));
  }

  Scratch user;
  StandInCloudflared cloudflared;
  TestNode a{variables()};
  TestNode b{variables()};
  std::unique_ptr<Child> up = a.spawn({"up"});
};

TEST_F(Readme, TwoMachinesTalkThroughATunnel) {
  std::unique_ptr<Child> sharing;
  std::map<std::string, std::string> printed;
  std::string promised;
  for (const auto& [command, comment] : readme_examples("Two machines")) {
    const std::string verb = split(command, " ").at(1);
    const TestNode& machine = comment.starts_with("B") ? b : a;
    if (verb == "share") {
      const Words on_terminal{"script", "--quiet", "--return", "--command", command, "/dev/null"};
      sharing = std::make_unique<Child>(on_terminal, machine.environment(), "y\n");
      sharing->await_output("To stop sharing");
      continue;
    }
    printed[verb] =
        type(machine, std::regex_replace(command, std::regex("LINK"), printed["invite"]));
    if (verb == "ask") promised = comment;
  }

  ASSERT_TRUE(sharing);
  EXPECT_THAT(printed.at("join"), HasSubstr(cloudflared.launches().at(0).url));
  EXPECT_EQ(printed.at("ask"), "HELLO FROM A");
  EXPECT_THAT(promised, HasSubstr(printed.at("ask")));
  EXPECT_THAT(printed.at("open"), HasSubstr("/join#"));
  b.json({"stop"});
  a.json({"share", "--stop"});
  EXPECT_EQ(sharing->wait().code, 0);
}

TEST_F(Readme, ASessionOfClaudeCodeBecomesTheAgentThatIsMentioned) {
  user.write("src/app/README", "");
  // It starts the server that `spoke setup` gave it, as Claude Code does, and is told to register.
  const std::string claude = user.write("bin/claude", R"sh(#!/bin/sh
[ $# = 0 ] || exit 1
export CLAUDE_CODE_SESSION_ID=0b0e5c7e-6f0a-4c56-9d0c-3f6f1c2a7d11
"$(grep '"command"' ~/.claude.json | cut -d '"' -f 4)" mcp <<END
{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"clientInfo":{"name":"claude-code"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"register"}}
END
)sh");
  std::filesystem::permissions(claude, std::filesystem::perms::owner_all);

  for (const Line& line : readme_examples("Your own sessions")) type(a, line.command);

  const Json runs = a.json({"run", "list"})["runs"];
  ASSERT_EQ(runs.size(), 1);
  EXPECT_EQ(runs[0]["agent"], "claude-app");
}

TEST(Manual, UsesOnlyCommandsAndFlagsThatExist) {
  std::string pages = must(read_file(source_path("README.md")));
  for (const auto& file : std::filesystem::directory_iterator(source_path("docs"))) {
    if (file.path().filename() == "commands.md") continue;  // It is the help itself.
    if (file.path().extension() == ".md") pages += must(read_file(file));
  }
  std::set<std::string> uses;
  const std::regex use(R"((?:^|[\n` (])(spoke(?:-hub)? (?!spoke)[a-z][^`\n|&#$)]*))");
  for (std::sregex_iterator each(pages.begin(), pages.end(), use), end; each != end; ++each) {
    uses.insert((*each)[1]);
  }
  ASSERT_THAT(uses, ::testing::Contains("spoke setup --remove"));

  std::map<Words, std::string> helps;
  const auto help_of = [&](Words command) {
    if (helps.contains(command)) return helps[command];
    std::string& help = helps[command];
    command.emplace_back("--help");
    return help = output_of(run(command));
  };
  for (const std::string& each : uses) {
    const Words words = split(each.substr(0, each.find(" -- ")), " []");
    Words command{built(words.front())};
    for (const std::string& word : Words(words.begin() + 1, words.end())) {
      const std::string help = help_of(command);
      if (word.starts_with("--")) {
        EXPECT_THAT(help + help_of({command.front()}), HasSubstr(word + " ")) << each;
      } else if (word == words.at(command.size()) && help.find("[COMMAND]") != std::string::npos &&
                 std::islower(word.front()) != 0) {
        EXPECT_THAT(help, HasSubstr(fmt::format("\n  {} ", word))) << each;
        command.push_back(word);
      }
    }
  }
}

}  // namespace
}  // namespace spoke::testing
