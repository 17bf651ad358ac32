#include "hub/dispatch/log_cursor.hpp"

#include "hub/dispatch/invoke.hpp"
#include "hub/store/rows/events.hpp"
#include "shared/api/hub.hpp"
#include "shared/api/members.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kReplayBytes = 256 * kKiB;

Failure expired(std::string why) {
  return fail(Errc::cursor_expired, std::move(why),
              "load the current state again, then follow the log from now");
}

}  // namespace

Result<> check_cursor(ReadTx& tx, const Workspace& log, Seq after,
                      const std::optional<std::string>& epoch) {
  if (after < 0) return fail(Errc::invalid_request, "`after` must not be negative");
  if (epoch && *epoch != log.epoch) return expired("the cursor is from another epoch of the log");
  if (after > log.last_seq) return expired("the cursor is past the end of the log");
  if (after < log.pruned_seq) return expired("the events after the cursor have been pruned");
  if (is_skipped(tx, after)) return expired("the cursor is from a time that a restore has undone");
  return {};
}

std::optional<RunStatus> outcome_in(const LoggedEvent& event) {
  constexpr std::string_view kPrefix = "run.";
  if (!event.name.starts_with(kPrefix)) return std::nullopt;
  const auto status = named<RunStatus>(event.name.substr(kPrefix.size()));
  return status && is_final(*status) ? status : std::nullopt;
}

bool should_hear(const Follow& reader, const LoggedEvent& event) {
  if (!reader.node) return may_see(reader.viewer, event.audience);
  // Removing a member changes the beacon too.
  return event.node_id == reader.node || event.name == api::kMemberRemoved.name ||
         event.name == api::kBeaconUpdated.name;
}

Result<Replay> replay(ReadTx& tx, const CredentialId& credential, const Follow& reader,
                      const std::optional<std::string>& epoch) {
  const auto still_valid = credential_by_id(tx, credential);
  if (!still_valid) return unauthorized();
  tx.workspace = still_valid->workspace;
  const Workspace log = current_workspace(tx);
  SPOKE_CHECK(check_cursor(tx, log, reader.after, epoch));

  Replay stretch{.reached = log.last_seq, .last_seq = log.last_seq, .epoch = log.epoch};
  std::size_t bytes = 0;
  scan_events(tx, reader.after, [&](LoggedEvent event) {
    bytes += event.frame.size();
    if (bytes >= kReplayBytes) stretch.reached = event.seq;
    if (should_hear(reader, event)) {
      stretch.events.push_back(std::make_shared<const LoggedEvent>(std::move(event)));
    }
    return bytes < kReplayBytes;
  });
  return stretch;
}

}  // namespace spoke::hub
