#include "node/cli/following.hpp"

#include <fmt/core.h>

#include "node/cli/changes.hpp"
#include "node/cli/corrections.hpp"
#include "node/cli/output.hpp"
#include "node/cli/question_prompts.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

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
    if (event.event == api::kApprovalResolved.name) {
      const Approval settled =
          decode_reply<OneApproval>(event.payload).value_or(OneApproval{}).approval;
      aside(fmt::format("That is {}.", name_of(settled.status)));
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
    if (is_terminal(stdout) && std::exchange(mid_line_, false)) write_out("\n");
  }

  // A piped answer gets no line end of ours, but may be shown together with stderr.
  void begin_aside() {
    end_line();
    if (std::exchange(mid_line_, false)) std::fputs("\n", stderr);
  }

  void aside(const std::string& line) {
    begin_aside();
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
      if (view) view->begin_aside();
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

// The code is the run's own, which is not one of `Errc`.
Result<> report_failure(const Context& context, const Run& run, const RunError& error,
                        std::string hint) {
  if (context.json)
    SPOKE_CHECK(report(context, {{"run", encode(run)}, {"error", encode(error)}}, ""));
  return fail(Errc::unavailable, error.message, std::move(hint));
}

}  // namespace

void mark_as_seen(const NodeClient& node, const Run& run) {
  if (is_final(run.status)) std::ignore = node.call(api::kRunsMarkSeen, {{run.id}});
}

Result<> follow_to_end(const Context& context, NodeClient& node, const Run& run, Patience& patience,
                       bool is_own) {
  AnswerView view;
  // An ended run's events may have been pruned.
  Result<OneRun> ended = OneRun{run};
  if (!has_ended(run)) {
    ended =
        follow(node, run, context.json ? nullptr : &view, [&] { return patience.has_run_out(); });
  } else if (!context.json) {
    view.show(
        {.event = std::string(AssistantDelta::kName), .payload = encode(AssistantDelta{run.text})});
  }
  ended && ended->run.status == RunStatus::completed ? view.end_line() : view.begin_aside();
  node.give_up_when(nullptr);
  if (!ended && is_own && patience.is_interrupted()) ended = node.call(api::kRunsCancel, {run.id});
  if (!ended && patience.is_late()) {
    return report_failure(
        context, run, {"timeout", run.agent + " has not finished in time"},
        fmt::format("it goes on: `spoke run wait {0}`, or `spoke run cancel {0}`", run.id.value));
  }
  if (!ended) ended.error().hint = "the run may go on: see `spoke run show " + run.id.value + "`";
  SPOKE_CHECK(ended);
  const Run& result = ended->run;
  mark_as_seen(node, result);
  if (const std::string change = describe_change(result); !context.json && !change.empty()) {
    view.aside(change);
  }
  if (result.status == RunStatus::completed) {
    return context.json ? report(context, encode(*ended), "") : Result<>();
  }
  if (!result.pending_corrections.empty()) warn(describe_corrections(node, result));
  const std::string code = result.error ? result.error->code : std::string(name_of(result.status));
  return report_failure(context, result,
                        {code, fmt::format("{} {}", run.agent, node::describe(result))},
                        fmt::format("see `spoke run show {}`", run.id.value));
}

}  // namespace spoke::node
