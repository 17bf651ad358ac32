#include "node/runs/journal.hpp"

#include "node/providers/common/session_files.hpp"

namespace spoke::node {
namespace {

constexpr Duration kRetention = std::chrono::days(30);

// For the daily cap, all of a member's triggers together are one more person.
std::string asker_of(const Run& run) {
  return run.trigger ? "triggers of " + run.trigger->owner_id.value : run.origin_id.value;
}

}  // namespace

void Journal::begin(const Run& run) {
  db_.run(
      "INSERT INTO journal (node_id, run_id, agent_id, origin_id, created_at) "
      "VALUES ($1, $2, $3, $4, $5)",
      node_, run.id, run.agent_id, asker_of(run), current_time());
}

bool Journal::has_begun(const RunId& run) const {
  return db_.one<int>("SELECT 1 FROM journal WHERE node_id = $1 AND run_id = $2", node_, run)
      .has_value();
}

std::int64_t Journal::runs_today_like(const Run& run) const {
  return db_.get<std::int64_t>(
      "SELECT COUNT(*) FROM journal WHERE created_at > $1 AND node_id = $2 AND agent_id = $3 AND "
      "origin_id = $4",
      current_time() - std::chrono::hours(24), node_, run.agent_id, asker_of(run));
}

double Journal::cost_today_like(const Run& run) const {
  return db_.get<double>(
      "SELECT TOTAL(cost_usd) FROM journal WHERE created_at > $1 AND node_id = $2 AND "
      "agent_id = $3 AND origin_id = $4",
      current_time() - std::chrono::hours(24), node_, run.agent_id, asker_of(run));
}

void Journal::save_cost(const RunId& run, double usd) {
  db_.run("UPDATE journal SET cost_usd = $3 WHERE node_id = $1 AND run_id = $2", node_, run, usd);
}

void Journal::save_last_report(const RunId& run, const JsonText& report) {
  db_.run("UPDATE journal SET last_report = $3 WHERE node_id = $1 AND run_id = $2", node_, run,
          report.text);
}

std::optional<ReportParams> Journal::last_report(const RunId& run) const {
  const auto text = db_.one<std::string>(
      "SELECT last_report FROM journal WHERE node_id = $1 AND run_id = $2", node_, run);
  auto report = decode<ReportParams>(parse_json(text.value_or("")));
  return report ? std::optional(std::move(*report)) : std::nullopt;
}

std::vector<RunId> Journal::unreported() const {
  return db_.all<RunId>("SELECT run_id FROM journal WHERE node_id = $1 AND last_report IS NOT NULL",
                        node_);
}

void Journal::clear_last_report(const RunId& run) {
  db_.run("UPDATE journal SET last_report = NULL WHERE node_id = $1 AND run_id = $2", node_, run);
}

// Files go by their own age, because leaving a workspace takes its rows away first.
void prune_journal(sql::Database& db, const Home& home) {
  namespace fs = std::filesystem;
  db.run("DELETE FROM journal WHERE created_at < $1", current_time() - kRetention);
  const auto horizon = fs::file_time_type::clock::now() - kRetention;
  for (const Path& file : list_directory(home.raw_directory()).value_or(std::vector<Path>())) {
    std::error_code error;
    if (fs::last_write_time(file, error) < horizon && !error) fs::remove(file, error);
  }
}

}  // namespace spoke::node
