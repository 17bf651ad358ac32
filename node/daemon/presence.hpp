#pragma once

#include <map>

#include "node/link/hub_client.hpp"

namespace spoke::node {

// Which agents have a session connected over MCP now. That says nothing of whether they can be
// invoked, and being invocable needs no connection.
class Presence {
 public:
  Presence(net::EventLoop& loop, HubClient& hub) : loop_(loop), hub_(hub) {}

  // It lapses unless this is repeated.
  void touch(const PrincipalId& agent, const std::string& connection);
  void leave(const std::string& connection);

  std::optional<std::string> connection_of(const PrincipalId& agent) const;

  // Reports each agent whose `connected` is out of date on the hub.
  void on_attached(const std::vector<Agent>& agents);

 private:
  struct Entry {
    explicit Entry(net::EventLoop& loop) : expiry(loop) {}
    std::string connection;
    net::Timer expiry;
  };

  void report(const PrincipalId& agent, bool connected);

  net::EventLoop& loop_;
  HubClient& hub_;
  std::map<PrincipalId, Entry> present_;
};

}  // namespace spoke::node
