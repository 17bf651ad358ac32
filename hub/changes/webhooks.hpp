#pragma once

#include "hub/store/rows/webhooks.hpp"
#include "shared/net/address.hpp"

// Each outgoing webhook is a cursor in the log, which moves on once its receiver has answered.
namespace spoke::hub {

Result<> check_networks(const std::string& webhook_networks);

// Anywhere on the internet over https, and anywhere in the operator's networks.
bool webhook_may_reach(const std::string& webhook_networks, const net::Url& url,
                       const std::string& ip_address);

void announce_webhook(Tx& tx, const std::string& id);
void delete_webhook(Tx& tx, const std::string& id);
void delete_webhooks_of(Tx& tx, const PrincipalId& owner);

struct OutgoingEvent {
  StoredWebhook webhook;
  Seq seq = 0;
  std::string body;
};

// The webhook's next event, if it is due and has one. No hub takes that again for a minute.
std::optional<OutgoingEvent> take_outgoing_event(Tx& tx, const std::string& webhook_id);

// After a failure, the same event is due again later.
void settle_outgoing_event(Tx& tx, const OutgoingEvent& event, const Result<>& sent);

}  // namespace spoke::hub
