#pragma once

#include "node/daemon/workspace.hpp"

// The owner's changes to this machine's agents. Policy changes work while the hub is away.
namespace spoke::node {

void add_agent(Workspace& workspace, const AgentChange& change, const Link::Done& done);
void edit_agent(Workspace& workspace, const AgentChange& change, const Link::Done& done);
void allow_member(Workspace& workspace, const AllowParams& params, const Link::Done& done);

}  // namespace spoke::node
