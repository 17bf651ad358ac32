#pragma once

#include <nlohmann/json.hpp>

#include "node/terminal/protocol.hpp"
#include "shared/base/json.hpp"
#include "shared/base/shapes.hpp"

// What `spoke mcp` tells its node, as the params of "local.mcp". All but the tool's arguments is
// evidence that it gathered itself, and none of it comes from the model.
namespace spoke::node {

// `spoke mcp` calls at least this often, which is how the node knows that the session is open.
inline constexpr Duration kSessionHeartbeat = std::chrono::seconds(10);

struct SessionCall {
  std::string connection;
  std::string client;
  std::optional<std::string> provider;  // Absent for a client that Spoke cannot invoke.
  std::optional<std::string> session;
  std::string directory;
  std::vector<std::string> variables;
  std::optional<PrincipalId> agent_id;  // From the last reply.
  bool handshake = false;
  bool leaving = false;
  std::optional<std::string> tool;
  Json arguments;
  std::optional<bool> one_shot;           // The session is a script's, such as that of `claude -p`.
  std::optional<TerminalState> terminal;  // In a heartbeat, if it has a bridge into one.
  std::optional<RunId> woken_by;          // The run for whose sake Spoke began the calling turn.

  // In a call of its own: a tool's result that shows this run's end is going to the model. The node
  // cannot know that by itself, since the person may have abandoned the tool.
  std::optional<RunId> seen;
};
BOOST_DESCRIBE_STRUCT(SessionCall, (),
                      (connection, client, provider, session, directory, variables, agent_id,
                       handshake, leaving, tool, arguments, one_shot, terminal, woken_by, seen))

struct SessionReply {
  std::optional<PrincipalId> agent_id;
  std::string workspace;
  Json result;
  std::optional<bool> released;  // The node watches this session itself, and needs no heartbeats.
};
BOOST_DESCRIBE_STRUCT(SessionReply, (), (agent_id, workspace, result, released))

}  // namespace spoke::node
