
#include <fmt/core.h>

#include <map>

#include "hub/changes/messages.hpp"
#include "hub/changes/runs.hpp"
#include "hub/dispatch/invoke.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/handles.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/tools.hpp"
#include "shared/api/agent_tools.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kMostDenied = 1000;

Result<ToolList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  std::map<std::string, Tool> tools;
  for (const AgentTool& tool : agent_tools()) {
    const std::string name(tool.name);
    tools[name] = {name, ToolKind::builtin, tool.help};
  }
  scan_agents(call.tx, "", [&](const Agent& agent) {
    if (!is_tool(agent) || !is_active(agent)) return true;
    tools[agent.name] = {agent.name, ToolKind::node, agent.description,
                         false,      agent.owner,    agent.status};
    return true;
  });
  const auto denied = denied_tools(call.tx);
  Page<Tool> page(limit);
  for (auto& [name, tool] : tools) {
    tool.denied = contains(denied, name);
    if (name > params.cursor.value_or("") && !page.add(tool, name)) break;
  }
  return page.as<ToolList>();
}

Result<> check_allowed(ReadTx& tx, const std::string& name) {
  if (!contains(denied_tools(tx), name)) return {};
  return fail(Errc::forbidden, fmt::format("an admin has put `{}` on the deny list", name));
}

std::string tool_name(const InvokeToolParams& params) {
  return lookup_name(params.name.value_or(params.tool.value_or("")));
}

Result<Json> args_of(const InvokeToolParams& params) {
  Json args = params.args.is_null() ? Json::object() : params.args;
  if (!args.is_object()) return fail(Errc::invalid_request, "`args` must be a JSON object");
  if (params.thread_id) args.emplace("threadId", params.thread_id->value);
  if (params.agent) args.emplace("agent", *params.agent);
  if (params.signature) args.emplace("signature", *params.signature);
  if (params.idempotency_key) args.erase("idempotencyKey");
  return args;
}

// A credential is a registration already, so `register` only shows or changes the profile.
Result<const Method*> method_of(const AgentTool& tool, const Json& args) {
  if (tool.name == "register" && !args.contains("name") && !args.contains("description")) {
    return find_method(all_methods(), api::kHubStatus.name);
  }
  SPOKE_TRY(name, method_for(tool, args));
  return find_method(all_methods(), name);
}

// `wait` tells the hub that the calling run waits, which is a write.
bool only_reads(const InvokeToolParams& params) {
  const AgentTool* const tool = find_agent_tool(tool_name(params));
  const auto args = args_of(params);
  if (tool == nullptr || tool->name == "wait" || !args) return false;
  const auto method = method_of(*tool, *args);
  return method && !(*method)->writes;
}

// The args that a builtin tool reads itself, before its method does.
struct ToolArgs {
  std::optional<std::string> channel;
  std::optional<ThreadId> thread_id;
  std::optional<std::string> agent;
  bool create = false;
};
BOOST_DESCRIBE_STRUCT(ToolArgs, (), (channel, thread_id, agent, create))

// Each builtin tool is a call of the table's methods, so it can do nothing that its caller could
// not.
Result<ToolResult> use_builtin(ReadCall& call, const AgentTool& tool, const Json& args) {
  SPOKE_TRY(method, method_of(tool, args));
  SPOKE_TRY(output, invoke_within(call, *method, tool.name == "list" ? Json::object() : args));
  if (tool.name != "list") return ToolResult{true, std::move(output)};
  SPOKE_TRY(listing, find_method(all_methods(), api::kChannelsList.name));
  SPOKE_TRY(more, invoke_within(call, *listing, Json::object()));
  return ToolResult{true, Json{{"agents", output["agents"]}, {"channels", more["channels"]}}};
}

Result<ToolResult> use_builtin(Call& call, const AgentTool& tool, Json args) {
  const Author& self = call.caller.self;
  SPOKE_TRY(method, method_of(tool, args));
  SPOKE_TRY(given, decode<ToolArgs>(args));
  if (tool.name == "wait") {
    SPOKE_TRY(asked, decode<RunParams>(args));
    SPOKE_TRY(run, find_run(call, asked.run_id));
    return ToolResult{.run_id = run.id};
  }
  if (tool.name == "ask") {
    if (!given.agent) return fail(Errc::invalid_request, "`agent` is required");
    SPOKE_TRY(agent, find_agent(call.tx, *given.agent));
    if (agent.inbox_only || agent.id == self.id) return nobody_was_woken(agent);
    args["channel"] = "@" + agent.id.value;
  } else if (tool.name == "send" && given.thread_id && !given.channel) {
    SPOKE_TRY(first, find_thread(call, *given.thread_id));
    args["channel"] = first.channel_id.value;
  } else if (given.create && tool.name == "join_channel" && given.channel &&
             !find_channel(call, *given.channel)) {
    method = find_method(all_methods(), api::kChannelsCreate.name).value();
    args = {{"name", *given.channel}};
  } else if (method->name == api::kAgentsUpdate.name && self.kind == PrincipalKind::agent) {
    args.emplace("agent", self.id.value);
  }
  SPOKE_TRY(output, invoke_within(call, *method, args));
  // It has no run only if its key was used before, by a send that woke nobody.
  if (tool.name == "ask" && !output["runs"].empty())
    return ToolResult{.run_id = RunId{output["runs"][0]["id"]}};
  if (tool.name == "send") {
    for (const char* field : {"text", "artifacts"}) output["message"].erase(field);
  }
  return ToolResult{true, std::move(output)};
}

Result<StoredChannel> channel_of_call(ReadCall& call, const Agent& tool,
                                      const InvokeToolParams& params) {
  if (!params.thread_id) return find_channel_to_post(call, "@" + tool.id.value);
  SPOKE_TRY(first, find_thread(call, *params.thread_id));
  SPOKE_TRY(channel, find_channel_to_post(call, first.channel_id.value));
  if (may_see({tool.owner_id}, channel.audience)) return channel;
  return fail(Errc::forbidden, "the tool's owner cannot see that thread; leave `threadId` out");
}

Result<ToolResult> use_node_tool(Call& call, const std::string& name,
                                 const InvokeToolParams& params) {
  const Caller& caller = call.caller;
  const auto tool = find_agent(call.tx, name);
  if (!tool || !is_tool(*tool) || !is_active(*tool)) return not_found("tool", name);
  SPOKE_CHECK(check_allowed(call.tx, tool->name));
  if (caller.role < Role::member) return fail(Errc::forbidden, "a viewer cannot run a node tool");
  if (caller.self.id == tool->id) return fail(Errc::forbidden, "a tool cannot call itself");
  if (tool->status == AgentStatus::offline) {
    return fail(Errc::unavailable, fmt::format("the node of {} is offline", tool->name));
  }
  const ToolCall asked{params.args.is_null() ? "{}" : dump_json(params.args), params.signature};
  SPOKE_CHECK(
      check_size("args", asked.args, static_cast<std::size_t>(call.tx.limits.input.text_bytes)));
  SPOKE_TRY(channel, channel_of_call(call, *tool, params));

  Post post{.channel = channel, .thread_id = params.thread_id, .author = caller.self};
  post.chain = caller.chain;
  const Run run = ask_without_message(call.tx, post, tool->id);
  insert_tool_call(call.tx, run.id, asked);
  return ToolResult{.run_id = run.id};
}

ToolError tool_error(const Error& error) {
  ToolErrc code = ToolErrc::failed;
  if (error.code == Errc::not_found) code = ToolErrc::not_found;
  if (error.code == Errc::forbidden) code = ToolErrc::forbidden;
  return {code, error.message + (error.hint ? "; " + *error.hint : "")};
}

Result<ToolResult> use_tool(ReadCall& call, const InvokeToolParams& params) {
  SPOKE_TRY(args, args_of(params));
  return use_builtin(call, *find_agent_tool(tool_name(params)), args);
}

// What is stored under an idempotency key is the run's id, so a repeat waits for the same run.
Result<ToolResult> use_tool(Call& call, const InvokeToolParams& params) {
  const std::string name = tool_name(params);
  const AgentTool* const builtin = find_agent_tool(name);
  SPOKE_TRY(result, builtin == nullptr ? use_node_tool(call, name, params)
                                       : args_of(params).and_then([&](Json args) {
                                           return use_builtin(call, *builtin, std::move(args));
                                         }));
  if (const auto run = result.run_id ? run_by_id(call.tx, *result.run_id) : std::nullopt) {
    if (!params.confirm && name != "wait") mark_unconfirmed(call.tx, run->id);
    await_run(call.tx, call.caller.run, *run,
              Duration(params.timeout_ms.value_or(kLongestWait.count())));
  }
  return std::move(result);
}

// A tool's failure is this method's success.
template <class AnyCall>
Result<ToolResult> invoke_tool(AnyCall& call, const InvokeToolParams& params) {
  if (!params.name && !params.tool) return fail(Errc::invalid_request, "`name` is required");
  SPOKE_CHECK(allowed_wait(call, "timeoutMs", params.timeout_ms.value_or(0)));
  const std::string name = tool_name(params);
  const auto allowed = find_agent_tool(name) == nullptr ? Result<>() : check_allowed(call.tx, name);
  auto result = allowed.and_then([&] { return use_tool(call, params); });
  return result ? std::move(*result) : ToolResult{.error = tool_error(result.error())};
}

ToolError why_no_output(const Run& run) {
  if (run.status == RunStatus::waiting && run.reason != "question") {
    return {ToolErrc::requires_approval, "its owner has been asked; `tools.wait` waits on"};
  }
  if (!is_final(run.status)) {
    return {ToolErrc::unfinished,
            fmt::format("it is {}; `tools.wait` waits on", name_of(run.status))};
  }
  if (!run.error) return {ToolErrc::failed, fmt::format("its run is {}", name_of(run.status))};
  ToolErrc code = ToolErrc::failed;
  if (run.error->code == "denied") code = ToolErrc::forbidden;
  if (run.error->code == "requires_approval") code = ToolErrc::requires_approval;
  return {code, run.error->message};
}

Result<ToolResult> wait(ReadCall& call, const WaitParams& params) {
  SPOKE_TRY(patience,
            allowed_wait(call, "timeoutMs", params.timeout_ms.value_or(kLongestWait.count())));
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (!is_final(run.status)) call.wait = patience;
  if (run.status != RunStatus::completed) {
    return ToolResult{.error = why_no_output(run), .run_id = run.id};
  }
  return ToolResult{.ok = true, .output = with_answer(call.tx, run).text, .run_id = run.id};
}

// By name, so that it holds for a tool that is added later, or removed and added again.
template <bool kDenied>
Result<DenyList> set_denied(Call& call, const ToolParams& params) {
  SPOKE_TRY(name, clean_handle(params.name));
  const auto before = denied_tools(call.tx);
  if (kDenied && before.size() >= kMostDenied && !contains(before, name)) {
    return fail(Errc::conflict,
                fmt::format("the deny list has its limit of {} names", kMostDenied));
  }
  set_tool_denied(call.tx, name, kDenied);
  DenyList result{denied_tools(call.tx)};
  append_event(call.tx, api::kToolsUpdated, result);
  return result;
}

}  // namespace

Methods tool_methods() {
  Method invoking = method(api::kToolsInvoke, invoke_tool<Call>);
  // A tool that only reads is used on a reader, where it holds up nobody's writes.
  invoking.prepare = [on_writer = invoking.prepare](const Json& json) -> Result<Step> {
    SPOKE_TRY(params, decode<InvokeToolParams>(json));
    if (!only_reads(params)) return on_writer(json);
    return step([asked = params](ReadCall& call) { return invoke_tool(call, asked); });
  };
  return {
      method(api::kToolsList, list),
      std::move(invoking),
      method(api::kToolsWait, wait),
      method(api::kToolsDeny, set_denied<true>),
      method(api::kToolsAllow, set_denied<false>),
  };
}

}  // namespace spoke::hub
