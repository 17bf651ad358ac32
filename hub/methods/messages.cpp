#include <fmt/core.h>

#include "hub/changes/messages.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/search.hpp"
#include "shared/api/mentions.hpp"
#include "shared/api/messages.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestQuery = 1 * kKiB;

// A DM with a member or an agent that has gone would be stored and never answered.
Result<> check_parties(ReadTx& tx, const Channel& channel) {
  for (const PrincipalId& party : channel.party_ids) {
    if (party.value.starts_with("member_") && !principal_by_id(tx, party)) {
      return fail(Errc::conflict, "this conversation is with a former member");
    }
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

template <class Params>
struct WithHandles : Params {
  std::vector<std::string> handles;
};

template <class Params>
Result<WithHandles<Params>> find_handles(Params params) {
  auto handles = find_mentions(params.text);
  return WithHandles<Params>{std::move(params), std::move(handles)};
}

Result<> check_can_be_asked(ReadTx& tx, const Agent& agent, const Channel& channel) {
  const bool is_there = channel.party_ids.empty() || contains(channel.party_ids, agent.id);
  if (is_there && is_invocable(tx, agent.id)) return {};
  return fail(
      Errc::conflict, agent.name + " cannot be asked in this thread",
      is_there
          ? "it is archived"
          : "it is not part of this DM; `spoke run hand-over RUN AGENT TEXT` gives it the thread");
}

Result<Sent> send_to(Call& call, const WithHandles<SendParams>& params,
                     const std::optional<Agent>& addressee) {
  const Caller& caller = call.caller;
  SPOKE_CHECK(check_message_text(params.text, call.tx.limits.input));
  SPOKE_TRY(channel, find_channel_to_post(call, params.channel));
  SPOKE_CHECK(check_parties(call.tx, channel));
  if (params.thread_id) {
    SPOKE_TRY(first, find_thread(call, *params.thread_id));
    if (first.channel_id != channel.id) {
      return fail(
          Errc::not_found, "that thread is not in the channel " + quote(channel.name),
          first.audience.empty()
              ? "reply in the thread's own channel; a mention there asks an agent"
              : "to give that thread to another agent, use `spoke run hand-over RUN AGENT TEXT`");
    }
  }
  SPOKE_TRY(artifacts, find_uploads(call, params.artifact_ids));
  if (addressee) SPOKE_CHECK(check_can_be_asked(call.tx, *addressee, channel));
  Post post{.channel = std::move(channel),
            .thread_id = params.thread_id,
            .author = caller.self,
            .text = params.text,
            .handles = params.handles,
            .request = call.key,
            .artifacts = std::move(artifacts)};
  if (addressee) post.addressee = addressee->id;
  post.chain = caller.chain;
  post.signature = params.signature;
  post.fresh = params.fresh.value_or(false);
  Sent sent = post_message(call.tx, std::move(post));
  if (is_whole_result(sent.message, !sent.runs.empty())) call.key.reset();
  return sent;
}

Result<Sent> send(Call& call, const WithHandles<SendParams>& params) {
  return send_to(call, params, std::nullopt);
}

Result<Sent> send_in_thread(Call& call, const WithHandles<ThreadSendParams>& params) {
  WithHandles<SendParams> message{
      {.text = params.text, .artifact_ids = params.artifact_ids, .signature = params.signature},
      params.handles};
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
  return send_to(call, message, agent);
}

Result<MessageList> list(ReadCall& call, const ListMessagesParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(from, page_start(params));
  SPOKE_TRY(channel, find_channel(call, params.channel));
  Page<Message> page(limit);
  scan_channel(call.tx, channel.id, params.pinned ? InChannel::pinned : InChannel::all, from,
               [&](StoredMessage message) { return add_message(page, std::move(message)); });
  return page.as<MessageList>();
}

Result<MessageList> search(ReadCall& call, const SearchParams& params) {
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
  return OneMessage{
      post_message(call.tx, as_forward(call.tx, original, std::move(channel), call.caller.self))
          .message};
}

Result<OneMessage> get(ReadCall& call, const MessageParams& params) {
  SPOKE_TRY(message, find_message(call, params.message_id));
  return OneMessage{std::move(message)};
}

constexpr std::size_t kLongestEmoji = 64;
constexpr std::size_t kMostEmojis = 50;

Result<StoredMessage> find_message_to_change(ReadCall& call, const MessageId& id) {
  SPOKE_TRY(message, find_message(call, id));
  SPOKE_CHECK(find_channel_to_post(call, message.channel_id.value));
  return std::move(message);
}

Result<OneMessage> edit(Call& call, const WithHandles<EditParams>& params) {
  SPOKE_CHECK(check_message_text(params.text, call.tx.limits.input));
  SPOKE_TRY(message, find_message_to_change(call, params.message_id));
  if (message.author.id != call.caller.self.id || message.forwarded_from) {
    return fail(Errc::forbidden, "only who wrote a message can edit it");
  }
  if (message.text == params.text) return OneMessage{std::move(message)};
  return OneMessage{
      edit_message(call.tx, std::move(message), params.text, params.handles, params.signature)};
}

Result<OneMessage> pin(Call& call, const PinParams& params) {
  SPOKE_TRY(message, find_message_to_change(call, params.message_id));
  if (message.pinned != params.remove) return OneMessage{std::move(message)};
  message.pinned = !params.remove;
  return OneMessage{save_message(call.tx, message)};
}

// People may react to what is announced in a read-only channel.
Result<OneMessage> react(Call& call, const ReactParams& params) {
  const std::string& emoji = params.emoji;
  SPOKE_CHECK(check_size("emoji", emoji, kLongestEmoji));
  if (emoji.empty() || emoji.find(' ') != std::string::npos || printable_line(emoji) != emoji) {
    return fail(Errc::invalid_request, "`emoji` must be an emoji or one word");
  }
  SPOKE_TRY(message, find_message(call, params.message_id));
  SPOKE_TRY(channel, find_channel(call, message.channel_id.value));
  SPOKE_CHECK(check_not_archived(channel));
  const bool is_new = std::ranges::count(message.reactions, emoji, &Reaction::emoji) == 0;
  if (is_new && !params.remove && message.reactions.size() >= kMostEmojis) {
    return fail(Errc::too_large, fmt::format("a message takes at most {} emojis", kMostEmojis));
  }
  if (!set_reaction(call.tx, message.id, emoji, call.caller.self.id, !params.remove)) {
    return OneMessage{std::move(message)};
  }
  if (is_new) message.reactions.push_back({emoji});
  return OneMessage{save_message(call.tx, message)};
}

Result<Deleted> remove(Call& call, const MessageParams& params) {
  SPOKE_TRY(message, find_message(call, params.message_id));
  const auto agent = agent_by_id(call.tx, message.author.id);
  SPOKE_CHECK(require_owner_or_admin(call, agent ? agent->owner_id : message.author.id,
                                     "delete a message"));
  return delete_message(call.tx, message);
}

}  // namespace

Methods message_methods() {
  return {
      method(api::kMessagesSend, find_handles<SendParams>, send),
      method(api::kThreadsSend, find_handles<ThreadSendParams>, send_in_thread),
      method(api::kMessagesList, list),
      method(api::kMessagesGet, get),
      method(api::kMessagesSearch, search),
      method(api::kMessagesForward, forward),
      method(api::kMessagesEdit, find_handles<EditParams>, edit),
      method(api::kMessagesReact, react),
      method(api::kMessagesPin, pin),
      method(api::kMessagesDelete, remove),
  };
}

}  // namespace spoke::hub
