#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/mcp/stdio_server.hpp"
#include "node/process/process.hpp"

namespace spoke::node {
namespace {

// Finds the node anew for each call, so that a session outlives node restarts. A heartbeat does
// not start the node: that would undo a `spoke stop` within seconds.
Result<std::optional<SessionReply>> call_node(Context context, const SessionCall& call,
                                              const std::optional<std::string>& workspace,
                                              const std::stop_token& stop) {
  if (workspace) context.workspace = workspace;
  SPOKE_TRY(running, NodeClient::find(context));
  if (!running && !call.tool && !call.handshake) return std::nullopt;
  SPOKE_TRY(node, running ? *running : NodeClient::open(context));
  node.give_up_when([stop] { return stop.stop_requested(); });
  SPOKE_TRY(reply, node.call(local::kMcp, call));
  return std::move(reply);
}

Result<NextDelivery> next_delivery(Context context, const NextDeliveryParams& params,
                                   const std::optional<std::string>& workspace,
                                   const std::stop_token& stop) {
  if (workspace) context.workspace = workspace;
  SPOKE_TRY(node, NodeClient::find(context));
  if (!node) return fail(Errc::unavailable, "no node is running");
  node->give_up_when([stop] { return stop.stop_requested(); });
  return node->call(local::kNextDelivery, params);
}

Result<> print_access(const Context& context, const std::string& name) {
  SPOKE_TRY(node, NodeClient::open(context));
  const AgentChange agent{.name = name, .directory = std::filesystem::current_path().string()};
  SPOKE_TRY(access, node.call(local::kMcpAccess, agent));
  return report(
      context, encode(access),
      fmt::format(
          "URL     {}\nHeader  Authorization: Bearer {}\n\nWhoever has this token acts as {}. "
          "It replaces any earlier one.",
          access.url, access.token, access.agent));
}

}  // namespace

void add_mcp_command(Command& program, const Context& context) {
  const auto http = std::make_shared<std::optional<std::string>>();
  program.add("mcp", "Serve Spoke's tools to a coding agent, on stdin and stdout")
      .group(kMachine)
      .option("--http", "AGENT", into(*http),
              "Instead, print a URL and a token that serve them as this agent")
      .examples("`spoke setup` has your agent CLIs start this by themselves.")
      .action([&context, http]() -> Result<> {
        if (*http) return print_access(context, **http);
        prepare_to_serve();
        mcp::serve_stdio(
            {std::bind_front(call_node, context), std::bind_front(next_delivery, context)},
            context.home.root());
        // Otherwise Codex waits two seconds for the group to end, which delays every answer.
        leave_process_group();
        return {};
      });
}

}  // namespace spoke::node
