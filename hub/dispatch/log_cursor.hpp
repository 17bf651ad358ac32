#pragma once

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {

// Whether the log still holds everything after this cursor.
Result<> check_cursor(ReadTx& tx, const Workspace& log, Seq after,
                      const std::optional<std::string>& epoch);

// How the run ended, if this is a run's last event.
std::optional<RunStatus> outcome_in(const LoggedEvent& event);

bool should_hear(const Follow& reader, const LoggedEvent& event);

// A bounded stretch of the log, for a reader that is catching up.
struct Replay {
  std::vector<SharedEvent> events;
  Seq reached = 0;
  Seq last_seq = 0;
  std::string epoch;
};

Result<Replay> replay(ReadTx& tx, const CredentialId& credential, const Follow& reader,
                      const std::optional<std::string>& epoch);

}  // namespace spoke::hub
