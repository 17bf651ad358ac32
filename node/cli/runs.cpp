#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/corrections.hpp"
#include "node/cli/following.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/run_details.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string id;
  std::string text;
  std::string to;
  std::optional<std::string> agent;
  std::optional<RunStatus> status;
  std::int64_t limit = 50;
  std::optional<Duration> timeout;
};

std::string status_cell(const Run& run) {
  const auto why = run.error ? std::optional(run.error->code) : run.reason;
  std::string cell = why == "question"
                         ? describe(run)
                         : fmt::format("{}{}", name_of(run.status), why ? ": " + *why : "");
  if (run.live) cell += ", in the open terminal";
  if (!run.pending_corrections.empty()) cell += "; " + count_corrections(run);
  return cell;
}

Result<> list(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call(api::kRunsList, {newest(arguments.limit), arguments.agent,
                                              std::nullopt, arguments.status}));
  std::ranges::reverse(found.runs);
  if (context.json || found.runs.empty()) return report(context, encode(found), "No runs.");
  std::vector<std::vector<std::string>> rows{{"RUN", "WHEN", "AGENT", "ASKED BY", "STATUS"}};
  for (const Run& run : found.runs) {
    rows.push_back(
        {run.id.value, local_time(run.created_at), run.agent, run.requester, status_cell(run)});
  }
  print_table(rows);
  return {};
}

Result<> wait_for_end(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  Patience patience(arguments.timeout);
  node.give_up_when([&] { return patience.has_run_out(); });
  SPOKE_TRY(found, node.call_with_retries(api::kRunsGet, {{arguments.id}}));
  return follow_to_end(context, node, found.run, patience, false);
}

// In a DM, the hub first copies the thread to the DM with the other agent.
Result<> hand_over(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(text, read_text(arguments.text));
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call(api::kRunsGet, {{arguments.id}}));
  if (!found.run.isolated || found.run.change_problem) {
    warn(fmt::format(
        "that run returned no change, so {} gets the thread without any edits that it made",
        arguments.to));
  }
  SPOKE_TRY(to, node.call(api::kThreadsHandOver, {found.run.thread_id, arguments.to}));
  SPOKE_TRY(sent, node.call(api::kThreadsSend, {to.thread_id, text, arguments.to}));
  if (sent.runs.empty()) return fail(Errc::conflict, arguments.to + " was not woken");
  Patience patience(arguments.timeout);
  return follow_to_end(context, node, sent.runs.front(), patience, true);
}

// The key makes it safe to send again, so the correction is posted once even if the hub restarts.
Result<> steer(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(text, read_text(arguments.text));
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(hub, node.call_with_retries(api::kHubStatus));
  SPOKE_CHECK(check_capability(hub, api::kRunsSteer.rules.since, "steering"));
  SPOKE_TRY(steered,
            node.call_with_retries(api::kRunsSteer, {{{arguments.id}}, text, new_id("steer")}));
  const Run& run = steered.run;
  return report(
      context, encode(steered),
      fmt::format("Posted in the thread. {} gets it {} if it can, and otherwise as its next run.\n"
                  "`spoke run show {}` lists it until then.",
                  run.agent, run.started_at ? "during this run" : "once this run has started",
                  run.id.value));
}

Result<> cancel(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(ended, node.call(api::kRunsCancel, {{arguments.id}}));
  return report(context, encode(ended),
                ended.run.status == RunStatus::cancelled
                    ? "Cancelled."
                    : "It had already ended: " + describe(ended.run));
}

Result<> retry(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(again, node.call(api::kRunsRetry, {{{arguments.id}}}));
  return report(context, encode(again),
                fmt::format("{}  {}", again.run.id.value, describe(again.run)));
}

Result<> raw(const Context& context, const Arguments& arguments) {
  SPOKE_CHECK(require_owner());
  const auto bytes = read_file(context.home.raw_output({arguments.id}));
  if (!bytes) {
    return fail(Errc::not_found, "this machine has no raw output of " + arguments.id,
                "it stays, for 30 days, on the node that ran the agent");
  }
  if (context.json) return report(context, {{"raw", to_text(*bytes)}}, "");
  write_out(printable(*bytes));
  return {};
}

}  // namespace

void add_run_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  Command run = program.add("run", "List, inspect, steer, cancel and retry runs");
  run.group(kAgents);
  run.add("list", "List the latest runs")
      .option("--agent", "NAME", into(arguments->agent), "Only this agent's")
      .option("--status", "STATUS", into(arguments->status), all_names<RunStatus>())
      .option("--limit", "N", into(arguments->limit, 1), "How many [50]")
      .action(bound(list));
  const auto about_one = [&](const char* name, const char* help) {
    return run.add(name, help).required("ID", arguments->id, "As `spoke run list` shows it");
  };
  about_one("show", "Show a run's request, commands, answer and cost")
      .action([&context, arguments] { return show_run(context, {arguments->id}); });
  about_one("wait", "Wait for a run and print its answer; it exits 0 only if that completed")
      .option("--timeout", "TIME", into(arguments->timeout), kTimeoutHelp)
      .action(bound(wait_for_end));
  about_one("hand-over", "Give a run's thread, with its change, to another agent")
      .required("AGENT", arguments->to, "Who is to go on")
      .required("TEXT", arguments->text, "The request, or - to read it from stdin")
      .option("--timeout", "TIME", into(arguments->timeout), kTimeoutHelp)
      .action(bound(hand_over));
  about_one("steer", "Correct a run while it works, as who asked for it or its agent's owner")
      .required("TEXT", arguments->text, "The correction, or - to read it from stdin")
      .action(bound(steer));
  about_one("cancel", "Cancel a run, and the runs that it caused").action(bound(cancel));
  about_one("retry", "Ask again, after a run that failed, was stopped or hit the loop limit")
      .action(bound(retry));
  about_one("raw", "Print what the provider itself wrote, on the node that ran it")
      .action(bound(raw));
}

}  // namespace spoke::node
