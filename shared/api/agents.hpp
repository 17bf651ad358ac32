#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// Agents, and the terms on which they take requests.
namespace spoke {

struct ListAgentsParams : PageParams {
  std::optional<NodeId> node_id;
  bool include_archived = false;
};
BOOST_DESCRIBE_STRUCT(ListAgentsParams, (PageParams), (node_id, include_archived))

struct AgentList {
  std::vector<Agent> agents;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(AgentList, (), (agents, next_cursor))

struct AgentParams {
  std::string agent;
};
BOOST_DESCRIBE_STRUCT(AgentParams, (), (agent))

struct OneAgent {
  Agent agent;
};
BOOST_DESCRIBE_STRUCT(OneAgent, (), (agent))

struct UpdateAgentParams : AgentParams {
  std::optional<std::string> name;
  std::optional<std::string> provider;
  std::optional<std::string> description;
};
BOOST_DESCRIBE_STRUCT(UpdateAgentParams, (AgentParams), (name, provider, description))

struct AskedNodes {
  std::vector<Node> nodes;
};
BOOST_DESCRIBE_STRUCT(AskedNodes, (), (nodes))

// Registering a name that this node's agent already has, or had, updates and revives that agent.
struct Registration {
  std::string name;
  std::string provider;
  std::optional<std::string> description;
  std::optional<std::string> project;  // It joins the channel project-NAME.
  bool inbox_only = false;             // It cannot be invoked, so no message wakes it.
};
BOOST_DESCRIBE_STRUCT(Registration, (), (name, provider, description, project, inbox_only))

struct MemberLevel {
  PrincipalId member_id;
  Level level = Level::deny;
};
BOOST_DESCRIBE_STRUCT(MemberLevel, (), (member_id, level))

// A copy of what the node enforces, so that the hub can tell people what to expect.
struct AgentTerms {
  Isolate isolate = Isolate::none;
  std::int64_t parallel = 1;
  Level others = Level::ask;
  std::vector<MemberLevel> members;  // The owner is among them.
};
BOOST_DESCRIBE_STRUCT(AgentTerms, (), (isolate, parallel, others, members))

struct AgentReport {
  std::string agent;
  std::optional<bool> connected;
  bool gone = false;  // It is archived.
  std::optional<AgentTerms> terms;
  std::optional<std::string> repository;  // Empty if it has none.
  std::optional<bool> installed;          // Its program is on that machine.
};
BOOST_DESCRIBE_STRUCT(AgentReport, (), (agent, connected, gone, terms, repository, installed))

namespace api {

inline constexpr Read<ListAgentsParams, AgentList> kAgentsList{
    "agents.list", {.agents = true}, "The agents, each with its status."};

inline constexpr Read<AgentParams, OneAgent> kAgentsGet{
    "agents.get", {.agents = true}, "One agent."};

inline constexpr Write<UpdateAgentParams, OneAgent> kAgentsUpdate{
    "agents.update",
    {.role = Role::member, .agents = true},
    "Change an agent's name, description or provider label. Its policy is not on the hub."};

inline constexpr Write<AgentParams, OneAgent> kAgentsDelete{
    "agents.delete", {}, "Delete an agent and free its name. Its messages stay."};

inline constexpr Write<Nothing, AskedNodes> kAgentsReconcile{
    "agents.reconcile",
    {.role = Role::member},
    "Have one's own online nodes, or as an admin all, check their agents' sessions."};

inline constexpr Write<Registration, OneAgent> kAgentsRegister{
    "agents.register",
    {.role = Role::member, .nodes_only = true},
    "Add an agent to the calling node."};

inline constexpr Write<AgentReport, OneAgent> kAgentsReport{
    "agents.report",
    {.nodes_only = true},
    "Say on what terms an agent takes requests, that its session is connected over MCP, "
    "or that it is gone for good."};

inline constexpr Event<OneAgent> kAgentRegistered{"agent.registered"};
inline constexpr Event<OneAgent> kAgentUpdated{"agent.updated"};
inline constexpr Event<OneAgent> kAgentArchived{"agent.archived"};
inline constexpr Event<OneAgent> kAgentDeleted{"agent.deleted"};

}  // namespace api
}  // namespace spoke
