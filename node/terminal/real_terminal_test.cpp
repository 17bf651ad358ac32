#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <map>

#include "node/terminal/testing/desk.hpp"
#include "shared/base/text.hpp"
#include "shared/net/fetch.hpp"
#include "shared/sql/database.hpp"

// Real agent CLIs, open in tmux. Each is slow to start, so one session shows many things in turn.
namespace spoke::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string prompt_to_say(const std::string& word) {
  return fmt::format("[[mock:say {}]]", word);
}

class RealTerminal : public ::testing::TestWithParam<std::string> {
 protected:
  RealTerminal() {
    // It answers once the test has made the file that the request names.
    desk_.node().add_agent("slow",
                           R"(read -r f; until [ -e "$f" ]; do sleep .05; done; echo "re:$f")");
  }

  void TearDown() override {
    if (HasFailure()) std::cerr << "The screen:\n" << window_.last_screen() << "\n";
  }

  std::string ask(const std::string& text) const { return ben_.ask("@helper", text); }

  std::string answer_to(const std::string& id) const {
    const Json run = ben_.await_end(id);
    EXPECT_EQ(run["status"], "completed") << run;
    EXPECT_EQ(run["live"], true);
    return run["text"];
  }

  void await_model(const std::string& text) const {
    await("the model has had " + text,
          [&] { return desk_.agents().model_requests().find(text) != std::string::npos; });
  }

  // The model, and the sandbox if the CLI names one, of the last step that said `words`.
  std::string settings_when_it_said(const std::string& words) const {
    const std::string requests = desk_.agents().model_requests();
    std::string settings;
    for (const auto& line : split(requests, "\n")) {
      Json request = parse_json(line).value_or(Json());
      // Side requests, as for a title, offer no tools.
      if (request["body"]["tools"].empty() ||
          request["step"].dump().find(words) == std::string::npos)
        continue;
      settings = request["body"]["model"].get<std::string>();
      if (const auto at = line.rfind("`sandbox_mode` is"); at != std::string::npos) {
        settings += line.substr(at, line.find_first_of(":.", at) - at);
      }
    }
    return settings;
  }

  // Returns once the model is in the middle of an answer that never ends.
  std::string start_endless_request() const {
    const std::string id = ask("[[mock:hang]]");
    window_.await_text(id);
    await_model(id);
    return id;
  }

  // The run that the session has asked of `slow`, once that has begun.
  std::string await_slow_run() const {
    Json runs;
    await("slow is asked", [&] {
      runs = ben_.call("runs.list", {{"agent", "slow"}})["runs"];
      std::erase_if(runs.get_ref<Json::array_t&>(),
                    [](const Json& run) { return run["status"] != "running"; });
      return !runs.empty();
    });
    return runs[0]["id"];
  }

  // How often the session's conversation holds the text, once all that is queued has gone in.
  int times_prompted(const std::string& text) const {
    const std::string last = ask(prompt_to_say("counted"));
    answer_to(last);
    std::string conversation;
    for (const auto& line : split(desk_.agents().model_requests(), "\n")) {
      Json request = parse_json(line).value_or(Json());
      if (!request["body"]["tools"].empty()) conversation = request["body"].dump();
    }
    EXPECT_THAT(conversation, HasSubstr(last));
    int count = 0;
    for (auto at = conversation.find(text); at != std::string::npos;
         at = conversation.find(text, at + 1))
      ++count;
    return count;
  }

  void await_terminal() const {
    await("the node has found the terminal",
          [&] { return desk_.session_of("helper").has_value(); });
  }

  static std::string dialog() {
    const std::map<std::string, std::string> dialogs{{"claude", "Do you want to proceed?"},
                                                     {"codex", "Would you like to run"},
                                                     {"opencode", "Permission required"}};
    return dialogs.at(GetParam());
  }

  // Claude Code ignores keys for a moment after it has shown a dialog.
  void allow_command_to_make(const std::string& file) const {
    await("the command has run", [&] {
      if (window_.shows(dialog())) window_.press("Enter");
      return std::filesystem::exists(desk_.agents().project() / file);
    });
  }

  std::string whole_inbox() {
    const Json access = desk_.node().json({"mcp", "--http", "helper"});
    std::string pages;
    for (Json page{{"nextCursor", ""}}; page.contains("nextCursor"); pages += page.dump()) {
      const Json params{{"name", "inbox"}, {"arguments", {{"cursor", page["nextCursor"]}}}};
      const auto response = net::fetch(
          {access["url"],
           {{"authorization", "Bearer " + access["token"].get<std::string>()}},
           dump_json(
               {{"jsonrpc", "2.0"}, {"id", 0}, {"method", "tools/call"}, {"params", params}})});
      const Json result = must(parse_json(must(response).body))["result"];
      page = must(parse_json(result["content"][0]["text"].get<std::string>()));
    }
    return pages;
  }

  void a_request_leaves_the_draft_alone() const {
    window_.type("delete the old");
    std::string request;
    for (int line = 1; line < 30; ++line) request += fmt::format("line {} of many\n", line);

    const std::string id = ask(request + prompt_to_say("forty-two"));

    EXPECT_EQ(answer_to(id), "forty-two");
    window_.await_text("line 29 of many");
    EXPECT_THAT(window_.screen(),
                AllOf(HasSubstr("request from ben"), HasSubstr("delete the old")));
    EXPECT_THAT(ben_.texts("@helper"), ::testing::Contains("forty-two"));
    EXPECT_THAT(desk_.agents().model_requests(), Not(HasSubstr("delete the old")));
    window_.erase("delete the old");
  }

  void the_same_text_twice_is_two_turns() const {
    const std::string first = ask("[[mock:history]]");
    const std::string second = ask("[[mock:history]]");

    const int earlier = std::stoi(answer_to(first).substr(std::strlen("prompts=")));
    EXPECT_GE(earlier, 3);
    EXPECT_EQ(answer_to(second), fmt::format("prompts={}", earlier + 1));
  }

  // That the CLI still asks also shows that the requests have left its permissions alone.
  void requests_wait_behind_a_dialog_and_a_teammates_for_approval() {
    window_.enter(prompt_to_run(GetParam(), "touch made"));
    window_.await_text(dialog());
    const std::string own = ask(prompt_to_say("after-the-dialog"));
    ben_.await_status(own, "running");
    const std::string teammates = ada_.ask("@helper", prompt_to_say("for-ada"));
    ada_.await_status(teammates, "waiting");
    EXPECT_THAT(window_.screen(), HasSubstr(dialog()));
    EXPECT_FALSE(std::filesystem::exists(desk_.agents().project() / "made"));
    EXPECT_THAT(desk_.agents().model_requests(), Not(HasSubstr("after-the-dialog")));

    allow_command_to_make("made");

    EXPECT_EQ(answer_to(own), "after-the-dialog");
    EXPECT_THAT(window_.screen() + desk_.agents().model_requests(), Not(HasSubstr("for-ada")));

    const Json approval = ben_.call("approvals.list")["approvals"].at(0);
    output_of(desk_.node().spoke({"approve", "--live", approval["id"]}));
    EXPECT_EQ(ada_.await_end(teammates)["text"], "for-ada");
    window_.await_text("request from ada");
  }

  void escape_cancels_and_the_next_prompt_is_the_persons() const {
    const std::string id = start_endless_request();

    window_.escape();
    EXPECT_EQ(ben_.await_end(id)["status"], "cancelled");
    window_.enter(prompt_to_say("my-own"));
    await_model("my-own");

    EXPECT_EQ(answer_to(ask(prompt_to_say("next"))), "next");
    EXPECT_THAT(ben_.texts("@helper"), Not(::testing::Contains(HasSubstr("my-own"))));
  }

  void the_persons_model_and_sandbox_are_as_before(const std::string& before) const {
    EXPECT_NE(before, "");
    if (GetParam() == "codex") {
      EXPECT_THAT(before, HasSubstr("sandbox_mode"));
    }
    EXPECT_EQ(settings_when_it_said("my-own"), before);
  }

  void a_turn_that_the_person_types_into_is_not_answered() {
    const std::string id =
        ask(prompt_to_call("ask", {{"agent", "slow"}, {"text", "one"}, {"timeoutMs", 50'000}}));
    waited_for_ = await_slow_run();
    window_.enter(id + " " + prompt_to_say("private"));
    const std::map<std::string, std::string> queued{{"claude", "queued message"},
                                                    {"codex", "Messages to be submitted"},
                                                    {"opencode", "QUEUED"}};
    window_.await_text(queued.at(GetParam()));

    desk_.node().work().write("one", "");

    const Json run = ben_.await_end(id);
    EXPECT_THAT(run["error"].dump(), HasSubstr("typed into the same turn")) << run;
    EXPECT_EQ(run["text"], "");
  }

  void cancelling_the_run_stops_its_turn() const {
    ben_.call("runs.cancel", {{"runId", start_endless_request()}});

    EXPECT_EQ(answer_to(ask(prompt_to_say("free-again"))), "free-again");
  }

  void an_answer_wakes_the_session_with_none_of_its_words() {
    window_.enter(prompt_to_call("ask", {{"agent", "slow"}, {"text", "two"}}));
    const std::string id = await_slow_run();

    desk_.node().work().write("two", "");

    await_model("`wait` with the runId " + id);
    window_.await_text("has ended. To get the result");
    EXPECT_THAT(desk_.agents().model_requests(), Not(HasSubstr("re:two")));
    EXPECT_THAT(desk_.agents().model_requests(), Not(HasSubstr("runId " + waited_for_)));
    EXPECT_THAT(answer_to(ask(prompt_to_call("wait", {{"runId", id}}))), HasSubstr("re:two"));
  }

  void an_answer_wakes_the_session_whose_wait_was_abandoned() {
    window_.enter(
        prompt_to_call("ask", {{"agent", "slow"}, {"text", "four"}, {"timeoutMs", 50'000}}));
    const std::string id = await_slow_run();
    window_.escape();
    EXPECT_EQ(answer_to(ask(prompt_to_say("idle-again"))), "idle-again");

    desk_.node().work().write("four", "");

    await_model("`wait` with the runId " + id);
  }

  void asking_back_an_agent_that_waits_is_a_deadlock() {
    desk_.node().add_agent("asks-back", "spoke ask helper hello 2>&1 || true");

    const std::string id =
        ask(prompt_to_call("ask", {{"agent", "asks-back"}, {"text", "hi"}, {"timeoutMs", 50'000}}));

    EXPECT_THAT(answer_to(id), HasSubstr("helper is itself waiting"));
  }

  void a_request_follows_the_terminal_through_clear() const {
    const auto before = desk_.session_of("helper");
    window_.enter(GetParam() == "opencode" ? "/new" : "/clear");
    await("the session has changed", [&] { return desk_.session_of("helper") != before; });
    if (GetParam() == "opencode") {
      window_.press("Tab");
      window_.await_text("Plan ·");
    }
    window_.type("half a thought");

    const std::string id = ask("[[mock:history]]");

    EXPECT_EQ(answer_to(id), "prompts=1");
    window_.await_text(id);
    window_.await_text("half a thought");
    window_.erase("half a thought");
    if (GetParam() == "opencode") {
      EXPECT_THAT(window_.screen(), AllOf(HasSubstr("Plan ·"), Not(HasSubstr("Build ·"))));
    }
  }

  void a_teammates_request_with_a_plain_approval_stays_out() {
    const std::string id = ada_.ask("@helper", prompt_to_say("elsewhere"));
    ada_.await_status(id, "waiting");
    output_of(
        desk_.node().spoke({"approve", ben_.call("approvals.list")["approvals"].at(0)["id"]}));

    EXPECT_EQ(ada_.await_end(id)["text"], "elsewhere");
    EXPECT_EQ(ada_.run(id)["live"], false);
    EXPECT_FALSE(window_.shows("elsewhere"));
  }

  void codex_is_followed_through_resume_and_not_into_the_background(
      const std::string& earlier) const {
    window_.enter("/resume " + earlier);
    await("the earlier session is back", [&] { return desk_.session_of("helper") == earlier; });
    window_.enter(prompt_to_call("create_thread", {{"prompt", "hello"}}));
    window_.await_text("enter to submit");
    await("the other session has begun", [&] {
      if (window_.shows("enter to submit")) window_.press("Enter");
      return window_.shows(R"({"threadId":)");
    });

    const std::string id = ask(prompt_to_say("in-front"));

    EXPECT_EQ(answer_to(id), "in-front");
    window_.await_text(id);
  }

  void a_turn_outlives_the_hub() {
    const std::string id = ask(prompt_to_run(GetParam(), "touch later"));
    window_.await_text(dialog());
    const std::size_t messages = ben_.texts("@helper").size();

    hub_.kill();
    allow_command_to_make("later");
    hub_.start();

    EXPECT_THAT(answer_to(id), HasSubstr("Tool said"));
    EXPECT_THAT(ben_.texts("@helper"), ::testing::SizeIs(messages + 1));
    EXPECT_EQ(times_prompted("This is Spoke's " + id), 1);
  }

  // The first restart also ends the run that the session has asked for.
  void the_terminal_and_its_wake_up_outlive_the_node() {
    answer_to(ask(prompt_to_call("ask", {{"agent", "slow"}, {"text", "five"}})));
    const std::string wake_up = "`wait` with the runId " + await_slow_run();
    const std::string id = start_endless_request();

    desk_.node().stop();
    desk_.node().start();

    EXPECT_EQ(ben_.await_end(id)["error"]["code"], "interrupted");
    await_model(wake_up);
    desk_.node().kill();
    desk_.node().start();
    await_terminal();
    EXPECT_EQ(answer_to(ask(prompt_to_say("still-here"))), "still-here");
    EXPECT_EQ(times_prompted(wake_up), 1);
  }

  void each_of_two_sessions_gets_its_own_requests() const {
    const Window other = desk_.open(GetParam(), "other");
    const std::string to_other = ben_.ask("@other", prompt_to_say("there"));
    const std::string to_helper = ask(prompt_to_say("here"));

    EXPECT_EQ(answer_to(to_other), "there");
    EXPECT_EQ(answer_to(to_helper), "here");
    other.await_text(to_other);
    window_.await_text(to_helper);
    EXPECT_FALSE(other.shows(to_helper));
    EXPECT_FALSE(window_.shows(to_other));
    other.close();
  }

  void closing_interrupts_and_a_late_answer_waits_in_the_inbox() {
    answer_to(ask(prompt_to_call("ask", {{"agent", "slow"}, {"text", "three"}})));
    const std::string asked = await_slow_run();
    const std::string id = start_endless_request();

    window_.close();

    EXPECT_EQ(ben_.await_end(id)["error"]["code"], "interrupted");
    EXPECT_FALSE(desk_.session_of("helper"));
    desk_.node().work().write("three", "");
    ben_.await_end(asked);
    EXPECT_THAT(whole_inbox(), HasSubstr("re:three"));
  }

  TestHub hub_;
  Api ada_ = hub_.join("ada", "admin").with_device();
  Desk desk_{hub_.invite(), "ben"};
  Api ben_ = desk_.node().open_browser(hub_);
  Window window_ = desk_.open(GetParam(), "helper");
  std::string
      waited_for_;  // A run whose answer the session got by waiting, and so needs no wake-up.
};

TEST_P(RealTerminal, TakesRequestsBesideItsPerson) {
  const std::string settings = settings_when_it_said("Tool said");
  a_request_leaves_the_draft_alone();
  the_same_text_twice_is_two_turns();
  requests_wait_behind_a_dialog_and_a_teammates_for_approval();
  escape_cancels_and_the_next_prompt_is_the_persons();
  the_persons_model_and_sandbox_are_as_before(settings);
  a_turn_that_the_person_types_into_is_not_answered();
  cancelling_the_run_stops_its_turn();
  an_answer_wakes_the_session_with_none_of_its_words();
  an_answer_wakes_the_session_whose_wait_was_abandoned();
  asking_back_an_agent_that_waits_is_a_deadlock();
  const std::string first_session = desk_.session_of("helper").value();
  a_request_follows_the_terminal_through_clear();
  a_turn_outlives_the_hub();
  the_terminal_and_its_wake_up_outlive_the_node();
  if (GetParam() == "claude") a_teammates_request_with_a_plain_approval_stays_out();
  if (GetParam() == "codex")
    codex_is_followed_through_resume_and_not_into_the_background(first_session);
  each_of_two_sessions_gets_its_own_requests();
  closing_interrupts_and_a_late_answer_waits_in_the_inbox();
}

INSTANTIATE_TEST_SUITE_P(Clis, RealTerminal, ::testing::Values("claude", "codex", "opencode"),
                         [](const auto& test) { return test.param; });

class RealWakeUp : public RealTerminal {
 protected:
  // The process by which the node hears of the terminal.
  int mcp_server() const {
    for (const int pid : desk_.agents().processes()) {
      const std::string words = read_file(fmt::format("/proc/{}/cmdline", pid)).value_or("");
      if (words.ends_with(std::string("spoke\0mcp\0", 10))) return pid;
    }
    throw std::runtime_error("the session has no MCP server");
  }
};

TEST_P(RealWakeUp, ComesOnceAfterAWaitInTheOutboxAndASuspension) {
  {
    sql::Database store(Path(hub_.data()) / "hub.db");
    const sql::Transaction holds_up_writes(store, sql::Transaction::Mode::write);
    window_.enter(prompt_to_call("ask", {{"agent", "slow"}, {"text", "late"}}));
    await_model("It waits in the outbox");
  }
  const std::string id = await_slow_run();
  const int server = mcp_server();

  ASSERT_EQ(::kill(server, SIGSTOP), 0);
  desk_.node().work().write("late", "");
  ben_.await_end(id);
  await("the node has given the terminal up", [&] { return !desk_.session_of("helper"); });
  ASSERT_EQ(::kill(server, SIGCONT), 0);

  await_model("`wait` with the runId " + id);
  await_terminal();
  EXPECT_EQ(times_prompted("`wait` with the runId " + id), 1);
}

INSTANTIATE_TEST_SUITE_P(Real, RealWakeUp, ::testing::Values("claude"));

// In this mode Claude Code holds back a message from any process but its own children.
TEST(RealClaudeTerminal, TakesRequestsWhileItBypassesPermissions) {
  if (::geteuid() == 0) GTEST_SKIP() << "Claude Code refuses this mode to root";
  const TestHub hub;
  Desk desk(hub.invite(), "ben");
  const Api ben = desk.node().open_browser(hub);
  Json settings = parse_json(desk.agents().home().read(".claude/settings.json")).value_or(Json());
  settings["skipDangerousModePermissionPrompt"] = true;
  desk.agents().home().write(".claude/settings.json", dump_json(settings));
  const Window window = desk.open("claude", "helper", "bypassPermissions");

  const Json run = ben.await_end(ben.ask("@helper", prompt_to_run("claude", "touch made")));

  EXPECT_EQ(run["status"], "completed") << run << window.last_screen();
  EXPECT_EQ(run["live"], true);
  EXPECT_TRUE(std::filesystem::exists(desk.agents().project() / "made"));
}

TEST(RealWakeUps, TwoSessionsThatThankEachOtherStopAtTheBudget) {
  const TestHub hub({"--chain-depth", "2"});
  Desk laptop(hub.invite(), "ben");
  const Api ben = laptop.node().open_browser(hub);
  Desk server(laptop.node().json({"invite", "--self"})["url"], "ben");
  const Window claude = laptop.open("claude", "claude");
  const Window codex = server.open("codex", "codex");
  EXPECT_THAT(laptop.node().spoke({"doctor"}).out,
              HasSubstr("the open session of @claude can be reached"));
  const auto always_ask = [](const std::string& agent, const std::string& text) {
    return fmt::format("[[mock:always ask {}]]", dump_json({{"agent", agent}, {"text", text}}));
  };

  // From here on, each answers every request and every wake-up by asking the other.
  claude.enter(always_ask("codex", always_ask("claude", "thanks")));

  // Each run leads to two more: one from its own turn, and one from the wake-up of its asker.
  Json runs;
  await("the chain has ended", [&] {
    runs = ben.call("runs.list")["runs"];
    return runs.size() >= 7 &&
           std::ranges::all_of(runs, [](const Json& run) { return run.contains("finishedAt"); });
  });
  std::vector<std::string> ends;
  for (const Json& run : runs) {
    EXPECT_EQ(run["chainId"], runs[0]["chainId"]);
    ends.push_back(
        fmt::format("{} {}", run["depth"].dump(),
                    run.contains("error") ? run["error"]["code"].dump() : run["live"].dump()));
  }
  const std::string refused = R"(3 "loop_limit")";
  EXPECT_THAT(ends, ::testing::UnorderedElementsAre("1 true", "2 true", "2 true", refused, refused,
                                                    refused, refused));
  EXPECT_THAT(claude.screen(), HasSubstr("has ended. To get the result"));
  EXPECT_THAT(codex.screen(), HasSubstr("request from claude"));
}

}  // namespace
}  // namespace spoke::testing
