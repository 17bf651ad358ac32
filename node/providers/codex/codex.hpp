#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Codex, through `codex app-server`: `codex exec` has neither live text nor approvals.
extern const Provider kCodexProvider;
extern const Cli kCodexCli;

// Gives a home of Spoke's the login and the choice of model from the owner's, and nothing else.
Result<> furnish_codex_home(const Path& owners, const Path& own);

std::unique_ptr<Dialogue> codex_dialogue(const Turn& turn, Wire& wire);

}  // namespace spoke::node
