#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "shared/testing/team.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using ::testing::AllOf;

// A `spoke` command whose three streams are a terminal.
class OnTerminal {
 public:
  OnTerminal(const TestNode& machine, const Words& arguments) {
    std::array<char, 64> name{};
    if (::grantpt(keys_) != 0 || ::unlockpt(keys_) != 0 ||
        ::ptsname_r(keys_, name.data(), name.size()) != 0) {
      throw std::runtime_error("cannot make a terminal");
    }
    Words command{"sh", "-c", R"(exec "$@" <>"$0" >&0 2>&0)", name.data(), built("spoke")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    child_ = std::make_unique<Child>(command, machine.environment());
  }
  OnTerminal(const OnTerminal&) = delete;
  OnTerminal& operator=(const OnTerminal&) = delete;
  ~OnTerminal() {
    child_.reset();
    ::close(keys_);
    EXPECT_THAT(screen_, Not(HasSubstr("Sanitizer")));
  }

  // Waits for the text to appear after what was last waited for.
  void see(const std::string& text) {
    await("the terminal shows " + text,
          [&] { return screen().find(text, seen_) != std::string::npos; });
    seen_ = screen_.find(text, seen_) + text.size();
  }

  void type(const std::string& text) const {
    EXPECT_EQ(::write(keys_, text.data(), text.size()), std::ssize(text));
  }

  void interrupt() { child_->signal(SIGINT); }

  int exit_code() {
    const int code = child_->wait().code;
    screen();
    return code;
  }

  const std::string& screen() {
    std::array<char, 4096> block{};
    for (ssize_t size = 0; (size = ::read(keys_, block.data(), block.size())) > 0;) {
      screen_.append(block.data(), static_cast<std::size_t>(size));
    }
    return screen_;
  }

 private:
  int keys_ = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  std::unique_ptr<Child> child_;
  std::string screen_;
  std::size_t seen_ = 0;
};

// Dee types the commands. The test plays the node of ben's agent, builder.
struct ConversationCommands : ::testing::Test, Team {
  std::string start_run() const {
    const std::string run = dee.json({"send", "general", "@builder go"})["runs"][0]["id"];
    builder->claim(run);
    return run;
  }

  std::string claim_next_run(bool live = false) const {
    const std::string run = builder->next_event("run.queued")["runId"];
    builder->call("runs.claim", {{"runId", run}, {"claim", "c"}, {"live", live}});
    return run;
  }

  std::string put_question(const std::string& run, const std::string& text,
                           const Words& labels = {"Red", "Green", "Blue"},
                           bool multiple = false) const {
    Json params{{"runId", run},
                {"key", text},
                {"text", text},
                {"multiple", multiple},
                {"options", Json::array()}};
    for (const std::string& label : labels) {
      params["options"].push_back({{"label", label}, {"description", "about " + label}});
    }
    return builder->call("questions.ask", params)["question"]["id"];
  }

  Json next_answers() const {
    return builder->next_event("question.resolved")["payload"]["question"]["answers"];
  }

  void finish(const std::string& run, const char* status = "completed") const {
    builder->call("runs.report", PlayedNode::report(run, 0, {"all done"}, {{"status", status}}));
  }

  std::string printed(const Words& command) const { return output_of(dee.spoke(command)); }

  TestNode dee{hub, "dee"};
  std::unique_ptr<PlayedNode> builder = std::make_unique<PlayedNode>(ben, "builder");
};

TEST_F(ConversationCommands, AnswerTakesANumberALabelOrFreeText) {
  const std::string run = start_run();
  int asked = 0;
  const auto answered = [&](const Words& words, const Words& labels, bool multiple = false) {
    Words command{"answer", put_question(run, std::to_string(++asked), labels, multiple)};
    command.insert(command.end(), words.begin(), words.end());
    return dee.json(command)["question"]["answers"];
  };

  EXPECT_THAT(answered({"2"}, {"Red", "Green"}), ElementsAre("Green"));
  EXPECT_THAT(answered({"dark", "red"}, {"Dark Red", "Green"}), ElementsAre("Dark Red"));
  EXPECT_THAT(answered({"2", "of", "each"}, {"Red", "Green"}), ElementsAre("2 of each"));
  EXPECT_THAT(answered({"7"}, {}), ElementsAre("7"));
  EXPECT_THAT(answered({"2"}, {"2", "4"}), ElementsAre("2"));
  EXPECT_THAT(answered({"3,1", "red", "or none"}, {"Red", "Green", "Blue"}, true),
              ElementsAre("Blue", "Red", "or none"));
}

TEST_F(ConversationCommands, AnswerListsWhatWaitsForYouAndRefusesWhatIsUnclear) {
  const std::string theirs = ada.ask("general", "@builder go");
  builder->claim(theirs);
  const std::string for_ada = put_question(theirs, "For ada?");
  EXPECT_EQ(printed({"answer"}), "No question waits for you.");
  const std::string run = start_run();
  const std::string first =
      put_question(run, "Which\x1b[2J one?", {"Red\x1b]0;x\x07\n  2. Fake", "Green"});
  put_question(run, "Why?", {});

  const std::string list = printed({"answer"});

  EXPECT_THAT(list,
              AllOf(HasSubstr(first), HasSubstr("\n  2. Green: about Green"), HasSubstr("| Why?"),
                    Not(HasSubstr("For ada")), Not(HasSubstr("\n  2. Fake"))));
  EXPECT_EQ(list.find_first_of("\x1b\x07"), std::string::npos);
  EXPECT_EQ(dee.json({"answer"})["questions"].size(), 2);
  EXPECT_THAT(printed({"run", "list"}), HasSubstr("waiting for an answer from ada"));
  EXPECT_THAT(printed({"run", "show", run}), HasSubstr("waiting for an answer from dee"));
  for (const auto& [command, complaint] : std::vector<std::pair<Words, std::string>>{
           {{"answer", run, "1"}, "has 2 questions"},
           {{"answer", first, "3"}, "no option 3"},
           {{"answer", first, "1", "2"}, "takes one answer"},
           {{"answer", first, " "}, "empty"},
           {{"answer", for_ada, "1"}, "only ada"},
           {{"answer", "nothing", "1"}, "no such question"}}) {
    const Finished refused = dee.spoke(command);
    EXPECT_EQ(refused.code, 1);
    EXPECT_THAT(refused.err, HasSubstr(complaint));
  }
  EXPECT_EQ(printed({"answer", first, "2"}), "Answered builder: Green");
  output_of(dee.spoke({"answer", run, "-"}, "two\nlines\n"));
  EXPECT_THAT(next_answers(), ElementsAre("Green"));
  EXPECT_THAT(next_answers(), ElementsAre("two\nlines"));
  EXPECT_THAT(dee.spoke({"answer", run, "again"}).err, HasSubstr("waits for no answer"));
}

TEST_F(ConversationCommands, TailAnnouncesAQuestionAndAnswerPromptsOnATerminal) {
  const auto tail = dee.spawn({"tail"});
  tail->await_output("Following");
  const std::string run = start_run();
  put_question(run, "Which?");
  tail->await_output("builder waits for dee: `spoke answer " + run);
  OnTerminal answer(dee, {"answer"});

  answer.see("(Enter skips): ");
  answer.type("9\n");
  answer.see("no option 9");
  answer.see("(Enter skips): ");
  answer.type("3\n");

  EXPECT_EQ(answer.exit_code(), 0);
  EXPECT_THAT(next_answers(), ElementsAre("Blue"));
}

TEST_F(ConversationCommands, AskPromptsOnATerminalAndGoesOnIfAnsweredElsewhere) {
  OnTerminal ask(dee, {"ask", "builder", "go"});
  const std::string run = claim_next_run();
  ask.type("typed too early\n");
  ask.see("typed too early");
  put_question(run, "First?");
  const std::string second = put_question(run, "Second?");
  const std::string third = put_question(run, "Third?");

  ask.see("(Enter skips): ");
  ask.type("2\n");
  EXPECT_THAT(next_answers(), ElementsAre("Green"));
  ask.see("Second?");
  ask.see("(Enter skips): ");
  dee.json({"answer", second, "1"});
  ask.see("dee answered: Red");
  ask.see("Third?");
  ask.see("(Enter skips): ");
  ask.type("\n");
  ask.see("spoke answer " + third);
  finish(run);

  EXPECT_EQ(ask.exit_code(), 0);
  ask.see("all done");
  EXPECT_EQ(ask.screen().find("First?"), ask.screen().rfind("First?"));
}

TEST_F(ConversationCommands, CtrlCAtAsksPromptCancelsTheRun) {
  OnTerminal ask(dee, {"ask", "builder", "go"});
  const std::string run = claim_next_run();
  put_question(run, "Which?");
  ask.see("(Enter skips): ");

  ask.interrupt();

  EXPECT_EQ(ask.exit_code(), 1);
  EXPECT_EQ(dee.json({"run", "show", run})["run"]["status"], "cancelled");
}

TEST_F(ConversationCommands, AskWithoutATerminalSaysHowToAnswerAndWhatBecameOfACorrection) {
  const auto ask = dee.spawn({"ask", "builder", "go"}, "1\n");
  const std::string run = claim_next_run(true);
  const std::string question = put_question(run, "Which?");

  ask->await_output("Waiting for an answer from dee: `spoke answer " + question);
  dee.json({"answer", run, "3"});
  dee.json({"run", "steer", run, "too late"});
  finish(run);

  const Finished finished = ask->wait();
  EXPECT_EQ(output_of(finished), "all done");
  EXPECT_THAT(finished.err, AllOf(HasSubstr("open terminal"), HasSubstr("dee answered: Blue"),
                                  HasSubstr("the thread's next run")));
  EXPECT_THAT(printed({"run", "list"}), HasSubstr("completed, in the open terminal"));
}

TEST_F(ConversationCommands, SteerPostsOnceAcrossAHubCrashAndShowsWhatNeverArrived) {
  const auto ask = dee.spawn({"ask", "builder", "go"});
  const std::string run = claim_next_run();
  const Json first = dee.json({"run", "steer", run, "use tabs"})["message"];
  builder.reset();
  hub.kill();

  const auto steer = dee.spawn({"run", "steer", run, "-"}, "and \x1b[2Jspaces");
  steer->await_output("waiting for it");
  hub.start();

  EXPECT_THAT(output_of(steer->wait()), HasSubstr("Posted in the thread"));
  EXPECT_THAT(printed({"run", "show", run}), HasSubstr("2 corrections on the way"));
  const Json delivered{{"event", "correction.delivered"},
                       {"payload", {{"messageId", first["id"]}}}};
  ben.call("runs.report", {{"runId", run}, {"offset", 0}, {"events", Json::array({delivered})}});
  dee.json({"run", "cancel", run});
  const std::string shown = printed({"run", "show", run});
  EXPECT_THAT(shown, HasSubstr("dee corrected that:\n  | use tabs\n"));
  for (const std::string& text : {ask->wait().err, shown.substr(shown.find("\n1 correction"))}) {
    EXPECT_THAT(text, AllOf(HasSubstr("1 correction never reached the agent"), HasSubstr("spaces"),
                            Not(HasSubstr("tabs")), Not(HasSubstr("\x1b"))));
  }
  EXPECT_THAT(printed({"run", "list"}), HasSubstr("1 correction never reached"));
  EXPECT_THAT(dee.spoke({"run", "steer", run, "more"}).err, HasSubstr("already cancelled"));
}

TEST_F(ConversationCommands, ApproveLiveShowsTheRequestAndAsksOnATerminal) {
  dee.add_agent("mine", "cat", {"--others", "ask"});
  const std::string run = ada.ask("general", "@mine first line\nlast \x1b[2Jline");
  ada.await_status(run, "waiting");

  EXPECT_EQ(dee.spoke({"approve", run, "--live", "--for", "thread"}).code, 2);
  OnTerminal declined(dee, {"approve", run, "--live"});
  declined.see("[y/N] ");
  declined.type("\n");
  EXPECT_EQ(declined.exit_code(), 1);
  EXPECT_EQ(ada.run(run)["status"], "waiting");

  const Finished allowed = dee.spoke({"approve", run, "--live", "--json"});
  EXPECT_EQ(must(parse_json(output_of(allowed)))["run"]["approvedLive"], true);
  EXPECT_THAT(allowed.err,
              AllOf(HasSubstr("| @mine first line"), HasSubstr(R"(last \u001b[2Jline)"),
                    HasSubstr("terminal's permissions")));
}

}  // namespace
}  // namespace spoke::testing
