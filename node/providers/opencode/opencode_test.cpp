#include "node/providers/opencode/opencode.hpp"

#include "node/providers/opencode/opencode_database.hpp"
#include "node/providers/testing/played_dialogue.hpp"
#include "shared/sql/database.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

struct OpenCodeTest : Test {
  std::unique_ptr<sql::Database> make_database() const {
    std::filesystem::create_directories(home / "opencode");
    auto db = std::make_unique<sql::Database>(home / "opencode/opencode.db");
    db->run("CREATE TABLE session (id, parent_id, directory)");
    db->run("CREATE TABLE message (id, session_id, time_created, data)");
    db->run("CREATE TABLE part (message_id, data)");
    return db;
  }

  Scratch home;
  Environment environment{{"XDG_DATA_HOME", home.path()}};
};

TEST_F(OpenCodeTest, ASessionIsGoneOnlyIfTheDatabaseCanBeRead) {
  const auto inspect = [&] { return inspect_opencode_session("ses_a", environment); };
  EXPECT_EQ(inspect().exists, Known::unknown);

  const auto db = make_database();
  EXPECT_EQ(inspect().exists, Known::no);

  db->run("INSERT INTO session VALUES ('ses_a', NULL, '/project')");
  EXPECT_THAT(inspect(), FieldsAre(Known::yes, Known::unknown, Path("/project")));
  EXPECT_FALSE(opencode_total_usage("ses_a", environment));
}

TEST_F(OpenCodeTest, NamesTheCallingSessionOnlyWhenThereIsNoDoubt) {
  const auto calling = [&] { return find_calling_opencode_session("/project", environment); };
  const auto db = make_database();
  db->run("INSERT INTO session VALUES ('a', NULL, '/project'), ('b', NULL, '/project')");
  db->run(R"(INSERT INTO message VALUES ('1', 'a', 1, '{"role":"assistant"}'),
                                        ('2', 'b', 2, '{"role":"assistant","time":{"completed":3}}'))");
  EXPECT_EQ(calling(), "a");

  db->run(R"(INSERT INTO message VALUES ('3', 'b', 4, '{"role":"assistant"}'))");
  EXPECT_EQ(calling(), std::nullopt);

  db->run(R"(INSERT INTO part VALUES ('3', '{"tool":"spoke_send","state":{"status":"running"}}'))");
  EXPECT_EQ(calling(), "b");
}

TEST_F(OpenCodeTest, AddsToTheUsersInlineConfigAndLocksItsServer) {
  Turn turn{.launch = {.environment = {{"OPENCODE_CONFIG_CONTENT", R"({"model": "mine"})"}}}};

  const Launch launch = must(opencode_launch(turn, must(OpenCodeServer::choose())));

  Json config = must(parse_json(launch.environment.at("OPENCODE_CONFIG_CONTENT")));
  EXPECT_EQ(config["model"], "mine");
  EXPECT_EQ(config["agent"]["spoke-run"]["permission"]["bash"], "ask");
  EXPECT_THAT(launch.environment, Contains(Pair("OPENCODE_SERVER_PASSWORD", SizeIs(Gt(32)))));

  turn.launch.environment["OPENCODE_CONFIG_CONTENT"] = "[";
  EXPECT_THAT(opencode_launch(turn, must(OpenCodeServer::choose())),
              FailsSaying(Errc::invalid_request, "unset"));
}

TEST_F(OpenCodeTest, AtReadTheProjectsServersStayOff) {
  home.write("project/opencode.json", R"({"mcp": {
      "near": {"type": "local", "command": ["tool"]},
      "far": {"type": "remote", "url": "http://a.invalid"}}})");
  const Turn turn{.launch = {.directory = home / "project", .environment = {{"HOME", home.path()}}},
                  .level = Level::read};

  const Launch launch = must(opencode_launch(turn, must(OpenCodeServer::choose())));

  Json config = must(parse_json(launch.environment.at("OPENCODE_CONFIG_CONTENT")));
  EXPECT_EQ(config["mcp"]["near"]["enabled"], false);
  EXPECT_EQ(config["mcp"]["far"]["enabled"], false);
}

TEST_F(OpenCodeTest, KeepsADenialFromTheProjectsOpenCodeFolder) {
  home.write(".opencode/opencode.json", R"({"permission": {"edit": "deny"}})");
  const Turn turn{.launch = {.directory = home.path()}, .level = Level::write};

  const Launch launch = must(opencode_launch(turn, must(OpenCodeServer::choose())));

  Json config = must(parse_json(launch.environment.at("OPENCODE_CONFIG_CONTENT")));
  EXPECT_EQ(config["agent"]["spoke-run"]["permission"]["edit"], "deny");
}

TEST_F(OpenCodeTest, KeepsADenialInEachOfItsFormsAndPlaces) {
  home.write("project/.git/HEAD", "");
  const Turn turn{
      .launch = {.directory = home / "project/web", .environment = {{"HOME", home.path()}}},
      .level = Level::write};
  const auto rule_for_edits = [&] {
    const Launch launch = must(opencode_launch(turn, must(OpenCodeServer::choose())));
    Json config = must(parse_json(launch.environment.at("OPENCODE_CONFIG_CONTENT")));
    return Json(config["agent"]["spoke-run"]["permission"]["edit"]);
  };
  EXPECT_EQ(rule_for_edits(), "ask");

  for (const char* file : {"project/opencode.json", ".opencode/opencode.json"}) {
    for (const char* denial : {R"({"permission": "deny"})", R"({"permission": {"*": "deny"}})",
                               R"({"tools": {"write": false}})"}) {
      home.write(file, denial);
      EXPECT_EQ(rule_for_edits(), "deny") << file << denial;
    }
    home.write(file, "");
  }
}

TEST_F(OpenCodeTest, AFileThatAConfigNamesIsFoundBesideThatConfig) {
  home.write("opencode.json",
             R"({"keys": ["{file:key}", "{file:~/key}", "{file:/key}", "{file:{env:KEY}}"]})");

  EXPECT_THAT(must(opencode_owners_config(home.path(), environment))["keys"],
              ElementsAre("{file:" + home / "key" + "}", "{file:~/key}", "{file:/key}",
                          "{file:{env:KEY}}"));
}

TEST_F(OpenCodeTest, ATurnThatIsCancelledWhileItIsPreparedStartsNoProgram) {
  const Turn turn{.launch = {{"/bin/sh", "-c", "echo > started"}, home.path()}, .prompt = "hello"};
  RecordedTurn running(kOpenCodeProvider, turn);

  running.cancel();

  EXPECT_EQ(running.finish().ending(), "cancelled");
  EXPECT_EQ(home.read("started"), "");
  RecordedTurn(kOpenCodeProvider, turn).finish();
  EXPECT_EQ(home.read("started"), "\n");
}

TEST_F(OpenCodeTest, AFailureToPrepareEndsTheTurnWithItsHint) {
  const Turn turn{.launch = {{"/bin/sh"}, home.path(), {{kOpenCodeConfigVariable, "["}}},
                  .prompt = "hello"};

  EXPECT_THAT(RecordedTurn(kOpenCodeProvider, turn).finish().ending(),
              AllOf(StartsWith("provider_error"), HasSubstr("unset it")));
}

}  // namespace
}  // namespace spoke::node
