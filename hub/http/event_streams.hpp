#pragma once

#include <list>
#include <map>

#include "hub/dispatch/services.hpp"
#include "hub/http/run_feed.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// The open server-sent event streams, by workspace. Each only reads the log, so one that ends, in
// whatever way, changes nothing about its runs.
class EventStreams {
 public:
  explicit EventStreams(const Services& services) : services_(services) {}

  void add(const Credential& credential, RunFeed feed, const net::Exchange& exchange);
  void offer(const SharedEvent& event);
  void count(Census& census) const;

  // Those added later are closed too.
  void close_all();
  bool empty() const;

 private:
  class Stream;

  Services services_;
  std::map<WorkspaceId, std::list<Stream*>> open_;
  bool closing_ = false;
};

}  // namespace spoke::hub
