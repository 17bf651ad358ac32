#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/api/limits.hpp"
#include "shared/api/records.hpp"
#include "shared/base/codec.hpp"

namespace spoke {

// Why a hub closes a WebSocket. After the first two, connecting again is pointless or harmful.
inline constexpr std::uint16_t kCloseRevoked = 4001;
inline constexpr std::uint16_t kCloseReplaced = 4002;
inline constexpr std::uint16_t kCloseCursorExpired = 4003;
inline constexpr std::uint16_t kCloseGoingAway = 1001;

// Lets a node call as one of its agents: within a run, or outside any.
struct ActingAs {
  std::optional<RunId> run_id;
  std::optional<PrincipalId> agent_id;
  // With `agent_id`: the run whose answer woke the agent. What it now asks goes on that run's
  // chain.
  std::optional<RunId> woken_by;
};
BOOST_DESCRIBE_STRUCT(ActingAs, (), (run_id, agent_id, woken_by))

struct Request {
  std::string method;
  Json params;
  std::optional<ActingAs> as;
};
BOOST_DESCRIBE_STRUCT(Request, (), (method, params, as))

struct Event {
  Seq seq = 0;
  std::string event;
  TimePoint at;
  std::optional<RunId> run_id;
  std::optional<ThreadId> thread_id;
  Json payload;
};
BOOST_DESCRIBE_STRUCT(Event, (), (seq, event, at, run_id, thread_id, payload))

std::string response_frame(const Json& id, const Result<Json>& result);

// A WebSocket message holds one frame or an array of them. The depth is that of the params.
Result<std::vector<Json>> parse_frames(std::string_view message, std::int64_t max_depth);

// What a `res` frame says.
Result<Json> response_result(Json frame);

// An HTTP body holds the result, or {"error": ...}.
std::string error_body(const Error& error);
Result<Json> http_result(int status, std::string_view body);

}  // namespace spoke
