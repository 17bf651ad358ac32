#pragma once

#include "hub/adapters/crabwalk_gateway.hpp"
#include "hub/adapters/webhook_receiver.hpp"
#include "hub/adapters/webhook_sender.hpp"
#include "hub/http/adapter.hpp"

namespace spoke::hub {

inline Adapters make_adapters(const Services& services) {
  Adapters adapters;
  adapters.push_back(std::make_unique<CrabwalkGateway>(services));
  adapters.push_back(std::make_unique<WebhookReceiver>(services));
  adapters.push_back(std::make_unique<WebhookSender>(services));
  return adapters;
}

}  // namespace spoke::hub
