#include "hub/changes/patches.hpp"

#include <fmt/core.h>

#include <limits>

#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/methods/artifacts.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/events.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestBase = 128;
constexpr std::size_t kLongestProblem = 4 * kKiB;
constexpr std::int64_t kLargestCount = std::numeric_limits<std::int32_t>::max();

Result<> check_names(std::string_view field, const std::vector<std::string>& names) {
  if (names.size() > kMostListedFiles) {
    return fail(Errc::too_large,
                fmt::format("`{}` takes at most {} names", field, kMostListedFiles));
  }
  for (const std::string& name : names) SPOKE_CHECK(check_size(field, name, kLongestListedFile));
  return {};
}

Result<> check_change(const Change& change) {
  SPOKE_CHECK(check_size("change.base", change.base, kLongestBase));
  SPOKE_CHECK(check_names("change.files", change.files));
  SPOKE_CHECK(check_names("change.autorun", change.autorun));
  SPOKE_CHECK(check_range("change.fileCount", change.file_count, 0, kLargestCount));
  SPOKE_CHECK(check_range("change.added", change.added, 0, kLargestCount));
  return check_range("change.removed", change.removed, 0, kLargestCount);
}

// The event has no run id, so that a run's last event stays its final one. The log keeps only a
// run's latest, which `erase_change` then finds by its seq.
void save_and_announce(Scope& scope, StoredRun run) {
  Tx& tx = scope.tx;
  if (run.change_seq) erase_event(tx, *run.change_seq);
  run.change_seq = reserve_seq(tx);
  save_change(tx, run);
  append_event(tx, {.name = "change.reported",
                    .payload = as_json_text(OneRun{cut_answer(with_answer(tx, run), scope.limits)}),
                    .audience = run.audience,
                    .thread_id = run.thread_id,
                    .seq = run.change_seq});
}

}  // namespace

Result<Nothing> report_change(Call& call, const ChangeReport& params) {
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  if (!run.isolated) return fail(Errc::conflict, "the run was not claimed as isolated");
  if (run.change_settled) {
    if (params.change && find_uploads(call, {params.change->artifact_id})) {
      erase_artifact(call.tx, params.change->artifact_id);
    }
    return Nothing{};
  }
  if (params.change) {
    SPOKE_CHECK(check_change(*params.change));
    SPOKE_CHECK(find_uploads(call, {params.change->artifact_id}));
    attach_to_run(call.tx, params.change->artifact_id, run);
  }
  run.change = params.change;
  run.change_problem.reset();
  if (params.problem) run.change_problem = cut_text(*params.problem, kLongestProblem);
  run.change_pending = false;
  run.change_settled = true;
  save_and_announce(call, std::move(run));
  return Nothing{};
}

void stop_expecting_change(Tx& tx, StoredRun& run) {
  if (!run.change_pending) return;
  run.change_pending = false;
  run.change_problem = "its node has not said what the run changed";
  save_change(tx, run);
}

void give_up_overdue_changes(Scope& scope, TimePoint away_since) {
  Tx& tx = scope.tx;
  for (StoredRun& run : runs_owing_a_change(tx, away_since)) {
    tx.workspace = run.workspace;
    stop_expecting_change(tx, run);
    save_and_announce(scope, std::move(run));
  }
}

void erase_change(Tx& tx, const RunId& id) {
  auto run = run_by_id(tx, id);
  if (!run || !run->isolated) return;
  if (run->change) erase_artifact(tx, run->change->artifact_id);
  if (run->change_seq) {
    erase_event(tx, *run->change_seq);
    scrub_change_events(tx, id);
  }
  run->change.reset();
  run->change_problem.reset();
  run->change_seq.reset();
  run->change_pending = false;
  run->change_settled = true;
  save_change(tx, *run);
}

}  // namespace spoke::hub
