#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Cursor's `agent -p`, written from its documentation.
extern const Provider kCursorProvider;
extern const Cli kCursorCli;

// Where its program may be, best first.
std::vector<std::string> cursor_programs(const Environment& environment);

std::unique_ptr<Dialogue> cursor_dialogue(const Turn& turn, Wire& wire);

}  // namespace spoke::node
