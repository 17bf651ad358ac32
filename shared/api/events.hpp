#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"
#include "shared/base/json.hpp"

// Reading the log.
namespace spoke {

struct SubscribeParams {
  std::optional<Seq> after;
  std::optional<std::string> epoch;
};
BOOST_DESCRIBE_STRUCT(SubscribeParams, (), (after, epoch))

struct Subscribed {
  Seq seq = 0;
  std::string epoch;
};
BOOST_DESCRIBE_STRUCT(Subscribed, (), (seq, epoch))

struct ListEventsParams : PageParams {
  std::optional<Seq> after;
  std::optional<std::string> epoch;
  std::optional<std::int64_t> wait_ms;
};
BOOST_DESCRIBE_STRUCT(ListEventsParams, (PageParams), (after, epoch, wait_ms))

struct EventList {
  std::vector<Json> events;
  std::string epoch;
  Seq seq = 0;  // The next `after`: it has passed what the reader may not see.
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(EventList, (), (events, epoch, seq, next_cursor))

namespace api {

inline constexpr Write<SubscribeParams, Subscribed> kEventsSubscribe{
    "events.subscribe",
    {.websocket = true, .unmetered = true, .essential = true},
    "Replay the log after a cursor, then follow it live."};

inline constexpr Read<ListEventsParams, EventList> kEventsList{
    "events.list",
    {.agents = true, .waits = true},
    "A page of the log; with `waitMs`, a long poll."};

}  // namespace api
}  // namespace spoke
