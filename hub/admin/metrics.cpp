#include "hub/admin/metrics.hpp"

#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

std::string single(std::string_view name, std::string_view type, std::string_view help,
                   std::int64_t value) {
  return fmt::format("{}{} {}\n", heading(name, type, help), name, value);
}

// Every series is there from the start, or a rate would miss its first rise.
template <class Enum>
std::string counters(std::string_view name, std::string_view label, std::string_view help,
                     const std::map<Enum, std::int64_t>& counts, Enum first = {}) {
  std::string text = heading(name, "counter", help);
  for (const std::string& each : split(all_names<Enum>(), ", ")) {
    const Enum value = named<Enum>(each).value_or(first);
    if (value < first) continue;
    text += fmt::format("{}{{{}=\"{}\"}} {}\n", name, label, each,
                        counts.contains(value) ? counts.at(value) : 0);
  }
  return text;
}

}  // namespace

std::string render_metrics(const Counters& counted, const Census& census) {
  std::string text = heading("spoke_connections", "gauge", "Open WebSockets and event streams.");
  for (const auto& [kind, count] : {std::pair{"node", census.nodes},
                                    {"client", census.clients},
                                    {"gateway", census.gateways},
                                    {"sse", census.streams}}) {
    text += fmt::format("spoke_connections{{kind=\"{}\"}} {}\n", kind, count);
  }

  constexpr std::string_view kCommit = "spoke_commit_seconds";
  text += heading(kCommit, "histogram", "From a write's joining the queue to its being durable.");
  for (std::size_t i = 0; i < Counters::kBuckets.size(); ++i) {
    text += fmt::format("{}_bucket{{le=\"{}\"}} {}\n", kCommit, Counters::kBuckets.at(i),
                        counted.commits_within.at(i));
  }
  text += fmt::format("{0}_bucket{{le=\"+Inf\"}} {1}\n{0}_sum {2}\n{0}_count {1}\n", kCommit,
                      counted.commits, counted.commit_time.count());

  text += single("spoke_readers_behind", "gauge", "Readers that have not reached the log's end.",
                 census.readers_behind);
  text += single("spoke_reader_lag_events", "gauge", "How far the slowest reader is from the end.",
                 census.greatest_lag);
  text += single("spoke_events_total", "counter", "Events that this hub has published.",
                 counted.events);
  text += counters("spoke_runs_total", "outcome", "Runs whose end this hub has published.",
                   counted.runs, RunStatus::completed);
  text += counters("spoke_refusals_total", "reason", "Requests answered with an error.",
                   counted.refusals);
  return text;
}

}  // namespace spoke::hub
