#include "node/daemon/local_api.hpp"

#include "node/daemon/agent_admin.hpp"
#include "node/daemon/attach_files.hpp"
#include "node/daemon/desktop.hpp"
#include "node/daemon/device_admin.hpp"
#include "node/daemon/mcp_service.hpp"
#include "node/daemon/streams.hpp"
#include "node/isolation/mirror.hpp"
#include "node/state/disk.hpp"
#include "node/state/schema.hpp"

namespace spoke::node {
namespace {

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

template <class Value>
void respond(const net::Exchange& exchange, const Result<Value>& result) {
  exchange->respond(net::json_response(result.map([](const Value& each) { return encode(each); })));
}

template <class Value>
void respond(const net::Exchange& exchange, Async<Value> result) {
  result.then([exchange](const Result<Value>& value) { respond(exchange, value); });
}

void refuse(const net::Exchange& exchange, const Failure& failure) {
  exchange->respond(net::json_response(failure));
}

struct Route {
  std::string_view method;
  bool is_for_runs_too = false;
  std::function<Result<>(Daemon&, const std::optional<LocalCaller>& run, const LocalCall&,
                         const net::Exchange&)>
      serve;
};

Result<LocalCaller> caller_of(Daemon& daemon, const std::optional<LocalCaller>& run,
                              const LocalCall& call) {
  if (run) return *run;
  SPOKE_TRY(workspace, daemon.workspace(call.workspace));
  return LocalCaller{workspace};
}

// A handler takes the params after what it is about: the whole node, one workspace, or the caller.
// One that streams takes the exchange too.
template <class Method, class Handler>
Route route(const Method& method, Handler handler) {
  using Params = Method::Params;
  const auto serve = [handler](Daemon& daemon, const std::optional<LocalCaller>& run,
                               const LocalCall& call, const net::Exchange& exchange) -> Result<> {
    SPOKE_TRY(params, decode<Params>(call.params.is_null() ? Json::object() : call.params));
    if constexpr (std::is_invocable_v<Handler, Daemon&, Params>) {
      respond<typename Method::Value>(exchange, handler(daemon, params));
    } else {
      SPOKE_TRY(caller, caller_of(daemon, run, call));
      if constexpr (std::is_invocable_v<Handler, Workspace&, Params>) {
        respond<typename Method::Value>(exchange, handler(*caller.workspace, params));
      } else if constexpr (std::is_invocable_v<Handler, LocalCaller, Params>) {
        respond<typename Method::Value>(exchange, handler(caller, params));
      } else {
        handler(caller, params, exchange);
      }
    }
    return {};
  };
  return {method.name, method.rules.agents, serve};
}

Result<Nothing> ping(Daemon& /*daemon*/, Nothing /*params*/) {
  return {};
}

Result<NodeStatus> status(Daemon& daemon, Nothing /*params*/) {
  return daemon.status();
}

Result<ConnectedSessions> list_sessions(Daemon& daemon, Nothing /*params*/) {
  return daemon.sessions();
}

Async<NextDelivery> next_delivery(Workspace& workspace, const NextDeliveryParams& params) {
  return workspace.terminals().next(params);
}

Result<Nothing> stop(Daemon& daemon, Nothing /*params*/) {
  daemon.request_stop();
  return {};
}

Result<Nothing> reload(Daemon& daemon, Nothing /*params*/) {
  daemon.reload();
  return {};
}

// The workspace must go in the same step as its rows, which it is still saving to.
Result<> leave(Daemon& daemon, const std::optional<LocalCaller>& /*run*/, const LocalCall& call,
               const net::Exchange& exchange) {
  SPOKE_TRY(workspace, daemon.workspace(call.workspace));
  erase_membership(daemon.machine().db, workspace->membership().node_id);
  respond(exchange, reload(daemon, {}));
  return {};
}

Result<LocalAgents> list_agents(Workspace& workspace, Nothing /*params*/) {
  return LocalAgents{workspace.agents().all()};
}

Result<Shown> list_shown(Workspace& workspace, Nothing /*params*/) {
  return workspace.shown();
}

Result<Nothing> set_shown(Workspace& workspace, const Shown& shown) {
  workspace.shown() = shown;
  return {};
}

// The switch is the machine's. Its other workspaces' hubs learn of it when they next attach.
Async<DesktopState> set_desktop(Workspace& workspace, DesktopParams params) {
  sql::Database& db = workspace.machine().db;
  if (params.on) save_desktop_notifications(db, *params.on);
  DesktopState state{wants_desktop_notifications(db)};
  if (const auto usable = check_desktop(); !usable) state.problem = usable.error();
  const SetNotificationsParams wanted{.desktop = state.on && !state.problem};
  SPOKE_AWAIT_RESULT(told, workspace.hub().call(api::kNotificationsSet, wanted));
  SPOKE_CO_CHECK(told);
  co_return state;
}

Result<OutboxList> list_outbox(Workspace& workspace, const OutboxParams& params) {
  OutboxList list;
  for (const OutboxRow& row : workspace.outbox().store().all()) {
    const SendParams message = decode<SendParams>(request_of(row).params).value_or(SendParams{});
    list.messages.push_back({message.channel, message.text, row.refusal});
  }
  if (params.clear) workspace.outbox().store().erase_refused();
  return list;
}

Result<CheckoutList> list_checkouts(Daemon& daemon, Nothing /*params*/) {
  const Checkouts& checkouts = daemon.machine().checkouts;
  CheckoutList list{.mirror_bytes = size_of_mirrors(checkouts.mirrors()),
                    .most_idle = checkouts.limits().count,
                    .most_idle_bytes = checkouts.limits().mebibytes * kMiB};
  for (const ThreadCheckout& work : checkouts.all()) {
    const auto agent = AgentStore(daemon.machine().db, work.node_id).find(work.agent_id.value);
    list.checkouts.push_back({agent ? agent->name : work.agent_id.value, work.thread_id,
                              work.used_at, work.owed_run.has_value(), work.cache_bytes,
                              work.saved_bytes});
  }
  return list;
}

Async<CheckoutList> clean_checkouts(Daemon& daemon, CleanParams params) {
  using Sweep = Checkouts::Sweep;
  return Async<CheckoutList>([&daemon, params](const Async<CheckoutList>::Done& done) {
    daemon.machine().checkouts.sweep(params.all ? Sweep::idle_and_saved : Sweep::idle,
                                     [&daemon, done] { done(list_checkouts(daemon, {})); });
  });
}

const std::vector<Route> kRoutes{route(local::kPing, ping),
                                 route(local::kStatus, status),
                                 route(local::kStop, stop),
                                 route(local::kReload, reload),
                                 {local::kLeave.name, false, leave},
                                 route(local::kCheckouts, list_checkouts),
                                 route(local::kCheckoutsClean, clean_checkouts),
                                 route(local::kOutbox, list_outbox),
                                 route(local::kAgents, list_agents),
                                 route(local::kAgentsAdd, add_agent),
                                 route(local::kAgentsEdit, edit_agent),
                                 route(local::kAgentsAllow, allow_member),
                                 route(local::kDevices, list_devices),
                                 route(local::kDevicesTrust, trust_device),
                                 route(local::kDevicesRevoke, revoke_device),
                                 route(local::kShown, list_shown),
                                 route(local::kShownSet, set_shown),
                                 route(local::kDesktop, set_desktop),
                                 route(local::kMcpAccess, grant_mcp_access),
                                 route(local::kMcp, handle_session_call),
                                 route(local::kSessions, list_sessions),
                                 route(local::kNextDelivery, next_delivery),
                                 route(local::kSend, send_by_outbox),
                                 route(local::kUpload, upload_files),
                                 route(local::kAsk, stream_ask),
                                 route(local::kFollow, stream_events)};

// Answers the exchange, now or later, unless it fails.
Result<> handle_call(Daemon& daemon, const std::string& token, const Result<std::string>& body,
                     const net::Exchange& exchange) try {
  SPOKE_CHECK(body);
  SPOKE_TRY(call, decode<LocalCall>(parse_json(*body)));
  if (daemon.stop_requested()) return fail(Errc::unavailable, "the node is stopping");
  const auto run = daemon.run_with(token);
  if (!run && !daemon.is_owner(token)) return unknown_token();

  const auto own = std::ranges::find(kRoutes, call.method, &Route::method);
  if (run && call.method.starts_with("local.") && (own == kRoutes.end() || !own->is_for_runs_too)) {
    return fail(Errc::forbidden, "only the machine's owner can do this; an agent cannot");
  }
  if (call.method.starts_with("local.agents.") || call.method.starts_with("local.devices.") ||
      call.method == local::kMcpAccess.name) {
    SPOKE_CHECK(check_disk(daemon.machine().home, daemon.machine().db));
  }
  if (own != kRoutes.end()) return own->serve(daemon, run, call, exchange);
  SPOKE_TRY(caller, caller_of(daemon, run, call));
  forward_call(caller, call.method, std::move(call.params))
      .then([exchange](const Result<Json>& result) {
        exchange->respond(net::json_response(result));
      });
  return {};
} catch (const sql::DatabaseError& error) {
  return fail(Errc::unavailable, error.what());
}

}  // namespace

void serve_local_api(Daemon& daemon, const net::Exchange& exchange) {
  const net::HttpRequest& request = exchange->request();
  const bool is_mcp = request.target.segments == std::vector<std::string>{"mcp"};
  if (const auto source = check_source(request, is_mcp); !source) {
    return refuse(exchange, fail(source.error()));
  }
  const std::string token = request.bearer_token().value_or("");
  if (is_mcp) {
    const auto find_caller = [&daemon, token] { return daemon.agent_or_run_with(token); };
    return find_caller() ? serve_mcp(find_caller, exchange) : refuse(exchange, unknown_token());
  }
  if (!daemon.is_owner(token) && !daemon.run_with(token)) return refuse(exchange, unknown_token());
  if (request.method != "POST" || request.target.segments != std::vector<std::string>{"call"}) {
    return refuse(exchange, fail(Errc::not_found, "there is no such route"));
  }
  exchange->read_body(kMaxReplyBytes, [&daemon, token, exchange](const Result<std::string>& body) {
    const auto handled = handle_call(daemon, token, body, exchange);
    if (!handled) refuse(exchange, fail(handled.error()));
  });
}

}  // namespace spoke::node
