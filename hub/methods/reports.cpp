#include <fmt/core.h>

#include "hub/changes/patches.hpp"
#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/domain/run_states.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/threads.hpp"
#include "hub/store/rows/workspaces.hpp"

// What a node tells the hub about the runs that it executes.
namespace spoke::hub {
namespace {

constexpr std::size_t kLongestClaim = 128;
constexpr std::size_t kLongestErrorCode = 64;
constexpr std::size_t kLongestErrorMessage = 4 * kKiB;
constexpr std::size_t kHistoryBytes = 64 * kKiB;
constexpr std::int64_t kMostTokens = 1'000'000'000'000;
constexpr double kMostUsd = 1'000'000'000;

// Whoever asked, or approved, may have meant "do what is said above".
std::vector<Message> history_before(Tx& tx, const Message& request, const StoredRun& run) {
  // Deletions since it was queued may have brought others' older messages into reach.
  const auto others = run.others_words
                          ? std::nullopt
                          : last_message_of_others(tx, run.thread_id, request.seq, run.owner_id);
  std::vector<Message> history;
  std::size_t room = kHistoryBytes;
  scan_thread(tx, request.thread_id, {Order::desc, request.seq}, [&](StoredMessage message) {
    if (message.seq <= others.value_or(0)) return false;
    if (message.edited_at > run.created_at) message.text = kEditedSince;
    const std::size_t kept = cut_text(message.text, room).size();
    message.truncated = message.truncated || kept < message.text.size();
    room = kept < message.text.size() ? 0 : room - kept;
    message.text.resize(kept);
    history.push_back(std::move(message));
    return room > 0 && std::ssize(history) < kHistoryMessages;
  });
  std::ranges::reverse(history);
  return history;
}

Result<Claimed> claim(Call& call, const ClaimParams& params) {
  Tx& tx = call.tx;
  SPOKE_CHECK(check_size("claim", params.claim, kLongestClaim));
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  const bool is_repeat = run.claim == params.claim && !is_final(run.status);
  if (run.status != RunStatus::queued && !is_repeat) {
    return fail(Errc::conflict, fmt::format("the run is already {}", name_of(run.status)));
  }
  const auto request = request_of(tx, run);
  const auto channel = channel_by_id(tx, run.channel_id);
  if (!request || !channel) return fail(Errc::conflict, "the request has been deleted");
  if (!is_repeat) run = start_run(call, std::move(run), params);
  return Claimed{run, *request, *channel, history_before(tx, *request, run), load_instructions(tx)};
}

Result<> check_usage(const Usage& usage) {
  SPOKE_CHECK(check_range("usage.inputTokens", usage.input_tokens, 0, kMostTokens));
  SPOKE_CHECK(check_range("usage.outputTokens", usage.output_tokens, 0, kMostTokens));
  if (const double cost = usage.cost_usd.value_or(0); cost >= 0 && cost <= kMostUsd) return {};
  return fail(Errc::invalid_request, fmt::format("`usage.costUsd` must be from 0 to {}", kMostUsd));
}

Result<Outcome> checked_outcome(const StoredRun& run, Outcome outcome) {
  if (!node_may_report(run.started_at.has_value(), outcome.status)) {
    return fail(Errc::invalid_request, "`outcome.status` is not one that this run can end in");
  }
  if (outcome.usage) SPOKE_CHECK(check_usage(*outcome.usage));
  if (outcome.error) {
    outcome.error = {std::string(cut_text(outcome.error->code, kLongestErrorCode)),
                     std::string(cut_text(outcome.error->message, kLongestErrorMessage))};
  }
  return outcome;
}

// False if the event would take the answer past its limit.
bool record(Call& call, StoredRun& run, const RunEvent& event) {
  if (const auto* delta = std::get_if<AssistantDelta>(&event)) {
    run.answer_bytes = (delta->replace ? 0 : run.answer_bytes) + std::ssize(delta->delta);
    if (run.answer_bytes > call.limits.input.answer_bytes) return false;
  }
  ++run.reported;
  append_event(call.tx, {.name = std::string(event_name(event)),
                         .payload = as_json_text(event_payload(event)),
                         .audience = run.audience,
                         .run_id = run.id,
                         .thread_id = run.thread_id});
  return true;
}

Result<Reported> report(Call& call, const ReportParams& params) {
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  const auto usage = params.outcome ? params.outcome->usage : std::nullopt;
  if (is_final(run.status)) {
    // The hub ends a run before its node has stopped it, and only then does that know the cost.
    if (usage && run.started_at) {
      SPOKE_CHECK(check_usage(*usage));
      save_late_usage(call.tx, run.id, *usage);
    }
    return Reported{run.status};
  }
  if (params.offset < 0 || params.offset > run.reported ||
      (!run.started_at && !params.events.empty())) {
    return fail(Errc::conflict, "the hub lacks what comes before these events");
  }
  std::optional<Outcome> outcome = params.outcome;
  for (auto i = run.reported - params.offset; i < std::ssize(params.events); ++i) {
    const ReportedEvent& reported = params.events[static_cast<std::size_t>(i)];
    SPOKE_TRY(event, decode_run_event(reported.event, reported.payload));
    if (record(call, run, event)) continue;
    outcome = answer_too_long(call.limits.input);
    outcome->usage = usage;
    break;
  }
  update_run(call.tx, run);
  if (!outcome) return Reported{run.status};
  SPOKE_TRY(checked, checked_outcome(run, *outcome));
  const RunStatus status = finish_run(call, run.id, checked).status;
  dispatch_tasks(call);
  return Reported{status};
}

}  // namespace

Methods report_methods() {
  return {
      method(api::kRunsClaim, claim),
      method(api::kRunsReport, report),
      method(api::kRunsReportChange, report_change),
  };
}

}  // namespace spoke::hub
