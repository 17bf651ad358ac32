#pragma once

#include "shared/net/dial.hpp"

namespace spoke::net {

using Attempt = std::function<void(std::size_t index, OnDialled done)>;
using OnRaced = std::function<void(std::size_t index, Result<std::shared_ptr<Stream>>)>;

// Tries `count` ways to connect, at least one, in order. The next starts when one fails or has had
// its head start, so a dead route costs no more than that. `done` gets the first connection, or
// the last failure. An attempt must not call back before it returns.
void race(EventLoop& loop, std::size_t count, Duration head_start, Attempt attempt, OnRaced done);

}  // namespace spoke::net
