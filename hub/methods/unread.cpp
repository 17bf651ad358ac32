#include "hub/store/rows/unread.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/handles.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostCounted = 100;

ReadMark mark_in(ReadCall& call, const ChannelId& channel) {
  return {channel, load_read_mark(call.tx, call.caller.self.id, channel)};
}

Unread unread_in(ReadCall& call, const ChannelId& channel) {
  const Author& self = call.caller.self;
  Unread unread{mark_in(call, channel)};
  for (const AuthorAndMentions& each :
       latest_authors_and_mentions(call.tx, channel, unread.read_seq, kMostCounted)) {
    if (each.author_id == self.id) continue;
    ++unread.count;
    if (contains(each.mentioned_ids, self.id) || contains(each.mentions, kEveryone))
      ++unread.mentions;
  }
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

// Marks only go forward, so a tab that is behind cannot undo another's.
Result<ReadMark> mark(Call& call, const MarkReadParams& params) {
  Tx& tx = call.tx;
  SPOKE_TRY(channel, find_channel(call, params.channel));
  ReadMark mark = mark_in(call, channel.id);
  const Seq seq = std::min(params.seq, current_workspace(tx).last_seq);
  const bool is_stored = channel_by_id(tx, channel.id).has_value();
  if (seq <= mark.read_seq || !is_stored) return mark;
  mark.read_seq = seq;
  save_read_mark(tx, call.caller.self.id, channel.id, seq);
  append_event(tx, api::kUnreadMarked, mark, {.audience = {call.caller.self.id}});
  return mark;
}

}  // namespace

Methods unread_methods() {
  return {
      method(api::kUnreadList, list),
      method(api::kUnreadMark, mark),
  };
}

}  // namespace spoke::hub
