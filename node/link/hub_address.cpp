#include "node/link/hub_address.hpp"

#include <fmt/core.h>

#include "node/state/agent_settings.hpp"
#include "node/state/schema.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/api/frames.hpp"
#include "shared/crypto/key.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/net/fetch.hpp"
#include "shared/net/http_client.hpp"
#include "shared/net/stream.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

// How long one of a hub's addresses is tried alone, before the next is tried beside it.
constexpr Duration kHeadStart = std::chrono::seconds(2);

using Connection = std::shared_ptr<net::Stream>;

struct Identified {
  Identification identity;
  bool pinned = false;
};

net::Url method_url(net::Url hub, std::string_view method) {
  hub.path += fmt::format("/api/{}", method);
  return hub;
}

net::Headers json_headers(const std::string& token = "") {
  net::Headers headers{{"content-type", "application/json"}};
  if (!token.empty()) headers["authorization"] = "Bearer " + token;
  return headers;
}

Failure wrong_hub(const std::string& url, std::string_view problem) {
  return fail(Errc::forbidden, fmt::format("{} {}, so no secret was sent to it", url, problem),
              "check the address and the invite link with the hub's admin");
}

Result<Identification> read_identity(const Membership& hub, const std::string& nonce,
                                     const net::HttpResponse& response) {
  const auto result = http_result(response.status, response.body);
  const bool is_away = response.status >= 502 || response.status == 429;  // As a proxy says it.
  if (!result && !(is_away && is_passing(result.error()))) {
    return wrong_hub(hub.url,
                     fmt::format("answered HTTP {}, and not as Spoke does", response.status));
  }
  SPOKE_TRY(identity, read_result<Identification>(result));
  if (!is_signed_by(identity.key, identify_statement(nonce, identity.addresses),
                    identity.signature)) {
    return wrong_hub(hub.url, "cannot prove which hub it is");
  }
  identity.fingerprint = fingerprint_of(identity.key);
  return identity;
}

Result<Identified> ask_identity(const Membership& hub) {
  SPOKE_TRY(url, parse_hub_url(hub.url));
  const std::string nonce = new_secret("nonce");
  SPOKE_TRY(response, net::fetch({.url = to_string(method_url(url, api::kHubIdentify.name)),
                                  .headers = json_headers(),
                                  .body = as_json_text(IdentifyParams{nonce}).text,
                                  .pins = pins_of(hub)}));
  SPOKE_TRY(identity, read_identity(hub, nonce, response));
  return Identified{identity, response.pinned};
}

// "localhost" and "127.0.0.1" are one place.
bool lists(const Identification& identity, const net::Url& url) {
  return std::ranges::any_of(identity.addresses, [&](const std::string& address) {
    auto own = net::parse_url(address);
    if (own && net::is_loopback(own->endpoint.host) && url.endpoint.host == "localhost") {
      own->endpoint.host = url.endpoint.host;
    }
    return own && to_string(*own) == to_string(url);
  });
}

Result<> check_identity(const Membership& hub, const net::Url& url, const Identified& answer) {
  if (answer.identity.fingerprint != hub.fingerprint) {
    return wrong_hub(hub.url, "is a different hub: its fingerprint does not match");
  }
  if (answer.pinned || lists(answer.identity, url)) return {};
  return fail(
      Errc::forbidden,
      fmt::format("the hub does not list {} as its address, so no secret was sent to it", hub.url),
      "if that is a proxy of its own, its admin can say so with --public-url");
}

// The hub's last address is its plain listener. Whatever answers at that port without the hub's key
// is another program, even if it can pass the question on to the real hub.
bool is_own_listener(const Identification& identity, const net::Url& url) {
  const auto own = net::parse_url(identity.addresses.empty() ? "" : identity.addresses.back());
  return !url.secure && own && own->endpoint.port == url.endpoint.port;
}

void identify_on(const Connection& connection, const Membership& hub, const net::Url& url,
                 const net::OnDialled& done) {
  const std::string nonce = new_secret("nonce");
  const bool pinned = connection->peer_fingerprint() == hub.tls_fingerprint;
  const auto check = [=](const net::HttpResponse& response) -> Result<Connection> {
    SPOKE_TRY(identity, read_identity(hub, nonce, response));
    SPOKE_CHECK(check_identity(hub, url, {identity, pinned}));
    if (is_own_listener(identity, url)) {
      return fail(
          Errc::forbidden, hub.url + " does not hold the hub's key, so no secret was sent to it",
          "another program may have its port; if the hub is older than this program, upgrade it");
    }
    const auto fate = response.headers.find("connection");
    if (fate == response.headers.end() || lower_ascii(fate->second) != "close") return connection;
    return fail(Errc::unavailable, hub.url + " closes each connection after one request",
                "the hub's admin has to turn on keep-alive in its proxy");
  };
  net::post(connection, method_url(url, api::kHubIdentify.name), json_headers(),
            as_json_text(IdentifyParams{nonce}).text,
            [=](const Result<net::HttpResponse>& response) { done(response.and_then(check)); });
}

// TLS comes first at an http:// address too: the hub's own plain listener takes it.
void dial_address(net::EventLoop& loop, const Membership& hub, const net::OnDialled& done) {
  const auto url = parse_hub_url(hub.url);
  if (!url) return loop.post([done, error = url.error()] { done(fail(error)); });
  const net::OnDialled prove = [hub, url = *url, done](Result<Connection> connection) {
    if (!connection || (*connection)->peer_fingerprint() == hub.fingerprint) {
      return done(std::move(connection));
    }
    identify_on(*connection, hub, url, done);
  };
  net::Url with_tls = *url;
  with_tls.secure = true;
  net::dial(
      loop, with_tls, pins_of(hub), [&loop, url = *url, prove](Result<Connection> connection) {
        connection || url.secure ? prove(std::move(connection)) : net::dial(loop, url, {}, prove);
      });
}

Result<Json> call_on(const Connection& connection, const Membership& hub, const std::string& method,
                     const Json& params) {
  SPOKE_TRY(url, parse_hub_url(hub.url));
  Result<Json> result;
  bool ended = false;
  net::post(connection, method_url(url, method), json_headers(hub.token), dump_json(params),
            [&](const Result<net::HttpResponse>& answer) {
              result = answer ? http_result(answer->status, answer->body) : fail(answer.error());
              ended = true;
            });
  connection->loop().run_until([&] { return ended; });
  return result;
}

}  // namespace

Result<net::Url> parse_hub_url(std::string_view text) {
  SPOKE_TRY(url, net::parse_url(text));
  if (url.secure || net::is_loopback(url.endpoint.host)) return url;
  return fail(Errc::invalid_request, fmt::format("{} is not encrypted", to_string(url)),
              "use the hub's https address: plain http is only for a hub on this machine");
}

void dial_hub(net::EventLoop& loop, const std::vector<Membership>& choices, net::OnRaced done) {
  net::race(
      loop, choices.size(), kHeadStart,
      [&loop, choices](std::size_t index, const net::OnDialled& dialled) {
        dial_address(loop, choices[index], dialled);
      },
      std::move(done));
}

Result<Json> call_hub(const Membership& hub, const std::string& method, const Json& params) {
  net::EventLoop loop;
  for (auto choices = at_each_address(hub);;) {
    std::optional<std::size_t> chosen;
    Result<Connection> connection;
    dial_hub(loop, choices, [&](std::size_t index, Result<Connection> dialled) {
      chosen = index;
      connection = std::move(dialled);
    });
    loop.run_until([&] { return chosen.has_value(); });
    SPOKE_CHECK(connection);
    const auto used = choices.begin() + static_cast<std::ptrdiff_t>(chosen.value_or(0));
    auto result = call_on(*connection, *used, method, params);
    choices.erase(used);
    if (result || result.error().code != Errc::unavailable || choices.empty()) return result;
  }
}

Result<Identification> identify_hub(const Membership& hub) {
  SPOKE_TRY(answer, ask_identity(hub));
  return answer.identity;
}

Result<> verify_hub(const Membership& hub) {
  SPOKE_TRY(url, parse_hub_url(hub.url));
  SPOKE_TRY(answer, ask_identity(hub));
  return check_identity(hub, url, answer);
}

Result<Membership> join_hub(sql::Database& db, InviteLink link, const std::string& name) {
  link.maker.reset();
  SPOKE_TRY(url, parse_hub_url(link.base));
  Membership hub{.url = to_string(url),
                 .fingerprint = link.fingerprint,
                 .tls_fingerprint = link.tls_fingerprint};
  SPOKE_CHECK(verify_hub(hub));
  const AcceptParams params{.invite = format_invite(link),
                            .name = name,
                            .node = host_name(),
                            .idempotency_key = digest(persistent_secret(db, "join") + link.secret)};
  SPOKE_TRY(joined, call_hub(hub, api::kInvitesAccept, {params}));
  // A node gives an API key more than it gives an unsigned member.
  if (!is_member(joined.member.id))
    return fail(Errc::invalid_request, "the hub did not make you a member");
  hub.node_id = joined.node_id.value_or(NodeId{});
  hub.workspace = joined.workspace;
  hub.token = printable_line(joined.token);
  hub.member_id = joined.member.id;
  hub.member = joined.member.name;
  return add_membership(db, std::move(hub));
}

}  // namespace spoke::node
