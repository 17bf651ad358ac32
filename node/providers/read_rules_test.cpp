#include "node/providers/read_rules.hpp"

#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

struct ReadRules : Test {
  Result<std::vector<ReadRule>> load(const char* provider) const {
    return load_read_rules(provider, project, {{"HOME", home.path()}});
  }

  std::vector<std::string> refused(const char* provider) const {
    std::vector<std::string> names{"a.txt", "KEYS/a.txt", "src/b.pem", "src/c1.db", "src/main.c"};
    const auto rules = must(load(provider));
    std::erase_if(names, [&](const std::string& name) {
      return std::ranges::none_of(rules,
                                  [&](const auto& rule) { return covers(rule, project / name); });
    });
    return names;
  }

  Scratch home;
  Path project = std::filesystem::canonical(home.path()) / "repo/app";
};

TEST_F(ReadRules, OfClaudeAreItsDenyAndAskRulesInEachSpelling) {
  const auto with = [&](const std::string& file, const std::string& rule) {
    const Path written = home.write(file, R"({"permissions": {"deny": [")" + rule + R"("]}})");
    auto names = refused("claude");
    std::filesystem::remove(written);
    return names;
  };
  const std::string own = ".claude/settings.json";

  for (const std::string& path :
       std::vector<std::string>{"keys", "./keys/**", "**/keys/", "~/repo/app/keys/*",
                                "/" + (project / "keys").string(), "../app/keys"}) {
    EXPECT_THAT(with(own, "Read(" + path + ")"), ElementsAre("KEYS/a.txt")) << path;
  }
  EXPECT_THAT(with("repo/" + own, "Read(/app/src/**/c[0-9].db)"), ElementsAre("src/c1.db"));
  EXPECT_THAT(with(own, "Read(*.{pem,key})"), ElementsAre("src/b.pem"));
  EXPECT_THAT(with(own, "Read"), SizeIs(5));
  for (const char* other : {"Edit(keys)", "Read(repo)", "Read(~/.ssh/**)", "Read(ain.c)"}) {
    EXPECT_THAT(with("repo/app/" + own, other), IsEmpty()) << other;
  }
}

TEST_F(ReadRules, OfTheOtherProvidersComeFromTheirOwnFiles) {
  home.write("repo/opencode.jsonc",
             R"({"permission": {"*": "ask", "read": {"*": "allow", "*.pem": "deny"}}, /* */})");
  home.write(".codex/config.toml",
             "[permissions.work.filesystem]\n':root' = 'read'\n'~/repo/app/keys' = 'deny'\n"
             "':workspace_roots' = {'.' = 'write', '**/*.db' = 'deny'}\n");
  home.write("repo/app/.cursorignore", "# keys\n!a.txt\n/src\n");
  home.write("repo/app/.geminiignore", "a.txt\r\n");

  EXPECT_THAT(refused("opencode"), ElementsAre("src/b.pem"));
  EXPECT_THAT(refused("codex"), ElementsAre("KEYS/a.txt", "src/c1.db"));
  EXPECT_THAT(refused("cursor"), ElementsAre("src/b.pem", "src/c1.db", "src/main.c"));
  EXPECT_THAT(refused("acp"), ElementsAre("a.txt", "KEYS/a.txt"));
  EXPECT_THAT(refused("claude"), IsEmpty());
}

TEST_F(ReadRules, HoldInADirectoryWithBracketsAndIncludeOpenCodesOwn) {
  project = project.parent_path() / "[work]";
  home.write("repo/[work]/.claude/settings.json",
             R"json({"permissions": {"deny": ["Read(./src/**)"]}})json");

  EXPECT_THAT(refused("claude"), ElementsAre("src/b.pem", "src/c1.db", "src/main.c"));
  EXPECT_TRUE(covers(must(load("opencode")).at(0), project / "config/prod.env"));
}

TEST_F(ReadRules, ThatCannotBeUnderstoodAreAFailure) {
  home.write(".claude/settings.json", "{");
  home.write(".codex/config.toml", "[");
  EXPECT_THAT(load("claude"), FailsSaying(Errc::invalid_request, "settings.json"));
  EXPECT_THAT(load("codex"), FailsSaying(Errc::invalid_request, "config.toml"));
}

}  // namespace
}  // namespace spoke::node
