#pragma once

#include <list>
#include <map>
#include <memory>

#include "hub/dispatch/transport.hpp"
#include "hub/websocket/connection.hpp"

namespace spoke::hub {

// The open WebSockets, by workspace. Each owns itself until it closes.
class Connections final : public Transport {
 public:
  explicit Connections(const Services& services) : services_(services) {}

  void add(const Credential& credential, const ConnectionId& id,
           std::shared_ptr<net::WebSocket> socket);
  std::vector<Presence> presences() const;

  void offer(const SharedEvent& event) override;
  void count(Census& census) const override;
  void close_all() override;  // Each first answers the requests that it has taken.
  bool empty() const override;

 private:
  Services services_;
  std::map<WorkspaceId, std::list<Connection*>> open_;
  bool closing_ = false;
};

}  // namespace spoke::hub
