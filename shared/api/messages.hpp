#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/limits.hpp"
#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"
#include "shared/base/error.hpp"

// Messages and threads.
namespace spoke {

struct SendParams {
  std::string channel;
  std::string text;
  std::optional<ThreadId> thread_id;
  std::optional<std::string> idempotency_key;
  std::vector<ArtifactId> artifact_ids;
  Signature signature;
  std::optional<bool> fresh;  // Its runs start without their agents' memory.
};
BOOST_DESCRIBE_STRUCT(SendParams, (),
                      (channel, text, thread_id, idempotency_key, artifact_ids, signature, fresh))

struct Sent {
  Message message;
  std::vector<Run> runs;
};
BOOST_DESCRIBE_STRUCT(Sent, (), (message, runs))

struct HandOverParams {
  ThreadId thread_id;
  std::string agent;
};
BOOST_DESCRIBE_STRUCT(HandOverParams, (), (thread_id, agent))

struct HandedOver {
  ThreadId thread_id;
  ChannelId channel_id;
};
BOOST_DESCRIBE_STRUCT(HandedOver, (), (thread_id, channel_id))

struct ThreadSendParams {
  ThreadId thread_id;
  std::string text;
  std::optional<std::string> agent;
  std::vector<ArtifactId> artifact_ids;
  std::optional<std::string> idempotency_key;
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(ThreadSendParams, (),
                      (thread_id, text, agent, artifact_ids, idempotency_key, signature))

struct ListMessagesParams : OrderedPageParams {
  std::string channel;
  bool pinned = false;
};
BOOST_DESCRIBE_STRUCT(ListMessagesParams, (OrderedPageParams), (channel, pinned))

struct MessageList {
  std::vector<Message> messages;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(MessageList, (), (messages, next_cursor))

struct MessageParams {
  MessageId message_id;
};
BOOST_DESCRIBE_STRUCT(MessageParams, (), (message_id))

struct OneMessage {
  Message message;
};
BOOST_DESCRIBE_STRUCT(OneMessage, (), (message))

struct SearchParams : PageParams {
  std::string query;
  std::optional<std::string> channel;
};
BOOST_DESCRIBE_STRUCT(SearchParams, (PageParams), (query, channel))

struct ForwardParams {
  MessageId message_id;
  std::string channel;
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(ForwardParams, (), (message_id, channel, idempotency_key))

struct EditParams : MessageParams {
  std::string text;
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(EditParams, (MessageParams), (text, signature))

struct ReactParams : MessageParams {
  std::string emoji;
  bool remove = false;
};
BOOST_DESCRIBE_STRUCT(ReactParams, (MessageParams), (emoji, remove))

struct PinParams : MessageParams {
  bool remove = false;
};
BOOST_DESCRIBE_STRUCT(PinParams, (MessageParams), (remove))

struct Deleted {
  MessageId message_id;
  ChannelId channel_id;
  ThreadId thread_id;
};
BOOST_DESCRIBE_STRUCT(Deleted, (), (message_id, channel_id, thread_id))

struct ListThreadsParams : OrderedPageParams {
  std::string channel;
  bool expand = false;
};
BOOST_DESCRIBE_STRUCT(ListThreadsParams, (OrderedPageParams), (channel, expand))

struct Excerpt {
  std::vector<Message> messages;
  std::vector<Run> runs;
};
BOOST_DESCRIBE_STRUCT(Excerpt, (), (messages, runs))

struct ThreadList : Excerpt {
  std::vector<Thread> threads;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ThreadList, (Excerpt), (threads, next_cursor))

struct GetThreadParams : OrderedPageParams {
  ThreadId thread_id;
  std::optional<std::string> channel;  // If given, the thread must be in it.
};
BOOST_DESCRIBE_STRUCT(GetThreadParams, (OrderedPageParams), (thread_id, channel))

struct ThreadDetail {
  Thread thread;
  std::vector<Message> messages;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ThreadDetail, (), (thread, messages, next_cursor))

struct ThreadParams {
  ThreadId thread_id;
};
BOOST_DESCRIBE_STRUCT(ThreadParams, (), (thread_id))

struct CancelledRuns {
  std::vector<Run> runs;
};
BOOST_DESCRIBE_STRUCT(CancelledRuns, (), (runs))

struct Created {
  Message message;
  bool starts_thread = false;
};
BOOST_DESCRIBE_STRUCT(Created, (), (message, starts_thread))

// A node checks this too, so that it never queues what its hub will refuse.
Result<> check_message_text(std::string_view text, const InputLimits& limits);

// Why a DM to this agent started no run.
Failure nobody_was_woken(const Agent& agent);

namespace api {

inline constexpr Write<SendParams, Sent> kMessagesSend{
    "messages.send",
    {.role = Role::member, .agents = true},
    "Post a message, and start a run for each agent that it wakes."};

inline constexpr Write<ThreadSendParams, Sent> kThreadsSend{
    "threads.send",
    {.role = Role::member},
    "Post in a thread, waking `agent` too. The thread `new` starts one in the DM with it."};

inline constexpr Write<HandOverParams, HandedOver> kThreadsHandOver{
    "threads.handOver",
    {.role = Role::member, .since = 5},
    "The thread in which `agent` can go on with this one; ask it there with `threads.send`. From a "
    "DM, the end of the thread and its change are copied to the caller's DM with that agent."};

inline constexpr Read<ListMessagesParams, MessageList> kMessagesList{
    "messages.list",
    {.agents = true},
    "A channel's messages, replies included; or with `pinned`, only those."};

inline constexpr Read<MessageParams, OneMessage> kMessagesGet{
    "messages.get", {.agents = true}, "One message."};

inline constexpr Read<SearchParams, MessageList> kMessagesSearch{
    "messages.search", {.agents = true}, "The messages that hold every term, newest first."};

inline constexpr Write<ForwardParams, OneMessage> kMessagesForward{
    "messages.forward",
    {.role = Role::member},
    "Post a copy of a message and its files in another channel. It wakes nobody."};

inline constexpr Write<EditParams, OneMessage> kMessagesEdit{
    "messages.edit",
    {.role = Role::member},
    "Replace the text of one's own message, wherever the hub has kept it. It wakes nobody "
    "new. "
    "A request that its agent's owner has been asked to approve is asked again."};

inline constexpr Write<ReactParams, OneMessage> kMessagesReact{
    "messages.react", {.role = Role::member}, "Add one's reaction to a message, or `remove` it."};

inline constexpr Write<PinParams, OneMessage> kMessagesPin{
    "messages.pin", {.role = Role::member}, "Pin a message in its channel, or `remove` the pin."};

inline constexpr Write<MessageParams, Deleted> kMessagesDelete{
    "messages.delete",
    {.role = Role::member, .essential = true},
    "Delete a message, and its text wherever the hub has kept it. Its unfinished runs are "
    "cancelled. Forwarded copies stay."};

inline constexpr Read<ListThreadsParams, ThreadList> kThreadsList{
    "threads.list",
    {.agents = true},
    "A channel's threads, each summed up. `expand` adds the first message, the last 3 "
    "replies, the last 10 runs and all unfinished runs of each."};

inline constexpr Read<GetThreadParams, ThreadDetail> kThreadsGet{
    "threads.get", {.agents = true}, "One thread and its messages."};

inline constexpr Write<ThreadParams, CancelledRuns> kThreadsCancel{
    "threads.cancel",
    {.role = Role::member, .essential = true},
    "Cancel every run in a thread that the caller may cancel, and all that they caused."};

inline constexpr Event<Created> kMessageCreated{"message.created"};
inline constexpr Event<OneMessage> kMessageUpdated{"message.updated"};
inline constexpr Event<Deleted> kMessageDeleted{"message.deleted"};

}  // namespace api
}  // namespace spoke
