#include <fmt/core.h>

#include "node/cli/artifacts.hpp"
#include "node/cli/changes.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string agent;
  std::string text;
  std::optional<std::string> thread;
  std::vector<std::string> files;
};

// The answer on stdout, and what goes on around it on stderr.
class AnswerView {
 public:
  void show(const Event& event) {
    if (event.event == AssistantDelta::kName) {
      return append(decode<AssistantDelta>(event.payload).value_or(AssistantDelta{}));
    }
    if (event.event == "approval.requested") {
      const Approval asked = decode<OneApproval>(event.payload).value_or(OneApproval{}).approval;
      aside(fmt::format("Waiting for {} to allow {}: `spoke approve {}`", asked.owner,
                        asked.tool.value_or("this request"), asked.id.value));
    }
    const auto exec = decode<ExecStarted>(event.payload);
    if (exec && is_terminal(stderr)) aside("$ " + printable_line(exec->command));
  }

  void end_line() {
    if (std::exchange(mid_line_, false) && is_terminal(stdout)) write_out("\n");
  }

  void aside(const std::string& line) {
    end_line();
    std::fputs((paint(stderr, Colour::dim, line) + "\n").c_str(), stderr);
  }

 private:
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
};

Result<Run> send_request(NodeClient& node, const Arguments& arguments, const std::string& text) {
  SPOKE_TRY(found, node.call<OneAgent>("agents.get", {{"agent", arguments.agent}}));
  SendParams params{
      .channel = "@" + found.agent.id.value, .text = text, .idempotency_key = new_id("ask")};
  if (arguments.thread) params.thread_id = {*arguments.thread};
  SPOKE_TRY(uploaded, upload(node, arguments.files));
  params.artifact_ids = uploaded;
  auto answer = node.call_with_retries("messages.send", encode(params));
  if (!answer && answer.error().code == Errc::unavailable) {
    answer.error().hint = "it may have been asked; if so, `spoke run list` shows the run";
  }
  SPOKE_TRY(sent, decode<Sent>(answer));
  if (sent.runs.empty()) return nobody_was_woken(found.agent);
  return sent.runs.front();
}

// Until the run's last event.
Result<> follow(NodeClient& node, const Run& run, AnswerView* view) {
  Json epoch;
  for (Seq after = 0;;) {
    SPOKE_TRY(
        page,
        decode<EventList>(node.call_with_retries(
            "runs.events",
            {{"runId", run.id.value}, {"after", after}, {"epoch", epoch}, {"waitMs", kPollMs}})));
    for (const Json& frame : page.events) {
      SPOKE_TRY(event, decode<Event>(frame));
      if (view) view->show(event);
      const auto about = decode<OneRun>(event.payload);
      if (about && is_final(about->run.status)) return {};
    }
    after = page.seq;
    epoch = page.epoch;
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
  // Ctrl-C waits a moment for the hub's word, without which there is no run to cancel.
  std::optional<TimePoint> interrupted_at;
  node.give_up_when([&] {
    if (!interrupted_at && interrupted()) interrupted_at = current_time();
    return interrupted_at && current_time() > *interrupted_at + std::chrono::seconds(3);
  });
  SPOKE_TRY(run, send_request(node, arguments, text));
  if (run.reason) warn(fmt::format("{} is {}. Ctrl-C cancels.", run.agent, describe(run)));

  AnswerView view;
  node.give_up_when(interrupted);
  const auto followed = follow(node, run, context.json ? nullptr : &view);
  view.end_line();
  const Json which{{"runId", run.id.value}};
  auto ended =
      followed.and_then([&] { return decode<OneRun>(node.call_with_retries("runs.get", which)); });
  if (!ended && interrupted()) {
    node.give_up_when(nullptr);
    ended = node.call<OneRun>("runs.cancel", which);
  }
  if (!ended) ended.error().hint = "the run may go on: see `spoke run show " + run.id.value + "`";
  SPOKE_CHECK(ended);
  if (context.json) print_json(encode(*ended));
  if (const std::string change = describe_change(ended->run); !context.json && !change.empty()) {
    view.aside(change);
  }
  if (ended->run.status != RunStatus::completed) {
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
      .option("--thread", "ID", into(arguments->thread), "Go on in this thread of your DM with it")
      .option("--attach", "FILE...", into(arguments->files), kAttachHelp)
      .examples(
          "It exits 0 only if the run completed.\n\nExamples:\n  spoke ask builder 'why is CI "
          "red?'\n"
          "  git diff | spoke ask reviewer -")
      .action([&context, arguments] { return ask(context, *arguments); });
}

}  // namespace spoke::node
