#pragma once

#include <memory>

#include "node/cli/context.hpp"
#include "shared/api/paging.hpp"
#include "shared/config/settings.hpp"

namespace spoke::node {

// Each adds one file's commands to the program. `context` is filled in before an action runs.
void add_up_command(Command& program, const Context& context);
void add_membership_commands(Command& program, const Context& context);
void add_share_command(Command& program, const Context& context);
void add_message_commands(Command& program, const Context& context);
void add_message_change_commands(Command& program, const Context& context);
void add_channel_commands(Command& program, const Context& context);
void add_access_commands(Command& program, const Context& context);
void add_device_commands(Command& program, const Context& context);
void add_notify_command(Command& program, const Context& context);
void add_trigger_commands(Command& program, const Context& context);
void add_webhook_commands(Command& program, const Context& context);
void add_open_command(Command& program, const Context& context);
void add_ask_command(Command& program, const Context& context);
void add_answer_command(Command& program, const Context& context);
void add_agent_commands(Command& program, const Context& context);
void add_run_commands(Command& program, const Context& context);
void add_change_commands(Command& program, const Context& context);
void add_checkout_commands(Command& program, const Context& context);
void add_approval_commands(Command& program, const Context& context);
void add_task_commands(Command& program, const Context& context);
void add_instructions_commands(Command& program, const Context& context);
void add_artifact_commands(Command& program, const Context& context);
void add_service_commands(Command& program, const Context& context);
void add_inbox_command(Command& program, const Context& context);
void add_usage_command(Command& program, const Context& context);
void add_export_command(Command& program, const Context& context);
void add_uninstall_command(Command& program, const Context& context);
void add_mcp_command(Command& program, const Context& context);
void add_node_commands(Command& program, const Context& context);
void add_setup_commands(Command& program, const Context& context);

// Turns a function of the context and of a file's parsed arguments into a command's action.
template <class Arguments>
auto binder(const Context& context, std::shared_ptr<Arguments> arguments) {
  return [&context, arguments](auto action) {
    return [&context, arguments, action] { return action(context, *arguments); };
  };
}

template <class Tag>
Setter into_id(std::optional<Id<Tag>>& id) {
  return [&id](const std::string& text) { return into(id.emplace().value)(text); };
}

inline OrderedPageParams newest(std::int64_t limit) {
  return {{.limit = limit}, Order::desc};
}

// The headings of --help.
inline constexpr const char* kConnecting = "Getting connected";
inline constexpr const char* kTalking = "Talking";
inline constexpr const char* kAgents = "Agents and their runs";
inline constexpr const char* kAdministering = "Running a workspace";
inline constexpr const char* kMachine = "This machine";

}  // namespace spoke::node
