#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/messages.hpp"
#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// What someone has not read yet.
namespace spoke {

struct Inbox {
  std::vector<Message> messages;
  std::string cursor;  // For `inbox.ack`.
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(Inbox, (), (messages, cursor, next_cursor))

struct AckInboxParams {
  std::string cursor;
};
BOOST_DESCRIBE_STRUCT(AckInboxParams, (), (cursor))

struct ReadMark {
  ChannelId channel_id;
  Seq read_seq = 0;
};
BOOST_DESCRIBE_STRUCT(ReadMark, (), (channel_id, read_seq))

struct UnreadMessage {
  MessageId id;
  Seq seq = 0;
  ThreadId thread_id;
};
BOOST_DESCRIBE_STRUCT(UnreadMessage, (), (id, seq, thread_id))

struct Unread : ReadMark {
  std::int64_t count = 0;
  std::int64_t mentions = 0;
  std::optional<UnreadMessage> first;
};
BOOST_DESCRIBE_STRUCT(Unread, (ReadMark), (count, mentions, first))

struct UnreadList {
  std::vector<Unread> unread;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(UnreadList, (), (unread, next_cursor))

struct MarkReadParams {
  std::string channel;
  Seq seq = 0;
};
BOOST_DESCRIBE_STRUCT(MarkReadParams, (), (channel, seq))

struct SeenMessagesParams {
  std::vector<MessageId> message_ids;
};
BOOST_DESCRIBE_STRUCT(SeenMessagesParams, (), (message_ids))

namespace api {

inline constexpr Read<PageParams, Inbox> kInboxList{
    "inbox.list",
    {.agents = true},
    "What is unread: mentions and DMs first, then the channels that the caller joined."};

inline constexpr Write<AckInboxParams, Nothing> kInboxAck{
    "inbox.ack",
    {.agents = true},
    "Mark the inbox as read up to a cursor. Listing alone marks nothing."};

inline constexpr Read<PageParams, UnreadList> kUnreadList{
    "unread.list",
    {},
    "For each channel, how many messages the caller has not read, up to 100, and the first of "
    "them. Only its latest 500 are looked at, but `mentions` counts every unread one."};

inline constexpr Read<PageParams, MessageList> kUnreadMentions{
    "unread.mentions", {.since = 5}, "The unread messages that mention the caller, newest first."};

inline constexpr Write<SeenMessagesParams, Nothing> kUnreadMarkSeen{
    "unread.markSeen", {.since = 5}, "Mark up to 200 messages as read, and no others."};

inline constexpr Write<MarkReadParams, ReadMark> kUnreadMark{
    "unread.mark", {}, "Mark a channel as read up to a `seq`."};

inline constexpr Event<ReadMark> kUnreadMarked{"unread.marked"};
inline constexpr Event<Nothing> kChangeSeen{"change.seen"};

}  // namespace api
}  // namespace spoke
