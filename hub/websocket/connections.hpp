#pragma once

#include <list>
#include <map>
#include <memory>

#include "hub/adapters/crabwalk_gateway.hpp"
#include "hub/websocket/connection.hpp"

namespace spoke::hub {

// The open WebSockets, by workspace. Each owns itself until it closes.
class Connections {
 public:
  explicit Connections(const Services& services);

  void add(const Credential& credential, const ConnectionId& id,
           std::shared_ptr<net::WebSocket> socket);
  void offer(const SharedEvent& event);
  void count(Census& census) const;
  std::vector<Presence> presences() const;

  // Of WebSockets, streams and unanswered HTTP requests together.
  Quota& quota() { return quota_; }
  Gateway& gateway() { return gateway_; }

  // Each first answers the requests that it has taken. Those added later are closed too.
  void close_all();
  bool empty() const;

 private:
  Services services_;
  Quota quota_;
  Gateway gateway_;
  std::map<WorkspaceId, std::list<Connection*>> open_;
  bool closing_ = false;
};

}  // namespace spoke::hub
