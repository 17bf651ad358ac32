#pragma once

#include <optional>
#include <string>
#include <vector>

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

struct Unread : ReadMark {
  std::int64_t count = 0;
  std::int64_t mentions = 0;
};
BOOST_DESCRIBE_STRUCT(Unread, (ReadMark), (count, mentions))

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
    "For each channel, how many of its latest 100 messages the caller has not read."};

inline constexpr Write<MarkReadParams, ReadMark> kUnreadMark{
    "unread.mark", {}, "Mark a channel as read up to a `seq`."};

inline constexpr Event<ReadMark> kUnreadMarked{"unread.marked"};

}  // namespace api
}  // namespace spoke
