#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Codex, through `codex app-server`: `codex exec` has neither live text nor approvals.
extern const Provider kCodexProvider;
extern const Cli kCodexCli;

// Makes a CODEX_HOME for isolated runs, with the owner's login and model settings and nothing else.
Result<> prepare_codex_home(const Path& owners, const Path& own);

std::unique_ptr<Dialogue> codex_dialogue(const Turn& turn, Wire& wire);

// With a process that has had a turn already.
std::unique_ptr<Dialogue> warm_codex_dialogue(const Turn& turn, Wire& wire);

}  // namespace spoke::node
