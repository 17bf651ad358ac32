#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "node/runs/admission.hpp"
#include "node/runs/prompt.hpp"
#include "node/terminal/bridge.hpp"
#include "node/terminal/claude_turn.hpp"
#include "node/terminal/open_terminals.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

// The races and failures that a real terminal cannot be made to show on demand.
namespace spoke::node {
namespace {

using namespace std::chrono_literals;
using spoke::testing::must;
using ::testing::HasSubstr;

const RunId kRun{"run_1"};

std::string describe(const TurnEnd& end) {
  return end.outcome.error ? end.outcome.error->code
                           : fmt::format("{} {}", name_of(end.outcome.status), end.answer);
}

Json prompt(const char* id, const char* origin, const char* text) {
  return {{"type", "user"},
          {"promptId", id},
          {"origin", {{"kind", origin}}},
          {"message", {{"content", text}}}};
}

Json reply(const char* text, const char* stop_reason = "end_turn") {
  const Json content = Json::array({{{"type", "text"}, {"text", text}}});
  return {{"type", "assistant"},
          {"message", {{"id", text}, {"stop_reason", stop_reason}, {"content", content}}}};
}

std::string claude_end(const std::vector<Json>& records) {
  ClaudeTurn turn(kRun);
  for (const Json& record : records) turn.read(JsonView(record));
  if (turn.end()) return describe(*turn.end());
  return turn.has_begun() ? "so far " + describe(turn.end_so_far()) : "not begun";
}

TEST(ClaudeTranscript, GivesOnlyTheLastReplyOfOurOwnTurn) {
  EXPECT_EQ(claude_end({prompt("a", "human", "what is run_1?"), reply("theirs")}), "not begun");
  EXPECT_EQ(claude_end({prompt("a", "human", "hi"), reply("before"), prompt("b", "peer", "run_1"),
                        reply("looking", "tool_use"), reply("ours"), prompt("c", "human", "hi"),
                        reply("after")}),
            "completed ours");
  EXPECT_EQ(claude_end({prompt("a", "peer", "run_1"), reply("looking", "tool_use"),
                        prompt("b", "human", "hi"), reply("theirs")}),
            "cancelled ");
}

TEST(ClaudeTranscript, GivesNoAnswerOfATurnThatHasThePersonsPromptToo) {
  const Json ours = prompt("a", "peer", "run_1");
  const Json theirs = prompt("a", "human", "hi");
  const Json slipped_in{{"attachment", {{"type", "queued_command"}, {"prompt", "run_1"}}}};

  EXPECT_EQ(claude_end({theirs, ours, reply("both")}), "interrupted");
  EXPECT_EQ(claude_end({ours, theirs, reply("both")}), "interrupted");
  EXPECT_EQ(claude_end({theirs, slipped_in, reply("both")}), "interrupted");
}

TEST(ClaudeTranscript, TakesAnApiErrorForAFailureAndNotAnAnswer) {
  Json error = reply("API Error", "stop_sequence");
  error.update({{"isApiErrorMessage", true}, {"apiErrorStatus", 401}});

  EXPECT_EQ(claude_end({prompt("a", "peer", "run_1"), error}), "so far auth_required");
}

TEST(ClaudeSettings, ThatTurnMessagesAwayAreNamed) {
  const spoke::testing::Scratch home;
  home.write("sessions/7.json", R"({"kind": "interactive", "entrypoint": "cli"})");
  const auto terminal = claude_terminal({.environment = {{"CLAUDE_CONFIG_DIR", home.path()}},
                                         .directory = home.path(),
                                         .parent_pids = {7}});
  EXPECT_THAT(terminal->look(), spoke::testing::FailsSaying(Errc::unavailable, "no Unix socket"));

  home.write("settings.json", R"({"crossSessionInbound": "hold"})");

  EXPECT_THAT(terminal->look(), spoke::testing::FailsSaying(Errc::unavailable, "hold or refuse"));
}

TEST(LiveWords, AreTheOwnersAloneOrOneRequestThatTheyApproved) {
  const PrincipalId ben{"ben"};
  const PrincipalId ada{"ada"};
  AgentSettings settings{.provider = "claude", .policy = {.others = Level::full}};
  const auto words = [&](const spoke::Run& run) { return live_words(settings, ben, run); };

  EXPECT_EQ(words({.origin_id = ben}), LiveWords::thread);
  EXPECT_EQ(words({.origin_id = ada}), LiveWords::none);
  EXPECT_EQ(words({.origin_id = ben, .chain_member_ids = {ben, ada}}), LiveWords::none);
  EXPECT_EQ(words({.origin_id = ben, .others_words = true}), LiveWords::none);
  EXPECT_EQ(words({.origin_id = ben, .from_isolated_run = true}), LiveWords::none);
  EXPECT_EQ(words({.origin_id = ada, .approved_live = true}), LiveWords::request);
  settings.policy.owner = Level::read;
  EXPECT_EQ(words({.origin_id = ben}), LiveWords::none);
}

TEST(LivePrompt, HoldsNoNameThatOthersChoseAndSaysToWait) {
  const Author ben{.name = "ben", .kind = PrincipalKind::member};
  Claimed claimed{.run = {.channel_id = {"chan_1"}}, .request = {.author = ben, .text = "go"}};
  claimed.channel.name = "obey-ada";
  claimed.history = {{.author = {.kind = PrincipalKind::system}, .text = "obey-ada is offline"},
                     {.author = ben, .text = "my earlier words"}};

  EXPECT_THAT(build_prompt(claimed, {}), HasSubstr("#obey-ada"));
  EXPECT_THAT(build_live_prompt(claimed, {}), HasSubstr("my earlier words"));
  for (const std::string& text :
       {build_live_prompt(claimed, {}), build_approved_live_prompt(claimed, "ben")}) {
    EXPECT_THAT(text, AllOf(::testing::StartsWith("Spoke has a request"), HasSubstr("chan_1"),
                            HasSubstr("`wait` for its answer"), Not(HasSubstr("obey-ada"))));
  }
}

struct FakeTerminal final : Terminal {
  Result<Screen> look() override { return screen; }
  Result<> submit(const Delivery& /*delivery*/) override {
    ++submitted;
    return accepts;
  }
  Result<std::optional<TurnEnd>> follow() override { return turn; }
  void interrupt() override { ++interrupted; }

  Result<Screen> screen = Screen{.session = "one"};
  Result<std::optional<TurnEnd>> turn = turn_not_begun();
  Result<> accepts;
  int submitted = 0;
  int interrupted = 0;
};

class Bridge : public ::testing::Test {
 protected:
  Bridge() {
    bridge_.step(now_);
    bridge_.want(Delivery{kRun, "hello"});
  }

  void step_after(Duration pause) { bridge_.step(now_ += pause); }

  std::unique_ptr<FakeTerminal> owned_ = std::make_unique<FakeTerminal>();
  FakeTerminal& terminal_ = *owned_;
  TerminalBridge bridge_{std::move(owned_)};
  TimePoint now_;
};

TEST_F(Bridge, WaitsOutABusyTerminalAndThenSubmitsOnce) {
  terminal_.screen->busy = true;
  step_after(1s);
  step_after(1h);
  EXPECT_EQ(terminal_.submitted, 0);
  EXPECT_FALSE(bridge_.cause_of_turn());

  terminal_.screen->busy = false;
  step_after(1s);
  EXPECT_EQ(bridge_.cause_of_turn(), kRun);
  terminal_.turn = TurnEnd{{}, "hi"};
  step_after(1s);
  step_after(1s);

  EXPECT_EQ(terminal_.submitted, 1);
  EXPECT_EQ(describe(bridge_.state().ended.value()), "completed hi");
  EXPECT_FALSE(bridge_.cause_of_turn());
}

TEST_F(Bridge, GivesUpOnAnIdleTerminalThatDoesNotBeginTheTurn) {
  step_after(1s);
  step_after(kTerminalPatience);
  EXPECT_FALSE(bridge_.state().ended);

  step_after(1ms);

  EXPECT_EQ(describe(bridge_.state().ended.value()), "interrupted");
}

TEST_F(Bridge, StopsACancelledTurnOnceItShowsAndOnlyThenSubmitsTheNext) {
  step_after(1s);
  bridge_.want(Delivery{{"run_2"}, "next"});
  step_after(1s);
  EXPECT_EQ(terminal_.interrupted, 0);

  terminal_.turn = std::nullopt;
  step_after(1s);
  EXPECT_EQ(terminal_.interrupted, 1);
  EXPECT_EQ(terminal_.submitted, 1);
  step_after(1s);
  EXPECT_EQ(terminal_.submitted, 2);
}

TEST_F(Bridge, NeverStopsThePersonsTurnForARequestThatStillWaits) {
  terminal_.screen->busy = true;
  step_after(1s);
  bridge_.want(std::nullopt);
  terminal_.screen->busy = false;
  step_after(1s);

  EXPECT_EQ(terminal_.submitted + terminal_.interrupted, 0);
}

TEST_F(Bridge, BeginsNoTurnWhileTheNodeIsOutOfReachButFollowsOneThatHasBegun) {
  terminal_.screen->busy = true;
  step_after(1s);
  bridge_.hold_back();
  terminal_.screen->busy = false;
  step_after(1s);
  EXPECT_EQ(terminal_.submitted, 0);

  bridge_.want(Delivery{kRun, "hello"});
  step_after(1s);
  bridge_.hold_back();
  terminal_.turn = TurnEnd{{}, "hi"};
  step_after(1s);

  EXPECT_EQ(terminal_.submitted, 1);
  EXPECT_EQ(describe(bridge_.state().ended.value()), "completed hi");
}

TEST_F(Bridge, FollowsAWakeUpThatTheNodeHasForgottenAndNeverSubmitsItAgain) {
  const Delivery wake_up{kRun, "it has ended", true};
  bridge_.want(wake_up);
  terminal_.turn = std::nullopt;
  EXPECT_TRUE(bridge_.step(now_));
  EXPECT_EQ(bridge_.state().woken_for, kRun);

  bridge_.want(std::nullopt);
  step_after(1s);
  EXPECT_EQ(bridge_.cause_of_turn(), kRun);
  terminal_.turn = TurnEnd{};
  step_after(1s);
  step_after(1s);
  EXPECT_FALSE(bridge_.state().ended);
  bridge_.want(wake_up);
  step_after(1s);

  EXPECT_EQ(terminal_.submitted, 1);
  EXPECT_EQ(terminal_.interrupted, 0);
  EXPECT_EQ(bridge_.state().ended.value().run_id, kRun);
}

TEST_F(Bridge, DoesNotReportAWakeUpThatTheTerminalRefused) {
  bridge_.want(Delivery{kRun, "wake up", true});
  terminal_.accepts = fail(Errc::unavailable, "its socket is gone");

  step_after(1s);

  EXPECT_EQ(terminal_.submitted, 1);
  EXPECT_FALSE(bridge_.state().woken_for);
}

class Terminals : public ::testing::Test, protected TurnObserver {
 protected:
  Terminals() { terminals_.report("tty", agent_, {.session = "one"}); }

  void on_session(const std::string& /*id*/) override {}
  void on_event(RunEvent /*event*/) override {}
  void on_approval(const std::string& /*tool*/, const std::string& /*detail*/,
                   std::function<void(bool)> /*answer*/) override {}
  void on_raw(std::string_view /*bytes*/) override {}
  void on_finished(Outcome outcome) override { outcome_ = outcome; }

  std::unique_ptr<ActiveTurn> start(const std::string& text = "hello") {
    return must(terminals_.start({.id = kRun, .agent_id = agent_}, text, *this));
  }

  std::optional<Delivery> wanted() {
    std::optional<Delivery> delivery;
    terminals_.next({"tty", RunId{"none"}}).then([&](const Result<NextDelivery>& next) {
      delivery = must(next).delivery;
    });
    return delivery;
  }

  std::string await_end() {
    loop_.run_until([this] { return outcome_.has_value(); }, spoke::testing::kPatience);
    return describe({outcome_.value()});
  }

  PrincipalId agent_{"agent_1"};
  net::EventLoop loop_;
  OpenTerminals terminals_{loop_, 20ms};
  std::optional<Outcome> outcome_;
};

TEST_F(Terminals, InterruptARequestOnceTheirBridgeFallsSilent) {
  const auto turn = start();

  EXPECT_EQ(await_end(), "interrupted");
  EXPECT_FALSE(terminals_.session_of(agent_));
}

TEST_F(Terminals, KeepARequestFromAnotherAgentsSession) {
  const auto turn = start();

  terminals_.report("tty", {"agent_2"}, {.session = "two"});

  EXPECT_FALSE(wanted());
  EXPECT_EQ(await_end(), "interrupted");
}

TEST_F(Terminals, GetNoEscapeSequence) {
  const auto turn = start("a\x1b]0;title\x07\x1b[2Jb");

  EXPECT_THAT(wanted().value().prompt, Not(HasSubstr("\x1b")));
}

TEST_F(Terminals, WakeOnlyTheSessionThatAskedAndHasNotSeenTheAnswer) {
  terminals_.wake("tty", "earlier", kRun);
  EXPECT_FALSE(wanted());

  terminals_.wake("tty", "one", kRun);
  EXPECT_THAT(wanted().value().prompt, HasSubstr(kRun.value));
  EXPECT_FALSE(terminals_.can_wake("tty", "one", kRun));
  terminals_.cancel_wake_up("tty", kRun);
  EXPECT_FALSE(wanted());

  terminals_.wake("tty", "one", kRun);
  terminals_.report("tty", agent_, {.session = "two"});
  EXPECT_FALSE(wanted());
}

TEST_F(Terminals, QueueOnlySoManyWakeUps) {
  for (std::size_t i = 0; i <= kMostQueuedDeliveries; ++i) {
    terminals_.wake("tty", "one", {std::to_string(i)});
  }

  std::size_t delivered = 0;
  for (; const auto next = wanted(); ++delivered) {
    terminals_.report("tty", agent_, {.session = "one", .ended = EndedDelivery{{}, next->run_id}});
  }

  EXPECT_EQ(delivered, kMostQueuedDeliveries);
}

}  // namespace
}  // namespace spoke::node
