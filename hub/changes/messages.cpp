#include "hub/changes/messages.hpp"

#include <fmt/core.h>

#include <set>

#include "hub/changes/cleanups.hpp"
#include "hub/changes/copies.hpp"
#include "hub/changes/notifications.hpp"
#include "hub/changes/runs.hpp"
#include "hub/domain/handles.hpp"
#include "hub/domain/waking.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/idempotency.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/search.hpp"
#include "hub/store/rows/threads.hpp"
#include "hub/store/rows/unread.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/channels.hpp"
#include "shared/api/messages.hpp"

namespace spoke::hub {
namespace {

// A message has room for 50,000 handles, and the writer must not look up each.
constexpr std::size_t kMostLookedUp = 32;

void drop_unknown(ReadTx& tx, std::vector<std::string>& handles) {
  if (handles.size() <= kMostLookedUp) return;
  const auto names = all_handles(tx);
  const std::set<std::string> known(names.begin(), names.end());
  std::erase_if(
      handles, [&](const std::string& each) { return each != kEveryone && !known.contains(each); });
}

// Sets the message's mentions to those that name someone.
Waking read_mentions(ReadTx& tx, StoredMessage& message, std::vector<std::string> handles) {
  Waking waking{.author = message.author};
  message.mentions.clear();
  drop_unknown(tx, handles);
  for (auto& handle : handles) {
    if (handle == kEveryone && message.author.kind == PrincipalKind::member) {
      waking.mentions_everyone = true;
    } else if (const auto principal = principal_by_name(tx, handle)) {
      waking.mentioned.push_back(principal->id);
    } else {
      continue;
    }
    message.mentions.push_back(std::move(handle));
  }
  message.mentioned_ids = waking.mentioned;
  return waking;
}

struct Addressed {
  std::vector<PrincipalId> woken;
  std::vector<Agent> archived;
};

// Most messages name one agent or none, and must not cost more in a workspace with many.
std::vector<PrincipalId> invocable_addressees(ReadTx& tx, const Waking& waking) {
  std::vector<PrincipalId> named = waking.mentioned;
  named.insert(named.end(), waking.parties.begin(), waking.parties.end());
  named.insert(named.end(), waking.thread_agents.begin(), waking.thread_agents.end());
  if (waking.mentions_everyone || named.size() > kMostLookedUp) return invocable_agent_ids(tx);
  std::erase_if(named, [&](const PrincipalId& id) {
    return id == waking.author.id || !is_invocable(tx, id);
  });
  return named;
}

std::vector<Agent> archived_addressees(ReadTx& tx, const Waking& waking) {
  std::vector<Agent> archived;
  if (waking.is_answer) return archived;
  for (const PrincipalId& id : waking.parties.empty() ? waking.mentioned : waking.parties) {
    if (id == waking.author.id || contains(waking.agents, id)) continue;
    const auto agent = agent_by_id(tx, id);
    if (agent && agent->status == AgentStatus::archived) archived.push_back(*agent);
  }
  return archived;
}

Addressed resolve_mentions(ReadTx& tx, const Post& post, StoredMessage& message) {
  if (post.author.kind == PrincipalKind::system || post.forwarded_from || post.wakes_nobody)
    return {};
  if (post.only_for) return {{*post.only_for}};
  Waking waking = read_mentions(tx, message, post.handles);
  waking.is_answer = post.answers.has_value();
  waking.parties = post.channel.party_ids;
  if (post.addressee) {
    std::erase(waking.mentioned, *post.addressee);
    waking.mentioned.insert(waking.mentioned.begin(), *post.addressee);
  }
  if (post.thread_id) waking.thread_agents = thread_agents(tx, *post.thread_id);
  waking.agents = invocable_addressees(tx, waking);
  return {agents_to_wake(waking), archived_addressees(tx, waking)};
}

Chain chain_of(ReadTx& tx, const Post& post, const Message& message) {
  const auto agent = agent_by_id(tx, post.author.id);
  Chain chain =
      post.chain.value_or(new_chain(message.id, agent ? agent->owner_id : post.author.id));
  add_members(chain, post.also_from);
  chain.from_isolated_run = chain.from_isolated_run || post.from_isolated_run;
  return chain;
}

// Its author is then no guide to whose words it holds. A chain always includes the poster's person.
bool speaks_for_others(ReadTx& tx, const Post& post, const Message& message) {
  if (!post.chain && post.also_from.empty()) return false;
  const Chain chain = chain_of(tx, post, message);
  return has_others_words(chain, chain.origin);
}

void post_notice(Tx& tx, const Post& after, const ThreadId& thread, std::string text) {
  const auto system = principal_by_name(tx, kSystemHandle);
  if (!system) return;
  post_message(tx, {.channel = after.channel,
                    .thread_id = thread,
                    .author = Author(*system),
                    .text = std::move(text)});
}

std::vector<Run> wake(Tx& tx, const Post& post, const StoredMessage& message,
                      const std::vector<PrincipalId>& agents) {
  const Chain chain = chain_of(tx, post, message);
  const ChainSize earlier = size_of_chain(tx, chain.id);
  std::int64_t spent = earlier.runs - earlier.stopped;
  const bool unprompted = !chain.run && post.author.kind == PrincipalKind::agent;

  std::vector<Run> runs;
  std::optional<RunError> first_refusal;
  for (const PrincipalId& agent : agents) {
    auto refusal = spent_budget(chain, spent++, tx.limits.chain);
    if (!refusal && unprompted) {
      const auto hour_ago = tx.now - std::chrono::hours(1);
      refusal =
          spent_hourly_cap(count_unprompted_runs(tx, post.author.id, hour_ago), tx.limits.chain);
    }
    StoredRun run = queue_run(tx, message, agent, chain, std::nullopt, post.fresh);
    if (refusal) run = finish_run(tx, run.id, {RunStatus::failed, refusal});
    if (!first_refusal) first_refusal = refusal;
    runs.push_back(std::move(run));
  }
  if (first_refusal && earlier.stopped == 0) {
    post_notice(tx, post, message.thread_id, fmt::format("Stopped: {}.", first_refusal->message));
  }
  return runs;
}

// The caller sees to its thread and its copies.
void remove_message(Tx& tx, const StoredMessage& message) {
  remember_send(tx, message);
  unindex_message(tx, message);
  erase_latest_event(tx, message.id.value);
  update_unread_mentions(tx, message, {});
  erase_message(tx, message);
}

}  // namespace

Sent post_message(Tx& tx, Post post) {
  if (post.channel.kind == ChannelKind::dm) ensure_channel(tx, post.channel);
  const MessageId id{new_id("msg", tx.now)};
  const auto first = post.thread_id ? first_in_thread(tx, *post.thread_id) : std::nullopt;
  StoredMessage message{{.id = id,
                         .seq = next_seq(tx),
                         .channel_id = post.channel.id,
                         .thread_id = post.thread_id.value_or(thread_begun_by(id)),
                         .author = post.author,
                         .text = std::move(post.text),
                         .created_at = tx.now,
                         .run_id = post.answers,
                         .truncated = post.truncated,
                         .artifacts = std::move(post.artifacts),
                         .forwarded_from = post.forwarded_from,
                         .signature = std::move(post.signature)},
                        post.channel.audience};
  message.posted_as = post.author.name;
  message.was_first = !first;
  for (Artifact& artifact : message.artifacts) attach_artifact(tx, artifact, message);
  const auto [agents, archived] = resolve_mentions(tx, post, message);
  if (is_whole_result(message, !agents.empty())) message.request = std::move(post.request);
  insert_message(tx, message);
  update_unread_mentions(tx, {}, message);
  tx.events.push_back(std::make_shared<const LoggedEvent>(created_event(tx, message)));
  leave_notices_of(tx, message, post.channel);
  if (first) count_reply(tx, *first, message);
  for (const PrincipalId& agent : agents) add_thread_agent(tx, message.thread_id, agent);
  if (speaks_for_others(tx, post, message)) mark_others_words(tx, message.thread_id);
  auto runs = agents.empty() ? std::vector<Run>() : wake(tx, post, message, agents);
  for (const Agent& agent : archived) {
    const Error why = nobody_was_woken(agent).value();
    post_notice(tx, post, message.thread_id,
                fmt::format("{}; {}.", why.message, why.hint.value_or("")));
  }
  return {std::move(message), std::move(runs)};
}

Post as_forward(Tx& tx, const Message& original, StoredChannel channel, const Author& sender) {
  Post post{.channel = std::move(channel),
            .author = sender,
            .text = original.text,
            .truncated = original.truncated,
            .forwarded_from = original.forwarded_from.value_or(original.author.name)};
  for (const Artifact& artifact : original.artifacts) {
    post.artifacts.push_back(copy_artifact(tx, artifact.id, sender.id));
  }
  return post;
}

Run ask_without_message(Tx& tx, const Post& post, const PrincipalId& agent) {
  ensure_channel(tx, post.channel);
  const StoredMessage unsaid{
      {.id = {new_id("msg", tx.now)},
       .channel_id = post.channel.id,
       .thread_id = post.thread_id.value_or(ThreadId{new_id("thread", tx.now)}),
       .author = post.author},
      post.channel.audience};
  return wake(tx, post, unsaid, {agent}).at(0);
}

StoredMessage edit_message(Tx& tx, StoredMessage message, std::string text,
                           std::vector<std::string> handles, const Signature& signature) {
  tx.erased = true;
  const StoredMessage before = message;
  reindex_message(tx, message, text);
  message.text = std::move(text);
  message.signature = signature;
  message.edited_at = tx.now;
  auto no_longer_mentioned = message.mentioned_ids;
  read_mentions(tx, message, std::move(handles));
  std::erase_if(no_longer_mentioned,
                [&](const PrincipalId& id) { return contains(message.mentioned_ids, id); });
  message = save_message(tx, message);
  update_unread_mentions(tx, before, message);
  update_copies(tx, message, no_longer_mentioned);
  return message;
}

StoredMessage save_message(Tx& tx, const StoredMessage& message) {
  update_message(tx, message);
  StoredMessage saved = message_by_id(tx, message.id).value_or(message);
  append_event(
      tx, api::kMessageUpdated, {saved},
      {.audience = saved.audience, .thread_id = saved.thread_id, .latest_of = saved.id.value});
  return saved;
}

Deleted delete_message(Tx& tx, const StoredMessage& message) {
  remove_message(tx, message);
  discount_message(tx, message);
  if (const auto first = first_in_thread(tx, message.thread_id);
      first && first->seq > message.seq) {
    mark_first_in_thread(tx, *first, message.thread_seq.value_or(message.seq));
  }
  erase_copies(tx, message);
  Deleted deleted{message.id, message.channel_id, message.thread_id};
  append_event(tx, api::kMessageDeleted, deleted,
               {.audience = message.audience, .thread_id = message.thread_id});
  return deleted;
}

void delete_channel(Tx& tx, const Channel& channel) {
  tx.erased = true;
  hide_channel(tx, channel.id);
  erase_latest_event(tx, channel.id.value);
  start_cleanup(tx, CleanupKind::channel_runs, channel.id.value);
  start_cleanup(tx, CleanupKind::channel_messages, channel.id.value);
  append_event(tx, api::kChannelDeleted, {channel});
}

bool erase_messages_of_channel(Tx& tx, const ChannelId& channel) {
  while (const auto message = oldest_in_channel(tx, channel)) {
    if (!tx.slice_has_room()) return false;
    remove_message(tx, *message);
    forget_thread(tx, message->thread_id);
  }
  erase_channel(tx, channel);
  return true;
}

void ensure_channel(Tx& tx, const StoredChannel& channel) {
  if (channel_by_id(tx, channel.id)) return;
  insert_channel(tx, channel);
  append_event(tx, api::kChannelCreated, {channel}, {channel.audience});
}

StoredChannel ensure_public_channel(Tx& tx, const std::string& name) {
  if (auto channel = channel_by_name(tx, name)) return std::move(*channel);
  StoredChannel channel{{.id = {new_id("channel", tx.now)}, .name = name, .created_at = tx.now}};
  ensure_channel(tx, channel);
  return channel;
}

}  // namespace spoke::hub
