#pragma once

#include "hub/domain/chain.hpp"
#include "hub/domain/rate_limit.hpp"
#include "shared/api/limits.hpp"

namespace spoke::hub {

// Each is a setting of the hub.
struct Limits {
  InputLimits input;
  RateLimit rate;
  ChainBudget chain;
  std::int64_t queued_runs = 1000;    // Of one agent for one person, so nobody fills it for others.
  std::int64_t connections = 10'000;  // For each credential, as are the waits.
  std::int64_t waits = 2048;
  std::int64_t queued_tasks = 100'000;
  Duration invite_lifetime = std::chrono::days(7);
  Duration queue_timeout = std::chrono::hours(24);
  Duration approval_timeout = std::chrono::hours(1);
  Duration node_lost_timeout = std::chrono::hours(24);
  Duration event_retention = std::chrono::days(30);
  Duration key_retention = std::chrono::days(7);
  Duration upload_lifetime = std::chrono::hours(24);
  Duration long_run = std::chrono::minutes(1);
  Duration stream_keepalive = std::chrono::seconds(15);
  Duration heartbeat = kDefaultHeartbeat;
  std::string webhook_networks;  // Private ones that outgoing webhooks may reach, between commas.
};

}  // namespace spoke::hub
