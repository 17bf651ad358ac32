#include <fmt/core.h>

#include "node/cli/simple_commands.hpp"

namespace spoke::node {
namespace {

// Each command fills the ones that it has options for.
struct TriggerArguments {
  UpdateTriggerParams edit;
  std::string text;
  std::optional<WebhookKind> webhook;
};

std::string state_of(const Trigger& trigger) {
  if (trigger.paused) return "paused";
  return trigger.next_at ? "next " + local_time(*trigger.next_at) + ", your time" : "on";
}

std::string cause_of(const Trigger& trigger) {
  const std::string webhook = trigger.webhook ? std::string(name_of(*trigger.webhook)) : "";
  if (!trigger.cron) return trigger.webhook ? webhook : "only when fired";
  return fmt::format("{} {}{}{}", *trigger.cron, trigger.timezone, trigger.webhook ? ", " : "",
                     webhook);
}

Result<> report_saved(const Context& context, const SavedTrigger& saved) {
  const Trigger& trigger = saved.trigger;
  std::string text =
      fmt::format("{} asks {} in #{} ({}): {}.", trigger.name, trigger.agent,
                  trigger.channel.value_or("?"), cause_of(trigger), state_of(trigger));
  if (saved.secret) {
    text += fmt::format(
        "\nGive its sender these. The secret is not shown again.\n  URL     {}\n  Secret  {}",
        saved.url.value_or(""), *saved.secret);
  }
  return report(context, encode(saved), text);
}

Result<> create_trigger(const Context& context, const TriggerArguments& arguments) {
  const UpdateTriggerParams& given = arguments.edit;
  if (!given.agent) return wrong_usage("a trigger needs --agent");
  SPOKE_TRY(text, read_text(arguments.text));
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(saved,
            node.call(api::kTriggersCreate,
                      {given.trigger, *given.agent, given.channel.value_or("general"), text,
                       arguments.webhook, given.filter, given.cron, given.timezone, given.base}));
  SPOKE_CHECK(report_saved(context, saved));
  if (!context.json) {
    note(
        fmt::format("It gets what everyone else does, until the agent's owner runs:\n"
                    "  spoke agent allow {} {} write",
                    printable_line(saved.trigger.agent), printable_line(saved.trigger.name)));
  }
  return {};
}

Result<> update_trigger(const Context& context, UpdateTriggerParams edit) {
  if (edit.text) {
    SPOKE_TRY(text, read_text(*edit.text));
    edit.text = text;
  }
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(saved, node.call(api::kTriggersUpdate, edit));
  return report_saved(context, saved);
}

Result<> list_triggers(const Context& context) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call_for_all(api::kTriggersList, {}, &TriggerList::triggers));
  if (context.json || found.triggers.empty()) return report(context, encode(found), "No triggers.");
  std::vector<std::vector<std::string>> rows{{"TRIGGER", "OWNER", "AGENT", "WHEN", "STATE"}};
  for (const Trigger& each : found.triggers) {
    rows.push_back({each.name, each.owner, each.agent, cause_of(each), state_of(each)});
  }
  print_table(rows);
  return {};
}

void print_trigger(const Trigger& trigger) {
  using Fact = std::optional<std::string>;
  const std::vector<std::pair<const char*, Fact>> facts{
      {"trigger", trigger.name},
      {"owner", trigger.owner},
      {"agent", trigger.agent},
      {"channel", trigger.channel.value_or("deleted")},
      {"when", cause_of(trigger)},
      {"url", trigger.url},
      {"filter", trigger.filter},
      {"base", trigger.base},
      {"state", state_of(trigger)},
      {"because", trigger.problem},
      {"skipped", trigger.skipped > 0 ? Fact(std::to_string(trigger.skipped)) : Fact()}};
  for (const auto& [label, text] : facts) {
    if (text) say(fmt::format("{:8} {}", label, printable_line(*text)));
  }
  for (const auto& line : split(trigger.text, "\n")) say("  | " + line);
}

Result<> show_trigger(const Context& context, const TriggerArguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(detail, node.call(api::kTriggersGet, {arguments.edit.trigger}));
  if (context.json) return report(context, encode(detail), "");
  print_trigger(detail.trigger);
  if (detail.deliveries.empty()) return {};
  say("");
  std::vector<std::vector<std::string>> rows{{"WHEN", "EVENT", "OUTCOME", "RUN", "NOTE"}};
  for (const TriggerDelivery& each : detail.deliveries) {
    const auto outcome = each.run_status ? name_of(*each.run_status) : name_of(each.outcome);
    rows.push_back({local_time(each.at), each.event, std::string(outcome),
                    each.run_id.value_or(RunId{}).value, each.note.value_or("")});
  }
  print_table(rows);
  return {};
}

Result<> fire_trigger(const Context& context, const TriggerArguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(fired, node.call(api::kTriggersFire, {arguments.edit.trigger, new_id("fire")}));
  return report(context, encode(fired),
                fmt::format("{} is {}", fired.run.id.value, node::describe(fired.run)));
}

void offer_settings(Command& command, UpdateTriggerParams& edit) {
  command.option("--agent", "NAME", into(edit.agent), "The agent that it asks")
      .option("--channel", "NAME", into(edit.channel), "Where it posts [general]")
      .option("--filter", "CONDITIONS", into(edit.filter),
              "Which deliveries count: FIELD=VALUE, ...")
      .option("--cron", "SCHEDULE", into(edit.cron), "Minute, hour, day, month, day of the week")
      .option("--timezone", "ZONE", into(edit.timezone),
              "The schedule's, such as Europe/Berlin [UTC]")
      .option("--base", "BRANCH", into(edit.base),
              "A pushed branch for its checkouts to start from");
}

}  // namespace

void add_trigger_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<TriggerArguments>();
  const auto bound = binder(context, arguments);
  Command trigger = program.add("trigger", "Have webhooks and the clock ask an agent");
  trigger.group(kAgents);
  const auto add_named = [&](const char* name, const char* help) {
    return trigger.add(name, help).required("NAME", arguments->edit.trigger, "The trigger");
  };

  Command creating = add_named("create", "Make a trigger");
  creating.required("TEXT", arguments->text, "What it asks, or - for stdin")
      .option("--webhook", "KIND", into(arguments->webhook), all_names<WebhookKind>())
      .examples(
          "Examples:\n"
          "  spoke trigger create ci 'Fix this failed build' --agent builder --webhook github \\\n"
          "    --filter workflow_run.conclusion=failure\n"
          "  spoke trigger create morning 'Review what changed' --agent reviewer \\\n"
          "    --cron '30 8 * * mon-fri' --timezone Europe/Berlin")
      .action(bound(create_trigger));
  offer_settings(creating, arguments->edit);
  trigger.add("list", "List the triggers").action([&context] { return list_triggers(context); });
  add_named("show", "Show a trigger and its last deliveries").action(bound(show_trigger));

  Command updating = add_named("update", "Change a trigger; '' removes a filter, schedule or base");
  updating.option("--text", "TEXT", into(arguments->edit.text), "What it asks, or - for stdin")
      .flag("--new-secret", arguments->edit.new_secret, "Replace its webhook's secret")
      .action([=, &context] { return update_trigger(context, arguments->edit); });
  offer_settings(updating, arguments->edit);
  for (const bool paused : {true, false}) {
    add_named(paused ? "pause" : "resume", paused ? "Stop a trigger for now" : "Start it again")
        .action([=, &context] {
          return update_trigger(context, {.trigger = arguments->edit.trigger, .paused = paused});
        });
  }
  add_named("fire", "Have it post now").action(bound(fire_trigger));
  call_with_argument(trigger.add("delete", "Delete a trigger, and cancel its runs"), context,
                     "NAME", api::kTriggersDelete);
}

}  // namespace spoke::node
