#include "shared/api/catalogue.hpp"

#include <fmt/core.h>

#include <map>

#include "hub/changes/messages.hpp"
#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/handles.hpp"
#include "hub/methods/builtin_tools.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/tools.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kMostDenied = 1000;

Result<ToolList> list(Call& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  std::map<std::string, Tool> tools;
  for (const BuiltinTool& tool : builtin_tools()) {
    const std::string name(tool.name);
    tools[name] = {name, ToolKind::builtin, std::string(tool.description)};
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

Result<> check_allowed(Tx& tx, const std::string& name) {
  if (!contains(denied_tools(tx), name)) return {};
  return fail(Errc::forbidden, fmt::format("an admin has put `{}` on the deny list", name));
}

Result<ToolOutput> use_builtin(Call& call, const BuiltinTool& tool,
                               const InvokeToolParams& params) {
  SPOKE_CHECK(check_allowed(call.tx, std::string(tool.name)));
  Json args = params.args.is_null() ? Json::object() : params.args;
  if (!args.is_object()) return fail(Errc::invalid_request, "`args` must be a JSON object");
  if (params.thread_id) args.emplace("threadId", params.thread_id->value);
  if (params.agent) args.emplace("agent", *params.agent);
  if (params.idempotency_key) args.erase("idempotencyKey");
  return tool.invoke(call, args);
}

Result<StoredChannel> channel_of_call(Call& call, const Agent& tool,
                                      const InvokeToolParams& params) {
  if (!params.thread_id) return find_channel_to_post(call, "@" + tool.id.value);
  SPOKE_TRY(first, find_thread(call, *params.thread_id));
  SPOKE_TRY(channel, find_channel_to_post(call, first.channel_id.value));
  if (may_see({tool.owner_id}, channel.audience)) return channel;
  return fail(Errc::forbidden, "the tool's owner cannot see that thread; leave `threadId` out");
}

Result<ToolOutput> use_node_tool(Call& call, const std::string& name,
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
  const ToolCall asked{params.args.is_null() ? "{}" : dump_json(params.args)};
  SPOKE_CHECK(
      check_size("args", asked.args, static_cast<std::size_t>(call.limits.input.text_bytes)));
  SPOKE_TRY(channel, channel_of_call(call, *tool, params));

  Post post{.channel = channel, .thread_id = params.thread_id, .author = caller.self};
  if (caller.run) post.chain = chain_after(*caller.run, caller.run->owner_id);
  const Run run = ask_without_message(call, post, tool->id);
  insert_tool_call(call.tx, run.id, asked);
  return ToolOutput{.run_id = run.id};
}

ToolError tool_error(const Error& error) {
  ToolErrc code = ToolErrc::failed;
  if (error.code == Errc::not_found) code = ToolErrc::not_found;
  if (error.code == Errc::forbidden) code = ToolErrc::forbidden;
  return {code, error.message + (error.hint ? "; " + *error.hint : "")};
}

// What this stores under an idempotency key is the run's id, so a repeat waits for the same run.
Result<ToolResult> invoke_tool(Call& call, const InvokeToolParams& params) {
  const auto& given = params.name ? params.name : params.tool;
  if (!given) return fail(Errc::invalid_request, "`name` is required");
  SPOKE_CHECK(allowed_wait(call, "timeoutMs", params.timeout_ms.value_or(0)));
  const std::string name = lookup_name(*given);
  const BuiltinTool* const builtin = find_builtin_tool(name);

  // A tool's failure is this method's success, so the store would not undo what the tool began.
  Tx& tx = call.tx;
  const std::size_t events = tx.events.size();
  tx.db.run("SAVEPOINT tool");
  auto used = builtin ? use_builtin(call, *builtin, params) : use_node_tool(call, name, params);
  if (!used) {
    tx.db.run("ROLLBACK TO tool");
    tx.events.resize(events);
  }
  tx.db.run("RELEASE tool");
  if (!used) return ToolResult{.error = tool_error(used.error())};
  if (const auto run = used->run_id ? run_by_id(tx, *used->run_id) : std::nullopt) {
    if (!params.confirm && name != "wait") mark_unconfirmed(tx, run->id);
    await_run(call, *run, Duration(params.timeout_ms.value_or(kLongestWait.count())));
  }
  return ToolResult{.ok = !used->run_id, .output = std::move(used->output), .run_id = used->run_id};
}

ToolError why_no_output(const Run& run) {
  if (run.status == RunStatus::waiting) {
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

Result<ToolResult> wait(Call& call, const WaitParams& params) {
  SPOKE_TRY(patience,
            allowed_wait(call, "timeoutMs", params.timeout_ms.value_or(kLongestWait.count())));
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (!is_final(run.status)) call.wait = patience;
  if (run.status != RunStatus::completed) {
    return ToolResult{.error = why_no_output(run), .run_id = run.id};
  }
  return ToolResult{.ok = true, .output = load_answer(call.tx, run), .run_id = run.id};
}

// By name, so that it holds for a tool that is added later, or removed and added again.
template <bool kDenied>
Result<DenyList> set_denied(Call& call, const ToolParams& params) {
  SPOKE_TRY(name, clean_handle(params.name));
  set_tool_denied(call.tx, name, kDenied);
  DenyList result{denied_tools(call.tx)};
  if (result.denied.size() > kMostDenied) {
    return fail(Errc::conflict,
                fmt::format("the deny list has its limit of {} names", kMostDenied));
  }
  append_event(call.tx, {"tools.updated", as_json_text(result)});
  return result;
}

}  // namespace

Methods tool_methods() {
  return {
      method(api::kToolsList, list),
      method(api::kToolsInvoke, invoke_tool),
      method(api::kToolsWait, wait),
      method(api::kToolsDeny, set_denied<true>),
      method(api::kToolsAllow, set_denied<false>),
  };
}

}  // namespace spoke::hub
