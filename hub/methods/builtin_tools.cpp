#include "hub/methods/builtin_tools.hpp"

#include <array>

#include "hub/dispatch/invoke.hpp"
#include "hub/dispatch/lookup.hpp"
#include "shared/api/messages.hpp"

namespace spoke::hub {
namespace {

Result<ToolOutput> result_of(Call& call, std::string_view method, const Json& args) {
  SPOKE_TRY(result, invoke_within(call, method, args));
  call.only_read = !find_method(method).value()->traits.writes;
  return ToolOutput{std::move(result)};
}

struct Place {
  std::optional<std::string> channel;
  std::optional<ThreadId> thread_id;
};
BOOST_DESCRIBE_STRUCT(Place, (), (channel, thread_id))

// The output is kept with an idempotency key, so it leaves out the text, which may be deleted.
Result<ToolOutput> send(Call& call, const Json& args) {
  SPOKE_TRY(place, decode<Place>(args));
  Json params = args;
  if (place.thread_id && !place.channel) {
    SPOKE_TRY(first, find_thread(call, *place.thread_id));
    params["channel"] = first.channel_id.value;
  }
  SPOKE_TRY(sent, result_of(call, "messages.send", params));
  sent.output["message"].erase("text");
  sent.output["message"].erase("artifacts");
  return std::move(sent);
}

Result<ToolOutput> inbox(Call& call, const Json& args) {
  return result_of(call, "inbox.list", args);
}

Result<ToolOutput> read(Call& call, const Json& args) {
  SPOKE_TRY(place, decode<Place>(args));
  return result_of(call, place.thread_id ? "threads.get" : "messages.list", args);
}

Result<ToolOutput> search(Call& call, const Json& args) {
  return result_of(call, "messages.search", args);
}

Result<ToolOutput> list(Call& call, const Json& /*args*/) {
  SPOKE_TRY(agents, invoke_within(call, "agents.list", Json::object()));
  SPOKE_TRY(channels, invoke_within(call, "channels.list", Json::object()));
  return ToolOutput{Json{{"agents", agents["agents"]}, {"channels", channels["channels"]}}};
}

Result<ToolOutput> update_profile(Call& call, const Json& args) {
  Json params = args;
  if (call.caller.self.kind == PrincipalKind::agent)
    params.emplace("agent", call.caller.self.id.value);
  return result_of(call, "agents.update", params);
}

// A credential is a registration already. Only a node adds an agent, because only it can run one.
Result<ToolOutput> register_caller(Call& call, const Json& args) {
  if (args.contains("name") || args.contains("description")) return update_profile(call, args);
  return result_of(call, "hub.status", Json::object());
}

struct JoinArgs {
  std::string channel;
  bool create = false;
};
BOOST_DESCRIBE_STRUCT(JoinArgs, (), (channel, create))

Result<ToolOutput> join_channel(Call& call, const Json& args) {
  SPOKE_TRY(asked, decode<JoinArgs>(args));
  if (asked.create && !find_channel(call, asked.channel)) {
    return result_of(call, "channels.create", {{"name", asked.channel}});
  }
  return result_of(call, "channels.join", args);
}

struct AskArgs {
  std::string agent;
};
BOOST_DESCRIBE_STRUCT(AskArgs, (), (agent))

Result<ToolOutput> ask(Call& call, const Json& args) {
  SPOKE_TRY(asked, decode<AskArgs>(args));
  SPOKE_TRY(agent, find_agent(call.tx, asked.agent));
  Json params = args;
  params["channel"] = "@" + agent.id.value;
  SPOKE_TRY(sent, invoke_within(call, "messages.send", params));
  if (sent["runs"].empty()) return nobody_was_woken(agent);
  return ToolOutput{.run_id = RunId{sent["runs"][0]["id"]}};
}

struct WaitArgs {
  RunId run_id;
};
BOOST_DESCRIBE_STRUCT(WaitArgs, (), (run_id))

Result<ToolOutput> wait(Call& call, const Json& args) {
  SPOKE_TRY(asked, decode<WaitArgs>(args));
  SPOKE_TRY(run, find_run(call, asked.run_id));
  return ToolOutput{.run_id = run.id};
}

Result<ToolOutput> cancel(Call& call, const Json& args) {
  return result_of(call, "runs.cancel", args);
}

struct TaskArgs {
  std::string action;
};
BOOST_DESCRIBE_STRUCT(TaskArgs, (), (action))

Result<ToolOutput> task(Call& call, const Json& args) {
  SPOKE_TRY(asked, decode<TaskArgs>(args));
  return result_of(call, "tasks." + asked.action, args);
}

constexpr std::array<BuiltinTool, 12> kTools{{
    {"ask", "Ask `agent` to do `text`, in a DM, and wait for its answer.", ask},
    {"cancel", "Cancel the run `runId`.", cancel},
    {"inbox", "What is unread, as `inbox.list` gives it.", inbox},
    {"join_channel", "Get `channel` in one's inbox; with `create`, make it if need be.",
     join_channel},
    {"list", "The agents and the channels.", list},
    {"read", "Read the thread `threadId`, or else `channel`.", read},
    {"register", "Who the caller is. With `name` or `description`, as `update_profile`.",
     register_caller},
    {"search", "Find the messages that hold every term of `query`.", search},
    {"send", "Post `text` in `channel`, or in the thread `threadId`.", send},
    {"task", "Call the method `tasks.ACTION` that `action` names, with the other args.", task},
    {"update_profile", "Set the `name` or `description` of `agent`, or of the calling agent.",
     update_profile},
    {"wait", "Wait for the answer of the run `runId`.", wait},
}};

}  // namespace

std::span<const BuiltinTool> builtin_tools() {
  return kTools;
}

const BuiltinTool* find_builtin_tool(std::string_view name) {
  const auto* const found = std::ranges::find(kTools, name, &BuiltinTool::name);
  return found == kTools.end() ? nullptr : found;
}

}  // namespace spoke::hub
