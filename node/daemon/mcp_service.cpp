#include "node/daemon/mcp_service.hpp"

#include "node/daemon/agent_admin.hpp"
#include "node/daemon/discovery.hpp"
#include "node/daemon/screening.hpp"
#include "node/mcp/protocol.hpp"
#include "node/mcp/tools.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

void register_caller(const LocalCaller& caller, const Json& params, bool has_evidence,
                     const Link::Done& done) {
  const auto change = decode<ProfileChange>(params);
  if (!change) return done(fail(change.error()));
  if (const auto& agent = caller.as->agent_id) {
    return change_profile(*caller.workspace, *agent, *change, has_evidence, done);
  }
  const Execution* const run = caller.workspace->runner().find(*caller.as->run_id);
  if (!run || !params.empty())
    return done(fail(Errc::forbidden, "a run cannot change its agent's profile"));
  forward_call(caller, "agents.get", {{"agent", run->run().agent_id.value}}, done);
}

void call_tool(const LocalCaller& caller, const std::string& tool, const Json& arguments,
               bool has_evidence, const Link::Done& done) {
  const mcp::Hub hub = [=](const std::string& method, const Json& params, const Link::Done& next) {
    method == "local.register"
        ? register_caller(caller, params, has_evidence, next)
        : forward_call(caller, method, params, screened(caller, method, next));
  };
  mcp::call_tool(tool, hub, arguments, done);
}

void finish_session_call(const LocalCaller& caller, const SessionCall& call,
                         const Link::Done& done) {
  const Link::Done wrap = [done, agent = caller.as ? caller.as->agent_id : std::nullopt,
                           workspace =
                               caller.workspace->membership().label](const Result<Json>& result) {
    done(result.map(
        [&](const Json& value) { return encode(SessionReply{agent, workspace, value}); }));
  };
  if (!call.tool || !caller.as) return wrap(Json::object());
  call_tool(caller, *call.tool, call.arguments, call.session.has_value(), wrap);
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
    call_tool(caller, step.call->name, step.call->arguments, false,
              [reply, call = *step.call](const Result<Json>& result) {
                reply->add(mcp::tool_response(call, result));
              });
  }
}

}  // namespace

void handle_session_call(const LocalCaller& caller, const Json& params, const Link::Done& done) {
  const auto call = decode<SessionCall>(params);
  if (!call) return done(fail(call.error()));
  Workspace& workspace = *caller.workspace;
  if (call->handshake)
    log::info("mcp: handshake from {}{}", call->client, caller.as ? ", in a run" : "");

  // A client that has shown no session may not be in its project yet, so it waits for a tool call.
  // So does a one-shot session, which mostly has nothing to do with the team.
  const bool one_shot = call->one_shot.value_or(false);
  const bool is_unknown = !call->tool && !call->agent_id && (!call->session || one_shot);
  if (caller.as || is_unknown) return finish_session_call(caller, *call, done);
  if (const auto shared = check_shared(workspace, *call); !shared) {
    return call->tool ? done(fail(shared.error())) : finish_session_call(caller, *call, done);
  }
  // A `register` that fails must share nothing.
  if (const auto given = call->tool ? mcp::checked_arguments(*call->tool, call->arguments) : Json();
      !given) {
    return done(given);
  }
  // Only a tool call brings an agent back that was archived while its session stayed open.
  const auto last = workspace.agents().find(call->agent_id.value_or(PrincipalId{}).value);
  if (!call->tool && call->agent_id && (!last || last->settings.archived)) {
    return finish_session_call(caller, *call, done);
  }
  // A short session may have become resumable only now, so even a last call comes here.
  discover_agent(workspace, *call,
                 [&workspace, call = *call, one_shot, done](const Result<LocalAgent>& agent) {
                   if (!agent) return done(fail(agent.error()));
                   if (call.leaving) workspace.presence().leave(call.connection);
                   if (!call.leaving && !one_shot)
                     workspace.presence().touch(agent->id, call.connection);
                   finish_session_call({&workspace, ActingAs{.agent_id = agent->id}}, call, done);
                 });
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

void grant_mcp_access(Workspace& workspace, const AgentChange& agent, const Link::Done& done) {
  const auto grant = [&workspace, name = agent.name]() -> Result<Json> {
    SPOKE_TRY(found, workspace.agents().find(name));
    return encode(McpAccess{found.name, workspace.machine().local_url + "/mcp",
                            workspace.agents().new_mcp_token(found.id)});
  };
  if (workspace.agents().find(agent.name)) return done(grant());
  register_agent(workspace, agent.name, std::nullopt,
                 {.provider = kInboxOnly, .directory = agent.directory.value_or("")},
                 [grant, done](const Result<Json>& added) { done(added ? grant() : added); });
}

}  // namespace spoke::node
