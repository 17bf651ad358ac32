#include "node/cli/commands.hpp"
#include "node/cli/output.hpp"
#include "shared/os/system.hpp"

int main(int argc, char** argv) {
  using namespace spoke;
  using namespace spoke::node;
  Context context{.workspace = environment_variable("SPOKE_WORKSPACE")};
  Command program(
      "spoke",
      "Lets coding agents and people on different machines message and invoke each other.");
  program.flag("--json", context.json, "Print the result as JSON, with any command")
      .option("--workspace", "NAME", into(context.workspace),
              "Act in this workspace, with any command")
      .on_failure([&context](const Error& error) {
        if (context.json && !context.has_reported) print_json({{"error", encode(error)}}, -1);
      })
      .examples("Start with `spoke up`, or `spoke join LINK`. `spoke COMMAND --help` says more.");
  for (const auto add : {add_up_command,
                         add_membership_commands,
                         add_open_command,
                         add_share_command,
                         add_ask_command,
                         add_answer_command,
                         add_inbox_command,
                         add_message_commands,
                         add_message_change_commands,
                         add_artifact_commands,
                         add_agent_commands,
                         add_run_commands,
                         add_usage_command,
                         add_change_commands,
                         add_approval_commands,
                         add_task_commands,
                         add_trigger_commands,
                         add_webhook_commands,
                         add_instructions_commands,
                         add_channel_commands,
                         add_access_commands,
                         add_device_commands,
                         add_notify_command,
                         add_setup_commands,
                         add_node_commands,
                         add_checkout_commands,
                         add_service_commands,
                         add_export_command,
                         add_uninstall_command,
                         add_mcp_command}) {
    add(program, context);
  }
  return program.run(argc, argv);
}
