#include "hub/http/routes.hpp"

#include "hub/dispatch/request_json.hpp"
#include "hub/http/answers.hpp"
#include "hub/http/openapi.hpp"
#include "hub/http/page.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostOpenBytes = 16 * kKiB;

bool is_path(const net::HttpRequest& request, std::initializer_list<std::string_view> segments) {
  return std::ranges::equal(request.target.segments, segments);
}

bool is_method_call(const net::HttpRequest& request) {
  return request.target.segments.size() == 2 && request.target.segments[0] == "api";
}

bool is_tool_call(const net::HttpRequest& request) {
  return is_path(request, {"tools", "invoke"});
}

bool is_get(const net::HttpRequest& request) {
  return request.method == "GET" || request.method == "HEAD";
}

net::HttpResponse response_to(const net::HttpRequest& request, const std::string& method,
                              Reply reply, const Cookies& cookies) {
  auto response = net::json_response(Json());
  if (auto header = method == "hub.status" ? cookies.encrypting_header(request) : std::nullopt) {
    response.headers["set-cookie"] = std::move(*header);
  }
  if (method == "invites.accept" || method == "sessions.end") {
    if (const Json result = reply.json(); !result.contains("nodeId")) {
      response.headers["set-cookie"] =
          cookies.header(request, result["workspace"], result.value("token", ""));
    }
  }
  response.body = std::move(reply.result.text) + "\n";
  return response;
}

Failure foreign_origin() {
  return fail(Errc::forbidden, "the request comes from another site's page");
}

Failure stopping() {
  return fail(Errc::unavailable, "the hub is stopping",
              "try again, or try another of its addresses");
}

}  // namespace

Routes::Routes(const Services& services, Connections& connections, EventStreams& streams,
               const Adapters& adapters, std::function<std::string()> metrics,
               std::string public_url, Cookies cookies, const Path& programs)
    : services_(services),
      connections_(connections),
      adapters_(adapters),
      metrics_(std::move(metrics)),
      resources_(services, streams),
      installer_(services.dispatcher, programs),
      open_(services.counters),
      public_url_(std::move(public_url)),
      cookies_(std::move(cookies)) {}

void Routes::handle(const net::Exchange& request) {
  const auto exchange = open_.follow(request);
  if (handle_open(exchange)) return;
  const auto token = token_of(exchange->request());
  if (!token) return refuse(exchange, token.error());
  services_.dispatcher.authenticate(*token, [this, exchange](const Result<Credential>& credential) {
    if (!credential) return refuse(exchange, credential.error());
    auto permit = services_.connections.take(credential->id);
    if (!permit) return refuse(exchange, permit.error());
    exchange->hold(std::move(*permit));
    handle_as(*credential, exchange);
  });
}

bool Routes::handle_open(const net::Exchange& exchange) {
  const net::HttpRequest& request = exchange->request();
  if (request.method == "POST" && is_method_call(request)) {
    const auto method = find_method(all_methods(), request.target.segments[1]);
    if (!method || !(*method)->rules.open) return false;
    // Another site must not sign its visitor in here as someone of its choosing.
    is_same_origin(request) ? call({.cookies = cookies_.tokens(request)}, exchange, kMostOpenBytes)
                            : answer(exchange, foreign_origin());
    return true;
  }
  if (std::ranges::any_of(adapters_, [&](const auto& each) { return each->handle(exchange); }))
    return true;
  if (!is_get(request)) return false;
  if (is_path(request, {"healthz"})) {
    answer(exchange, Json{{"ok", true}});
  } else if (is_path(request, {"readyz"}) && draining_) {
    answer(exchange, stopping());
  } else if (is_path(request, {"readyz"})) {
    services_.dispatcher.read_unauthenticated<Json>(
        [](ReadTx& tx) { return Json{{"ok", find_workspace(tx, kMainWorkspace).has_value()}}; },
        [exchange](const Result<Json>& result) { answer(exchange, result); });
  } else if (auto page = web_page(request)) {
    exchange->respond(std::move(*page));
  } else {
    return installer_.handle(exchange);
  }
  return true;
}

void Routes::handle_as(const Credential& credential, const net::Exchange& exchange) {
  const net::HttpRequest& request = exchange->request();
  if (is_path(request, {"ws"})) return upgrade(credential, exchange);
  if (is_get(request) && is_path(request, {"metrics"})) return report_metrics(credential, exchange);
  if (resources_.handle(credential, exchange)) return;
  if (is_get(request) && is_path(request, {"api", "openapi.json"})) {
    return answer(exchange, openapi_document());
  }
  if (!is_method_call(request) && !is_tool_call(request)) {
    return answer(exchange, fail(Errc::not_found, "there is no such route"));
  }
  if (request.method != "POST") {
    return answer(exchange, fail(Errc::invalid_request, "methods are called with POST"));
  }
  call({credential}, exchange, services_.limits.input.request_bytes);
}

// A browser sends its cookie whichever page asks, and all of trycloudflare.com can be one site.
Result<std::string> Routes::token_of(const net::HttpRequest& request) const {
  if (auto token = request.bearer_token()) return std::move(*token);
  auto token = cookies_.token(request);
  if (!token) return unauthorized();
  if (!is_same_origin(request)) return foreign_origin();
  return std::move(*token);
}

bool Routes::is_same_origin(const net::HttpRequest& request) const {
  if (!request.headers.contains("origin")) return true;
  const auto origin = net::parse_url(request.header("origin"));
  return origin && (net::authority(*origin) == lower_ascii(request.header("host")) ||
                    to_string(*origin) == public_url_);
}

void Routes::call(const Peer& peer, const net::Exchange& exchange, std::int64_t max_bytes) {
  exchange->read_body(max_bytes, [this, peer, exchange](const Result<std::string>& body) {
    if (!body) return refuse(exchange, body.error());
    services_.dispatcher.parse<Json>(
        peer, *body, params_in, [this, peer, exchange](Result<Json> params) {
          params ? dispatch(peer, exchange, std::move(*params)) : answer(exchange, params);
        });
  });
}

void Routes::dispatch(const Peer& peer, const net::Exchange& exchange, Json params) {
  const std::string method =
      is_tool_call(exchange->request()) ? "tools.invoke" : exchange->request().target.segments[1];
  services_.dispatcher.call(
      peer, {method, std::move(params)}, [this, exchange, method](Result<Reply> reply) {
        if (!reply) return refuse(exchange, reply.error());
        exchange->respond(response_to(exchange->request(), method, std::move(*reply), cookies_));
      });
}

void Routes::report_metrics(const Credential& credential, const net::Exchange& exchange) {
  services_.dispatcher.call(
      {credential}, {.method = "hub.status"}, [this, exchange](const Result<Reply>& reply) {
        const auto status = reply ? decode<HubStatus>(reply->json()) : fail(reply.error());
        if (!status) return refuse(exchange, status.error());
        if (status->role != Role::admin || status->workspace != kMainWorkspace) {
          return answer(exchange, fail(Errc::forbidden,
                                       "only an admin of the workspace `main` can read metrics"));
        }
        exchange->respond({.headers = {{"content-type", "text/plain; version=0.0.4; charset=utf-8"},
                                       {"cache-control", "no-store"}},
                           .body = metrics_()});
      });
}

void Routes::upgrade(const Credential& credential, const net::Exchange& exchange) {
  if (draining_) return answer(exchange, stopping());
  // Ids order a node's connections. If this were made after the answer, a hub that stalls in
  // between would make it newer than the connection that the node has moved on to.
  const ConnectionId id{new_id("connection", services_.store.now())};
  open_websocket(exchange,
                 {.max_message_bytes = services_.limits.input.request_bytes,
                  .heartbeat = services_.limits.heartbeat},
                 [this, credential, id](std::shared_ptr<net::WebSocket> socket) {
                   connections_.add(credential, id, std::move(socket));
                 });
}

}  // namespace spoke::hub
