#pragma once

#include <cstdint>
#include <deque>

#include "node/state/agent_settings.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::node {

// The events of one run that the hub has not acknowledged, cut to what its owner reveals.
// An event that has been sent keeps its number and its content, so the hub can drop a repeat.
class EventBuffer {
 public:
  EventBuffer(Activity activity, const InputLimits& limits)
      : activity_(activity), limits_(limits) {}

  // False if the answer would pass its limit; the event is then left out. So are tools and
  // commands, but never text, while too many events are waiting.
  bool add(RunEvent event);

  // As many as fit one request, from the first that is unacknowledged; or all of them.
  ReportParams next_report(const RunId& run);
  ReportParams whole_report(const RunId& run) const;
  bool is_whole(const ReportParams& report) const { return report.events.size() == events_.size(); }
  void acknowledge(std::size_t count);

  void restore(const ReportParams& report);

 private:
  bool add_answer(const AssistantDelta& delta);
  void add_output(const ExecOutput& output);

  Activity activity_;
  InputLimits limits_;
  std::deque<RunEvent> events_;
  std::int64_t acknowledged_ = 0;
  std::size_t sent_ = 0;
  std::int64_t answer_bytes_ = 0;
  std::int64_t output_bytes_ = 0;
};

}  // namespace spoke::node
