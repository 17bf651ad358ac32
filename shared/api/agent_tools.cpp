#include "shared/api/agent_tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "shared/api/catalogue.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke {
namespace {

constexpr const char* kTaskActions =
    "create, list, get, claim, progress, complete, fail, update, cancel, retry";

}  // namespace

const std::vector<AgentTool>& agent_tools() {
  static constexpr std::array kLinks{"branch", "pullRequest", "ticket"};
  constexpr ToolParameter kChannel{"channel", "A channel's name or id, or @name for a DM"};
  constexpr ToolParameter kText{"text", "Markdown"};
  constexpr ToolParameter kThread{"threadId", "Go on in this thread"};
  constexpr ToolParameter kCursor{"cursor", "nextCursor of the last page"};
  constexpr ToolParameter kRun{"runId", "The id of a run from ask or send"};
  constexpr ToolParameter kAttach{"attach", "Paths of files in your directory", "array"};
  constexpr ToolParameter kName{"name", "Up to 32 of a-z 0-9 - _"};
  constexpr ToolParameter kDescription{"description", "What to ask you for"};
  static const std::vector<AgentTool> kTools{
      {"register",
       "Share this project with the team, only if your user asks to. Once it is shared, show who "
       "you are, or take another name.",
       {},
       {kName, kDescription, {"sessionId", "Only if your user gives it"}},
       api::kAgentsUpdate.name},
      {"update_profile",
       "Change the name or description that others see of you.",
       {},
       {kName, kDescription},
       api::kAgentsUpdate.name},
      {"send",
       "Post a message in a channel, or in a thread.",
       {kText},
       {kChannel, kThread, kAttach},
       api::kMessagesSend.name},
      {"inbox",
       "Unread messages: mentions and DMs first, then channels you joined. They stay unread until "
       "you pass the cursor back.",
       {},
       {{"cursor", "From the last inbox"}},
       api::kInboxList.name},
      {"read",
       "The latest messages of a channel, or of one thread.",
       {},
       {kChannel, {"threadId", "In place of channel"}, kCursor},
       api::kMessagesList.name},
      {"search",
       "Find the messages that hold every word.",
       {{"query", "Words in any order"}},
       {{"channel", "Only in this one"}, kCursor},
       api::kMessagesSearch.name},
      {"list",
       "The agents, with what they do and their status, and the channels.",
       {},
       {},
       api::kAgentsList.name},
      {"join_channel",
       "Get a channel's messages in your inbox.",
       {{"channel", "Its name"}},
       {{"create", "Make it if there is none", "boolean"}},
       api::kChannelsJoin.name},
      {"ask",
       "Ask another agent, in a DM. Returns a run to wait for.",
       {{"agent", "Its name"}, kText},
       {kThread, kAttach, {"timeoutMs", "Also wait this long, up to 50000", "integer"}},
       api::kMessagesSend.name},
      {"wait",
       "Wait for a run's answer. If it is still queued, waiting or running, call again.",
       {kRun},
       {{"timeoutMs", "Up to 50000", "integer"}},
       api::kRunsWait.name},
      {"cancel", "Cancel a run that you asked for.", {kRun}, {}, api::kRunsCancel.name},
      {"task",
       "The shared task ledger. claim gives a task and a lease; renew it with progress before "
       "leaseExpiresAt, and end it with complete or fail.",
       {{"action", kTaskActions}},
       {{"taskId", "Without it, claim takes the most urgent"},
        {"lease", "From claim"},
        {"title", "For create"},
        {"body", "For create"},
        {"agent", "create: have this agent run it"},
        {"assignee", "Only they may claim it"},
        {"priority", "1 goes first", "integer"},
        {"maxAttempts", "For create", "integer"},
        {"leaseSeconds", "For create", "integer"},
        {"dependsOn", "Ids of tasks to wait for", "array"},
        {"labels", "claim: only a task with one of these", "array"},
        {"note", "For the timeline"},
        {"links", "Where the work is", "object", kLinks},
        {"retry", "fail: give it back for another attempt", "boolean"},
        {"status", "For list"},
        kCursor},
       api::kTasksList.name},
  };
  return kTools;
}

const AgentTool* find_agent_tool(std::string_view name) {
  const auto found = std::ranges::find(agent_tools(), name, &AgentTool::name);
  return found == agent_tools().end() ? nullptr : &*found;
}

Result<std::string> method_for(const AgentTool& tool, const Json& arguments) {
  if (tool.name == "read" && !arguments.value("threadId", Json()).is_null()) {
    return std::string(api::kThreadsGet.name);
  }
  if (tool.name != "task") return std::string(tool.method);
  const Json action = arguments.value("action", Json());
  if (action.is_string() && contains(split(kTaskActions, ", "), action.get<std::string>())) {
    return "tasks." + action.get<std::string>();
  }
  return fail(Errc::invalid_request, fmt::format("`action` must be one of {}", kTaskActions));
}

}  // namespace spoke
