#include "node/daemon/local_api.hpp"

#include "node/daemon/agent_admin.hpp"
#include "node/daemon/mcp_service.hpp"
#include "node/isolation/mirror.hpp"
#include "node/providers/common/json_view.hpp"
#include "node/state/disk.hpp"

namespace spoke::node {
namespace {

using Done = Link::Done;

Failure unknown_token() {
  return fail(Errc::unauthorized, "the node does not know this token; a run's ends with the run");
}

// MCP has its clients accept a page of their own machine, which still needs a token.
Result<> check_source(const net::HttpRequest& request, bool is_mcp) {
  const auto origin = net::parse_url(request.header("origin"));
  const bool page_allowed = !request.headers.contains("origin") ||
                            (is_mcp && origin && net::is_loopback(origin->endpoint.host));
  const auto host = net::parse_endpoint(request.header("host"));
  if (host && net::is_loopback(host->host) && page_allowed) return {};
  return fail(Errc::forbidden, "the node answers only programs on its own machine");
}

template <class Params>
void with_params(Workspace& workspace, const LocalCall& call, const Done& done,
                 void (*handler)(Workspace&, const Params&, const Done&)) {
  const auto params = decode<Params>(call.params);
  params ? handler(workspace, *params, done) : done(fail(params.error()));
}

void list_outbox(Workspace& workspace, const OutboxParams& params, const Done& done) {
  const OutboxList list{unsent_messages(workspace.machine().db, workspace.membership().node_id)};
  if (params.clear) workspace.outbox().discard_refused();
  done(encode(list));
}

Json list_checkouts(const Machine& machine) {
  const Checkouts& checkouts = machine.checkouts;
  CheckoutList list{.mirror_bytes = size_of_mirrors(checkouts.mirrors()),
                    .most_idle = checkouts.limits().count,
                    .most_idle_bytes = checkouts.limits().mebibytes * kMiB};
  for (const ThreadCheckout& work : checkouts.all()) {
    const auto agent = AgentStore(machine.db, work.node_id).find(work.agent_id.value);
    list.checkouts.push_back({agent ? agent->name : work.agent_id.value, work.thread_id,
                              work.used_at, work.owed_run.has_value(), work.cache_bytes,
                              work.saved_bytes});
  }
  return encode(list);
}

void clean_checkouts(const Machine& machine, const Json& params, const Done& done) {
  using Sweep = Checkouts::Sweep;
  machine.checkouts.sweep(JsonView(params)["all"].is_true() ? Sweep::idle_and_saved : Sweep::idle,
                          [&machine, done] { done(list_checkouts(machine)); });
}

void call_as_owner(Daemon& daemon, const LocalCall& call, const Done& done) {
  const std::string& method = call.method;
  if (method == "local.stop") daemon.request_stop();
  if (method == "local.reload") daemon.reload();
  if (method == "local.stop" || method == "local.reload" || method == "local.ping") {
    return done(Json::object());
  }
  if (method == "local.status") return done(encode(daemon.status()));
  if (method == "local.checkouts") return done(list_checkouts(daemon.machine()));
  if (method == "local.checkouts.clean")
    return clean_checkouts(daemon.machine(), call.params, done);

  if (method.starts_with("local.agents.") || method == "local.mcp.access") {
    const auto disk = check_disk(daemon.machine().home, daemon.machine().db);
    if (!disk) return done(fail(disk.error()));
  }

  const auto found = daemon.workspace(call.workspace);
  if (!found) return done(fail(found.error()));
  Workspace& workspace = **found;
  if (method == "local.leave") {
    erase_membership(workspace.machine().db, workspace.membership().node_id);
    daemon.reload();
    return done(Json::object());
  }
  if (method == "local.agents") return done(encode(LocalAgents{workspace.agents().all()}));
  if (method == "local.agents.add") return with_params(workspace, call, done, add_agent);
  if (method == "local.agents.edit") return with_params(workspace, call, done, edit_agent);
  if (method == "local.agents.allow") return with_params(workspace, call, done, allow_member);
  if (method == "local.outbox") return with_params(workspace, call, done, list_outbox);
  if (method == "local.mcp") return handle_session_call({&workspace}, call.params, done);
  if (method == "local.mcp.access") return with_params(workspace, call, done, grant_mcp_access);
  forward_call({&workspace}, method, call.params, done);
}

void handle_call(Daemon& daemon, const std::string& token, const Result<std::string>& body,
                 const Done& done) {
  const auto call =
      decode<LocalCall>(body.and_then([](const auto& text) { return parse_json(text); }));
  if (!call) return done(fail(call.error()));
  if (daemon.stop_requested()) return done(fail(Errc::unavailable, "the node is stopping"));
  if (daemon.is_owner(token)) return call_as_owner(daemon, *call, done);
  const auto run = daemon.run_with(token);
  if (!run) return done(unknown_token());
  if (call->method == "local.mcp") return handle_session_call(*run, call->params, done);
  forward_call(*run, call->method, call->params, done);
}

}  // namespace

void serve_local_api(Daemon& daemon, const net::Exchange& exchange) {
  const Done done = [exchange](const Result<Json>& result) {
    exchange->respond(net::json_response(result));
  };
  const net::HttpRequest& request = exchange->request();
  const bool is_mcp = request.target.segments == std::vector<std::string>{"mcp"};
  if (const auto local = check_source(request, is_mcp); !local) return done(fail(local.error()));
  const std::string token = request.bearer_token().value_or("");
  if (is_mcp) {
    const auto find_caller = [&daemon, token] { return daemon.agent_or_run_with(token); };
    return find_caller() ? serve_mcp(find_caller, exchange) : done(unknown_token());
  }
  if (!daemon.is_owner(token) && !daemon.run_with(token)) return done(unknown_token());
  if (request.method != "POST" || request.target.segments != std::vector<std::string>{"call"}) {
    return done(fail(Errc::not_found, "there is no such route"));
  }
  exchange->read_body(kMaxReplyBytes, [&daemon, token, done](const Result<std::string>& body) {
    try {
      handle_call(daemon, token, body, done);
    } catch (const sql::DatabaseError& error) {
      done(fail(Errc::unavailable, error.what()));
    }
  });
}

}  // namespace spoke::node
