#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Codex, through `codex app-server`: `codex exec` has neither live text nor approvals.
extern const Provider kCodexProvider;
extern const Cli kCodexCli;

std::unique_ptr<Dialogue> codex_dialogue(const Turn& turn, Wire& wire);

}  // namespace spoke::node
