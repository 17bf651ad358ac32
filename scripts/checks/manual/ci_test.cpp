#include <fmt/core.h>

#include "scripts/checks/manual/source.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// `job` is a machine that has only the two variables.
struct FromCi : ::testing::Test {
  FromCi() {
    ben.add_agent(
        "reviewer",
        R"(echo Reading.; grep -q bug "${SPOKE_ATTACHMENTS:?}/stdin.patch" && echo REJECT || echo APPROVE)",
        {"--others", "deny"});
    ben.add_agent("slow", "until [ -e go ]; do sleep 0.02; done; echo done");
    ben.json({"agent", "allow", "reviewer", "ci", "read"});
  }

  Environment variables(const std::string& url) const {
    return {{"SPOKE_HUB_URL", url}, {"SPOKE_API_KEY", key["token"]}};
  }

  static Json failure_of(const Finished& finished, int code = 1) {
    EXPECT_EQ(finished.code, code);
    return must(parse_json(finished.out)).at("error");
  }

  TestHub hub;
  Api ada = hub.join("ada", "admin");
  Json key = ada.call("keys.create", {{"name", "ci"}});
  TestNode ben{hub, "ben"};
  TestNode job{variables(key["hubUrl"])};
};

TEST_F(FromCi, TheManualsScriptExitsByTheVerdictTenAtOnce) {
  const std::string page = must(read_file(source_path("docs/apps.md")));
  const auto start = page.find("```bash\n") + 8;
  const std::string script = page.substr(start, page.find("```", start) - start);
  Environment environment = job.environment();
  environment["PATH"] = Path(built("spoke")).parent_path().string() + ":/usr/bin:/bin";
  std::vector<std::unique_ptr<Child>> jobs;
  for (int n = 0; n < 10; ++n) {
    const auto git = fmt::format("git() {{ echo 'diff --git a/a b/a'; echo +{}; }}\n",
                                 n % 2 == 0 ? "fix" : "bug");
    jobs.push_back(std::make_unique<Child>(Words{"bash", "-c", git + script}, environment));
  }

  ASSERT_THAT(key["hubUrl"].get<std::string>(), ::testing::StartsWith("https://"));
  for (std::size_t n = 0; n < jobs.size(); ++n) {
    const Finished finished = jobs[n]->wait();
    EXPECT_EQ(finished.code, n % 2) << finished.err;
    EXPECT_THAT(finished.out, HasSubstr(n % 2 == 0 ? "APPROVE" : "REJECT"));
  }
  EXPECT_FALSE(std::filesystem::exists(job.home()));
}

TEST_F(FromCi, TheUsualCommandsWorkAndWriteNoState) {
  output_of(job.spoke({"send", "general", "hello", "--attach",
                       job.work().write("big", std::string(3 * kMiB, 'x'))}));
  for (const Words& command : std::vector<Words>{{"status"},
                                                 {"agent", "list"},
                                                 {"run", "list"},
                                                 {"usage"},
                                                 {"inbox"},
                                                 {"task", "create", "later"},
                                                 {"task", "claim"}}) {
    EXPECT_EQ(job.spoke(command).code, 0) << command[0];
  }

  EXPECT_EQ(job.json({"history", "general"})["messages"].at(0)["artifacts"].at(0)["size"],
            3 * kMiB);
  EXPECT_THAT(job.spoke({"agent", "add", "mine", "--", "cat"}).err, HasSubstr("needs a node"));
  EXPECT_FALSE(std::filesystem::exists(job.home()));
}

TEST_F(FromCi, ATimeoutLeavesTheRunToAWaitThatOutlastsTheHub) {
  const Finished late = job.spoke({"--json", "ask", "slow", "go", "--timeout", "100ms"});
  EXPECT_EQ(failure_of(late)["code"], "timeout");
  const std::string second = output_of(job.spoke({"ask", "slow", "again", "--no-wait"}));
  const auto waiting = job.spawn({"--json", "run", "wait", second});
  hub.kill();
  waiting->await_output("waiting for it");
  hub.start();

  ben.work().write("go", "");

  EXPECT_EQ(must(parse_json(output_of(waiting->wait())))["run"]["finalText"], "done\n");
  EXPECT_EQ(output_of(job.spoke({"run", "wait", must(parse_json(late.out))["run"]["id"]})), "done");
}

TEST_F(FromCi, AFailureIsOneJsonDocumentWithItsCode) {
  ben.add_agent("private", "cat", {"--others", "deny"});

  EXPECT_EQ(failure_of(job.spoke({"--json", "ask", "nobody", "x"}))["code"], "not_found");
  EXPECT_EQ(failure_of(job.spoke({"--json", "ask", "private", "x"}))["code"], "denied");
  EXPECT_EQ(failure_of(job.spoke({"--json", "ask", "private"}), 2)["code"], "invalid_request");
  ada.call("keys.revoke", {{"key", "ci"}});
  EXPECT_EQ(failure_of(job.spoke({"--json", "run", "list"}))["code"], "unauthorized");
}

TEST_F(FromCi, APinIsKeptAndLoopbackNeedsNone) {
  const TestHub other;
  const std::string pinned = key["hubUrl"];
  const auto status_at = [this](const std::string& url) {
    return TestNode(variables(url)).spoke({"status"});
  };

  EXPECT_THAT(status_at(other.tls_url() + pinned.substr(pinned.find('#'))).err,
              HasSubstr("certificate"));
  EXPECT_THAT(status_at(pinned + "x").err, HasSubstr("fingerprint"));
  EXPECT_THAT(status_at("http://hub.invalid").err, HasSubstr("not encrypted"));
  for (const std::string& url : {hub.url(), hub.tls_url(), pinned + "\r\n"}) {
    EXPECT_THAT(output_of(status_at(url)), HasSubstr("as ci"));
  }
  EXPECT_THAT(TestNode(variables("")).spoke({"run", "list"}).err, HasSubstr("go together"));
}

TEST_F(FromCi, APipedFileThroughANodeIsSignedAndOneThatIsLeftOutIsNamed) {
  EXPECT_THAT(output_of(ben.spoke({"ask", "reviewer", "look", "--attach", "-"}, "diff \xff bug")),
              HasSubstr("REJECT"));
  EXPECT_THAT(ben.spoke({"send", "general", "look"}, "diff").err, HasSubstr("--attach -"));
  EXPECT_THAT(ben.spoke({"send", "general", "look"}).err, Not(HasSubstr("--attach -")));
  EXPECT_THAT(ben.spoke({"ask", "reviewer", "look", "--attach", "-"}).err,
              HasSubstr("nothing on stdin"));
  EXPECT_EQ(ben.spoke({"ask", "reviewer", "-", "--attach", "-"}, "diff").code, 2);
}

}  // namespace
}  // namespace spoke::testing
