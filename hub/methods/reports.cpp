#include <fmt/core.h>

#include "hub/changes/corrections.hpp"
#include "hub/changes/earlier_work.hpp"
#include "hub/changes/patches.hpp"
#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/domain/run_states.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/approvals.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/cleanups.hpp"
#include "hub/store/rows/contents.hpp"
#include "hub/store/rows/devices.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/threads.hpp"
#include "hub/store/rows/workspaces.hpp"

// What a node tells the hub about the runs that it executes.
namespace spoke::hub {
namespace {

constexpr std::size_t kLongestClaim = 128;
constexpr std::size_t kLongestErrorCode = 64;
constexpr std::size_t kLongestErrorMessage = 4 * kKiB;
constexpr std::size_t kEventsAtOnce = 256;  // A longer report is stored in slices.
constexpr std::int64_t kMostTokens = 1'000'000'000'000;
constexpr double kMostUsd = 1'000'000'000;

// A correction that came too late has a run of its own, which may be queued behind this one.
std::vector<MessageId> asked_after(ReadTx& tx, const StoredRun& run) {
  std::vector<MessageId> requests;
  std::int64_t seen = 0;
  scan_runs(tx, {.thread = run.thread_id}, {Order::asc, run.seq}, [&](const StoredRun& later) {
    if (later.agent_id == run.agent_id && !later.retry_of && !later.started_at &&
        !is_final(later.status)) {
      requests.push_back(later.message_id);
    }
    return ++seen < kHistoryMessages;
  });
  return requests;
}

// Whoever asked, or approved, may have meant "do what is said above".
std::vector<Message> history_before(ReadTx& tx, const Message& request, const StoredRun& run) {
  // Deletions since it was queued may have brought others' older messages into reach.
  const auto others = run.others_words
                          ? std::nullopt
                          : last_message_of_others(tx, run.thread_id, request.seq, run.owner_id);
  const auto still_to_come = asked_after(tx, run);
  std::vector<Message> history;
  std::size_t room = kHistoryBytes;
  scan_thread(tx, request.thread_id, {Order::desc, request.seq}, [&](StoredMessage message) {
    if (message.seq <= others.value_or(0)) return false;
    if (contains(still_to_come, message.id)) return true;
    if (message.edited_at > run.created_at) message.text = kEditedSince;
    room -= std::min(room, message.text.size());
    history.push_back(std::move(message));
    return room > 0 && std::ssize(history) < kHistoryMessages;
  });
  std::ranges::reverse(history);
  return history;
}

Result<Evidence> evidence(ReadCall& call, const RunParams& params) {
  ReadTx& tx = call.tx;
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  const auto request = request_of(tx, run);
  if (!request) return fail(Errc::conflict, "the request has been deleted");
  Evidence found{*request, history_before(tx, *request, run), run.retry_signature};
  for (const StoredApproval& approval : approvals_of(tx, run.id)) {
    if (!approval.tool) found.approvals.push_back(approval);
  }
  if (const auto task = run.task_id ? task_by_id(tx, *run.task_id) : std::nullopt) {
    found.task = {task->id, task->links, !task->agent};
  }
  found.earlier = earlier_work_in(tx, run.thread_id, run.agent_id);
  auto people = run.chain_member_ids;
  if (!contains(people, run.owner_id)) people.push_back(run.owner_id);
  for (const PrincipalId& person : people) {
    std::ranges::move(devices_of(tx, person), std::back_inserter(found.devices));
  }
  return found;
}

Result<Claimed> claim(Call& call, const ClaimParams& params) {
  Tx& tx = call.tx;
  SPOKE_CHECK(check_size("claim", params.claim, kLongestClaim));
  SPOKE_CHECK(check_size("unverified", params.unverified.value_or(""), kLongestErrorMessage));
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  const bool is_repeat = run.claim == params.claim && !is_final(run.status);
  if (run.status != RunStatus::queued && !is_repeat) {
    return fail(Errc::conflict, fmt::format("the run is already {}", name_of(run.status)));
  }
  if (is_due_to_end(tx, run)) return fail(Errc::conflict, "the run is being ended");
  const auto request = request_of(tx, run);
  const auto channel = channel_by_id(tx, run.channel_id);
  if (!request || !channel) return fail(Errc::conflict, "the request has been deleted");
  if (!is_repeat) run = start_run(call.tx, std::move(run), params);
  return Claimed{run, *request, *channel, history_before(tx, *request, run), load_instructions(tx)};
}

Result<> check_usage(const Usage& usage) {
  SPOKE_CHECK(check_range("usage.inputTokens", usage.input_tokens, 0, kMostTokens));
  SPOKE_CHECK(check_range("usage.outputTokens", usage.output_tokens, 0, kMostTokens));
  if (const double cost = usage.cost_usd.value_or(0); cost >= 0 && cost <= kMostUsd) return {};
  return fail(Errc::invalid_request, fmt::format("`usage.costUsd` must be from 0 to {}", kMostUsd));
}

// A report whose events have been checked, and are as the log holds them.
struct Report {
  struct Event {
    std::string name;  // Empty if this hub does not know it. It is counted, and passed over.
    JsonText payload;
    std::optional<AssistantDelta> delta;
    std::optional<CorrectionDelivered> correction;
  };

  RunId run_id;
  std::int64_t offset = 0;
  std::vector<Event> events;
  std::optional<Outcome> outcome;
};

Result<Report> read_report(ReportParams params) {
  Report report{params.run_id, params.offset, {}, std::move(params.outcome)};
  for (const ReportedEvent& reported : params.events) {
    Report::Event& event = report.events.emplace_back();
    auto known = decode_run_event(reported.event, reported.payload);
    if (!known && known.error().code == Errc::not_found) continue;
    SPOKE_CHECK(known);
    event = {reported.event,
             std::visit([](const auto& each) { return as_json_text(each); }, *known)};
    if (auto* delta = std::get_if<AssistantDelta>(&*known)) event.delta = std::move(*delta);
    if (const auto* correction = std::get_if<CorrectionDelivered>(&*known))
      event.correction = *correction;
  }
  if (!report.outcome) return report;
  SPOKE_CHECK(
      check_size("outcome.signature", report.outcome->signature.value_or(""), kLongestSignature));
  if (const auto& span = report.outcome->last_message;
      span && (span->start < 0 || span->size < 0)) {
    return fail(Errc::invalid_request, "`outcome.lastMessage` must not be negative");
  }
  if (report.outcome->usage) SPOKE_CHECK(check_usage(*report.outcome->usage));
  if (auto& error = report.outcome->error) {
    error->code.resize(cut_text(error->code, kLongestErrorCode).size());
    error->message.resize(cut_text(error->message, kLongestErrorMessage).size());
  }
  return report;
}

// False if the event would take the answer past its limit.
bool record(Tx& tx, StoredRun& run, const Report::Event& event) {
  if (event.delta) {
    const std::int64_t kept = event.delta->replace ? 0 : run.answer_bytes;
    if (kept + std::ssize(event.delta->delta) > tx.limits.input.answer_bytes) return false;
    add_to_answer(tx, run, *event.delta);
  }
  if (event.correction) settle_correction(tx, run, event.correction->message_id);
  ++run.reported;
  if (!event.name.empty()) {
    append_event(tx, event.name, event.payload,
                 {.audience = run.audience, .run_id = run.id, .thread_id = run.thread_id});
  }
  return true;
}

Result<Reported> conclude(Tx& tx, const Run& run, const Outcome& outcome,
                          const std::string& sha256) {
  const StoredRun ended = finish_run(tx, run.id, outcome, sha256);
  confirm_stop(tx, ended);
  dispatch_tasks(tx, run.agent_id);
  return Reported{ended.status};
}

// A reader does this between two writes, because a long answer takes long.
Result<Reported> hash_answer(ReadCall& call, const StoredRun& run, const Outcome& outcome) {
  const std::string sha256 = hash_content(call.tx, run.answer_content.value_or(""));
  call.next = step([=](Call& next) { return conclude(next.tx, run, outcome, sha256); });
  return Reported{run.status};
}

Result<Reported> report(Call& call, const Report& params) {
  Tx& tx = call.tx;
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  std::optional<Outcome> outcome = params.outcome;
  const auto usage = outcome ? outcome->usage : std::nullopt;
  if (is_final(run.status)) {
    // The hub ends a run before its node has stopped it, and only then does that know the cost.
    if (usage && run.started_at) save_late_usage(tx, run.id, *usage);
    if (outcome) confirm_stop(tx, run);
    return Reported{run.status};
  }
  if (params.offset < 0 || params.offset > run.reported ||
      (!run.started_at && !params.events.empty())) {
    return fail(Errc::conflict, "the hub lacks what comes before these events");
  }
  if (outcome && !node_may_report(run.started_at.has_value(), outcome->status)) {
    return fail(Errc::invalid_request, "`outcome.status` is not one that this run can end in");
  }

  while (run.reported - params.offset < std::ssize(params.events)) {
    call.repeat = params.events.size() > kEventsAtOnce && !tx.slice_has_room();
    if (call.repeat) break;
    if (record(tx, run, params.events[static_cast<std::size_t>(run.reported - params.offset)]))
      continue;
    outcome = answer_too_long(tx.limits.input);
    outcome->usage = usage;
    break;
  }
  save_answer_place(tx, run);
  if (!outcome || call.repeat) return Reported{run.status};
  if (outcome->status != RunStatus::completed || run.answer_bytes <= tx.limits.input.text_bytes) {
    return conclude(tx, run, *outcome, "");
  }
  call.next =
      step([run, ending = *outcome](ReadCall& next) { return hash_answer(next, run, ending); });
  return Reported{run.status};
}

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
  announce_change(call.tx, run);
  return Nothing{};
}

}  // namespace

Methods report_methods() {
  return {
      method(api::kRunsEvidence, evidence),
      method(api::kRunsClaim, claim),
      method(api::kRunsReport, read_report, report).with_steps_if([](const Json& params) {
        return params.contains("events") && params["events"].size() > kEventsAtOnce;
      }),
      method(api::kRunsReportChange, report_change),
  };
}

}  // namespace spoke::hub
