#pragma once

#include "node/state/home.hpp"
#include "shared/api/runs.hpp"
#include "shared/base/codec.hpp"
#include "shared/sql/database.hpp"

namespace spoke::node {

// What a node must remember of its runs across a crash: which it has begun, so that none begins
// twice, and the outcomes that the hub does not have yet.
class Journal {
 public:
  Journal(sql::Database& db, NodeId node) : db_(db), node_(std::move(node)) {}

  void begin(const Run& run);
  bool has_begun(const RunId& run) const;

  // Counts the runs of the same agent, for the same person, in the last 24 hours.
  std::int64_t runs_today_like(const Run& run) const;
  double cost_today_like(const Run& run) const;
  void save_cost(const RunId& run, double usd);

  void save_last_report(const RunId& run, const JsonText& report);
  std::optional<ReportParams> last_report(const RunId& run) const;
  std::vector<RunId> unreported() const;  // Those with a last report.
  void clear_last_report(const RunId& run);

 private:
  sql::Database& db_;
  NodeId node_;
};

// Forgets old runs, with their raw output.
void prune_journal(sql::Database& db, const Home& home);

}  // namespace spoke::node
