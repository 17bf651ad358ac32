#include "shared/api/limits.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Attachments, GoFromOneMachineToAnotherInPieces) {
  const TestHub hub({"--max-request-bytes", "262144", "--max-artifact-bytes", "400000"});
  const TestNode ada(hub, "ada");
  const TestNode ben(hub, "ben");
  std::string bytes(256 * kKiB, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i % 251);
  const std::string file = ada.work().write("[a, b].bin", bytes);

  const Json message = ada.json({"send", "general", "--attach", file, "see", "--attach",
                                 ada.work().write("empty", "")})["message"];
  const std::string id = message["artifacts"][0]["id"];

  EXPECT_THAT(output_of(ben.spoke({"history", "general"})), HasSubstr("[a, b].bin"));
  EXPECT_THAT(output_of(ben.spoke({"artifact", "list", "--thread", message["threadId"]})),
              HasSubstr(id + "  262144"));
  const auto get_here = [&] {
    return run({"sh", "-c", R"(cd "$0" && spoke artifact get "$1")", ben.work().path(), id},
               ben.environment());
  };
  EXPECT_EQ(output_of(get_here()), "_a_b_.bin");
  EXPECT_TRUE(ben.work().read("_a_b_.bin") == bytes);
  EXPECT_THAT(get_here().err, HasSubstr("File exists"));
  EXPECT_EQ(
      output_of(ben.spoke({"artifact", "get", message["artifacts"][1]["id"], "--output", "-"})),
      "");

  const auto refusal = [&](const std::string& path) {
    return ada.spoke({"send", "general", "no", "--attach", path}).err;
  };
  EXPECT_THAT(refusal(ada.work().write("big", bytes + bytes)), HasSubstr("over the limit"));
  EXPECT_THAT(refusal(ada.work() / "missing"), HasSubstr("No such file"));
  EXPECT_THAT(refusal(ada.work().path()), HasSubstr("not a regular file"));
  EXPECT_THAT(hub.sign_in("ada").texts("general"), ElementsAre("see"));
}

TEST(Attachments, ReachAnAgentUnderSafeNamesAndGoWithItsRun) {
  const TestHub hub;
  const Scratch temporary;
  const TestNode ada(hub, "ada");
  TestNode ben(hub, "ben", {{"TMPDIR", temporary.path()}});
  ben.add_agent("reader", R"(cd "${SPOKE_ATTACHMENTS:?}" && grep -r . . | sort)");
  ben.add_agent("stuck", "echo started; sleep 600");
  const std::string one = ada.work().write("a/$(x) y", "one");
  const std::string two = ada.work().write("b/$(X) Y", "two");

  EXPECT_EQ(output_of(ada.spoke({"ask", "reader", "read", "--attach", one, "--attach", two})),
            "./2-_X_Y:two\n./_x_y:one");
  EXPECT_TRUE(fs::is_empty(temporary.path()));

  const auto asking = ada.spawn({"ask", "stuck", "read", "--attach", one});
  asking->await_output("started");
  EXPECT_EQ(fs::directory_iterator(temporary.path())->status().permissions(), fs::perms::owner_all);
  ben.kill();
  ben.start();
  EXPECT_THAT(asking->wait().err, HasSubstr("interrupted"));
  EXPECT_TRUE(fs::is_empty(temporary.path()));
}

TEST(Attachments, KeepTheirNamesInAnyScript) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  ben.add_agent("lister", R"(LC_ALL=C ls "$SPOKE_ATTACHMENTS")");
  Words command{"ask", "lister", "go"};
  for (const char* name : {"旧版.txt", "新版.txt", "договор.pdf", "Договор.pdf"}) {
    command.insert(command.end(), {"--attach", ben.work().write(name, "text")});
  }

  EXPECT_EQ(output_of(ben.spoke(command)), "2-Договор.pdf\nдоговор.pdf\n新版.txt\n旧版.txt");
}

TEST(Attachments, AnAgentSendsOnlyFilesInsideItsDirectory) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  const Api ada = hub.join("ada");
  const Scratch elsewhere;
  const std::string secret = elsewhere.write("secret", "secret");
  ben.work().write("out/report", "report");
  fs::create_symlink("out/report", ben.work() / "inner");
  fs::create_symlink(secret, ben.work() / "outer");
  fs::create_directory_symlink(elsewhere.path(), ben.work() / "door");
  const std::string script = R"sh(spoke send general here --attach "$(cat)" 2>&1 || true)sh";
  ben.add_agent("sender", script);
  output_of(ben.spoke({"agent", "add", "above", "--cwd", Path(ben.home()).parent_path(), "--others",
                       "read", "--", "sh", "-c", script}));
  ben.add_agent("caller", R"(spoke call artifacts.upload '{"name":"a","data":""}' 2>&1 || true)");
  const auto answer = [&](const char* agent, const std::string& path) {
    return ada.await_end(ada.ask(agent, path))["text"].get<std::string>();
  };

  for (const std::string& path :
       Words{secret, "outer", "door/secret",
             "out/../../" + elsewhere.path().filename().string() + "/secret"}) {
    EXPECT_THAT(answer("@sender", path), HasSubstr("only files inside")) << path;
  }
  fs::create_symlink(ben.work().write(".env", "key"), ben.work() / "plain");
  ben.work().write("out/.git/config", "token");
  for (const char* path : {".env", "plain", "out/.git/config"}) {
    EXPECT_THAT(answer("@sender", path), HasSubstr("a hidden file")) << path;
  }
  EXPECT_THAT(answer("@above", "home/node.json"), HasSubstr("only files inside"));
  EXPECT_THAT(answer("@caller", "go"), HasSubstr("only files inside"));
  EXPECT_THAT(ada.texts("general"), IsEmpty());

  const std::string id = ada.ask("@sender", "inner");
  ada.await_end(id);
  const Json produced = ada.call("artifacts.list", {{"runId", id}})["artifacts"];
  ASSERT_THAT(column(produced, "name"), ElementsAre("inner"));
  EXPECT_EQ(produced[0]["size"], 6);
}

TEST(Attachments, TheSendToolTakesPathsFromTheAgentsDirectory) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  const Api ada = hub.join("ada");
  ben.work().write("notes.md", "notes");
  ben.add_agent(
      "tool",
      R"(curl -sS "$SPOKE_NODE_URL/mcp" -H "authorization: Bearer $SPOKE_RUN_TOKEN" -H content-type:application/json -d @-)");
  const auto send = [&](const Json& attach) {
    const Json arguments{{"channel", "general"}, {"text", "see"}, {"attach", attach}};
    const Json call{{"jsonrpc", "2.0"},
                    {"id", 1},
                    {"method", "tools/call"},
                    {"params", {{"name", "send"}, {"arguments", arguments}}}};
    return ada.await_end(ada.ask("@tool", dump_json(call)))["text"].get<std::string>();
  };

  EXPECT_THAT(send({"notes.md", "../other"}), HasSubstr("only files inside"));
  EXPECT_THAT(send({"notes.md"}), HasSubstr("notes.md"));
  const Json messages = ada.call("messages.list", {{"channel", "general"}})["messages"];
  ASSERT_EQ(messages.size(), 1);
  EXPECT_THAT(column(messages[0]["artifacts"], "size"), ElementsAre(5));
}

}  // namespace
}  // namespace spoke::testing
