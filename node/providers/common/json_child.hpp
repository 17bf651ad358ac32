#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Looks for a reason to end the turn that its program does not report. It may block.
using Watch = std::function<std::optional<Outcome>()>;

// Runs a dialogue with a program that prints one JSON object a line. Whatever the program prints,
// or fails to, the turn has one outcome and takes bounded memory.
StartedTurn start_json_child(net::EventLoop& loop, const Cli& cli, const Launch& launch,
                             Duration startup_limit, const MakeDialogue& make_dialogue,
                             TurnObserver& observer, Watch watch = nullptr);

}  // namespace spoke::node
