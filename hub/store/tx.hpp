#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "hub/domain/audience.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/sql/database.hpp"

namespace spoke::hub {

using sql::Visit;

// Internal: the API knows a workspace by its name.
using WorkspaceId = std::int64_t;

struct LoggedEvent {
  WorkspaceId workspace = 0;
  Seq seq = 0;
  std::string name;
  std::optional<RunId> run_id;
  std::optional<NodeId> node_id;  // The node that has to hear of it.
  std::string subject;            // An id by which connections know that they are meant.
  Audience audience;
  std::string frame;  // As a WebSocket sends it.
};
BOOST_DESCRIBE_STRUCT(LoggedEvent, (),
                      (workspace, seq, name, run_id, node_id, subject, audience, frame))

// Shared, so that a hundred readers cost one copy.
using SharedEvent = std::shared_ptr<const LoggedEvent>;

class Batch;

// One request's share of a transaction. Queries see only `workspace`, unless they say otherwise.
struct Tx {
  sql::Database& db;
  TimePoint now;
  WorkspaceId workspace = 0;
  std::vector<SharedEvent> events;  // Published once they are committed.
  Batch* batch = nullptr;           // Unless it runs by itself, or has a savepoint.
  bool erased = false;              // It took out text, which must then leave SQLite's log too.
  bool little_room = false;         // The disk is full, so a large deletion has to go in slices.
};

}  // namespace spoke::hub
