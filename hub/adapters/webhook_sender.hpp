#pragma once

#include <set>

#include "hub/changes/webhooks.hpp"
#include "hub/http/adapter.hpp"
#include "shared/base/lifetime.hpp"

namespace spoke::hub {

// Sends each outgoing webhook its events, one at a time and in order.
class WebhookSender final : public Adapter {
 public:
  explicit WebhookSender(const Services& services);

  // An event that is under way is settled first, so that it is not sent twice.
  void close_all() override;
  bool empty() const override { return busy_.empty(); }

 private:
  void look_later();
  void take_next(const StoredWebhook& webhook);
  void send(const OutgoingEvent& event);
  void settle(const OutgoingEvent& event, const Result<>& sent);

  Services services_;
  net::Timer timer_;
  std::set<std::string> busy_;  // The ids of webhooks.
  bool stopped_ = false;
  Lifetime lifetime_;
};

}  // namespace spoke::hub
