#include "hub/changes/messages.hpp"

#include <fmt/core.h>

#include <set>

#include "hub/changes/copies.hpp"
#include "hub/changes/runs.hpp"
#include "hub/domain/handles.hpp"
#include "hub/domain/mentions.hpp"
#include "hub/domain/waking.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/posted.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/search.hpp"
#include "hub/store/rows/threads.hpp"
#include "shared/api/messages.hpp"

namespace spoke::hub {
namespace {

// A message has room for 50,000 handles, and the writer must not look up each.
void drop_unknown(Tx& tx, std::vector<std::string>& handles) {
  constexpr std::size_t kMostLookedUp = 32;
  if (handles.size() <= kMostLookedUp) return;
  const auto names = all_handles(tx);
  const std::set<std::string> known(names.begin(), names.end());
  std::erase_if(
      handles, [&](const std::string& each) { return each != kEveryone && !known.contains(each); });
}

// Sets the message's mentions to those that name someone.
Waking read_mentions(Tx& tx, StoredMessage& message) {
  Waking waking{.author = message.author};
  message.mentions.clear();
  auto handles = find_mentions(message.text);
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

std::vector<Agent> archived_addressees(Tx& tx, const Waking& waking) {
  std::vector<Agent> archived;
  if (waking.is_answer) return archived;
  for (const PrincipalId& id : waking.parties.empty() ? waking.mentioned : waking.parties) {
    if (id == waking.author.id || contains(waking.agents, id)) continue;
    const auto agent = agent_by_id(tx, id);
    if (agent && agent->status == AgentStatus::archived) archived.push_back(*agent);
  }
  return archived;
}

Addressed resolve_mentions(Tx& tx, const Post& post, StoredMessage& message) {
  if (post.author.kind == PrincipalKind::system || post.forwarded_from) return {};
  if (post.only_for) return {{*post.only_for}};
  Waking waking = read_mentions(tx, message);
  waking.is_answer = post.answers.has_value();
  waking.parties = post.channel.party_ids;
  if (post.addressee) {
    std::erase(waking.mentioned, *post.addressee);
    waking.mentioned.insert(waking.mentioned.begin(), *post.addressee);
  }
  if (post.thread_id) waking.thread_agents = agents_asked_in(tx, *post.thread_id);
  if (message.mentions.empty() && !post.addressee && waking.parties.empty() &&
      waking.thread_agents.empty()) {
    return {};
  }
  waking.agents = invocable_agent_ids(tx);
  return {agents_to_wake(waking), archived_addressees(tx, waking)};
}

Chain chain_of(Tx& tx, const Post& post, const Message& message) {
  const auto agent = agent_by_id(tx, post.author.id);
  Chain chain =
      post.chain.value_or(new_chain(message.id, agent ? agent->owner_id : post.author.id));
  add_members(chain, post.also_from);
  chain.from_isolated_run = chain.from_isolated_run || post.from_isolated_run;
  return chain;
}

// Its author is then no guide to whose words it holds. A chain always includes the poster's person.
bool speaks_for_others(Tx& tx, const Post& post, const Message& message) {
  if (!post.chain && post.also_from.empty()) return false;
  const Chain chain = chain_of(tx, post, message);
  return has_others_words(chain, chain.origin);
}

void post_notice(Scope& scope, const Post& after, const ThreadId& thread, std::string text) {
  const auto system = principal_by_name(scope.tx, kSystemHandle);
  if (!system) return;
  post_message(scope, {.channel = after.channel,
                       .thread_id = thread,
                       .author = Author(*system),
                       .text = std::move(text)});
}

std::vector<Run> wake(Scope& scope, const Post& post, const StoredMessage& message,
                      const std::vector<PrincipalId>& agents) {
  Tx& tx = scope.tx;
  const Chain chain = chain_of(tx, post, message);
  const auto earlier = runs_in_chain(tx, chain.id);
  const auto stopped = std::ranges::count_if(earlier, [](const Run& run) {
    return run.error && run.error->code == "loop_limit" && !run.started_at;
  });
  std::int64_t spent = std::ssize(earlier) - stopped;
  const bool unprompted = !chain.run && post.author.kind == PrincipalKind::agent;

  std::vector<Run> runs;
  std::optional<RunError> first_refusal;
  for (const PrincipalId& agent : agents) {
    auto refusal = spent_budget(chain, spent++, scope.limits.chain);
    if (!refusal && unprompted) {
      const auto hour_ago = tx.now - std::chrono::hours(1);
      refusal =
          spent_hourly_cap(count_unprompted_runs(tx, post.author.id, hour_ago), scope.limits.chain);
    }
    StoredRun run = queue_run(scope, message, agent, chain);
    if (refusal) run = finish_run(scope, run.id, {RunStatus::failed, refusal});
    if (!first_refusal) first_refusal = refusal;
    runs.push_back(std::move(run));
  }
  if (first_refusal && stopped == 0) {
    post_notice(scope, post, message.thread_id,
                fmt::format("Stopped: {}.", first_refusal->message));
  }
  return runs;
}

}  // namespace

Sent post_message(Scope& scope, Post post) {
  Tx& tx = scope.tx;
  if (post.channel.kind == ChannelKind::dm) ensure_channel(tx, post.channel);
  StoredMessage message{{.id = {new_id("msg", tx.now)},
                         .seq = reserve_seq(tx),
                         .channel_id = post.channel.id,
                         .thread_id = post.thread_id.value_or(ThreadId{new_id("thread", tx.now)}),
                         .author = post.author,
                         .text = std::move(post.text),
                         .created_at = tx.now,
                         .run_id = post.answers,
                         .truncated = post.truncated,
                         .artifacts = std::move(post.artifacts),
                         .forwarded_from = post.forwarded_from},
                        post.channel.audience,
                        post.idempotency_key};
  for (Artifact& artifact : message.artifacts) attach_artifact(tx, artifact, message);
  const auto [agents, archived] = resolve_mentions(tx, post, message);
  const bool starts_thread = !post.thread_id || !first_in_thread(tx, *post.thread_id);
  insert_message(tx, message, starts_thread);
  append_created(tx, {message, starts_thread}, message.audience);
  if (speaks_for_others(tx, post, message)) mark_thread(tx, message.thread_id);
  auto runs = agents.empty() ? std::vector<Run>() : wake(scope, post, message, agents);
  for (const Agent& agent : archived) {
    const Error why = nobody_was_woken(agent).value();
    post_notice(scope, post, message.thread_id,
                fmt::format("{}; {}.", why.message, why.hint.value_or("")));
  }
  return {std::move(message), std::move(runs)};
}

Run ask_without_message(Scope& scope, const Post& post, const PrincipalId& agent) {
  Tx& tx = scope.tx;
  ensure_channel(tx, post.channel);
  const StoredMessage unsaid{
      {.id = {new_id("msg", tx.now)},
       .channel_id = post.channel.id,
       .thread_id = post.thread_id.value_or(ThreadId{new_id("thread", tx.now)}),
       .author = post.author},
      post.channel.audience};
  return wake(scope, post, unsaid, {agent}).at(0);
}

StoredMessage edit_message(Scope& scope, StoredMessage message, std::string text) {
  Tx& tx = scope.tx;
  tx.erased = true;
  reindex_message(tx, message, text);
  message.text = std::move(text);
  message.edited_at = tx.now;
  auto no_longer_mentioned = message.mentioned_ids;
  read_mentions(tx, message);
  std::erase_if(no_longer_mentioned,
                [&](const PrincipalId& id) { return contains(message.mentioned_ids, id); });
  message = save_message(tx, std::move(message));
  update_copies(scope, message, no_longer_mentioned);
  return message;
}

StoredMessage save_message(Tx& tx, StoredMessage message) {
  if (message.updated_seq) erase_event(tx, *message.updated_seq);
  message.updated_seq = reserve_seq(tx);
  message = update_message(tx, message);
  append_event(tx, {.name = "message.updated",
                    .payload = as_json_text(OneMessage{message}),
                    .audience = message.audience,
                    .thread_id = message.thread_id,
                    .seq = message.updated_seq});
  return message;
}

Deleted delete_message(Scope& scope, const StoredMessage& message) {
  Tx& tx = scope.tx;
  if (message.idempotency_key) keep_as_posted(tx, message);  // For a repeat of its send.
  unindex_message(tx, message);
  erase_event(tx, message.seq);
  if (message.updated_seq) erase_event(tx, *message.updated_seq);
  erase_message(tx, message);
  erase_copies(scope, message);
  return {message.id, message.channel_id, message.thread_id};
}

Deleted delete_and_announce(Scope& scope, const StoredMessage& message) {
  Deleted deleted = delete_message(scope, message);
  append_event(scope.tx, {.name = "message.deleted",
                          .payload = as_json_text(deleted),
                          .audience = message.audience,
                          .thread_id = message.thread_id});
  return deleted;
}

void ensure_channel(Tx& tx, const StoredChannel& channel) {
  if (channel_by_id(tx, channel.id)) return;
  insert_channel(tx, channel);
  append_event(tx, {"channel.created", as_json_text(OneChannel{channel}), channel.audience});
}

StoredChannel ensure_public_channel(Tx& tx, const std::string& name) {
  if (auto channel = channel_by_name(tx, name)) return std::move(*channel);
  StoredChannel channel{{.id = {new_id("channel", tx.now)}, .name = name, .created_at = tx.now}};
  ensure_channel(tx, channel);
  return channel;
}

}  // namespace spoke::hub
