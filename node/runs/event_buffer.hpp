#pragma once

#include <cstdint>
#include <deque>

#include "node/state/agent_settings.hpp"
#include "shared/api/runs.hpp"
#include "shared/base/codec.hpp"

namespace spoke::node {

// ReportParams, with each event as the JSON text of a ReportedEvent.
struct EncodedReport {
  RunId run_id;
  std::int64_t offset = 0;
  std::vector<JsonText> events;
  std::optional<Outcome> outcome;
};
BOOST_DESCRIBE_STRUCT(EncodedReport, (), (run_id, offset, events, outcome))

// The events of one run that the hub has not acknowledged, cut to what its owner reveals.
// An event is serialised once, for its first report. From then on it keeps its number and its
// content, so the hub can drop a repeat.
class EventBuffer {
 public:
  EventBuffer(Activity activity, const InputLimits& limits)
      : activity_(activity), limits_(limits) {}

  // False if the answer would pass its limit; the event is then left out. So are tools and
  // commands, but never text or a correction's delivery, while too many events are waiting.
  bool add(RunEvent event);

  // As many as fit one request, from the first that is unacknowledged; or all of them.
  EncodedReport next_report(const RunId& run);
  EncodedReport whole_report(const RunId& run);
  bool is_whole(const EncodedReport& report) const {
    return fresh_.empty() && report.events.size() == encoded_.size();
  }
  void acknowledge(std::size_t count);

  void restore(const ReportParams& report);

 private:
  EncodedReport report_of(const RunId& run, std::size_t most_bytes);
  bool add_answer(const AssistantDelta& delta);
  void add_output(const ExecOutput& output);

  Activity activity_;
  InputLimits limits_;
  std::deque<JsonText> encoded_;
  std::deque<RunEvent> fresh_;  // These follow the encoded ones, and can still be merged.
  std::int64_t acknowledged_ = 0;
  std::int64_t answer_bytes_ = 0;
  std::int64_t output_bytes_ = 0;
};

}  // namespace spoke::node
