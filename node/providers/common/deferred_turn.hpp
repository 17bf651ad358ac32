#pragma once

#include <stop_token>

#include "node/providers/provider.hpp"

namespace spoke::node {

using StartTurn = std::function<StartedTurn()>;
using PrepareTurn = std::function<Result<StartTurn>(const std::stop_token&)>;

// For a turn whose preparation would block the loop. `prepare` runs on another thread, and the
// function that it returns runs on the loop. If either fails, the turn fails as `provider_error`.
std::unique_ptr<ActiveTurn> defer_turn(net::EventLoop& loop, TurnObserver& observer,
                                       PrepareTurn prepare);

}  // namespace spoke::node
