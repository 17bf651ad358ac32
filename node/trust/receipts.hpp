#pragma once

#include "node/state/agent_settings.hpp"
#include "shared/sql/database.hpp"

namespace spoke::node {

// What the owner has approved for the rest of a thread, for one who asks there.
struct ThreadApproval {
  std::string asker;
  Level level = Level::read;
  std::string warning;  // That the owner was shown.
};
BOOST_DESCRIBE_STRUCT(ThreadApproval, (), (asker, level, warning))

// The signed statements that this node has acted on, so that a hub cannot play one again.
class Receipts {
 public:
  Receipts(sql::Database& db, NodeId node) : db_(db), node_(std::move(node)) {}

  void add(const std::string& nonce, const LocalAgent& agent, const Run& run);

  // How many runs of the agent have used it, apart from this one. An agent that is removed and
  // added again under its name counts as the same.
  std::int64_t uses(const std::string& nonce, const LocalAgent& agent,
                    const RunId& except = {}) const;

  // A thread's first message is signed before the thread has an id. Its first run ties it to one.
  std::optional<ThreadId> thread_of(const std::string& nonce) const;

  // `terms` are the agent's at the time.
  void add_approval(const Run& run, const std::string& terms, const ThreadApproval& approval);
  std::vector<ThreadApproval> approvals_in_thread(const Run& run, const std::string& terms) const;

 private:
  sql::Database& db_;
  NodeId node_;
};

// Forgets those whose statements have become too old to be accepted.
void prune_receipts(sql::Database& db);

}  // namespace spoke::node
