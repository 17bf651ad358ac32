#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "node/providers/openclaw/openclaw.hpp"
#include "node/providers/testing/recorded_turn.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/child.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/reserved_port.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

constexpr const char* kPrograms = SPOKE_INTEROP "/openclaw/node_modules/.bin";
constexpr Duration kStartPatience = 4 * kPatience;

// Nothing in it reaches the network, and every command needs approval.
constexpr const char* kConfig = R"({
  "gateway": {"mode": "local", "bind": "loopback", "controlUi": {"enabled": false},
              "auth": {"mode": "token", "token": "test-token"}},
  "update": {"checkOnStart": false}, "telemetry": {"enabled": false},
  "discovery": {"mdns": {"mode": "off"}}, "plugins": {"enabled": false}, "cron": {"enabled": false},
  "tools": {"exec": {"mode": "ask"}},
  "agents": {"defaults": {"skipBootstrap": true, "heartbeat": {"every": "0m"},
                          "model": {"primary": "mock/m"}}},
  "models": {"catalogRefresh": {"enabled": false}, "providers": {"mock": {
    "apiKey": "fake-key-for-tests", "api": "openai-completions",
    "models": [{"id": "m", "name": "m", "contextWindow": 120000, "maxTokens": 4096}]}}}})";

std::string installed(const std::string& program) {
  const Path path = Path(kPrograms) / program;
  if (std::filesystem::exists(path)) return path;
  throw std::runtime_error(path.string() + " is missing: run scripts/test.sh --openclaw");
}

// The pinned gateway with an empty home, aimed at the mock model. It takes half a minute to start,
// so each test checks several things.
class RealOpenClaw : public Test {
 public:
  RealOpenClaw()
      : model_({installed("node"), SPOKE_INTEROP "/mock-model.mjs", "--log=" + home / "model"}) {
    model_.await_output("listening http://127.0.0.1:");
    Json config = must(parse_json(kConfig));
    config["gateway"]["port"] = port_.number();
    config["agents"]["defaults"]["workspace"] = home / "workspace";
    config["logging"]["file"] = home / "gateway.log";
    config["models"]["providers"]["mock"]["baseUrl"] = split(model_.out(), " \n").at(1) + "/v1";
    environment_ = {{"HOME", home.path()},
                    {"TMPDIR", home.path()},
                    {"PATH", std::string(kPrograms) + ":/usr/bin:/bin"},
                    {"OPENCLAW_CONFIG_PATH", home.write("config.json", dump_json(config))},
                    {"OPENCLAW_STATE_DIR", home / "state"},
                    {"OPENCLAW_EXEC_SHELL_SNAPSHOT", "0"},
                    {"DO_NOT_TRACK", "1"}};
    for (const char* name :
         {"OFFLINE", "NO_AUTO_UPDATE", "DISABLE_BONJOUR", "NO_RESPAWN", "SKIP_CHANNELS"}) {
      environment_[fmt::format("OPENCLAW_{}", name)] = "1";
    }
    home.write("token", "test-token\n");
    start();
  }

  // Kills the one before: asked to stop, it would wait minutes for its runs.
  void start() {
    gateway.reset();
    gateway = std::make_unique<Child>(Words{installed("openclaw"), "gateway", "run"}, environment_);
    const auto is_ready = [this] { return mentions(gateway->out(), {"[gateway] ready"}); };
    const auto deadline = std::chrono::steady_clock::now() + kStartPatience;
    while (!is_ready() && gateway->running() && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    if (!is_ready()) throw std::runtime_error("no gateway:\n" + gateway->out() + gateway->err());
  }

  Turn turn(const std::string& prompt, const SessionPlan& session = {}) const {
    return {.prompt = prompt,
            .level = Level::full,
            .session = session,
            .spoke_home = home.path(),
            .server = {"ws://" + port_.address(), home / "token"}};
  }

  TurnRecord ask(const std::string& prompt, const SessionPlan& session = {}) const {
    return RecordedTurn(kOpenClawProvider, turn(prompt, session)).finish();
  }

  Scratch home;
  std::unique_ptr<Child> gateway;

 private:
  Child model_;
  ReservedPort port_;
  Environment environment_;
};

TEST_F(RealOpenClaw, AnswersKeepsSessionsRunsCommandsAndCancels) {
  using Kind = SessionPlan::Kind;
  const TurnRecord first = ask("/status /think high\n[[mock:say one two three]]");
  EXPECT_EQ(first.ending(), "completed");
  EXPECT_EQ(first.text(), "one two three");
  EXPECT_THAT(home.read("model"), HasSubstr("/think high"));

  const TurnRecord fork = ask("[[mock:history]]", {Kind::fork, first.session});
  EXPECT_EQ(fork.text(), "prompts=2");
  EXPECT_NE(fork.session, first.session);
  EXPECT_EQ(ask("[[mock:history]]", {Kind::resume, first.session}).text(), "prompts=2");
  EXPECT_THAT(ask("hi", {Kind::resume, "agent:main:gone"}).ending(), StartsWith("session_lost: "));

  RecordedTurn allowed(kOpenClawProvider, turn("[[mock:shell uname -s]]"));
  const AskedApproval approval = allowed.await_approval();
  EXPECT_EQ(approval.detail, "uname -s");
  approval.answer(true);
  EXPECT_THAT(allowed.finish().activity(),
              ElementsAre("exec.started uname -s", StartsWith("exec.output "), "exec.completed 0"));
  EXPECT_THAT(allowed.text(), StartsWith("Calling a tool.\n\nTool said: "));

  RecordedTurn denied(kOpenClawProvider, turn("[[mock:shell touch " + home / "touched]]"));
  denied.await_approval().answer(false);
  EXPECT_THAT(denied.finish().activity(), Contains("exec.completed none"));
  EXPECT_FALSE(std::filesystem::exists(home / "touched"));

  // Had the run gone on, its session would stay busy.
  RecordedTurn endless(kOpenClawProvider, turn("[[mock:hang]]"));
  endless.await("it speaks", [&] { return !endless.text().empty(); });
  endless.cancel();
  EXPECT_EQ(endless.finish().ending(), "cancelled");
  EXPECT_EQ(ask("[[mock:say free]]", {Kind::resume, endless.session}).text(), "free");

  EXPECT_THAT(ask("[[mock:http 401]]").ending(), StartsWith("auth_required: "));
  home.write("token", "wrong");
  EXPECT_THAT(ask("hi").ending(), HasSubstr("the gateway's token"));
}

TEST_F(RealOpenClaw, EndsARunOnceWhenTheGatewayRestartsAndKeepsOtherSessions) {
  const TurnRecord before = ask("[[mock:history]]");
  RecordedTurn endless(kOpenClawProvider, turn("[[mock:hang]]"));
  endless.await("it speaks", [&] { return !endless.text().empty(); });

  start();

  EXPECT_THAT(endless.finish().ending(), StartsWith("interrupted: OpenClaw's gateway restarted"));
  EXPECT_EQ(ask("[[mock:history]]", {SessionPlan::Kind::resume, before.session}).text(),
            "prompts=2");
}

}  // namespace
}  // namespace spoke::node
