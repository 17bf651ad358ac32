#include "node/daemon/mcp_service.hpp"

#include "node/daemon/agent_admin.hpp"
#include "node/daemon/attach_files.hpp"
#include "node/daemon/discovery.hpp"
#include "node/daemon/screening.hpp"
#include "node/mcp/protocol.hpp"
#include "node/mcp/tools.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

Async<Json> register_caller(LocalCaller caller, Json params, bool has_evidence) {
  SPOKE_CO_TRY(change, decode<ProfileChange>(params));
  if (const auto agent = caller.as->agent_id) {
    SPOKE_AWAIT(changed, change_profile(*caller.workspace, *agent, change, has_evidence));
    co_return encode(changed);
  }
  if (caller.run() == nullptr || !params.empty()) {
    co_return fail(Errc::forbidden, "a run cannot change its agent's profile");
  }
  SPOKE_AWAIT_RESULT(own, forward_call(caller, std::string(api::kAgentsGet.name),
                                       encode(AgentParams{caller.run()->run().agent_id.value})));
  co_return own;
}

// What the node knows of the session that calls a tool.
struct CallingSession {
  bool has_evidence = false;
  std::optional<WakeUps::Asker> asker;  // If it is to be woken by the answer to what it sends.
};

Async<Json> call_for_tool(LocalCaller caller, CallingSession session, std::string method,
                          Json params) {
  if (method == local::kRegister.name) {
    SPOKE_AWAIT_RESULT(registered, register_caller(caller, params, session.has_evidence));
    co_return registered;
  }
  if (method == local::kUpload.name) {
    SPOKE_CO_TRY(files, decode<AttachFilesParams>(params));
    SPOKE_AWAIT(uploaded, upload_files(caller, files));
    co_return encode(uploaded);
  }
  if (method == local::kSend.name) {
    SPOKE_CO_TRY(message, decode<LocalSendParams>(params));
    if (session.asker) caller.workspace->wake_ups().expect(*session.asker, message);
    SPOKE_AWAIT_RESULT(sent, send_by_outbox(caller, message));
    co_return sent;
  }
  SPOKE_AWAIT_RESULT(result, call_screened(caller, method, params));
  co_return result;
}

Async<Json> call_tool(const LocalCaller& caller, const std::string& tool, const Json& arguments,
                      const CallingSession& session) {
  const auto call = [caller, session](std::string_view method, const Json& params) {
    return call_for_tool(caller, session, std::string(method), params);
  };
  return mcp::call_tool(tool, call, arguments);
}

// Whether a call from outside any run is to be tied to an agent, which may register one.
Result<bool> needs_agent(Workspace& workspace, const SessionCall& call) {
  if (call.tool) {
    SPOKE_CHECK(check_shared(workspace, call));
    // A `register` that fails must share nothing.
    SPOKE_CHECK(mcp::checked_arguments(*call.tool, call.arguments));
    return true;
  }
  if (!check_shared(workspace, call)) return false;
  // A client that has shown no session may not be in its project yet, so it waits for a tool call.
  // So does a one-shot session, which mostly has nothing to do with the team.
  const bool is_in_terminal = call.terminal && !call.terminal->problem;
  if (!call.agent_id) return (call.session || is_in_terminal) && !call.one_shot.value_or(false);
  // Only a tool call brings an agent back that was archived while its session stayed open. A short
  // session may have become resumable only now, so even its last call counts.
  const auto last = workspace.agents().find(call.agent_id->value);
  return last && !last->settings.archived;
}

void respond(const net::Exchange& exchange, int status, const std::optional<Json>& body) {
  net::HttpResponse response = body ? net::json_response(*body) : net::HttpResponse();
  response.status = status;
  if (status == 405) response.headers["allow"] = "POST";
  exchange->respond(std::move(response));
}

void answer(const LocalCaller& caller, const mcp::Input& input, const net::Exchange& exchange) {
  if (const auto& agent = caller.as->agent_id) caller.workspace->presence().touch(*agent, "http");
  const auto reply = std::make_shared<mcp::Reply>(input, std::bind_front(respond, exchange));
  for (const mcp::Step& step : input.steps) {
    if (step.handshake)
      log::info("mcp: handshake from {}, over HTTP", step.client.value_or("a client"));
    if (!step.call) {
      reply->add(step.response);
      continue;
    }
    call_tool(caller, step.call->name, step.call->arguments, {})
        .then([reply, call = *step.call](const Result<Json>& result) {
          reply->add(mcp::tool_response(call, result));
        });
  }
}

void note_presence(Workspace& workspace, const PrincipalId& agent, const SessionCall& call) {
  if (call.leaving) return workspace.presence().leave(call.connection);
  if (!call.one_shot.value_or(false)) workspace.presence().touch(agent, call.connection);
  if (!call.terminal) return;
  workspace.terminals().report(call.connection, agent, *call.terminal);
  workspace.wake_ups().on_report(agent, *call.terminal);
}

CallingSession calling_session(const ActingAs& as, const SessionCall& call) {
  CallingSession session{.has_evidence = call.session.has_value()};
  if (as.agent_id && call.tool == "ask" && call.session && !call.one_shot.value_or(false)) {
    session.asker = {*as.agent_id, *call.session};
  }
  return session;
}

}  // namespace

Async<SessionReply> handle_session_call(LocalCaller caller, SessionCall call) {
  Workspace& workspace = *caller.workspace;
  if (call.handshake) {
    log::info("mcp: handshake from {}{}", call.client, caller.as ? ", in a run" : "");
  }
  SessionReply reply{.workspace = workspace.membership().label, .result = Json::object()};
  if (!caller.as) {
    if (call.leaving) workspace.terminals().close(call.connection);
    if (workspace.codex_terminals().take_over(call)) reply.released = true;
    if (call.seen) workspace.wake_ups().on_seen(*call.seen, call);
    if (call.seen || (reply.released && !call.tool)) co_return reply;
    SPOKE_CO_TRY(is_needed, needs_agent(workspace, call));
    if (!is_needed) co_return reply;
    SPOKE_AWAIT(agent, discover_agent(workspace, call));
    note_presence(workspace, agent.id, call);
    caller.as = ActingAs{.agent_id = agent.id, .woken_by = call.woken_by};
    if (!reply.released) reply.agent_id = agent.id;
  }
  if (!call.tool) co_return reply;
  SPOKE_AWAIT(result,
              call_tool(caller, *call.tool, call.arguments, calling_session(*caller.as, call)));
  reply.result = std::move(result);
  co_return reply;
}

void serve_mcp(const std::function<std::optional<LocalCaller>()>& find_caller,
               const net::Exchange& exchange) {
  if (exchange->request().method != "POST") return respond(exchange, 405, std::nullopt);
  exchange->read_body(
      mcp::kMostMessageBytes, [find_caller, exchange](const Result<std::string>& body) {
        if (!body) return exchange->respond(net::json_response(fail(body.error())));
        const auto caller = find_caller();
        if (!caller) {
          return exchange->respond(
              net::json_response(fail(Errc::unauthorized, "this token is no longer valid")));
        }
        answer(*caller, mcp::handle_input(*body, &exchange->request().headers), exchange);
      });
}

Async<McpAccess> grant_mcp_access(Workspace& workspace, AgentChange agent) {
  if (!workspace.agents().find(agent.name)) {
    const AgentSettings settings{.provider = kInboxOnly, .directory = agent.directory.value_or("")};
    SPOKE_AWAIT_RESULT(added, register_agent(workspace, agent.name, std::nullopt, settings));
    SPOKE_CO_CHECK(added);
  }
  SPOKE_CO_TRY(found, workspace.agents().find(agent.name));
  co_return McpAccess{found.name, workspace.machine().local_url + "/mcp",
                      workspace.agents().new_mcp_token(found.id)};
}

}  // namespace spoke::node
