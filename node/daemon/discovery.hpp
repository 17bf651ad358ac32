#pragma once

#include "node/daemon/workspace.hpp"
#include "node/mcp/session_call.hpp"

namespace spoke::node {

// The team hears nothing of a session until its project is shared, which the tool `register` does,
// as does adding a coding agent there by hand. Only `register` brings back one that was removed.
Result<> check_shared(Workspace& workspace, const SessionCall& call);

// The agent that a connected session is, if there is one yet.
std::optional<LocalAgent> recognise_agent(Workspace& workspace, const SessionCall& call);

// The same, registered if need be. One provider in one directory
// keeps one name from session to session; sessions that are open together each get their own.
Async<LocalAgent> discover_agent(Workspace& workspace, SessionCall call);

// A session id is taken from the model only where there is no evidence of one.
Async<OneAgent> change_profile(Workspace& workspace, PrincipalId id, ProfileChange change,
                               bool has_evidence);

}  // namespace spoke::node
