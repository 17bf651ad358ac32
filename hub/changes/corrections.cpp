#include "hub/changes/corrections.hpp"

#include "hub/changes/runs.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/principals.hpp"

namespace spoke::hub {

Steered post_correction(Tx& tx, StoredRun run, Post post) {
  post.wakes_nobody = true;
  Message message = post_message(tx, std::move(post)).message;
  run.pending_corrections.push_back(message.id);
  update_run(tx, run);
  append_event(tx, api::kRunSteered, {run}, about(run));
  return {std::move(run), std::move(message)};
}

void settle_correction(Tx& tx, StoredRun& run, const MessageId& correction) {
  if (std::erase(run.pending_corrections, correction) > 0) update_run(tx, run);
}

std::vector<StoredMessage> take_corrections(Tx& tx, StoredRun& completed) {
  std::vector<StoredMessage> taken;
  if (completed.pending_corrections.empty() || !is_invocable(tx, completed.agent_id)) return taken;
  for (const MessageId& id : std::exchange(completed.pending_corrections, {})) {
    auto message = message_by_id(tx, id);
    if (!message) continue;
    const auto author = principal_by_id(tx, message->author.id);
    if (author && author->role >= Role::member) {
      taken.push_back(std::move(*message));
    } else {
      completed.pending_corrections.push_back(id);
    }
  }
  return taken;
}

void queue_corrections(Tx& tx, const StoredRun& completed,
                       const std::vector<StoredMessage>& corrections) {
  for (const StoredMessage& message : corrections) {
    // With the first run's people in its chain, it cannot get a higher level than they have.
    Chain chain = new_chain(message.id, message.author.id);
    add_members(chain, completed.chain_member_ids);
    chain.from_isolated_run = completed.from_isolated_run;
    queue_run(tx, message, completed.agent_id, chain);
  }
}

}  // namespace spoke::hub
