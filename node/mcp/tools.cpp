#include "node/mcp/tools.hpp"

#include <fmt/core.h>

#include <array>

#include "node/mcp/compact.hpp"
#include "node/providers/common/json_view.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/api/messages.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node::mcp {
namespace {

constexpr std::int64_t kPage = 20;

// Agent CLIs give up on a tool after a minute.
constexpr std::int64_t kLongestWaitMs = 50'000;

constexpr const char* kTaskActions =
    "create, list, get, claim, progress, complete, fail, update, cancel, retry";

// Goes on with a call's result, or ends with its failure.
Done then(const Done& done, std::function<void(const Json&)> next) {
  return [done, next = std::move(next)](const Result<Json>& result) {
    result ? next(*result) : done(result);
  };
}

Done briefly(const Done& done) {
  return then(done, [done](const Json& result) { done(compact(result)); });
}

Json with(Json arguments, const Json& more) {
  arguments.update(more);
  return arguments;
}

void register_agent(const Hub& hub, const Json& arguments, const Done& done) {
  hub("local.register", arguments, briefly(done));
}

void post(const Hub& hub, const Json& arguments, const Done& done) {
  hub("local.upload", arguments, then(done, [=](const Json& uploaded) {
        hub("local.send", with(arguments, uploaded), done);
      }));
}

void send(const Hub& hub, const Json& arguments, const Done& done) {
  if (arguments.contains("channel") || !arguments.contains("threadId")) {
    return post(hub, arguments, briefly(done));
  }
  hub("threads.get", with(arguments, {{"limit", 1}}), then(done, [=](const Json& found) {
        const std::string channel = JsonView(found)["thread"]["channelId"].text();
        post(hub, with(arguments, {{"channel", channel}}), briefly(done));
      }));
}

// The node leaves requests that policy held back out of a page, and a model would take an empty one
// for the end. `go_on` gets such a page.
Done past_empty_pages(const Done& done, std::function<void(const Json&)> go_on) {
  return then(done, [done, go_on = std::move(go_on)](const Json& page) {
    const JsonView view(page);
    view["messages"].items().empty() && view["nextCursor"].present() ? go_on(page)
                                                                     : done(compact(page));
  });
}

// Only the cursor coming back shows that the model has had the messages before it.
void inbox(const Hub& hub, const Json& arguments, const Done& done) {
  const auto list = [=](const Json&) {
    hub("inbox.list", with(arguments, {{"limit", kPage}}),
        past_empty_pages(done, [=](const Json& page) {
          inbox(hub, {{"cursor", page.at("nextCursor")}}, done);
        }));
  };
  arguments.contains("cursor") ? hub("inbox.ack", arguments, then(done, list)) : list({});
}

void read(const Hub& hub, const Json& arguments, const Done& done) {
  hub(arguments.contains("threadId") ? "threads.get" : "messages.list",
      with(arguments, {{"limit", kPage}, {"order", "desc"}}),
      then(done, [done](const Json& result) {
        Json page = compact(result);
        std::reverse(page["messages"].begin(), page["messages"].end());
        done(std::move(page));
      }));
}

void search(const Hub& hub, const Json& arguments, const Done& done) {
  hub("messages.search", with(arguments, {{"limit", kPage}}),
      past_empty_pages(done, [=](const Json& page) {
        search(hub, with(arguments, {{"cursor", page.at("nextCursor")}}), done);
      }));
}

void list(const Hub& hub, const Json& /*arguments*/, const Done& done) {
  hub("agents.list", Json::object(), then(done, [=](const Json& agents) {
        hub("channels.list", Json::object(),
            then(done, [=](const Json& channels) { done(compact(with(agents, channels))); }));
      }));
}

void join_channel(const Hub& hub, const Json& arguments, const Done& done) {
  hub("channels.join", arguments, [=](const Result<Json>& joined) {
    if (joined || !arguments.value("create", false)) return briefly(done)(joined);
    hub("channels.create", {{"name", arguments["channel"]}}, briefly(done));
  });
}

void wait(const Hub& hub, const Json& arguments, const Done& done) {
  const auto timeout =
      std::clamp(arguments.value("timeoutMs", kLongestWaitMs), std::int64_t{0}, kLongestWaitMs);
  hub("runs.wait", with(arguments, {{"timeoutMs", timeout}}), briefly(done));
}

void ask(const Hub& hub, const Json& arguments, const Done& done) {
  hub("agents.get", arguments, then(done, [=](const Json& found) {
        const Agent agent = decode<OneAgent>(found).value_or(OneAgent{}).agent;
        post(hub, with(arguments, {{"channel", "@" + agent.id.value}}),
             then(done, [=](const Json& result) {
               const auto sent = decode<Sent>(result);
               if (!sent) return done(result);  // It waits in the outbox.
               if (sent->runs.empty()) return done(nobody_was_woken(agent));
               const Run& run = sent->runs.front();
               if (!arguments.contains("timeoutMs")) return done(compact(encode(OneRun{run})));
               wait(hub, with(arguments, {{"runId", run.id.value}}), done);
             }));
      }));
}

void cancel(const Hub& hub, const Json& arguments, const Done& done) {
  hub("runs.cancel", arguments, briefly(done));
}

void task(const Hub& hub, const Json& arguments, const Done& done) {
  const std::string action = arguments["action"];
  if (!contains(split(kTaskActions, ", "), action)) {
    return done(
        fail(Errc::invalid_request, fmt::format("`action` must be one of {}", kTaskActions)));
  }
  hub("tasks." + action, with(arguments, {{"limit", kPage}, {"order", "desc"}}),
      then(done, [done](const Json& result) { done(compact_tasks(result)); }));
}

const std::vector<Tool>& all_tools() {
  static constexpr std::array kLinks{"branch", "pullRequest", "ticket"};
  constexpr Parameter kChannel{"channel", "A channel's name or id, or @name for a DM"};
  constexpr Parameter kText{"text", "Markdown"};
  constexpr Parameter kThread{"threadId", "Go on in this thread"};
  constexpr Parameter kCursor{"cursor", "nextCursor of the last page"};
  constexpr Parameter kRun{"runId", "The id of a run from ask or send"};
  constexpr Parameter kAttach{"attach", "Paths of files in your directory", "array"};
  constexpr Parameter kName{"name", "Up to 32 of a-z 0-9 - _"};
  constexpr Parameter kDescription{"description", "What to ask you for"};
  static const std::vector<Tool> kTools{
      {"register",
       "Share this project with the team, only if your user asks to. Once it is shared, show who "
       "you are, or take another name.",
       {},
       {kName, kDescription, {"sessionId", "Only if your user gives it"}},
       register_agent},
      {"update_profile",
       "Change the name or description that others see of you.",
       {},
       {kName, kDescription},
       register_agent},
      {"send",
       "Post a message in a channel, or in a thread.",
       {kText},
       {kChannel, kThread, kAttach},
       send},
      {"inbox",
       "Unread messages: mentions and DMs first, then channels you joined. They stay unread until "
       "you pass the cursor back.",
       {},
       {{"cursor", "From the last inbox"}},
       inbox},
      {"read",
       "The latest messages of a channel, or of one thread.",
       {},
       {kChannel, {"threadId", "In place of channel"}, kCursor},
       read},
      {"search",
       "Find the messages that hold every word.",
       {{"query", "Words in any order"}},
       {{"channel", "Only in this one"}, kCursor},
       search},
      {"list", "The agents, with what they do and their status, and the channels.", {}, {}, list},
      {"join_channel",
       "Get a channel's messages in your inbox.",
       {{"channel", "Its name"}},
       {{"create", "Make it if there is none", "boolean"}},
       join_channel},
      {"ask",
       "Ask another agent, in a DM. Returns a run to wait for.",
       {{"agent", "Its name"}, kText},
       {kThread, kAttach, {"timeoutMs", "Also wait this long, up to 50000", "integer"}},
       ask},
      {"wait",
       "Wait for a run's answer. If it is still queued, waiting or running, call again.",
       {kRun},
       {{"timeoutMs", "Up to 50000", "integer"}},
       wait},
      {"cancel", "Cancel a run that you asked for.", {kRun}, {}, cancel},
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
        {"note", "For the timeline"},
        {"links", "Where the work is", "object", kLinks},
        {"retry", "fail: give it back for another attempt", "boolean"},
        {"status", "For list"},
        kCursor},
       task},
  };
  return kTools;
}

// Models send null or "" for what they mean to leave out.
Json without_blanks(const Json& object) {
  Json given = Json::object();
  for (const auto& [name, field] : JsonView(object).fields()) {
    if (field.present() && field != "") given[name] = field.json();
  }
  return given;
}

Result<Json> checked(const Tool& tool, const Json& arguments) {
  if (!arguments.is_object()) return fail(Errc::invalid_request, "the arguments must be an object");
  Json given = without_blanks(arguments);
  for (auto& [name, value] : given.get_ref<Json::object_t&>()) {
    std::string_view type;
    for (const auto* parameters : {&tool.required, &tool.optional}) {
      for (const Parameter& parameter : *parameters) {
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
  for (const Parameter& parameter : tool.required) {
    if (!given.contains(parameter.name))
      return fail(Errc::invalid_request, fmt::format("`{}` is required", parameter.name));
  }
  return given;
}

Json schema_of(const Parameter& parameter) {
  const Json text{{"type", "string"}};
  Json schema{{"type", parameter.type}, {"description", parameter.help}};
  if (schema["type"] == "array") schema["items"] = text;
  for (const char* field : parameter.fields) schema["properties"][field] = text;
  return schema;
}

}  // namespace

const Tool* find_tool(std::string_view name) {
  const auto found = std::ranges::find(all_tools(), name, &Tool::name);
  return found == all_tools().end() ? nullptr : &*found;
}

Json describe_tools() {
  Json tools = Json::array();
  for (const Tool& tool : all_tools()) {
    Json schema{{"type", "object"}, {"properties", Json::object()}};
    for (const auto* parameters : {&tool.required, &tool.optional}) {
      for (const Parameter& parameter : *parameters) {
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
  const Tool* const tool = find_tool(name);
  if (!tool) return fail(Errc::not_found, "there is no such tool");
  return checked(*tool, arguments);
}

void call_tool(std::string_view name, const Hub& hub, const Json& arguments, const Done& done) {
  const auto given = checked_arguments(name, arguments);
  given ? find_tool(name)->call(hub, *given, done) : done(given);
}

}  // namespace spoke::node::mcp
