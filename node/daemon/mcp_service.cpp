#include "node/daemon/mcp_service.hpp"

#include "node/daemon/agent_admin.hpp"
#include "node/daemon/discovery.hpp"
#include "node/daemon/screening.hpp"
#include "node/mcp/protocol.hpp"
#include "node/mcp/tools.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

void register_speaker(const Speaker& speaker, const Json& params, bool has_evidence,
                      const Link::Done& done) {
  const auto wishes = decode<Wishes>(params);
  if (!wishes) return done(fail(wishes.error()));
  if (const auto& agent = speaker.as->agent_id) {
    return grant_wishes(*speaker.workspace, *agent, *wishes, has_evidence, done);
  }
  const Execution* const run = speaker.workspace->runner().find(*speaker.as->run_id);
  if (!run || !params.empty())
    return done(fail(Errc::forbidden, "a run cannot change its agent's profile"));
  speak(speaker, "agents.get", {{"agent", run->run().agent_id.value}}, done);
}

void call_tool(const Speaker& speaker, const std::string& tool, const Json& arguments,
               bool has_evidence, const Link::Done& done) {
  const mcp::Hub hub = [=](const std::string& method, const Json& params, const Link::Done& next) {
    method == "local.register" ? register_speaker(speaker, params, has_evidence, next)
                               : speak(speaker, method, params, screened(speaker, method, next));
  };
  mcp::call_tool(tool, hub, arguments, done);
}

void finish_visit(const Speaker& speaker, const Visit& visit, const Link::Done& done) {
  const Link::Done wrap = [done, agent = speaker.as ? speaker.as->agent_id : std::nullopt,
                           workspace =
                               speaker.workspace->membership().label](const Result<Json>& result) {
    done(result.map([&](const Json& value) { return encode(Visited{agent, workspace, value}); }));
  };
  if (!visit.tool || !speaker.as) return wrap(Json::object());
  call_tool(speaker, *visit.tool, visit.arguments, visit.session.has_value(), wrap);
}

void respond(const net::Exchange& exchange, int status, const std::optional<Json>& body) {
  net::HttpResponse response = body ? net::json_response(*body) : net::HttpResponse();
  response.status = status;
  if (status == 405) response.headers["allow"] = "POST";
  exchange->respond(std::move(response));
}

void answer(const Speaker& speaker, const mcp::Input& input, const net::Exchange& exchange) {
  if (const auto& agent = speaker.as->agent_id) speaker.workspace->presence().touch(*agent, "http");
  const auto reply = std::make_shared<mcp::Reply>(input, std::bind_front(respond, exchange));
  for (const mcp::Step& step : input.steps) {
    if (step.handshake)
      log::info("mcp: handshake from {}, over HTTP", step.client.value_or("a client"));
    if (!step.call) {
      reply->add(step.response);
      continue;
    }
    call_tool(speaker, step.call->name, step.call->arguments, false,
              [reply, call = *step.call](const Result<Json>& result) {
                reply->add(mcp::tool_response(call, result));
              });
  }
}

}  // namespace

void receive_visit(const Speaker& speaker, const Json& params, const Link::Done& done) {
  const auto visit = decode<Visit>(params);
  if (!visit) return done(fail(visit.error()));
  Workspace& workspace = *speaker.workspace;
  if (visit->handshake)
    log::info("mcp: handshake from {}{}", visit->client, speaker.as ? ", in a run" : "");

  // A client that has shown no session may not be in its project yet, so it waits for a tool call.
  // So does a one-shot session, which mostly has nothing to do with the team.
  const bool one_shot = visit->one_shot.value_or(false);
  const bool is_unknown = !visit->tool && !visit->agent_id && (!visit->session || one_shot);
  if (speaker.as || is_unknown) return finish_visit(speaker, *visit, done);
  if (const auto shared = check_shared(workspace, *visit); !shared) {
    return visit->tool ? done(fail(shared.error())) : finish_visit(speaker, *visit, done);
  }
  // A `register` that fails must share nothing.
  if (const auto given =
          visit->tool ? mcp::checked_arguments(*visit->tool, visit->arguments) : Json();
      !given) {
    return done(given);
  }
  // Only a tool call brings an agent back that was archived while its session stayed open.
  const auto last = workspace.agents().find(visit->agent_id.value_or(PrincipalId{}).value);
  if (!visit->tool && visit->agent_id && (!last || last->settings.archived)) {
    return finish_visit(speaker, *visit, done);
  }
  // A short session may have become resumable only now, so even a last visit comes here.
  discover_agent(workspace, *visit,
                 [&workspace, visit = *visit, one_shot, done](const Result<LocalAgent>& agent) {
                   if (!agent) return done(fail(agent.error()));
                   if (visit.leaving) workspace.presence().leave(visit.connection);
                   if (!visit.leaving && !one_shot)
                     workspace.presence().touch(agent->id, visit.connection);
                   finish_visit({&workspace, ActingAs{.agent_id = agent->id}}, visit, done);
                 });
}

void serve_mcp(const std::function<std::optional<Speaker>()>& find_speaker,
               const net::Exchange& exchange) {
  if (exchange->request().method != "POST") return respond(exchange, 405, std::nullopt);
  exchange->read_body(
      mcp::kMostMessageBytes, [find_speaker, exchange](const Result<std::string>& body) {
        if (!body) return exchange->respond(net::json_response(fail(body.error())));
        const auto speaker = find_speaker();
        if (!speaker) {
          return exchange->respond(
              net::json_response(fail(Errc::unauthorized, "this token is no longer valid")));
        }
        answer(*speaker, mcp::handle_input(*body, &exchange->request().headers), exchange);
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
