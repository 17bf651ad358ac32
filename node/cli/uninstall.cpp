#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/service.hpp"
#include "node/setup/setup.hpp"

namespace spoke::node {
namespace {

Result<> uninstall_all(const Context& context) {
  SPOKE_CHECK(require_owner());
  SPOKE_TRY(clients, set_up(context.home, current_environment(), {.remove = true}));
  SPOKE_TRY(had_service, remove_service(context));
  SPOKE_TRY(stopped, stop_node(context));
  std::string text;
  std::optional<Error> problem;
  for (const ClientSetup& client : clients) {
    for (const SetupChange& change : client.changes) {
      if (change.error) problem = change.error;
      if (change.error || change.action != SetupAction::removed) continue;
      text += fmt::format("Removed {}'s {} from {}.\n", client.title, change.what, change.file);
    }
  }
  if (had_service) text += "Removed the service.\n";
  if (stopped) text += "Stopped the node.\n";
  const std::string home = context.home.root().string();
  const std::string program = own_program().string();
  text += fmt::format(
      "These remain, for you to delete:\n"
      "  {}\n    This machine's credentials, agents, checkouts and logs, and any hub that it ran.\n"
      "  {}\n"
      "Your messages stay on each hub. Before you delete those, `spoke export` saves a copy, and\n"
      "`spoke leave WORKSPACE` ends this machine's access.",
      home, program);
  SPOKE_CHECK(report(context,
                     {{"clients", encode(clients)},
                      {"serviceRemoved", had_service},
                      {"stopped", stopped},
                      {"remaining", Json::array({home, program})}},
                     text));
  return problem ? fail(*problem) : Result<>();
}

}  // namespace

void add_uninstall_command(Command& program, const Context& context) {
  program.add("uninstall", "Undo setup and the service, stop the node, and say what data remains")
      .group(kMachine)
      .action([&context] { return uninstall_all(context); });
}

}  // namespace spoke::node
