#include "hub/changes/runs.hpp"

#include <fmt/core.h>

#include "hub/changes/agents.hpp"
#include "hub/changes/approvals.hpp"
#include "hub/changes/cleanups.hpp"
#include "hub/changes/corrections.hpp"
#include "hub/changes/messages.hpp"
#include "hub/changes/notifications.hpp"
#include "hub/changes/patches.hpp"
#include "hub/changes/questions.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/changes/triggers.hpp"
#include "hub/domain/run_states.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/contents.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/nodes.hpp"
#include "hub/store/rows/open_runs.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/questions.hpp"
#include "hub/store/rows/threads.hpp"
#include "hub/store/rows/tools.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/mentions.hpp"

namespace spoke::hub {
namespace {

// The answer moves from the run to a message. One that is too long for that becomes its file.
void post_answer(Tx& tx, StoredRun& run, const std::string& sha256, const Signature& signature) {
  const auto channel = channel_by_id(tx, run.channel_id);
  const bool is_blank = !run.truncated && trim(run.text).empty();
  if (!channel || !run.answer_content || is_blank || tool_call_of(tx, run.id)) return;
  const std::string content = *run.answer_content;
  Post post{.channel = *channel,
            .thread_id = run.thread_id,
            .author = {run.agent_id, run.agent, PrincipalKind::agent},
            .text = run.text,
            .chain = chain_after(run, run.owner_id),
            .answers = run.id,
            .truncated = run.truncated,
            .handles = find_mentions(run.text),
            .signature = signature};
  if (run.truncated) {
    Artifact& whole = post.artifacts.emplace_back(Artifact{.id = {new_id("artifact", tx.now)},
                                                           .name = kLongAnswerFile,
                                                           .mime_type = "text/markdown",
                                                           .size = run.answer_bytes,
                                                           .uploader_id = run.agent_id,
                                                           .created_at = tx.now,
                                                           .run_id = run.id});
    insert_artifact(tx, whole, content);
    seal_artifact(tx, whole, sha256);
  } else {
    erase_content(tx, content);
  }
  run.answer_content.reset();
  run.answer_seq = post_message(tx, std::move(post)).message.seq;
  save_answer_place(tx, run);
}

// An agent counts as invocable until a run fails for a reason that will last, and again once one
// completes.
void learn_from(Tx& tx, const Run& run) {
  const bool lasting =
      run.error && (run.error->code == "auth_required" || run.error->code == "session_lost" ||
                    run.error->code == "session_full");
  if (!lasting && run.status != RunStatus::completed) return;
  if (set_problem(tx, run.agent_id, lasting ? std::optional(run.error->code) : std::nullopt)) {
    announce_agent(tx, api::kAgentUpdated, run.agent_id);
  }
}

// A node of release 1.0.0, which announces no capability, does so only by connecting again.
bool will_confirm_stop(ReadTx& tx, const Run& run) {
  const auto node = node_by_id(tx, run.node_id);
  return node && (node->capability || !node->online);
}

bool holds_others_words(ReadTx& tx, const StoredRun& run, const Chain& chain,
                        const Message& request) {
  // A tool's request is no message, and stands where its run does.
  const Seq at = request.seq == 0 ? run.seq : request.seq;
  return has_others_words(chain, run.owner_id) || is_marked_with_others_words(tx, run.thread_id) ||
         last_message_of_others(tx, run.thread_id, at, run.owner_id).has_value();
}

// An older node would give a stranger's payload to an agent without a sandbox, unasked, and would
// answer a fresh request from memory.
std::optional<RunError> node_is_too_old(ReadTx& tx, const Run& run) {
  if (!run.trigger && !run.fresh) return std::nullopt;
  const Node node = node_by_id(tx, run.node_id).value_or(Node{});
  if (node.capability >= api::kTriggersFire.rules.since) return std::nullopt;
  return RunError{"denied", fmt::format("{} has to upgrade spoke on {} before {} can take {}",
                                        node.owner, node.name, run.agent,
                                        run.trigger ? "a trigger's request" : "a fresh request")};
}

bool has_lost_its_node(const Run& run) {
  return run.error && (run.error->code == "node_lost" || run.error->code == "agent_gone" ||
                       run.error->code == "restored");
}

}  // namespace

EventOptions about(const StoredRun& run, std::optional<Seq> seq) {
  return {.audience = run.audience,
          .run_id = run.id,
          .thread_id = run.thread_id,
          .node_id = run.node_id,
          .seq = seq};
}

StoredRun reload(ReadTx& tx, const RunId& id) {
  auto run = run_by_id(tx, id);
  if (!run) throw std::logic_error("a run has vanished");
  return std::move(*run);
}

StoredRun save_unfinished(Tx& tx, StoredRun run) {
  run.status =
      unfinished_status(run.started_at.has_value(), !pending_approvals_of(tx, run.id).empty() ||
                                                        !pending_questions_of(tx, run.id).empty());
  update_run(tx, run);
  return reload(tx, run.id);
}

StoredRun queue_run(Tx& tx, const StoredMessage& request, const PrincipalId& agent,
                    const Chain& chain, const std::optional<RunId>& retry_of, bool fresh) {
  const PrincipalId owner = owner_of(tx, agent);
  StoredRun run{{.id = {new_id("run", tx.now)},
                 .seq = next_seq(tx),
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
                request.audience,
                owner};
  run.fresh = fresh;
  run.others_words = holds_others_words(tx, run, chain, request);
  run.approved_level = level_granted_to(tx, run, false);
  if (retry_of) run.pending_corrections = reload(tx, *retry_of).pending_corrections;
  add_trigger_to(tx, run);
  run = insert_run(tx, run);
  append_event(tx, api::kRunQueued, {run}, about(run, run.seq));
  if (const auto unfit = node_is_too_old(tx, run)) {
    return finish_run(tx, run.id, {RunStatus::failed, unfit});
  }
  if (count_unfinished_runs(tx, agent, chain.origin) <= tx.limits.queued_runs) return run;
  return finish_run(
      tx, run.id,
      failed_with("queue_full", fmt::format("{} already has {} unfinished runs for {}", run.agent,
                                            tx.limits.queued_runs, run.origin)));
}

StoredRun start_run(Tx& tx, StoredRun run, const ClaimParams& claim) {
  if (claim.isolated) {
    mark_isolated(tx, run.id);
    mark_others_words(tx, run.thread_id);
  }
  run.claim = claim.claim;
  run.live = claim.live;
  run.unverified = claim.unverified;
  run.started_at = tx.now;
  run = save_unfinished(tx, std::move(run));
  append_event(tx, api::kRunStarted, {run}, about(run));
  follow_run(tx, run);
  return run;
}

void add_to_answer(Tx& tx, StoredRun& run, const AssistantDelta& delta) {
  if (delta.replace && run.answer_content) erase_content(tx, *run.answer_content);
  if (delta.replace || !run.answer_content) {
    run.answer_content = new_id("answer", tx.now);
    run.answer_bytes = 0;
  }
  append_content(tx, *run.answer_content, run.answer_bytes, delta.delta);
  run.answer_bytes += std::ssize(delta.delta);
}

StoredRun finish_run(Tx& tx, const RunId& id, const Outcome& outcome,
                     const std::string& answer_sha256) {
  StoredRun run = reload(tx, id);
  if (is_final(run.status)) return run;
  withdraw_approvals(tx, run);
  withdraw_questions(tx, run);
  run = with_short_answer(tx, std::move(run));
  run.status = outcome.status;
  run.reason.reset();
  run.error = outcome.error;
  run.usage = outcome.usage;
  run.last_message = outcome.last_message;
  run.finished_at = tx.now;
  std::vector<StoredMessage> corrections;
  if (run.status == RunStatus::completed) corrections = take_corrections(tx, run);
  update_run(tx, run);
  run.stop_pending =
      run.status == RunStatus::cancelled && run.started_at && will_confirm_stop(tx, run);
  name_refused_members(tx, run);
  if (run.stop_pending) set_stop_pending(tx, run.id, true);
  if (has_lost_its_node(run)) stop_expecting_change(tx, run);
  learn_from(tx, run);

  // Whoever hears that the run has ended finds its answer already there.
  if (run.status == RunStatus::completed) post_answer(tx, run, answer_sha256, outcome.signature);
  append_event(tx, fmt::format("run.{}", name_of(run.status)), as_json_text(OneRun{run}),
               about(run));
  if (run.status != RunStatus::cancelled && run.requester_id == run.origin_id) {
    set_unseen(tx, run.id, run.requester_id, true);
  }
  leave_notice_of_end(tx, run);
  tell_trigger_of(tx, run);
  queue_corrections(tx, run, corrections);
  follow_run(tx, run);
  return run;
}

void confirm_stop(Tx& tx, const StoredRun& run) {
  if (!run.stop_pending) return;
  set_stop_pending(tx, run.id, false);
  append_event(tx, api::kStopConfirmed, {run.id}, {.audience = run.audience});
}

void confirm_stops(Tx& tx, const NodeId& node) {
  for (const RunId& run : runs_being_stopped(tx, node)) confirm_stop(tx, reload(tx, run));
}

std::vector<StoredRun> cancel_run(Tx& tx, const StoredRun& run) {
  std::vector<StoredRun> ended;
  std::vector<RunId> family{run.id};
  for (const StoredRun& each : find_runs(tx, {.chain = run.chain_id})) {
    if (each.parent_run_id && contains(family, *each.parent_run_id)) family.push_back(each.id);
    if (!contains(family, each.id) || is_final(each.status)) continue;
    ended.push_back(finish_run(tx, each.id, {RunStatus::cancelled}));
  }
  return ended;
}

void await_run(Tx& tx, const std::optional<StoredRun>& waiter, const Run& run, Duration patience) {
  if (!waiter || run.parent_run_id != waiter->id || is_final(run.status)) return;
  mark_awaited(tx, run.id, tx.now + patience);
  for (const RunId& id : deadlocked(started_and_awaited_runs(tx), run.id)) {
    const StoredRun stuck = reload(tx, id);
    finish_run(tx, id,
               failed_with("deadlock", stuck.agent + " is itself waiting for " + stuck.requester +
                                           "; answer with what you have"));
  }
}

std::optional<Message> request_of(ReadTx& tx, const Run& run) {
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
                 .created_at = run.created_at,
                 .signature = std::move(call->signature)};
}

std::size_t text_bytes(const Run& run) {
  return run.text.size() + (run.change ? as_json_text(*run.change).text.size() : 0);
}

}  // namespace spoke::hub
