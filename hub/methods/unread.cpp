#include "hub/store/rows/unread.hpp"

#include <set>

#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"

// A message is read once its channel's mark has passed it, or once it has been seen. A mention is
// unread until it has been seen, or its reader has moved the mark past it.
namespace spoke::hub {
namespace {

constexpr std::int64_t kMostCounted = 100;
constexpr std::int64_t kMostSeenAtOnce = 200;

ReadMark mark_in(ReadCall& call, const ChannelId& channel) {
  return {channel, load_read_mark(call.tx, call.caller.self.id, channel)};
}

Unread unread_in(ReadCall& call, const ChannelId& channel) {
  const PrincipalId& self = call.caller.self.id;
  Unread unread{mark_in(call, channel)};
  const auto messages = unread_messages(call.tx, self, unread);
  unread.count = std::min<std::int64_t>(std::ssize(messages), kMostCounted);
  unread.mentions = count_unread_mentions(call.tx, self, channel);
  if (!messages.empty()) unread.first = messages.front();
  return unread;
}

Result<UnreadList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Unread> page(limit);
  scan_channels(call.tx, params.cursor.value_or(""), [&](const StoredChannel& channel) {
    return channel.archived || !may_see(call.caller.viewer, channel.audience) ||
           page.add(unread_in(call, channel.id), channel.id.value);
  });
  return page.as<UnreadList>();
}

Result<MessageList> list_mentions(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(before, seq_cursor(params.cursor));
  Page<Message> page(limit);
  scan_unread_mentions(call.tx, call.caller.self.id, before, [&](StoredMessage message) {
    return !may_see(call.caller.viewer, message.audience) || add_message(page, std::move(message));
  });
  return page.as<MessageList>();
}

void save_mark(Call& call, const ReadMark& mark) {
  const PrincipalId& self = call.caller.self.id;
  save_read_mark(call.tx, self, mark.channel_id, mark.read_seq);
  forget_seen_messages(call.tx, self, mark);
  append_event(call.tx, api::kUnreadMarked, mark, {.audience = {self}});
}

// Marks only go forward, so a tab that is behind cannot undo another's.
Result<ReadMark> mark(Call& call, const MarkReadParams& params) {
  Tx& tx = call.tx;
  SPOKE_TRY(channel, find_channel(call, params.channel));
  ReadMark mark = mark_in(call, channel.id);
  const Seq seq = std::min(params.seq, current_workspace(tx).last_seq);
  if (seq <= 0 || !channel_by_id(tx, channel.id)) return mark;
  const bool had_mentions = erase_unread_mentions(tx, call.caller.self.id, channel.id, 0, seq);
  if (seq <= mark.read_seq && !had_mentions) return mark;
  mark.read_seq = std::max(mark.read_seq, seq);
  save_mark(call, mark);
  return mark;
}

// Whoever has seen an answer has seen its run end, but has not yet looked at its change.
void mark_run_as_seen(Call& call, const Message& answer) {
  const auto run = answer.run_id ? run_by_id(call.tx, *answer.run_id) : std::nullopt;
  if (run && !run->change && !run->change_pending)
    set_unseen(call.tx, run->id, call.caller.self.id, false);
}

Result<Nothing> mark_messages_seen(Call& call, const SeenMessagesParams& params) {
  SPOKE_CHECK(check_range("messageIds", std::ssize(params.message_ids), 0, kMostSeenAtOnce));
  const PrincipalId& self = call.caller.self.id;
  std::set<ChannelId> channels;
  for (const MessageId& id : params.message_ids) {
    const auto message = find_message(call, id);
    if (!message) continue;  // It may have been deleted since it was seen.
    channels.insert(message->channel_id);
    save_as_seen(call.tx, self, *message);
    erase_unread_mentions(call.tx, self, message->channel_id, message->seq, message->seq);
    mark_run_as_seen(call, *message);
  }
  for (const ChannelId& channel : channels) {
    ReadMark mark = mark_in(call, channel);
    const auto unread = unread_messages(call.tx, self, mark);
    mark.read_seq = unread.empty() ? current_workspace(call.tx).last_seq : unread.front().seq - 1;
    save_mark(call, mark);
  }
  return {};
}

}  // namespace

Methods unread_methods() {
  return {
      method(api::kUnreadList, list),
      method(api::kUnreadMentions, list_mentions),
      method(api::kUnreadMark, mark),
      method(api::kUnreadMarkSeen, mark_messages_seen),
  };
}

}  // namespace spoke::hub
