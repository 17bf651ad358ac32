#pragma once

#include <stop_token>

#include "node/providers/provider.hpp"

namespace spoke::node {

// `warm` is the previous turn if this is a follow-up, to be taken over or dropped. Otherwise null.
using StartTurn = std::function<StartedTurn(TurnObserver&, std::unique_ptr<ActiveTurn> warm)>;
using PrepareTurn = std::function<Result<StartTurn>(const Turn&, const std::stop_token&)>;

// For a turn whose preparation would block the loop. `prepare` runs on another thread, and the
// function that it returns runs on the loop. If either fails, the turn fails as `provider_error`.
// Each follow-up is prepared likewise.
std::unique_ptr<ActiveTurn> defer_turn(net::EventLoop& loop, const Turn& turn,
                                       TurnObserver& observer, PrepareTurn prepare);

}  // namespace spoke::node
