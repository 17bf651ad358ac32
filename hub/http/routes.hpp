#pragma once

#include "hub/http/adapter.hpp"
#include "hub/http/cookies.hpp"
#include "hub/http/installer.hpp"
#include "hub/http/open_requests.hpp"
#include "hub/http/resources.hpp"
#include "hub/websocket/connections.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// HTTP, alike on both listeners. An address grants nothing, loopback included: apart from health,
// the static page, the installer and the open methods, even a route that does not exist needs a
// credential.
class Routes {
 public:
  Routes(const Services& services, Connections& connections, EventStreams& streams,
         const Adapters& adapters, std::function<std::string()> metrics, std::string public_url,
         Cookies cookies, const Path& programs);

  void handle(const net::Exchange& request);

  // From now on /readyz fails, and no WebSocket opens. Calls are still served.
  void drain() { draining_ = true; }
  bool idle() const { return open_.empty(); }

 private:
  bool handle_open(const net::Exchange& exchange);
  void handle_as(const Credential& credential, const net::Exchange& exchange);
  Result<std::string> token_of(const net::HttpRequest& request) const;
  bool is_same_origin(const net::HttpRequest& request) const;
  void call(const Peer& peer, const net::Exchange& exchange, std::int64_t max_bytes);
  void dispatch(const Peer& peer, const net::Exchange& exchange, Json params);
  void report_metrics(const Credential& credential, const net::Exchange& exchange);
  void upgrade(const Credential& credential, const net::Exchange& exchange);

  Services services_;
  Connections& connections_;
  const Adapters& adapters_;
  std::function<std::string()> metrics_;
  Resources resources_;
  Installer installer_;
  OpenRequests open_;
  std::string public_url_;
  Cookies cookies_;
  bool draining_ = false;
};

}  // namespace spoke::hub
