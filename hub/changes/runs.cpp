#include "hub/changes/runs.hpp"

#include <fmt/core.h>

#include "hub/changes/agents.hpp"
#include "hub/changes/messages.hpp"
#include "hub/changes/patches.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/domain/run_states.hpp"
#include "hub/methods/artifacts.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/open_runs.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/threads.hpp"
#include "hub/store/rows/tools.hpp"

namespace spoke::hub {
namespace {

void announce(Tx& tx, const StoredRun& run, std::string name, JsonText payload,
              std::optional<Seq> seq = std::nullopt) {
  append_event(tx, {.name = std::move(name),
                    .payload = std::move(payload),
                    .audience = run.audience,
                    .run_id = run.id,
                    .thread_id = run.thread_id,
                    .node_id = run.node_id,
                    .seq = seq});
}

void announce(Tx& tx, const StoredRun& run, std::string name, StoredApproval approval) {
  if (approval.discreet) approval.detail.clear();
  announce(tx, run, std::move(name), as_json_text(OneApproval{std::move(approval), run}));
}

StoredRun reload(Tx& tx, const RunId& id) {
  auto run = run_by_id(tx, id);
  if (!run) throw std::logic_error("a run has vanished");
  return std::move(*run);
}

StoredRun save_unfinished(Tx& tx, StoredRun run) {
  run.status =
      unfinished_status(run.started_at.has_value(), !pending_approvals_of(tx, run.id).empty());
  update_run(tx, run);
  return reload(tx, run.id);
}

void post_answer(Scope& scope, const StoredRun& run, const Run& shown) {
  const auto channel = channel_by_id(scope.tx, run.channel_id);
  if (!channel || trim(run.text).empty() || tool_call_of(scope.tx, run.id)) return;
  std::vector<Artifact> whole;
  if (shown.truncated) whole.push_back(store_answer(scope.tx, run));
  post_message(scope, {.channel = *channel,
                       .thread_id = run.thread_id,
                       .author = {run.agent_id, run.agent, PrincipalKind::agent},
                       .text = shown.text,
                       .chain = chain_after(run, run.owner_id),
                       .answers = run.id,
                       .truncated = shown.truncated,
                       .artifacts = std::move(whole)});
}

// An agent counts as invocable until a run fails for a reason that will last, and again once one
// completes.
void learn_from(Tx& tx, const Run& run) {
  const bool lasting =
      run.error && (run.error->code == "auth_required" || run.error->code == "session_lost" ||
                    run.error->code == "session_full");
  if (!lasting && run.status != RunStatus::completed) return;
  if (set_problem(tx, run.agent_id, lasting ? std::optional(run.error->code) : std::nullopt)) {
    announce_agent(tx, "agent.updated", run.agent_id);
  }
}

bool holds_others_words(Tx& tx, const StoredRun& run, const Chain& chain, const Message& request) {
  // A tool's request is no message, and stands where its run does.
  const Seq at = request.seq == 0 ? run.seq : request.seq;
  return has_others_words(chain, run.owner_id) || is_marked(tx, run.thread_id) ||
         last_message_of_others(tx, run.thread_id, at, run.owner_id).has_value();
}

bool has_lost_its_node(const Run& run) {
  return run.error && (run.error->code == "node_lost" || run.error->code == "agent_gone" ||
                       run.error->code == "restored");
}

}  // namespace

StoredRun queue_run(Scope& scope, const StoredMessage& request, const PrincipalId& agent,
                    const Chain& chain, const std::optional<RunId>& retry_of) {
  Tx& tx = scope.tx;
  const PrincipalId owner = owner_of(tx, agent);
  StoredRun run{{.id = {new_id("run", tx.now)},
                 .seq = reserve_seq(tx),
                 .agent_id = agent,
                 .requester_id = request.author.id,
                 .origin_id = chain.origin,
                 .chain_member_ids = chain.members,
                 .chain_id = chain.id,
                 .depth = chain.depth + 1,
                 .parent_run_id = chain.run,
                 .channel_id = request.channel_id,
                 .thread_id = request.thread_id,
                 .message_id = request.id,
                 .retry_of = retry_of,
                 .from_isolated_run = chain.from_isolated_run},
                tx.workspace,
                request.audience,
                owner};
  run.others_words = holds_others_words(tx, run, chain, request);
  run.approved_level = level_granted_to(tx, run, false);
  run = insert_run(tx, run);
  announce(tx, run, "run.queued", as_json_text(OneRun{run}), run.seq);
  if (count_unfinished_runs(tx, agent, chain.origin) <= scope.limits.queued_runs) return run;
  return finish_run(
      scope, run.id,
      failed_with("queue_full", fmt::format("{} already has {} unfinished runs for {}", run.agent,
                                            scope.limits.queued_runs, run.origin)));
}

StoredRun start_run(Scope& scope, StoredRun run, const ClaimParams& claim) {
  if (claim.isolated) {
    mark_isolated(scope.tx, run.id);
    mark_thread(scope.tx, run.thread_id);
  }
  run.claim = claim.claim;
  run.started_at = scope.tx.now;
  run = save_unfinished(scope.tx, std::move(run));
  announce(scope.tx, run, "run.started", as_json_text(OneRun{run}));
  follow_run(scope.tx, run);
  return run;
}

StoredRun finish_run(Scope& scope, const RunId& id, const Outcome& outcome) {
  Tx& tx = scope.tx;
  StoredRun run = reload(tx, id);
  if (is_final(run.status)) return run;
  for (StoredApproval& approval : pending_approvals_of(tx, run.id)) {
    approval.status = ApprovalStatus::withdrawn;
    set_approval_status(tx, approval.id, approval.status);
    announce(tx, run, "approval.resolved", std::move(approval));
  }
  run.text = load_answer(tx, run);
  run.status = outcome.status;
  run.reason.reset();
  run.error = outcome.error;
  run.usage = outcome.usage;
  run.finished_at = tx.now;
  update_run(tx, run);
  if (has_lost_its_node(run)) stop_expecting_change(tx, run);
  learn_from(tx, run);

  // Whoever hears that the run has ended finds its answer already there.
  const Run shown = cut_answer(run, scope.limits);
  if (run.status == RunStatus::completed) post_answer(scope, run, shown);
  announce(tx, run, fmt::format("run.{}", name_of(run.status)), as_json_text(OneRun{shown}));
  follow_run(tx, run);
  return run;
}

std::vector<StoredRun> cancel_run(Scope& scope, const StoredRun& run) {
  std::vector<StoredRun> ended;
  std::vector<RunId> family{run.id};
  for (const StoredRun& each : runs_in_chain(scope.tx, run.chain_id)) {
    if (each.parent_run_id && contains(family, *each.parent_run_id)) family.push_back(each.id);
    if (!contains(family, each.id) || is_final(each.status)) continue;
    ended.push_back(finish_run(scope, each.id, {RunStatus::cancelled}));
  }
  return ended;
}

void await_run(Call& call, const Run& run, Duration patience) {
  const auto& waiter = call.caller.run;
  if (!waiter || run.parent_run_id != waiter->id || is_final(run.status)) return;
  Tx& tx = call.tx;
  mark_awaited(tx, run.id, tx.now + patience);
  for (const RunId& id : deadlocked(started_and_awaited_runs(tx, run.id), run.id)) {
    const StoredRun stuck = reload(tx, id);
    finish_run(call, id,
               failed_with("deadlock", stuck.agent + " is itself waiting for " + stuck.requester +
                                           "; answer with what you have"));
  }
}

std::optional<Level> level_granted_to(Tx& tx, const StoredRun& run, bool warned) {
  return granted_level(grants_in(tx, run.thread_id, run.agent_id), run, run.owner_id, warned);
}

StoredApproval request_approval(Scope& scope, StoredRun run, const ApprovalRequest& request) {
  Tx& tx = scope.tx;
  StoredApproval approval = insert_approval(tx, request, tx.now + scope.limits.approval_timeout);
  // The run was queued before the grant, and its node asks only now.
  const auto granted =
      request.tool ? std::nullopt : level_granted_to(tx, run, request.warning.has_value());
  if (granted) return settle_approval(scope, approval, ApprovalStatus::allowed, *granted);
  announce(tx, save_unfinished(tx, std::move(run)), "approval.requested", approval);
  return approval;
}

StoredApproval settle_approval(Scope& scope, StoredApproval approval, ApprovalStatus status,
                               Level level) {
  Tx& tx = scope.tx;
  approval.status = status;
  set_approval_status(tx, approval.id, status);
  StoredRun run = reload(tx, approval.run_id);
  const bool is_start = !approval.tool;
  const bool refused = is_start && status != ApprovalStatus::allowed;
  if (is_start && !refused) run.approved_level = level;
  if (!refused) run = save_unfinished(tx, std::move(run));
  announce(tx, run, "approval.resolved", approval);
  if (refused) {
    const auto* const what =
        status == ApprovalStatus::expired ? "did not approve it in time" : "declined it";
    finish_run(
        scope, run.id,
        failed_with("denied", fmt::format("the agent's owner, {}, {}", approval.owner, what)));
  }
  return approval;
}

void grant_thread(Scope& scope, const StoredApproval& approval, Level level) {
  Tx& tx = scope.tx;
  const StoredRun approved = reload(tx, approval.run_id);
  for (const PrincipalId& asker : askers_of(approved, approved.owner_id)) {
    insert_grant(tx, approved.thread_id, approved.agent_id,
                 {asker, level, approved.from_isolated_run, approval.warning.has_value()});
  }
  for (const StoredRun& run : unfinished_runs_of(tx, approved.agent_id)) {
    if (run.thread_id != approved.thread_id || run.started_at) continue;
    for (const StoredApproval& pending : pending_approvals_of(tx, run.id)) {
      if (const auto granted = level_granted_to(tx, run, pending.warning.has_value())) {
        settle_approval(scope, pending, ApprovalStatus::allowed, *granted);
      }
    }
  }
}

std::optional<Message> request_of(Tx& tx, const Run& run) {
  if (auto message = message_by_id(tx, run.message_id)) {
    const auto used_at = run.started_at ? run.started_at : run.finished_at;
    if (used_at && message->edited_at >= used_at) message->text = kEditedSince;
    return std::move(*message);
  }
  auto call = tool_call_of(tx, run.id);
  if (!call) return std::nullopt;
  const auto requester = principal_by_id(tx, run.requester_id);
  return Message{.id = run.message_id,
                 .seq = run.seq,
                 .channel_id = run.channel_id,
                 .thread_id = run.thread_id,
                 .author = requester ? Author(*requester) : Author{run.requester_id, run.requester},
                 .text = std::move(call->args),
                 .created_at = run.created_at};
}

Run with_answer(Tx& tx, Run run) {
  run.text = load_answer(tx, run);
  return run;
}

Run cut_answer(Run run, const Limits& limits) {
  const auto kept = cut_text(run.text, static_cast<std::size_t>(limits.input.text_bytes)).size();
  run.truncated = kept < run.text.size();
  run.text.resize(kept);
  return run;
}

std::size_t text_bytes(const Run& run) {
  return run.text.size() + (run.change ? as_json_text(*run.change).text.size() : 0);
}

}  // namespace spoke::hub
