#pragma once

#include <cstdint>

// A team never upgrades all its machines at once. So the hub and each node tell each other one
// number, which rises whenever one of them learns something that the other must know of.
//
//   0   Release 1.0.0, which announces no number.
//   1   Isolated runs and their changes, an agent's terms, and the list of sign-ins. Each side
//       passes over the events, fields and states that it does not know.
//   2   Corrections, questions, turns in an open terminal, and `wokenBy`.
//   3   Devices and signatures. A node with this runs nothing for a hub without it.
//   4   The beacon, and notifications.
//   5   Triggers, fresh runs, hand-overs and tasks that wait for others. A hub gives a trigger's
//       run or a fresh one to no node without this.
namespace spoke {

using Capability = std::int64_t;

inline constexpr Capability kCapability = 5;

}  // namespace spoke
