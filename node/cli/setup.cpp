#include "node/setup/setup.hpp"

#include <fmt/format.h>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/setup/doctor.hpp"
#include "shared/base/text.hpp"

// Commands that fit this machine's agent CLIs to Spoke, and check the fit.
namespace spoke::node {
namespace {

void print_heading(const std::string& title) {
  write_out(paint(stdout, Colour::bold, printable_line(title)) + "\n");
}

void print_change(const SetupChange& change, bool dry_run) {
  std::string_view verb = name_of(change.action);
  if (dry_run && change.action == SetupAction::written) verb = "to write";
  if (dry_run && change.action == SetupAction::removed) verb = "to remove";
  say(fmt::format("  {:<9}  {} in {}", verb, change.what, change.file));
  if (change.error) {
    say(fmt::format("{:13}{}\n{:13}fix: {}", "", change.error->message, "",
                    change.error->hint.value_or("")));
  } else if (change.action == SetupAction::written &&
             (dry_run || (change.what != "rules" && change.what != "plugin"))) {
    const Json& value = change.value;
    const std::string text = value.is_string() ? value.get<std::string>() : dump_json(value);
    for (const std::string& line : split(text, "\n")) say(fmt::format("{:13}{}", "", line));
  }
}

void print_setup(const std::vector<ClientSetup>& clients, SetupOptions options) {
  std::vector<std::string> missing;
  for (const ClientSetup& client : clients) {
    if (!client.installed && !options.remove) missing.push_back(client.title);
    if (client.changes.empty()) continue;
    print_heading(client.title);
    for (const SetupChange& change : client.changes) print_change(change, options.dry_run);
    if (client.note) say("  " + *client.note);
    say("");
  }
  if (!missing.empty()) say(fmt::format("Not found on PATH: {}.", fmt::join(missing, ", ")));
}

Result<> setup(const Context& context, SetupOptions options) {
  SPOKE_CHECK(require_owner());
  SPOKE_TRY(clients, set_up(context.home, current_environment(), options));
  bool changed = false;
  std::set<std::string> skipped;
  for (const ClientSetup& client : clients) {
    for (const SetupChange& change : client.changes) {
      if (change.error) skipped.insert(change.file);
      changed = changed || (!change.error && change.action != SetupAction::unchanged);
    }
  }
  if (!context.json) print_setup(clients, options);
  std::string_view summary = "Done. Sessions that are open see this once they are restarted.";
  if (options.dry_run) summary = "This was a dry run: nothing changed.";
  if (!changed) summary = "Nothing changed.";
  SPOKE_CHECK(report(
      context, {{"dryRun", options.dry_run}, {"changed", changed}, {"clients", encode(clients)}},
      summary));
  if (skipped.empty()) return {};
  return fail(Errc::conflict, fmt::format("could not edit {}", fmt::join(skipped, ", ")));
}

// Asking how things are does not start the node.
Result<NodeStatus> ask_node(const Context& context) {
  SPOKE_TRY(node, NodeClient::find(context));
  return node ? node->call(local::kStatus) : NodeStatus();
}

std::vector<ConnectedSession> ask_for_sessions(const Context& context) {
  const auto node = NodeClient::find(context).value_or(std::nullopt);
  if (!node) return {};
  return node->call(local::kSessions).value_or(ConnectedSessions()).sessions;
}

void print_checks(const std::vector<Check>& checks) {
  constexpr std::array kColours{Colour::green, Colour::yellow, Colour::red};
  std::string subject;
  for (const Check& check : checks) {
    if (std::exchange(subject, check.subject) != check.subject) print_heading(subject);
    write_out(fmt::format("  {}  {:<10}  {}\n",
                          paint(stdout, kColours.at(static_cast<std::size_t>(check.status)),
                                fmt::format("{:<7}", name_of(check.status))),
                          printable_line(check.topic), printable_line(check.message)));
    if (check.fix) say(fmt::format("{:23}fix: {}", "", printable_line(*check.fix)));
  }
}

Result<> doctor(const Context& context) {
  SPOKE_CHECK(require_owner());
  const auto checks =
      examine(context.home, ask_node(context), ask_for_sessions(context), current_environment());
  const auto problems = std::ranges::count(checks, Health::problem, &Check::status);
  if (context.json) {
    SPOKE_CHECK(report(context, {{"ok", problems == 0}, {"checks", encode(checks)}}, ""));
  } else {
    print_checks(checks);
    if (problems == 0) say("\nNothing is wrong.");
  }
  if (problems == 0) return {};
  return fail(Errc::unavailable,
              fmt::format("found {} problem{}", problems, problems == 1 ? "" : "s"));
}

}  // namespace

void add_setup_commands(Command& program, const Context& context) {
  const auto options = std::make_shared<SetupOptions>();
  program.add("setup", "Give the installed agent CLIs Spoke's MCP server, rules and plugin")
      .group(kMachine)
      .flag("--dry-run", options->dry_run, "Show the changes, and make none")
      .flag("--remove", options->remove, "Take out what setup added")
      .action([&context, options] { return setup(context, *options); });

  program.add("doctor", "Check the node, its hubs, agents and CLIs, and say how to fix them")
      .group(kMachine)
      .action([&context] { return doctor(context); });
}

}  // namespace spoke::node
