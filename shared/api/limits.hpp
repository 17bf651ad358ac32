#pragma once

#include <boost/describe/class.hpp>
#include <chrono>
#include <cstdint>

#include "shared/base/sizes.hpp"
#include "shared/base/time.hpp"

namespace spoke {

// What a hub accepts. It tells each node, which then refuses early what the hub would refuse.
struct InputLimits {
  std::int64_t text_bytes = 256 * kKiB;
  std::int64_t request_bytes = 4 * kMiB;
  std::int64_t json_depth = 64;
  std::int64_t answer_bytes = 16 * kMiB;
  std::int64_t artifact_bytes = 50 * kMiB;
  std::int64_t json_values = 250'000;  // In one request or WebSocket message.
};
BOOST_DESCRIBE_STRUCT(InputLimits, (),
                      (text_bytes, request_bytes, json_depth, answer_bytes, artifact_bytes,
                       json_values))

// No hub accepts less, so a node's reports always fit.
inline constexpr std::int64_t kLeastRequestBytes = 256 * kKiB;
inline constexpr std::int64_t kLeastJsonDepth = 8;

// Room for the longest answer with every byte escaped.
inline constexpr std::int64_t kMaxReplyBytes = 128 * kMiB;

inline constexpr Duration kLongestWait = std::chrono::seconds(60);
inline constexpr Duration kDefaultHeartbeat = std::chrono::seconds(10);

// A peer that stays silent for this many heartbeats is gone.
inline constexpr int kMissedHeartbeats = 3;

}  // namespace spoke
