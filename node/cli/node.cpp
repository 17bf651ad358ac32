#include <fmt/format.h>

#include "node/cli/commands.hpp"
#include "node/cli/inbox.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/simple_commands.hpp"
#include "node/daemon/daemon.hpp"
#include "node/share/local_hub.hpp"
#include "node/state/schema.hpp"
#include "shared/base/deadline.hpp"
#include "shared/base/lists.hpp"

// Commands about this machine's node itself.
namespace spoke::node {
namespace {

Result<> run_node(const Context& context, const NodeSettings& settings) {
  SPOKE_CHECK(require_owner());
  net::EventLoop loop;
  const net::StopSignal signal(loop);
  SPOKE_TRY(daemon, Daemon::start(loop, context.home, settings));
  if (!daemon) {
    return fail(Errc::conflict, "a node is already running for " + context.home.root().string(),
                "`spoke stop` stops it");
  }
  const auto joined = daemon->workspace(std::nullopt);
  if (joined) loop.run_until([&] { return signal.raised() || daemon->stop_requested(); });
  daemon->stop();
  SPOKE_CHECK(joined);
  return {};
}

Result<> stop(const Context& context) {
  SPOKE_TRY(stopped, stop_node(context));
  return report(context, {{"stopped", stopped}},
                stopped ? "The node has stopped." : "The node is not running.");
}

// A slow hub must not hold up the command that says what is wrong.
void add_what_waits(Context context, WorkspaceStatus& workspace) {
  if (workspace.state != LinkState::online) return;
  context.workspace = workspace.workspace;
  auto node = NodeClient::find(context).value_or(std::nullopt);
  if (!node) return;
  node->give_up_when([end = Deadline(std::chrono::seconds(2))] { return end.has_passed(); });
  if (const auto found = load_attention(*node))
    workspace.inbox = static_cast<std::int64_t>(found->size());
  if (const auto instructions = node->call(api::kInstructionsGet))
    workspace.has_unaccepted_instructions =
        contains(instructions->not_accepted_on, workspace.node_id);
}

Result<> report_direct_status(const Context& context, const DirectHub& hub) {
  SPOKE_TRY(found, read_result<HubStatus>(hub.call(api::kHubStatus.name, Json::object(), nullptr)));
  return report(context, encode(found),
                fmt::format("Commands go straight to {}, as {} in {}.", hub.url(),
                            found.caller.name, found.workspace));
}

// Asking how things are does not start the node.
Result<NodeStatus> load_status(const Context& context) {
  SPOKE_TRY(node, NodeClient::find(context));
  if (node) return node->call(local::kStatus);
  SPOKE_TRY(db, open_state(context.home));
  NodeStatus status{false, spoke_version(), context.home.root().string()};
  for (const Membership& membership : load_memberships(*db)) {
    status.workspaces.push_back(stored_status(*db, membership));
  }
  return status;
}

void print_workspace(const WorkspaceStatus& workspace) {
  const bool online = workspace.state == LinkState::online;
  write_out(fmt::format(
      "\n{}  {}\n", paint(stdout, Colour::bold, workspace.workspace),
      paint(stdout, online ? Colour::green : Colour::yellow, name_of(workspace.state))));
  if (const auto& problem = workspace.problem) {
    say("  " + problem->message);
    if (problem->hint) say("  " + *problem->hint);
  }
  say(fmt::format("  hub     {}\n  you     {}", workspace.url, workspace.member));
  if (!workspace.agents.empty())
    say(fmt::format("  agents  {}", fmt::join(workspace.agents, ", ")));
  if (workspace.inbox > 0) say(fmt::format("  inbox   {}; see `spoke inbox`", *workspace.inbox));
  if (workspace.has_unaccepted_instructions) {
    say("  Your agents do not get the workspace's instructions until you accept them; see "
        "`spoke instructions`.");
  }
  if (workspace.queued + workspace.refused > 0) {
    say(fmt::format("  outbox  {} queued, {} refused; see `spoke outbox`", workspace.queued,
                    workspace.refused));
  }
  if (workspace.upgrade) {
    say(fmt::format(
        "  The hub is newer than this node. Run `spoke stop`, and upgrade spoke the way that you\n"
        "  installed it. If that was from a hub:\n    {}",
        *workspace.upgrade));
  }
}

Result<> status(const Context& context) {
  SPOKE_TRY(direct, DirectHub::from_environment());
  if (direct) return report_direct_status(context, *direct);
  SPOKE_TRY(found, load_status(context));
  for (WorkspaceStatus& workspace : found.workspaces) add_what_waits(context, workspace);
  if (context.json) return report(context, encode(found), "");
  say(found.running
          ? fmt::format("The node is running (pid {}, {}).", found.pid.value_or(0), found.home)
          : fmt::format("The node is not running ({}).", found.home));
  if (const auto& problem = found.problem) {
    say(fmt::format("It refuses new work: {}; {}.", problem->message, problem->hint.value_or("")));
  }
  std::ranges::for_each(found.workspaces, print_workspace);
  if (found.workspaces.empty()) say("To begin, " + not_joined().value().hint.value_or("") + ".");
  const bool all_online = std::ranges::all_of(found.workspaces, [](const WorkspaceStatus& each) {
    return each.state == LinkState::online;
  });
  if (all_online) return {};
  if (own_hub_is_stopped(context.home)) {
    say("\nThis machine's own hub is not running; `spoke up` starts it.");
  } else if (found.running) {
    say("\nIf a hub has moved, `spoke hub-url URL` gives its new address.");
  }
  return {};
}

Result<> outbox(const Context& context, const OutboxParams& params) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(list, node.call(local::kOutbox, params));
  if (context.json || list.messages.empty())
    return report(context, encode(list), "The outbox is empty.");
  for (const UnsentMessage& message : list.messages) {
    say(fmt::format("To {}, {}:\n{}\n", message.channel,
                    message.refusal ? "refused because " + *message.refusal : "queued",
                    message.text));
  }
  return {};
}

struct CallArguments {
  std::string method;
  std::string params = "{}";
};

Result<> call(const Context& context, const CallArguments& arguments) {
  SPOKE_TRY(text, read_text(arguments.params));
  const auto params = parse_json(text, kMaxReplyDepth - 1);
  if (!params) return wrong_usage(params.error().message);
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(result, node.call_by_name(arguments.method, *params));
  print_json(result);
  return {};
}

}  // namespace

void add_node_commands(Command& program, const Context& context) {
  program.add("status", "Show the node, its workspaces and what is wrong, if anything")
      .group(kMachine)
      .action([&context] { return status(context); });

  const auto values = std::make_shared<NodeSettings>();
  const auto settings = std::make_shared<Settings>();
  declare_settings(*settings, *values);
  Command node = program.add("node", "Run the node in the foreground; or list and revoke nodes");
  node.group(kMachine).action([&context, values, settings]() -> Result<> {
    SPOKE_CHECK(settings->load());
    return run_node(context, *values);
  });
  settings->offer(node);
  add_list(node, context, "List the workspace's nodes", api::kNodesList, &NodeList::nodes,
           {{"ID", "id"},
            {"NAME", "name"},
            {"OWNER", "owner"},
            {"ONLINE", "online"},
            {"SEEN", "lastSeenAt"}});
  call_with_argument(node.add("revoke", "End a node's access and archive its agents"), context,
                     "ID", api::kNodesRevoke);

  program.add("stop", "Stop the node; runs in progress end as interrupted")
      .group(kMachine)
      .action([&context] { return stop(context); });

  const auto unsent = std::make_shared<OutboxParams>();
  program.add("outbox", "Show the messages that have not reached the hub")
      .group(kMachine)
      .flag("--clear", unsent->clear, "Then discard those that the hub refused")
      .action([&context, unsent] { return outbox(context, *unsent); });

  const auto arguments = std::make_shared<CallArguments>();
  program.add("call", "Call any hub method, and print its result")
      .group(kMachine)
      .required("METHOD", arguments->method, "Such as channels.list")
      .option("JSON", "", into(arguments->params), "Its params, or - to read them from stdin")
      .examples("Example:\n  spoke call channels.create '{\"name\":\"design\"}'")
      .action([&context, arguments] { return call(context, *arguments); });
}

}  // namespace spoke::node
