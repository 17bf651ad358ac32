#include "hub/changes/earlier_work.hpp"
#include "hub/changes/messages.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/threads.hpp"

namespace spoke::hub {
namespace {

// As much as a run is shown, oldest first.
std::vector<StoredMessage> end_of_thread(ReadTx& tx, const ThreadId& thread) {
  std::vector<StoredMessage> messages;
  std::size_t bytes = 0;
  scan_thread(tx, thread, {Order::desc}, [&](StoredMessage message) {
    bytes += message.text.size();
    messages.insert(messages.begin(), std::move(message));
    return bytes < kHistoryBytes && std::ssize(messages) < kHistoryMessages - 1;
  });
  return messages;
}

// The copies are forwards, so they wake nobody and count as others' words.
ThreadId copy_thread(Call& call, const ThreadId& from, const StoredChannel& to,
                     const PrincipalId& agent) {
  Tx& tx = call.tx;
  const Author& self = call.caller.self;
  std::optional<ThreadId> thread;
  std::vector<EarlierWork> changes = earlier_work_in(tx, from, agent);
  std::erase_if(changes, [](const EarlierWork& work) { return !work.patch; });
  if (!changes.empty()) {
    Post post{.channel = to,
              .author = self,
              .text = "The change so far.",
              .forwarded_from = changes.back().by};
    for (const EarlierWork& change : changes) {
      post.artifacts.push_back(
          copy_artifact(tx, change.patch.value_or(Artifact{}).id, self.id, kHandedOverPatch));
    }
    thread = post_message(tx, std::move(post)).message.thread_id;
    mark_others_words(tx, *thread);
  }
  for (const StoredMessage& original : end_of_thread(tx, from)) {
    Post post = as_forward(tx, original, to, self);
    post.thread_id = thread;
    thread = post_message(tx, std::move(post)).message.thread_id;
  }
  return thread.value_or(ThreadId{});
}

Result<HandedOver> hand_over(Call& call, const HandOverParams& params) {
  SPOKE_TRY(first, find_thread(call, params.thread_id));
  SPOKE_TRY(channel, find_channel(call, first.channel_id.value));
  SPOKE_TRY(agent, find_agent(call.tx, params.agent));
  if (!is_invocable(call.tx, agent.id)) {
    return fail(Errc::conflict, agent.name + " cannot be asked");
  }
  if (channel.kind != ChannelKind::dm || contains(channel.party_ids, agent.id)) {
    return HandedOver{params.thread_id, channel.id};
  }
  SPOKE_TRY(dm, find_channel_to_post(call, "@" + agent.id.value));
  return HandedOver{copy_thread(call, params.thread_id, dm, agent.id), dm.id};
}

}  // namespace

Methods hand_over_methods() {
  return {method(api::kThreadsHandOver, hand_over)};
}

}  // namespace spoke::hub
