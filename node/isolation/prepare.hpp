#pragma once

#include <functional>
#include <mutex>
#include <stop_token>

#include "node/isolation/isolation.hpp"
#include "node/isolation/thread_files.hpp"
#include "shared/api/records.hpp"

namespace spoke::node {

// How an agent's owner has widened its sandbox.
struct Allowances {
  std::vector<std::string> expose;
  std::vector<std::string> hosts;
  std::vector<std::string> variables;  // Their names.
  std::string setup;
};

struct IsolationPlan {
  Path directory;           // The agent's.
  Environment environment;  // The owner's.
  Level level = Level::read;
  bool sandboxed = false;
  bool provider_is_confined = false;  // Otherwise only the setup command has the sandbox.
  bool with_uncommitted = false;
  std::optional<std::string> base;  // A published branch, in place of the owner's HEAD.
  bool needs_base = false;          // Otherwise HEAD will do, if that branch is not published.
  std::vector<Path> patches;        // Others' changes, for a new checkout to begin with.
  Allowances allowances;

  // What the sandbox gets for this run.
  Environment run_variables;
  std::vector<std::string> command;  // The agent's own, if it has one.
  bool command_is_inside = false;    // It runs in the sandbox, and is not a provider.
  std::optional<Path> node_socket;
  std::optional<Sandbox::Proxy> proxy;

  Path spoke_home;
  ThreadFiles files;
  Path state;
  Path mirrors;
  std::mutex* mirrors_mutex = nullptr;  // Held from making a mirror until a record names it.
  Path setup_log;
};

// Makes or finds the thread's checkout, writes its sandboxed shells, and tests them. Blocks.
Result<Isolation> prepare_isolation(const IsolationPlan& plan, const std::stop_token& stop);

}  // namespace spoke::node
