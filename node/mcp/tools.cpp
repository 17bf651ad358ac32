#include "node/mcp/tools.hpp"

#include <fmt/core.h>

#include <map>

#include "node/mcp/compact.hpp"
#include "node/providers/common/json_view.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/base/codec.hpp"

namespace spoke::node::mcp {
namespace {

constexpr std::int64_t kPage = 20;

// Agent CLIs give up on a tool after a minute.
constexpr std::int64_t kLongestWaitMs = 50'000;

// One use of a tool. It outlives the function that serves it. The model's arguments stay JSON,
// because they go on to the tool's method as they are.
struct ToolUse {
  template <class Method>
  Async<Json> call(const Method& other, const Method::Params& params) const {
    return call_method(other.name, encode(params));
  }

  Async<Json> call_own(const Json& more = Json::object()) const {
    Json params = arguments;
    params.update(more);
    return call_method(method, params);
  }

  std::string text(const char* name) const { return arguments.value(name, ""); }

  CallMethod call_method;
  std::string method;
  Json arguments;
};

Json latest_page() {
  return encode(OrderedPageParams{{.limit = kPage}, Order::desc});
}

// For every tool that has no function of its own.
Async<Json> only_call(const ToolUse& use) {
  SPOKE_AWAIT(result, use.call_own());
  const Json compacted = compact(result);
  co_return compacted.empty() ? result : compacted;
}

Async<Json> change_profile(const ToolUse& use) {
  SPOKE_AWAIT(changed, use.call_method(local::kRegister.name, use.arguments));
  co_return compact(changed);
}

Async<Json> post(const ToolUse& use, std::string channel) {
  SPOKE_AWAIT(uploaded, use.call_method(local::kUpload.name, use.arguments));
  Json params = use.arguments;
  params.update(uploaded);
  if (!channel.empty()) params["channel"] = channel;
  SPOKE_AWAIT_RESULT(sent, use.call_method(local::kSend.name, params));
  co_return sent;
}

Async<Json> send(const ToolUse& use) {
  std::string channel = use.text("channel");
  if (channel.empty() && !use.text("threadId").empty()) {
    SPOKE_AWAIT(found, use.call(api::kThreadsGet, {{{.limit = 1}}, {use.text("threadId")}}));
    channel = JsonView(found)["thread"]["channelId"].text();
  }
  SPOKE_AWAIT(sent, post(use, channel));
  co_return compact(sent);
}

// The node leaves withheld requests out of a page, and a model would take an empty page for the
// end. Only an inbox's cursor coming back shows that the model has had the messages before it.
Async<Json> first_page_with_messages(const ToolUse& use) {
  Json paging = encode(PageParams{.limit = kPage});
  for (std::string cursor = use.text("cursor");;) {
    if (!cursor.empty()) paging["cursor"] = cursor;
    if (!cursor.empty() && use.method == api::kInboxList.name) {
      SPOKE_AWAIT_RESULT(acknowledged, use.call(api::kInboxAck, {cursor}));
      SPOKE_CO_CHECK(acknowledged);
    }
    SPOKE_AWAIT(page, use.call_own(paging));
    cursor = JsonView(page)["nextCursor"].text();
    if (cursor.empty() || !JsonView(page)["messages"].items().empty()) co_return compact(page);
  }
}

Async<Json> read(const ToolUse& use) {
  SPOKE_AWAIT(result, use.call_own(latest_page()));
  Json page = compact(result);
  std::reverse(page["messages"].begin(), page["messages"].end());
  co_return page;
}

Async<Json> list(const ToolUse& use) {
  SPOKE_AWAIT(both, use.call(api::kAgentsList, {}));
  SPOKE_AWAIT(channels, use.call(api::kChannelsList, {}));
  both.update(channels);
  co_return compact(both);
}

Async<Json> join_channel(const ToolUse& use) {
  SPOKE_AWAIT_RESULT(joined, only_call(use));
  if (joined || !use.arguments.value("create", false)) co_return joined;
  SPOKE_AWAIT(created, use.call(api::kChannelsCreate, {use.text("channel")}));
  co_return compact(created);
}

Async<Json> wait_for(const ToolUse& use, RunId run) {
  const auto timeout =
      std::clamp(use.arguments.value("timeoutMs", kLongestWaitMs), std::int64_t{0}, kLongestWaitMs);
  SPOKE_AWAIT(result, use.call(api::kRunsWait, {{run}, timeout}));
  co_return compact(result);
}

Async<Json> wait(const ToolUse& use) {
  return wait_for(use, {use.text("runId")});
}

Async<Json> ask(const ToolUse& use) {
  SPOKE_AWAIT(json, use.call(api::kAgentsGet, {use.text("agent")}));
  SPOKE_CO_TRY(found, decode_reply<OneAgent>(json));
  SPOKE_AWAIT(result, post(use, "@" + found.agent.id.value));
  const auto sent = decode_reply<Sent>(result);
  if (!sent) {
    result["note"] =
        "It waits in the outbox until the hub takes it, and has no run to `wait` for yet. Unless "
        "Spoke tells you when it has ended, look in `inbox` later.";
    co_return result;
  }
  if (sent->runs.empty()) co_return nobody_was_woken(found.agent);
  if (!use.arguments.contains("timeoutMs")) co_return compact(encode(OneRun{sent->runs.front()}));
  SPOKE_AWAIT_RESULT(answer, wait_for(use, sent->runs.front().id));
  co_return answer;
}

Async<Json> task(const ToolUse& use) {
  SPOKE_AWAIT(result, use.call_own(latest_page()));
  co_return compact_tasks(result);
}

const std::map<std::string_view, Async<Json> (*)(const ToolUse&)> kToolFunctions{
    {"register", change_profile},
    {"update_profile", change_profile},
    {"send", send},
    {"inbox", first_page_with_messages},
    {"search", first_page_with_messages},
    {"read", read},
    {"list", list},
    {"join_channel", join_channel},
    {"ask", ask},
    {"wait", wait},
    {"task", task}};

// Models send null or "" for what they mean to leave out.
Json without_blanks(const Json& object) {
  Json given = Json::object();
  for (const auto& [name, field] : JsonView(object).fields()) {
    if (field.present() && field != "") given[name] = field.json();
  }
  return given;
}

Result<Json> checked(const AgentTool& tool, const Json& arguments) {
  if (!arguments.is_object()) return fail(Errc::invalid_request, "the arguments must be an object");
  Json given = without_blanks(arguments);
  for (auto& [name, value] : given.get_ref<Json::object_t&>()) {
    std::string_view type;
    for (const auto* parameters : {&tool.required, &tool.optional}) {
      for (const ToolParameter& parameter : *parameters) {
        if (name == parameter.name) type = parameter.type;
      }
    }
    if (type.empty())
      return fail(Errc::invalid_request, fmt::format("{} takes no `{}`", tool.name, name));
    if (type != (value.is_number_integer() ? "integer" : value.type_name())) {
      return fail(Errc::invalid_request, fmt::format("`{}` must be of type {}", name, type));
    }
    if (value.is_object()) value = without_blanks(value);
  }
  for (const ToolParameter& parameter : tool.required) {
    if (!given.contains(parameter.name))
      return fail(Errc::invalid_request, fmt::format("`{}` is required", parameter.name));
  }
  return given;
}

Json schema_of(const ToolParameter& parameter) {
  const Json text{{"type", "string"}};
  Json schema{{"type", parameter.type}, {"description", parameter.help}};
  if (schema["type"] == "array") schema["items"] = text;
  for (const char* field : parameter.fields) schema["properties"][field] = text;
  return schema;
}

}  // namespace

Json describe_tools() {
  Json tools = Json::array();
  for (const AgentTool& tool : agent_tools()) {
    Json schema{{"type", "object"}, {"properties", Json::object()}};
    for (const auto* parameters : {&tool.required, &tool.optional}) {
      for (const ToolParameter& parameter : *parameters) {
        schema["properties"][parameter.name] = schema_of(parameter);
        if (parameters == &tool.required) schema["required"].push_back(parameter.name);
      }
    }
    tools.push_back(
        {{"name", tool.name}, {"description", tool.help}, {"inputSchema", std::move(schema)}});
  }
  return tools;
}

Result<Json> checked_arguments(std::string_view name, const Json& arguments) {
  const AgentTool* const tool = find_agent_tool(name);
  if (!tool) return fail(Errc::not_found, "there is no such tool");
  return checked(*tool, arguments);
}

Async<Json> call_tool(std::string name, CallMethod call, Json arguments) {
  SPOKE_CO_TRY(given, checked_arguments(name, arguments));
  SPOKE_CO_TRY(method, method_for(*find_agent_tool(name), given));
  const ToolUse use{std::move(call), method, given};
  const auto own = kToolFunctions.find(name);
  SPOKE_AWAIT_RESULT(result, own == kToolFunctions.end() ? only_call(use) : own->second(use));
  co_return result;
}

}  // namespace spoke::node::mcp
