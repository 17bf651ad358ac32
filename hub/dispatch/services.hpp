#pragma once

#include "hub/dispatch/dispatcher.hpp"

namespace spoke::hub {

// What every transport works with.
struct Services {
  net::EventLoop& loop;
  const Limits& limits;
  Store& store;
  Dispatcher& dispatcher;
  Counters& counters;
  Quota& connections;  // Of WebSockets, streams and unanswered HTTP requests together.
};

}  // namespace spoke::hub
