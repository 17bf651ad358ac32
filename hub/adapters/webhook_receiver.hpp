#pragma once

#include "hub/changes/triggers.hpp"
#include "hub/http/adapter.hpp"

namespace spoke::hub {

// POST /hooks/TRIGGER_ID. A delivery is answered only once it is stored.
class WebhookReceiver final : public Adapter {
 public:
  explicit WebhookReceiver(const Services& services);

  bool handle(const net::Exchange& exchange) override;

 private:
  void read_body(const net::Exchange& exchange, const StoredTrigger& trigger);
  void open(const net::Exchange& exchange, const StoredTrigger& trigger, std::string body,
            const Quota::Permit& permit);
  void store(const net::Exchange& exchange, const StoredTrigger& trigger, IncomingEvent event,
             const Quota::Permit& permit);

  Services services_;
  Quota deliveries_;  // Each holds a large body in memory.
};

}  // namespace spoke::hub
