#include <fmt/core.h>

#include "node/cli/artifacts.hpp"
#include "node/cli/changes.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/corrections.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/question_prompts.hpp"
#include "shared/net/event_loop.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string agent;
  std::string text;
  std::optional<ThreadId> thread;
  std::vector<std::string> files;
};

// The answer on stdout, and what goes on around it on stderr.
class AnswerView {
 public:
  void show(const Event& event) {
    if (event.event == AssistantDelta::kName) {
      return append(decode<AssistantDelta>(event.payload).value_or(AssistantDelta{}));
    }
    if (event.event == api::kApprovalRequested.name) {
      const Approval asked =
          decode_reply<OneApproval>(event.payload).value_or(OneApproval{}).approval;
      aside(fmt::format("Waiting for {} to allow {}: `spoke approve {}`", asked.owner,
                        asked.tool.value_or("this request"), asked.id.value));
      if (asked.warning) aside(printable_line(*asked.warning));
    }
    if (event.payload.contains("run")) {
      show_state(event.event, decode_reply<OneRun>(event.payload).value_or(OneRun{}).run);
    }
    if (event.event == CorrectionDelivered::kName && pending_corrections_ > 0) {
      --pending_corrections_;
      aside("The agent has had the correction.");
    }
    if (event.event != ExecStarted::kName || !is_terminal(stderr)) return;
    if (const auto exec = decode<ExecStarted>(event.payload)) {
      aside("$ " + printable_line(exec->command));
    }
  }

  void end_line() {
    if (std::exchange(mid_line_, false) && is_terminal(stdout)) write_out("\n");
  }

  void aside(const std::string& line) {
    end_line();
    std::fputs((paint(stderr, Colour::dim, line) + "\n").c_str(), stderr);
  }

 private:
  void show_state(std::string_view event, const Run& run) {
    if (event == api::kRunStarted.name && run.live) {
      aside(fmt::format("{} is {}.", run.agent, describe(run)));
    }
    if (event == api::kRunStarted.name && run.unverified) aside(printable_line(*run.unverified));
    if (event == api::kRunSteered.name) pending_corrections_ = run.pending_corrections.size();
    if (event == api::kRunCompleted.name && pending_corrections_ > run.pending_corrections.size()) {
      aside("A correction did not reach the agent in this run, so it is the thread's next run.");
    }
  }

  void append(const AssistantDelta& delta) {
    std::string_view fresh = delta.delta;
    if (delta.replace && fresh.starts_with(text_)) {
      fresh.remove_prefix(text_.size());
    } else if (delta.replace) {
      if (std::exchange(mid_line_, false)) write_out("\n");
      aside("The agent has rewritten its answer:");
    }
    write_out(printable(fresh));
    if (!fresh.empty()) mid_line_ = !fresh.ends_with('\n');
    apply_delta(text_, delta);
  }

  std::string text_;
  bool mid_line_ = false;
  std::size_t pending_corrections_ = 0;
};

Result<Run> send_request(NodeClient& node, const Arguments& arguments, const std::string& text) {
  SPOKE_TRY(found, node.call(api::kAgentsGet, {arguments.agent}));
  SPOKE_TRY(uploaded, upload(node, arguments.files));
  const SendParams message{"@" + found.agent.id.value, text, arguments.thread, new_id("send"),
                           uploaded};
  auto sent = node.ask({message, std::string(trim(arguments.agent, " @"))});
  if (!sent && sent.error().code == Errc::unavailable) {
    sent.error().hint =
        "it may have been asked; if so, `spoke outbox` or `spoke run list` shows it";
  }
  SPOKE_CHECK(sent);
  if (sent->runs.empty()) return nobody_was_woken(found.agent);
  return sent->runs.front();
}

// Shows the run's events until it has ended, and then gets it with its whole answer.
Result<OneRun> follow(NodeClient& node, const Run& run, AnswerView* view,
                      const std::function<bool()>& interrupted) {
  QuestionPrompts questions(node, view != nullptr);
  FollowParams from{run.id};
  const auto on_event = [&](const Json& frame) {
    const Event event = decode_reply<Event>(frame).value_or(Event{});
    from.after = std::max(from.after, event.seq);
    if (view) view->show(event);
    if (event.payload.contains("question")) {
      if (view) view->end_line();
      const auto about = decode_reply<OneQuestion>(event.payload).value_or(OneQuestion{});
      if (event.event == api::kQuestionAsked.name) questions.on_asked(about);
      if (event.event == api::kQuestionResolved.name) questions.on_resolved(about.question);
    }
    return !event.payload.contains("run") ||
           !has_ended(decode_reply<OneRun>(event.payload).value_or(OneRun{}).run);
  };
  // A typed answer ends the stream, which is opened again from where it was.
  while (true) {
    bool typed = false;
    node.give_up_when([&] {
      typed = typed || questions.has_typed_answer();
      return typed || interrupted();
    });
    const auto followed = node.follow(from, on_event);
    node.give_up_when(interrupted);
    if (followed) return node.call_with_retries(api::kRunsGet, {run.id});
    if (!typed || interrupted()) return fail(followed.error());
    if (questions.has_typed_answer()) questions.send_answer();
  }
}

Result<> ask(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(text, read_text(arguments.text));
  SPOKE_TRY(node, NodeClient::open(context));
  net::EventLoop loop;
  const net::StopSignal signal(loop);
  const auto interrupted = [&] {
    loop.poll();
    return signal.raised();
  };
  // Ctrl-C waits a moment for the hub's answer, to name the run. After that the node cancels it.
  std::optional<TimePoint> interrupted_at;
  node.give_up_when([&] {
    if (!interrupted_at && interrupted()) interrupted_at = current_time();
    return interrupted_at && current_time() > *interrupted_at + std::chrono::seconds(3);
  });
  SPOKE_TRY(run, send_request(node, arguments, text));
  if (run.reason) warn(fmt::format("{} is {}. Ctrl-C cancels.", run.agent, describe(run)));

  AnswerView view;
  auto ended = follow(node, run, context.json ? nullptr : &view, interrupted);
  view.end_line();
  if (!ended && interrupted()) {
    node.give_up_when(nullptr);
    ended = node.call(api::kRunsCancel, {run.id});
  }
  if (!ended) ended.error().hint = "the run may go on: see `spoke run show " + run.id.value + "`";
  SPOKE_CHECK(ended);
  if (context.json) print_json(encode(*ended));
  if (const std::string change = describe_change(ended->run); !context.json && !change.empty()) {
    view.aside(change);
  }
  if (ended->run.status != RunStatus::completed) {
    if (!ended->run.pending_corrections.empty()) warn(describe_corrections(node, ended->run));
    return fail(Errc::unavailable, fmt::format("{} {}", run.agent, describe(ended->run)),
                fmt::format("see `spoke run show {}`", run.id.value));
  }
  if (!context.json && !arguments.thread && is_terminal(stderr)) {
    view.aside("To follow up, add --thread " + run.thread_id.value);
  }
  return {};
}

}  // namespace

void add_ask_command(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  program.add("ask", "Ask an agent, and stream its answer; Ctrl-C cancels")
      .group(kTalking)
      .required("AGENT", arguments->agent, "As `spoke agent list` names it")
      .required("TEXT", arguments->text, "The request, or - to read it from stdin")
      .option("--thread", "ID", into_id(arguments->thread),
              "Go on in this thread of your DM with it")
      .option("--attach", "FILE...", into(arguments->files), kAttachHelp)
      .examples(
          "It exits 0 only if the run completed. On a terminal, it prompts if the agent has a "
          "question.\n\nExamples:\n  spoke ask builder 'why is CI "
          "red?'\n"
          "  git diff | spoke ask reviewer -")
      .action([&context, arguments] { return ask(context, *arguments); });
}

}  // namespace spoke::node
