#include "hub/store/rows/workspaces.hpp"

#include <limits>

namespace spoke::hub {
namespace {

const std::string kWorkspaces =
    "SELECT id, name, epoch, last_seq, pruned_seq, indexed_seq FROM workspaces ";

// No seq reaches this.
constexpr Seq kSeqsPerWorkspace = Seq{1} << 48;
constexpr WorkspaceId kMostWorkspaces = std::numeric_limits<Seq>::max() / kSeqsPerWorkspace;

// A restored store cannot know the last seq that it gave out, but it knows the time. This rises
// faster than a hub writes events, and stays below kSeqsPerWorkspace until 2095.
Seq seq_by_the_clock(TimePoint now) {
  constexpr TimePoint kStart = std::chrono::sys_days(std::chrono::year(2026) / 1 / 1);
  constexpr Seq kSeqsPerMillisecond = 128;
  return (now - kStart).count() * kSeqsPerMillisecond;
}

// A batch stores the counter only as it commits.
Workspace with_last_seq(const ReadTx& tx, Workspace workspace) {
  const auto& last_seqs = tx.batch().last_seqs;
  if (last_seqs.contains(workspace.id)) workspace.last_seq = last_seqs.at(workspace.id);
  return workspace;
}

}  // namespace

Workspace current_workspace(ReadTx& tx) {
  auto workspace = tx.get<Workspace>(kWorkspaces + "WHERE id = $1", tx.workspace);
  return with_last_seq(tx, std::move(workspace));
}

Seq next_seq(Tx& tx) {
  auto& last_seqs = tx.batch().last_seqs;
  if (!last_seqs.contains(tx.workspace))
    last_seqs.emplace(tx.workspace, current_workspace(tx).last_seq);
  tx.has_written = true;
  return ++last_seqs[tx.workspace];
}

std::int64_t position_of(const ReadTx& tx, Seq seq) {
  return ((tx.workspace - 1) * kSeqsPerWorkspace) + std::min(seq, kSeqsPerWorkspace - 1);
}

std::int64_t last_position(const ReadTx& tx) {
  return position_of(tx, kSeqsPerWorkspace);
}

std::optional<Workspace> find_workspace(ReadTx& tx, std::string_view name) {
  return tx.one<Workspace>(kWorkspaces + "WHERE name = $1", name);
}

std::vector<Workspace> all_workspaces(ReadTx& tx) {
  auto workspaces = tx.all<Workspace>(kWorkspaces + "ORDER BY id");
  for (Workspace& each : workspaces) each = with_last_seq(tx, each);
  return workspaces;
}

WorkspaceId insert_workspace(Tx& tx, std::string_view name) {
  const auto id = tx.get<WorkspaceId>("SELECT COALESCE(MAX(id), 0) + 1 FROM workspaces");
  if (id > kMostWorkspaces) throw sql::DatabaseError("the hub has its limit of workspaces");
  tx.run("INSERT INTO workspaces (id, name, epoch) VALUES ($1, $2, $3)", id, name,
         new_id("epoch", tx.now));
  return id;
}

void renew_epoch(Tx& tx) {
  const Seq last = current_workspace(tx).last_seq;
  const Seq next = std::max(last + 1, seq_by_the_clock(tx.now));
  tx.run("INSERT INTO skipped_seqs (workspace, after_seq, before_seq) VALUES ($1, $2, $3)",
         tx.workspace, last, next);
  tx.run("UPDATE workspaces SET epoch = $2 WHERE id = $1", tx.workspace, new_id("epoch", tx.now));
  tx.batch().last_seqs[tx.workspace] = next;
}

bool is_skipped(ReadTx& tx, Seq seq) {
  return tx
      .one<int>(
          "SELECT 1 FROM skipped_seqs WHERE workspace = $1 AND before_seq > $2 "
          "AND after_seq < $2",
          tx.workspace, seq)
      .has_value();
}

std::string load_instructions(ReadTx& tx) {
  return tx.one<std::string>("SELECT text FROM instructions WHERE workspace = $1", tx.workspace)
      .value_or("");
}

void save_instructions(Tx& tx, const std::string& text) {
  tx.run(
      "INSERT INTO instructions (workspace, text) VALUES ($1, $2) "
      "ON CONFLICT (workspace) DO UPDATE SET text = $2",
      tx.workspace, text);
}

std::optional<std::string> load_fact(ReadTx& tx, HubFact fact) {
  return tx.one<std::string>(
      "SELECT value FROM hub_facts WHERE name = $1 AND (expires_at IS NULL OR expires_at > $2)",
      fact, tx.now);
}

void save_fact(Tx& tx, HubFact fact, const std::string& value,
               std::optional<TimePoint> expires_at) {
  tx.run(
      "INSERT INTO hub_facts (name, value, expires_at) VALUES ($1, $2, $3) "
      "ON CONFLICT (name) DO UPDATE SET value = $2, expires_at = $3",
      fact, value, expires_at);
}

void erase_fact(Tx& tx, HubFact fact) {
  tx.run("DELETE FROM hub_facts WHERE name = $1", fact);
}

std::optional<TimePoint> load_time(ReadTx& tx, HubFact fact) {
  return tx.one<TimePoint>("SELECT CAST(value AS BIGINT) FROM hub_facts WHERE name = $1", fact);
}

bool replace_time(Tx& tx, HubFact fact, TimePoint expected, TimePoint time) {
  return tx.run("UPDATE hub_facts SET value = $3 WHERE name = $1 AND value = $2", fact,
                std::to_string(expected.time_since_epoch().count()),
                std::to_string(time.time_since_epoch().count())) > 0;
}

void save_time(Tx& tx, HubFact fact, TimePoint time) {
  save_fact(tx, fact, std::to_string(time.time_since_epoch().count()));
}

}  // namespace spoke::hub
