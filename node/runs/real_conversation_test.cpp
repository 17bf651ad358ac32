#include <fmt/core.h>

#include <csignal>

#include "node/daemon/team_fixture.hpp"
#include "node/providers/interop/real_agents.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/net/fetch.hpp"

// Corrections, questions, models, images and warm follow-ups, with the real agent CLIs.
namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

constexpr const char* kOnePixel =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg"
    "==";

struct RealConversation : ::testing::TestWithParam<std::string> {
  RealConversation() {
    const std::string file = ".config/opencode/opencode.json";
    Json config = must(parse_json(agents.home().read(file)));
    config["provider"]["mock"]["models"]["chosen-model"]["modalities"] = {
        {"input", Json::array({"text", "image"})}, {"output", Json::array({"text"})}};
    agents.home().write(file, dump_json(config));
  }

  // The CLI is started by way of a shell that notes its process id and its run's token.
  void add_agent(Words flags = {}) const {
    flags.insert(flags.begin(), {"agent", "add", "builder", "--provider", GetParam(), "--cwd",
                                 agents.project().path()});
    flags.insert(flags.end(), {"--", "sh", "-c",
                               fmt::format(R"(echo $$ $SPOKE_RUN_TOKEN >> {}; exec {} "$@")",
                                           files / "starts", GetParam()),
                               "sh"});
    output_of(ben.spoke(flags));
  }

  void edit_agent(const std::string& flag, const std::string& value) const {
    output_of(ben.spoke({"agent", "edit", "builder", flag, value}));
  }

  static std::string model() {
    return GetParam() == "opencode" ? "mock/chosen-model" : "chosen-model";
  }

  Words starts() const { return lines_of(files.read("starts")); }
  int last_pid() const { return std::stoi(starts().back()); }

  // All of a test's requests are in one thread.
  std::string ask(const TestNode& who, const std::string& text, Words flags = {}) {
    flags.insert(flags.begin(), {"send", "general", "@builder " + text});
    if (!thread.empty()) flags.insert(flags.end(), {"--thread", thread});
    const Json run = who.json(flags)["runs"].at(0);
    thread = run["threadId"];
    return run["id"];
  }

  // The answer.
  std::string finish(const std::string& id) const {
    const Json run = owner.await_end(id);
    if (run["status"] == "completed") return run["text"];
    throw std::runtime_error(run.dump() + ben.spoke({"run", "raw", id}).out);
  }

  std::string work(const std::string& text = "hello") { return finish(ask(ben, text)); }

  static std::string prompt_to_ask() {
    const Json options = must(parse_json(
        R"([{"label": "Red", "description": "warm"}, {"label": "Blue", "description": "cold"}])"));
    Json question{{"question", "Which colour?"}, {"header", "Colour"}, {"options", options}};
    if (GetParam() == "claude") question["multiSelect"] = false;
    if (GetParam() == "codex") question["id"] = "colour";
    const std::map<std::string, std::string> tools{
        {"claude", "AskUserQuestion"}, {"codex", "request_user_input"}, {"opencode", "question"}};
    return prompt_to_call(tools.at(GetParam()), {{"questions", Json::array({question})}});
  }

  // Codex is not told to leave its sandbox, as `prompt_to_run` would have it ask to.
  static std::string prompt_to_run_unasked(const std::string& command) {
    return GetParam() == "codex"
               ? prompt_to_call("exec_command", {{"cmd", command}, {"yield_time_ms", 30'000}})
               : prompt_to_run(GetParam(), command);
  }

  Json questions_of(const std::string& run) const {
    return owner.call("questions.list", {{"runId", run}})["questions"];
  }

  Json await_question(const std::string& run) const {
    await("it asks", [&] {
      if (owner.run(run).contains("finishedAt")) throw std::runtime_error(finish(run));
      return !questions_of(run).empty();
    });
    return questions_of(run)[0];
  }

  void steer(const Api& who, const std::string& run) {
    const std::string id =
        who.call("runs.steer", {{"runId", run}, {"text", "Make it glossy."}})["message"]["id"];
    ben.process().await_output("is offered the correction " + id);
  }

  void restart_hub() {
    hub.kill();
    hub.start();
    await("the node is back", [&] {
      return owner.call("agents.get", {{"agent", "builder"}})["agent"]["status"] != "offline";
    });
    ben.await_state("online");
  }

  // A request without tools is the CLI's own, as for a title.
  Json last_request() const {
    Json last;
    for (const std::string& line : lines_of(agents.model_requests())) {
      const Json body = must(parse_json(line)).value("body", Json::object());
      if (!body.value("tools", Json::array()).empty()) last = body;
    }
    return last;
  }

  void expect_correction_once(const std::string& run) const {
    const std::string request = dump_json(last_request());
    EXPECT_NE(request.find("| Make it glossy."), std::string::npos);
    EXPECT_EQ(request.find("Make it glossy."), request.rfind("Make it glossy."));
    EXPECT_THAT(owner.run(run)["pendingCorrections"], IsEmpty());
    EXPECT_THAT(column(owner.call("runs.events", {{"runId", run}})["events"], "event"),
                Contains("correction.delivered").Times(1));
    EXPECT_THAT(column(owner.call("runs.list")["runs"], "status"),
                ::testing::Each(::testing::Eq("completed")));
  }

  Words with_image() const {
    return {"--attach", files.write("shot.dat", from_base64(kOnePixel).value())};
  }

  // The answer to a request to read its own attachment, which has to be gone by then.
  std::string read_with_claudes_tool(const TestNode& who, const std::string& text) {
    const std::string id = ask(who, "[[mock:read]]", {"--attach", files.write("note.txt", text)});
    std::string answer = finish(id);
    const std::string request = dump_json(last_request());
    const auto end = request.find(id + "/note.txt");
    const auto start = request.rfind("\\n/", end) + 2;
    EXPECT_FALSE(std::filesystem::exists(request.substr(start, end - start) + id));
    return answer;
  }

  void expect_image() const {
    EXPECT_THAT(dump_json(last_request()),
                HasSubstr(GetParam() == "claude" ? R"("media_type":"image/png")"
                                                 : "data:image/png;base64,iVBOR"));
  }

  TestHub hub;
  RealAgents agents;
  Scratch files;
  TestNode ben{hub, "ben", agents.environment()};
  Api owner = ben.open_browser(hub);
  std::string thread;
};

TEST_P(RealConversation, AQuestionAndThenACorrectionEachSurviveAHubRestartOnce) {
  add_agent({"--owner", "full", "--model", model()});
  const std::string asking = ask(ben, prompt_to_ask());
  const Json question = await_question(asking);
  EXPECT_EQ(question["text"], "Which colour?");
  EXPECT_EQ(question["options"][1]["label"], "Blue");
  restart_hub();
  owner.call("questions.answer", {{"questionId", question["id"]}, {"answers", {"Teal, please"}}});
  EXPECT_THAT(finish(asking), HasSubstr("Teal, please"));
  EXPECT_THAT(questions_of(asking), SizeIs(1));

  const std::string slow = "touch " + files / "begun" + "; " + gate(files / "go");
  const std::string steered = ask(ben, prompt_to_run_unasked(slow));
  await("its command runs", [&] { return std::filesystem::exists(files / "begun"); });
  steer(owner, steered);
  restart_hub();
  files.write("go", "");

  finish(steered);
  expect_correction_once(steered);
  EXPECT_EQ(last_request()["model"], "chosen-model");
  EXPECT_EQ(owner.run(steered)["usage"]["outputTokens"], 40);

  // A process is kept from run to run, until a command leaves something running.
  const std::string left = files / "left";
  work(prompt_to_run_unasked("setsid sh -c 'echo $$ > " + left +
                             "; exec sleep 600' >/dev/null 2>&1 & until [ -s " + left +
                             " ]; do sleep 0.05; done"));
  EXPECT_THAT(starts(), SizeIs(1));
  EXPECT_FALSE(is_alive(std::stoi(files.read("left"))));
  EXPECT_FALSE(is_alive(last_pid()));
}

struct IsolatedConversation : RealConversation {
  std::string shell(const TestNode& who, const std::string& command, const Words& flags = {}) {
    return finish(ask(who, prompt_to_run(GetParam(), command), flags));
  }

  // The one thread's.
  Path cache() const {
    return std::filesystem::directory_iterator(Path(ben.home()) / "isolation/threads")->path() /
           "cache";
  }

  Words with_note(const std::string& text) const {
    return {"--attach", files.write("note.txt", text)};
  }

  void follow_ups_are_warm_in_a_new_sandbox(const TestNode& ana) {
    const std::string outside = files.write("outside", "a marker");
    const std::string first =
        shell(ana, "echo $SPOKE_RUN_TOKEN > ~/token; cat ${SPOKE_ATTACHMENTS:?}/../*/* " + outside,
              with_note("first-note"));
    EXPECT_THAT(first,
                AllOf(HasSubstr("first-note"), Not(HasSubstr("PNG")), Not(HasSubstr("a marker"))));

    const std::string second = ask(
        ana, prompt_to_run(GetParam(),
                           "echo $SPOKE_RUN_ID > id.txt; spoke send general fresh; "
                           "SPOKE_RUN_TOKEN=$(cat ~/token) spoke send general stale; cat id.txt"));
    EXPECT_THAT(finish(second), AllOf(HasSubstr(second), HasSubstr("does not know this token")));
    EXPECT_EQ(owner.run(second)["change"]["files"], Json::array({"id.txt"}));

    finish(ask(ana, prompt_to_call("send", {{"channel", "general"}, {"text", "by a tool"}})));
    EXPECT_THAT(owner.texts("general"),
                AllOf(Contains("fresh"), Contains("by a tool"), Not(Contains("stale"))));
    if (GetParam() == "claude") {
      EXPECT_THAT(read_with_claudes_tool(ana, "second-note"), HasSubstr("second-note"));
    }
    EXPECT_THAT(starts(), SizeIs(1));
  }

  // Its sandbox is its own, and its commands have no token.
  void codex_follow_ups_are_warm_and_confined(const TestNode& ana) {
    const std::string outside = files.write("outside", "a marker");
    const std::string id =
        ask(ana,
            prompt_to_run_unasked(
                "echo $SPOKE_RUN_ID > id.txt; cat id.txt ${SPOKE_ATTACHMENTS:?}/* " + outside),
            with_note("a-note"));

    EXPECT_THAT(finish(id), AllOf(HasSubstr(id), HasSubstr("a-note"), Not(HasSubstr("a marker"))));
    EXPECT_THAT(starts(), SizeIs(1));
  }

  void nothing_of_a_run_is_left_while_its_process_waits(const TestNode& ana) {
    const std::string note = "writer-" + thread;
    shell(ana,
          "setsid sh -c 'while :; do date >> beat; sleep .01; done' " + note +
              " >/dev/null 2>&1 & until [ -s beat ]; do sleep .01; done",
          with_note("last"));

    EXPECT_TRUE(is_alive(last_pid()));
    EXPECT_THAT(output_of(run({"sh", "-c", "cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\\0' ' '"})),
                Not(HasSubstr(note)));
    EXPECT_FALSE(std::filesystem::exists(cache() / "files"));
    const Path late = cache() / "work/late";
    for (const auto& each : std::filesystem::directory_iterator(cache() / "shells")) {
      EXPECT_NE(run({each.path() / "bash", "-c", "touch " + late.string()}).code, 0);
    }
    EXPECT_FALSE(std::filesystem::exists(late));
  }

  void the_process_ends_with_its_checkout(const TestNode& ana) {
    const int idle = last_pid();
    await("the checkout is gone", [&] {
      output_of(ben.spoke({"checkout", "clean"}));
      return !std::filesystem::exists(cache());
    });
    await_exit(idle);
    if (GetParam() != "claude") return;

    // As after a rebuild that came before the node had noticed the old one's end.
    EXPECT_THAT(shell(ana, "cat id.txt"), HasSubstr("run_"));
    std::filesystem::remove(cache() / "ready");
    EXPECT_THAT(shell(ana, "cat id.txt"), HasSubstr("run_"));
    EXPECT_THAT(starts(), SizeIs(3));
  }
};

TEST_P(IsolatedConversation, TakesATeammatesImageAnswerCorrectionAndFollowUps) {
  add_agent({"--model", model()});
  const TestNode ana(hub, "ana");
  const Api as_ana = ana.open_browser(hub);
  ana.json({"device", "list"});  // By now her machine has vouched for that browser.
  const std::string run = ask(ana, prompt_to_ask(), with_image());
  owner.await_status(run, "waiting");
  output_of(ben.spoke({"approve", run, "--level", "write", "--for", "thread"}));
  const Json question = await_question(run);

  steer(as_ana, run);
  as_ana.call("questions.answer", {{"questionId", question["id"]}, {"answers", {"Teal, please"}}});

  EXPECT_THAT(finish(run), HasSubstr("Teal, please"));
  EXPECT_EQ(owner.run(run)["isolated"], true);
  expect_correction_once(run);
  expect_image();
  EXPECT_EQ(last_request()["model"], "chosen-model");
  if (GetParam() == "codex") return codex_follow_ups_are_warm_and_confined(ana);
  follow_ups_are_warm_in_a_new_sandbox(ana);
  nothing_of_a_run_is_left_while_its_process_waits(ana);
  the_process_ends_with_its_checkout(ana);
}

INSTANTIATE_TEST_SUITE_P(Each, RealConversation, ::testing::Values("claude", "codex", "opencode"),
                         [](const auto& each) { return each.param; });
INSTANTIATE_TEST_SUITE_P(Each, IsolatedConversation,
                         ::testing::Values("claude", "codex", "opencode"),
                         [](const auto& each) { return each.param; });

using CodexModel = RealConversation;

TEST_P(CodexModel, TheOwnersSessionKeepsItsOwn) {
  add_agent();
  work();
  edit_agent("--model", model());
  work();
  EXPECT_EQ(last_request()["model"], "chosen-model");

  edit_agent("--model", "");

  EXPECT_EQ(work("[[mock:history]]"), "prompts=1");
  EXPECT_EQ(last_request()["model"], "mock-model");
}

INSTANTIATE_TEST_SUITE_P(Real, CodexModel, ::testing::Values("codex"));

using WarmCodex = RealConversation;

TEST_P(WarmCodex, LetsGoOfItsSessionAndItsCommandsBetweenRuns) {
  add_agent({"--owner", "full"});
  work("[[mock:say first]]");
  const std::string session = ben.json({"agent", "list"})["agents"][0]["settings"]["session"];
  const node::Provider& provider = *must(node::find_provider("codex"));
  EXPECT_EQ(provider.inspect_session(session, agents.environment()).open, node::Known::no);

  EXPECT_EQ(work("[[mock:history]]"), "prompts=2");
  work(prompt_to_call("send", {{"channel", "general"}, {"text", "still here"}}));
  EXPECT_THAT(owner.texts("general"), Contains("still here"));
  EXPECT_THAT(starts(), SizeIs(1));

  const std::string endless = "echo $$ > " + files / "left" + "; exec sleep 600";
  work(prompt_to_call("exec_command", {{"cmd", endless}, {"yield_time_ms", 1000}}));
  await_exit(std::stoi(files.read("left")));
}

INSTANTIATE_TEST_SUITE_P(Real, WarmCodex, ::testing::Values("codex"));

struct WarmAgent : RealConversation {
  int status_with_last_token() const {
    const Json node = must(parse_json(must(read_file(Path(ben.home()) / "node.json"))));
    const std::string token = split(starts().back(), " ").at(1);
    return must(net::fetch({.url = node["url"].get<std::string>() + "/call",
                            .headers = {{"authorization", "Bearer " + token}},
                            .body = R"({"method": "agents.list", "params": {}})"}))
        .status;
  }
};

TEST_P(WarmAgent, TakesFollowUpsWithoutLookingOpenUntilItsSessionMovesOn) {
  add_agent();
  work();
  EXPECT_EQ(status_with_last_token(), 401);
  const std::string session = ben.json({"agent", "list"})["agents"][0]["settings"]["session"];
  const node::Provider& provider = *must(node::find_provider(GetParam()));
  EXPECT_EQ(provider.inspect_session(session, agents.environment()).open, node::Known::no);

  const std::string posting =
      ask(ben, prompt_to_call("spoke__send", {{"channel", "general"}, {"text", "still here"}}));
  EXPECT_THAT(finish(posting), Not(HasSubstr("error")));
  EXPECT_THAT(owner.texts("general"), Contains("still here"));
  EXPECT_EQ(owner.run(posting)["usage"]["outputTokens"], 40);
  EXPECT_THAT(starts(), SizeIs(1));

  const int idle = last_pid();
  output_of(run({"env", "-C", agents.project().path(), "claude", "-p", "--resume", session},
                agents.environment(), "typed elsewhere"));
  work();
  EXPECT_THAT(dump_json(last_request()), HasSubstr("typed elsewhere"));
  EXPECT_THAT(starts(), SizeIs(2));
  await_exit(idle);
}

TEST_P(WarmAgent, IsNotReusedAcrossAChangeOfSettingsPeopleOrSandbox) {
  add_agent({"--others", "write", "--isolate", "none"});
  const TestNode ana(hub, "ana");
  const auto starts_anew = [&](const TestNode& who, const Words& flags = {}) {
    const std::size_t before = starts().size();
    finish(ask(who, "hello", flags));
    return starts().size() > before;
  };
  work();
  EXPECT_FALSE(starts_anew(ben));

  edit_agent("--owner", "read");
  await_exit(last_pid());
  EXPECT_TRUE(starts_anew(ben));

  agents.home().write(".claude/settings.json",
                      R"j({"permissions": {"deny": ["Read(secrets/*)"]}})j");
  EXPECT_TRUE(starts_anew(ben));

  EXPECT_FALSE(starts_anew(ben, with_image()));
  expect_image();
  EXPECT_THAT(read_with_claudes_tool(ben, "a-note"), HasSubstr("a-note"));
  EXPECT_THAT(starts(), SizeIs(3));

  EXPECT_TRUE(starts_anew(ana));
  EXPECT_FALSE(starts_anew(ana));
  EXPECT_TRUE(starts_anew(ben));

  edit_agent("--isolate", "all");
  EXPECT_TRUE(starts_anew(ben));
  EXPECT_FALSE(starts_anew(ben));
  EXPECT_TRUE(starts_anew(ana));
}

TEST_P(WarmAgent, InASubfolderIsReplacedWhenTheRepositorysLocalSettingsChange) {
  agents.project().write("web/page.html", "");
  output_of(run({"git", "init", "--quiet", agents.project().path()}, agents.environment()));
  add_agent();
  edit_agent("--cwd", agents.project() / "web");
  work();
  work();
  EXPECT_THAT(starts(), SizeIs(1));

  agents.project().write(".claude/settings.local.json",
                         R"j({"permissions": {"deny": ["Read(/web/secrets/*)"]}})j");
  work();

  EXPECT_THAT(starts(), SizeIs(2));
}

TEST_P(WarmAgent, IsReplacedAfterACancelledFollowUpOrItsDeath) {
  add_agent();
  work("[[mock:say first]]");
  const std::string hanging = ask(ben, "[[mock:hang]]");
  await("it answers", [&] { return !owner.run(hanging)["text"].get<std::string>().empty(); });
  EXPECT_THAT(starts(), SizeIs(1));

  owner.call("runs.cancel", {{"runId", hanging}});
  await_exit(last_pid());
  work("[[mock:say second]]");
  EXPECT_THAT(starts(), SizeIs(2));

  ASSERT_EQ(::kill(last_pid(), SIGKILL), 0);
  await("its processes are gone", [&] { return agents.processes().size() == 1; });
  EXPECT_EQ(work("[[mock:history]]"), "prompts=4");
}

TEST_P(WarmAgent, EndsWithItsNodeItsAgentOrItsNodesCredential) {
  const auto warm_pid = [&] {
    work();
    EXPECT_TRUE(is_alive(last_pid()));
    return last_pid();
  };
  add_agent();
  int pid = warm_pid();
  ben.stop();
  await_exit(pid);

  ben.start();
  ben.await_state("online");
  pid = warm_pid();
  output_of(ben.spoke({"agent", "remove", "builder"}));
  await_exit(pid);

  add_agent();
  pid = warm_pid();
  owner.call("nodes.revoke", {{"nodeId", ben.json({"status"})["workspaces"][0]["nodeId"]}});
  await_exit(pid);
}

TEST_P(WarmAgent, IsBoundedByTheNodesSettings) {
  const auto work_with = [&](const std::string& setting) {
    ben.stop();
    ben.start({"env", setting});
    ben.await_state("online");
    work();
  };
  add_agent();

  work_with("SPOKE_WARM_PROCESSES=0");
  EXPECT_FALSE(is_alive(last_pid()));

  work_with("SPOKE_WARM_AGE=1s");
  await_exit(last_pid());
}

INSTANTIATE_TEST_SUITE_P(Real, WarmAgent, ::testing::Values("claude"));

using WarmOpenCode = RealConversation;

TEST_P(WarmOpenCode, IsReplacedOnceALinkLeadsOutOfTheProjectOrTheOwnersConfigChanges) {
  add_agent();
  work();
  work();
  EXPECT_THAT(starts(), SizeIs(1));
  const int idle = last_pid();

  std::filesystem::create_symlink(files.write("outside", "a marker"), agents.project() / "link");
  work(prompt_to_call("spoke_send", {{"channel", "general"}, {"text", "still here"}}));

  EXPECT_THAT(starts(), SizeIs(2));
  EXPECT_THAT(owner.texts("general"), Contains("still here"));
  await_exit(idle);

  agents.project().write("opencode.json", R"({"model": "mock/chosen-model"})");
  work();
  EXPECT_THAT(starts(), SizeIs(3));
}

INSTANTIATE_TEST_SUITE_P(Real, WarmOpenCode, ::testing::Values("opencode"));

}  // namespace
}  // namespace spoke::testing
