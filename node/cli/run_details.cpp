#include "node/cli/run_details.hpp"

#include <fmt/core.h>

#include "node/cli/changes.hpp"
#include "node/cli/corrections.hpp"
#include "node/cli/following.hpp"
#include "node/cli/output.hpp"

namespace spoke::node {
namespace {

struct RunCommand {
  std::string command;
  std::optional<std::int64_t> exit_code;
};
BOOST_DESCRIBE_STRUCT(RunCommand, (), (command, exit_code))

// What the hub no longer has, or is too old to give, is left out.
struct RunDetails {
  Run run;
  std::optional<Message> request;
  std::vector<Message> corrections;  // Those that reached the agent.
  std::vector<RunCommand> commands;
  std::optional<RunChain> chain;
};
BOOST_DESCRIBE_STRUCT(RunDetails, (), (run, request, corrections, commands, chain))

std::vector<Event> events_of(const NodeClient& node, const RunId& run) {
  const auto all = node.call_for_all(api::kRunsEvents, {{}, run}, &EventList::events);
  std::vector<Event> events;
  for (const Json& frame : all.value_or(EventList{}).events) {
    events.push_back(decode_reply<Event>(frame).value_or(Event{}));
  }
  return events;
}

std::vector<Message> corrections_in(const NodeClient& node, const std::vector<Event>& events) {
  std::vector<Message> corrections;
  for (const Event& event : events) {
    if (event.event != CorrectionDelivered::kName) continue;
    const auto delivered =
        decode<CorrectionDelivered>(event.payload).value_or(CorrectionDelivered{});
    if (const auto found = node.call(api::kMessagesGet, {delivered.message_id})) {
      corrections.push_back(found->message);
    }
  }
  return corrections;
}

std::vector<RunCommand> commands_in(const std::vector<Event>& events) {
  std::vector<RunCommand> commands;
  std::map<std::string, std::size_t> places;
  for (const Event& event : events) {
    if (const auto started = decode<ExecStarted>(event.payload);
        started && event.event == ExecStarted::kName) {
      places[started->exec_id] = commands.size();
      commands.push_back({started->command});
    }
    const auto ended = decode<ExecCompleted>(event.payload);
    if (ended && event.event == ExecCompleted::kName && places.contains(ended->exec_id)) {
      commands[places[ended->exec_id]].exit_code = ended->exit_code;
    }
  }
  return commands;
}

std::string describe_usage(const UsageTotal& used) {
  return fmt::format("{} tokens in, {} out; cost {}", used.input_tokens, used.output_tokens,
                     describe_cost(used));
}

void print_run_facts(const RunDetails& details) {
  const Run& run = details.run;
  say(fmt::format("run     {}\nagent   {}\nasked   by {} at {}{}\nthread  {}\nstatus  {}",
                  run.id.value, run.agent, run.requester, local_time(run.created_at),
                  run.origin == run.requester ? "" : ", for " + run.origin, run.thread_id.value,
                  printable_line(node::describe(run))));
  if (run.live && (run.error || run.reason)) say("where   in its owner's open terminal");
  if (run.unverified) say("note    " + printable_line(*run.unverified));
  if (run.reason == "question") say("answer  with `spoke answer " + run.id.value + "`");
  if (run.usage) {
    UsageTotal own;
    own.add(run.usage);
    say("usage   " + describe_usage(own));
  }
  if (!details.chain || details.chain->runs.size() < 2) return;
  for (const ChainLink& each : details.chain->runs) {
    if (each.parent_run_id != run.id) continue;
    say(fmt::format("caused  {}  {} {}", each.id.value, each.agent, name_of(each.status)));
  }
  say(fmt::format("chain   {} runs; {}", details.chain->runs.size(),
                  describe_usage(details.chain->total)));
}

}  // namespace

Result<> show_run(const Context& context, const RunId& id) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call(api::kRunsGet, {id}));
  const Run& run = found.run;
  const std::vector<Event> events = events_of(node, id);
  RunDetails details{
      .run = run, .corrections = corrections_in(node, events), .commands = commands_in(events)};
  if (const auto asked = node.call(api::kMessagesGet, {run.message_id}))
    details.request = asked->message;
  if (const auto chain = node.call(api::kRunsChain, {id})) details.chain = *chain;
  mark_as_seen(node, run);
  if (context.json) return report(context, encode(details), "");

  print_run_facts(details);
  if (details.request) say("");
  for (const auto& line : split(details.request.value_or(Message{}).text, "\n")) say("  | " + line);
  for (const Message& correction : details.corrections) {
    say(fmt::format("\n{} corrected that:", printable_line(correction.author.name)));
    for (const auto& line : split(correction.text, "\n")) say("  | " + line);
  }
  if (!details.commands.empty()) say("");
  for (const auto& [command, exit_code] : details.commands) {
    say(fmt::format("  $ {}{}", printable_line(command),
                    exit_code.value_or(0) == 0 ? "" : fmt::format("  (exit {})", *exit_code)));
  }
  if (const std::string change = describe_change(run); !change.empty()) say("\n" + change);
  if (!run.pending_corrections.empty()) say("\n" + describe_corrections(node, run));
  if (!run.text.empty()) say("\n" + run.text);
  return {};
}

}  // namespace spoke::node
