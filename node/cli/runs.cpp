#include <fmt/core.h>

#include "node/cli/changes.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/corrections.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string id;
  std::string text;
  std::optional<std::string> agent;
  std::optional<RunStatus> status;
  std::int64_t limit = 50;
  std::int64_t days = 30;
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

Result<> show(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call(api::kRunsGet, {{arguments.id}}));
  if (context.json) return report(context, encode(found), "");
  const Run& run = found.run;
  std::string text =
      fmt::format("run     {}\nagent   {}\nasked   by {} at {}{}\nthread  {}\nstatus  {}",
                  run.id.value, run.agent, run.requester, local_time(run.created_at),
                  run.origin == run.requester ? "" : ", for " + run.origin, run.thread_id.value,
                  printable_line(describe(run)));
  if (run.live && (run.error || run.reason)) text += "\nwhere   in its owner's open terminal";
  if (run.unverified) text += "\nnote    " + printable_line(*run.unverified);
  if (run.reason == "question") text += "\nanswer  with `spoke answer " + run.id.value + "`";
  if (const auto& usage = run.usage) {
    text +=
        fmt::format("\nusage   {} tokens in, {} out", usage->input_tokens, usage->output_tokens);
    if (usage->cost_usd) text += fmt::format(", ${:.4f}", *usage->cost_usd);
  }
  if (const std::string change = describe_change(run); !change.empty()) text += "\n\n" + change;
  if (!run.pending_corrections.empty()) text += "\n\n" + describe_corrections(node, run);
  say(run.text.empty() ? text : text + "\n\n" + run.text);
  return {};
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

Result<> usage(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(list, node.call_for_all(api::kUsageList, {.days = arguments.days}, &UsageList::usage));
  if (context.json || list.usage.empty())
    return report(context, encode(list), "No runs in that time.");
  std::vector<std::vector<std::string>> rows{
      {"AGENT", "FOR", "RUNS", "TOKENS IN", "TOKENS OUT", "COST"}};
  const auto mark = [](bool is_former) { return is_former ? " (former)" : ""; };
  for (const Spending& each : list.usage) {
    rows.push_back({each.agent + mark(each.former_agent), each.origin + mark(each.former_origin),
                    std::to_string(each.runs), std::to_string(each.input_tokens),
                    std::to_string(each.output_tokens),
                    each.cost_usd > 0 ? fmt::format("${:.4f}", each.cost_usd) : "-"});
  }
  print_table(rows);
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
  about_one("show", "Show a run and its answer").action(bound(show));
  about_one("steer", "Correct a run while it works, as who asked for it or its agent's owner")
      .required("TEXT", arguments->text, "The correction, or - to read it from stdin")
      .action(bound(steer));
  about_one("cancel", "Cancel a run, and the runs that it caused").action(bound(cancel));
  about_one("retry", "Ask again, after a run that failed, was stopped or hit the loop limit")
      .action(bound(retry));
  about_one("raw", "Print what the provider itself wrote, on the node that ran it")
      .action(bound(raw));

  program.add("usage", "Show runs, tokens and cost by agent and person")
      .group(kAgents)
      .option("--days", "N", into(arguments->days, 1), "How far back [30]")
      .action(bound(usage));
}

}  // namespace spoke::node
