#pragma once

#include "scripts/checks/bench/server.hpp"

namespace spoke::bench {

struct Load {
  std::size_t messages = 0;  // From all senders together.
  std::size_t senders = 16;
  std::size_t in_flight = 32;  // For each sender.
  std::size_t channels = 16;
  std::size_t readers = 1;
  std::size_t workspaces = 1;  // Each has its share of the senders and the readers.
  double per_second = 0;       // At most; 0 is as fast as it goes.
  bool scattered = false;      // Keys and channels are random.
};

// From the first send until the last reader has the last message, and the server has caught up.
struct Carried {
  double per_second = 0;
  double cpu_each = 0;
  double median_to_acknowledgement = 0;
  double p99_to_reader = 0;
};

// Throws unless every message is acknowledged, and reaches every reader once, whole and in order.
Carried carry(Server& server, const Load& load);

}  // namespace spoke::bench
