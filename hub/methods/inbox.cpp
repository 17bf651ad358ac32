#include <fmt/core.h>

#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/handles.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/unread.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

Result<InboxPosition> parse_position(ReadTx& tx, const std::string& cursor) {
  const auto dot = cursor.find('.');
  SPOKE_TRY(direct, seq_cursor(cursor.substr(0, dot)));
  SPOKE_TRY(other, seq_cursor(cursor.substr(dot + 1)));
  const Seq last = current_workspace(tx).last_seq;
  return InboxPosition{std::min(direct.value_or(0), last), std::min(other.value_or(0), last)};
}

bool is_addressed_to(const PrincipalId& reader, const StoredMessage& message) {
  return !message.audience.empty() || contains(message.mentions, kEveryone) ||
         contains(message.mentioned_ids, reader);
}

// Adds either the messages that are addressed to the caller or the rest, from `reached` on.
void fill(ReadCall& call, Page<Message>& page, Seq& reached, bool direct) {
  constexpr std::int64_t kAtOnce = 128;
  const Caller& caller = call.caller;
  const PrincipalId& self = caller.self.id;
  const auto channels = direct ? dms_seen_by(call.tx, self) : joined_channels(call.tx, self);
  for (std::vector<Seq> seqs;
       !(seqs = inbox_candidates(call.tx, self, channels, direct, reached, kAtOnce)).empty();) {
    for (const Seq seq : seqs) {
      auto message = message_by_seq(call.tx, seq);
      const bool wanted = message && is_addressed_to(self, *message) == direct &&
                          message->author.id != self && may_see(caller.viewer, message->audience);
      if (wanted && !add_message(page, std::move(*message))) return;
      reached = seq;
    }
  }
  scan_workspace(call.tx, {Order::desc}, [&](const Message& latest) {
    reached = std::max(reached, latest.seq);
    return false;
  });
}

// Two positions, so that a mention is never stuck behind pages of other talk.
Result<Inbox> read_inbox(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(position, params.cursor ? parse_position(call.tx, *params.cursor)
                                    : load_inbox_position(call.tx, call.caller.self.id));
  Page<Message> page(limit);
  fill(call, page, position.direct, true);
  fill(call, page, position.other, false);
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
