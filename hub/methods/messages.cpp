#include <fmt/core.h>

#include "hub/changes/messages.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/artifacts.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/search.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/api/messages.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestQuery = 1 * kKiB;

// A DM with an agent that has gone would be stored and never answered.
Result<> check_parties(Tx& tx, const Channel& channel) {
  for (const PrincipalId& party : channel.party_ids) {
    const auto agent = agent_by_id(tx, party);
    if (agent && is_tool(*agent)) {
      return fail(
          Errc::invalid_request, agent->name + " is a tool",
          fmt::format(R"(call it with: spoke call tools.invoke '{{"name":"{}"}}')", agent->name));
    }
    if (!agent || is_active(*agent)) continue;
    return fail(Errc::conflict, agent->name + " is " + std::string(name_of(agent->status)),
                "its owner can add it again with `spoke agent add`");
  }
  return {};
}

Result<Sent> send_to(Call& call, const SendParams& params, std::optional<PrincipalId> addressee) {
  const Caller& caller = call.caller;
  SPOKE_CHECK(check_message_text(params.text, call.limits.input));
  SPOKE_TRY(channel, find_channel_to_post(call, params.channel));
  SPOKE_CHECK(check_parties(call.tx, channel));
  if (params.thread_id) {
    SPOKE_TRY(first, find_thread(call, *params.thread_id));
    if (first.channel_id != channel.id) {
      return fail(Errc::not_found, "that thread is not in the channel " + quote(channel.name),
                  "reply in the thread's own channel; a mention there asks an agent");
    }
  }
  SPOKE_TRY(artifacts, find_uploads(call, params.artifact_ids));
  Post post{.channel = std::move(channel),
            .thread_id = params.thread_id,
            .author = caller.self,
            .text = params.text,
            .idempotency_key = params.idempotency_key,
            .artifacts = std::move(artifacts),
            .addressee = std::move(addressee)};
  if (caller.run) post.chain = chain_after(*caller.run, caller.run->owner_id);
  Sent sent = post_message(call, std::move(post));
  if (sent.runs.empty() && sent.message.artifacts.empty()) call.only_posted = sent.message.seq;
  return sent;
}

Result<Sent> send(Call& call, const SendParams& params) {
  return send_to(call, params, std::nullopt);
}

Result<Sent> send_in_thread(Call& call, const ThreadSendParams& params) {
  SendParams message{.text = params.text,
                     .idempotency_key = params.idempotency_key,
                     .artifact_ids = params.artifact_ids};
  if (params.thread_id.value != "new") {
    SPOKE_TRY(first, find_thread(call, params.thread_id));
    message.channel = first.channel_id.value;
    message.thread_id = params.thread_id;
  } else if (!params.agent) {
    return fail(Errc::invalid_request, "a new thread needs an `agent`");
  }
  if (!params.agent) return send(call, message);

  SPOKE_TRY(agent, find_agent(call.tx, *params.agent));
  if (!message.thread_id) message.channel = "@" + agent.id.value;
  SPOKE_TRY(sent, send_to(call, message, agent.id));
  if (std::ranges::count(sent.runs, agent.id, &Run::agent_id) > 0) return std::move(sent);
  return fail(Errc::conflict, agent.name + " cannot be asked in this thread",
              "it is archived, or the thread is in a DM that it is not part of");
}

Result<MessageList> list(Call& call, const ListMessagesParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(from, page_start(params));
  SPOKE_TRY(channel, find_channel(call, params.channel));
  Page<Message> page(limit);
  const auto scan = params.pinned ? scan_pinned : scan_channel;
  scan(call.tx, channel.id, from,
       [&](StoredMessage message) { return add_message(page, std::move(message)); });
  return page.as<MessageList>();
}

Result<MessageList> search(Call& call, const SearchParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(before, seq_cursor(params.cursor));
  SPOKE_CHECK(check_size("query", params.query, kLongestQuery));
  if (trim(params.query).empty()) return fail(Errc::invalid_request, "`query` must not be empty");
  std::optional<ChannelId> only;
  if (params.channel) {
    SPOKE_TRY(channel, find_channel(call, *params.channel));
    only = channel.id;
  }
  Page<Message> page(limit);
  scan_matches(call.tx, parse_search(params.query), before, [&](StoredMessage message) {
    const bool wanted =
        may_see(call.caller.viewer, message.audience) && (!only || *only == message.channel_id);
    return !wanted || add_message(page, std::move(message));
  });
  return page.as<MessageList>();
}

Result<OneMessage> forward(Call& call, const ForwardParams& params) {
  SPOKE_TRY(original, find_message(call, params.message_id));
  SPOKE_TRY(channel, find_channel_to_post(call, params.channel));
  SPOKE_CHECK(check_parties(call.tx, channel));
  Post post{.channel = std::move(channel),
            .author = call.caller.self,
            .text = original.text,
            .truncated = original.truncated,
            .idempotency_key = params.idempotency_key,
            .forwarded_from = original.forwarded_from.value_or(original.author.name)};
  for (const Artifact& artifact : original.artifacts) {
    post.artifacts.push_back(copy_artifact(call.tx, artifact.id, post.author.id));
  }
  return OneMessage{post_message(call, std::move(post)).message};
}

Result<OneMessage> get(Call& call, const MessageParams& params) {
  SPOKE_TRY(message, find_message(call, params.message_id));
  return OneMessage{std::move(message)};
}

}  // namespace

Methods message_methods() {
  return {
      method(api::kMessagesSend, send),     method(api::kThreadsSend, send_in_thread),
      method(api::kMessagesList, list),     method(api::kMessagesGet, get),
      method(api::kMessagesSearch, search), method(api::kMessagesForward, forward),
  };
}

}  // namespace spoke::hub
