#pragma once

#include <list>
#include <map>

#include "hub/dispatch/services.hpp"
#include "hub/dispatch/transport.hpp"
#include "hub/http/run_feed.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// The open server-sent event streams, by workspace. Each only reads the log, so one that ends, in
// whatever way, changes nothing about its runs.
class EventStreams final : public Transport {
 public:
  explicit EventStreams(const Services& services) : services_(services) {}

  void add(const Credential& credential, RunFeed feed, const net::Exchange& exchange);
  void offer(const SharedEvent& event) override;
  void count(Census& census) const override;

  void close_all() override;
  bool empty() const override;

 private:
  class Stream;

  Services services_;
  std::map<WorkspaceId, std::list<Stream*>> open_;
  bool closing_ = false;
};

}  // namespace spoke::hub
