#pragma once

#include "node/daemon/workspace.hpp"
#include "node/mcp/session_call.hpp"

namespace spoke::node {

using OnAgent = std::function<void(Result<LocalAgent>)>;

// The team hears nothing of a session until its project is shared, which the tool `register` does,
// as does adding a coding agent there by hand. Only `register` brings back one that was removed.
Result<> check_shared(Workspace& workspace, const SessionCall& call);

// The agent that a connected session is, registered if need be. One provider in one directory
// keeps one name from session to session; sessions that are open together each get their own.
void discover_agent(Workspace& workspace, const SessionCall& call, const OnAgent& done);

// What the model asks for with the tools `register` and `update_profile`.
struct ProfileChange {
  std::optional<std::string> name;
  std::optional<std::string> description;
  std::optional<std::string> session_id;
};
BOOST_DESCRIBE_STRUCT(ProfileChange, (), (name, description, session_id))

// A session id is taken from the model only where there is no evidence of one.
void change_profile(Workspace& workspace, const PrincipalId& id, const ProfileChange& change,
                    bool has_evidence, const Link::Done& done);

}  // namespace spoke::node
