#include "node/runs/reporter.hpp"

#include "shared/base/text.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kLongestError = 4 * kKiB;

// Usage comes from the provider unchecked, and the hub refuses a whole outcome if it is absurd.
bool is_plausible(const Usage& usage) {
  constexpr std::int64_t kMostTokens = 1'000'000'000'000;
  constexpr double kMostUsd = 1'000'000;
  const auto is_count = [](std::int64_t tokens) { return tokens >= 0 && tokens <= kMostTokens; };
  const double cost = usage.cost_usd.value_or(0);
  return is_count(usage.input_tokens) && is_count(usage.output_tokens) && cost >= 0 &&
         cost <= kMostUsd;
}

}  // namespace

Reporter::Reporter(RunServices& services, RunId run, Activity activity,
                   std::function<void()> on_settled)
    : services_(services),
      run_(std::move(run)),
      events_(activity, services.hub.link().limits()),
      on_settled_(std::move(on_settled)),
      soon_(services.machine.loop) {}

// Waiting for the loop's next turn lets the events of one read leave together.
bool Reporter::add(RunEvent event) {
  if (settled_ || outcome_) return true;
  if (!sending_) soon_.after({}, [this] { flush(); });
  return events_.add(std::move(event));
}

void Reporter::finish(const Outcome& outcome) {
  if (outcome_) return;
  EncodedReport last = events_.whole_report(run_);
  outcome_ = outcome;
  if (auto& error = outcome_->error)
    error->message = to_text(cut_text(error->message, kLongestError));
  if (outcome.usage && !is_plausible(*outcome.usage)) outcome_->usage.reset();
  if (const auto usd = outcome_->usage.value_or(Usage{}).cost_usd)
    services_.journal.save_cost(run_, *usd);
  last.outcome = outcome_;
  services_.journal.save_last_report(run_, as_json_text(last));
  flush();
}

void Reporter::restore(const ReportParams& report) {
  events_.restore(report);
  outcome_ = report.outcome;
  flush();
}

void Reporter::on_attached() {
  connection_.renew();
  sending_ = false;
  flush();
}

void Reporter::flush() {
  if (settled_ || sending_ || !services_.hub.is_online()) return;
  EncodedReport report = events_.next_report(run_);
  // The outcome goes last: the hub takes no more messages from a run that has ended.
  if (outcome_ && events_.is_whole(report) && !services_.outbox.store().holds_message_of(run_) &&
      !services_.changes.owes(run_)) {
    report.outcome = outcome_;
  }
  if (report.events.empty() && !report.outcome) return;
  sending_ = true;
  const auto on_result = [this, count = report.events.size(),
                          has_outcome = report.outcome.has_value()](const Result<Json>& result) {
    on_answer(count, has_outcome, read_result<Reported>(result));
  };
  services_.hub.call_or_resync({std::string(api::kRunsReport.name), as_json_text(report)},
                               connection_.guard(on_result));
}

void Reporter::on_answer(std::size_t count, bool has_outcome, const Result<Reported>& answer) {
  sending_ = false;
  if (answer) {
    events_.acknowledge(count);
    if (has_outcome) services_.journal.clear_last_report(run_);
    return has_outcome || is_final(answer->status) ? settle() : flush();
  }
  log::warn("the hub refused a report on {}: {}", run_.value, answer.error().message);
  if (std::exchange(refused_, true)) return settle();
  restore({.outcome = failed_with("interrupted",
                                  "the hub refused its node's report: " + answer.error().message)});
}

void Reporter::settle() {
  if (std::exchange(settled_, true)) return;
  on_settled_();
}

}  // namespace spoke::node
