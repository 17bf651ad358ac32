#include <fmt/core.h>

#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/handles.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

Result<InboxPosition> parse_position(Tx& tx, const std::string& cursor) {
  const auto dot = cursor.find('.');
  SPOKE_TRY(direct, seq_cursor(cursor.substr(0, dot)));
  SPOKE_TRY(other, seq_cursor(cursor.substr(dot + 1)));
  const Seq last = current_workspace(tx).last_seq;
  return InboxPosition{std::min(direct.value_or(0), last), std::min(other.value_or(0), last)};
}

// Two positions, so that a mention is never stuck behind pages of other talk.
Result<Inbox> read_inbox(Call& call, const PageParams& params) {
  const Caller& caller = call.caller;
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(position, params.cursor ? parse_position(call.tx, *params.cursor)
                                    : load_inbox_position(call.tx, caller.self.id));
  const auto joined = joined_channels(call.tx, caller.self.id);
  Page<Message> page(limit);
  const auto fill = [&](Seq& reached, bool direct) {
    scan_workspace(call.tx, {.seq = reached}, [&](StoredMessage message) {
      const Seq seq = message.seq;
      const bool is_direct = !message.audience.empty() || contains(message.mentions, kEveryone) ||
                             contains(message.mentioned_ids, caller.self.id);
      const bool wanted = is_direct == direct && message.author.id != caller.self.id &&
                          may_see(caller.viewer, message.audience) &&
                          (direct || contains(joined, message.channel_id));
      if (wanted && !add_message(page, std::move(message))) return false;
      reached = seq;
      return true;
    });
  };
  fill(position.direct, true);
  fill(position.other, false);
  Inbox inbox{page.take(), fmt::format("{}.{}", position.direct, position.other)};
  if (page.next()) inbox.next_cursor = inbox.cursor;
  return inbox;
}

// A run skips what its requesters may not see, so its position is not the agent's.
Result<Nothing> mark_read(Call& call, const AckInboxParams& params) {
  SPOKE_TRY(position, parse_position(call.tx, params.cursor));
  if (!call.caller.run) save_inbox_position(call.tx, call.caller.self.id, position);
  return Nothing{};
}

}  // namespace

Methods inbox_methods() {
  return {
      method(api::kInboxList, read_inbox),
      method(api::kInboxAck, mark_read),
  };
}

}  // namespace spoke::hub
