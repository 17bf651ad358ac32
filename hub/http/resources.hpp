#pragma once

#include "hub/http/event_streams.hpp"

namespace spoke::hub {

// The routes that name a thing in their path, each a thin entry over a method or the log.
class Resources {
 public:
  Resources(const Services& services, EventStreams& streams)
      : services_(services), streams_(streams) {}

  // False if the request is for none of them.
  bool handle(const Credential& credential, const net::Exchange& exchange);

 private:
  void get_threads(const Credential& credential, const net::Exchange& exchange);
  void post_in_thread(const Credential& credential, const net::Exchange& exchange, Json params,
                      const FeedStart& start);
  void with_params(const net::Exchange& exchange,
                   std::function<void(Json, const FeedStart&)> then) const;
  void stream(const Credential& credential, const net::Exchange& exchange,
              std::function<Result<RunFeed>(ReadTx&)> open);

  Services services_;
  EventStreams& streams_;
};

}  // namespace spoke::hub
