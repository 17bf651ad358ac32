#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/messages.hpp"

namespace spoke::hub {

// Where a scan begins: just past `seq`, or at its end of the list.
struct From {
  Order order = Order::asc;
  std::optional<Seq> seq;
};

Seq bound_of(const From& from);

// A request's idempotency key, and a digest that tells its repeats from other requests.
struct RequestKey {
  std::string key;
  std::string digest;
};
BOOST_DESCRIBE_STRUCT(RequestKey, (), (key, digest))

struct StoredMessage : Message {
  Audience audience;
  std::vector<PrincipalId> mentioned_ids;  // Who held the handles in `mentions` at the time.
  std::string posted_as;                   // Its author's handle at the time.
  bool was_first = false;
  std::optional<RequestKey> request;  // Of a send whose whole result was this message.
  std::optional<Seq> thread_seq;      // Of the deleted message in whose place it starts its thread.
};
BOOST_DESCRIBE_STRUCT(StoredMessage, (Message),
                      (audience, mentioned_ids, posted_as, was_first, request, thread_seq))

// Without the pins, reactions and renaming that came later, but with its present text.
Created as_posted(StoredMessage message);

// The thread that a message begins when it is not a reply, and the reverse.
ThreadId thread_begun_by(const MessageId& message);
MessageId message_that_began(const ThreadId& thread);

void insert_message(Tx& tx, const StoredMessage& message);

// Saves what can change: the text with its signature, the pin and which emojis there are.
void update_message(Tx& tx, const StoredMessage& message);

// With its reactions and files. The next message of its thread is not made the first.
void erase_message(Tx& tx, const StoredMessage& message);
void mark_first_in_thread(Tx& tx, const Message& message, Seq thread_seq);

// False if it was already so.
bool set_reaction(Tx& tx, const MessageId& message, const std::string& emoji,
                  const PrincipalId& who, bool present);

std::optional<StoredMessage> message_by_id(ReadTx& tx, const MessageId& id);
std::optional<StoredMessage> message_by_seq(ReadTx& tx, Seq seq);
std::optional<StoredMessage> first_in_thread(ReadTx& tx, const ThreadId& thread);

// Unlike the other queries, the next two also find the messages of a channel that is being deleted.
std::optional<StoredMessage> message_by_key(ReadTx& tx, const PrincipalId& author,
                                            const std::string& key);
std::optional<StoredMessage> oldest_in_channel(ReadTx& tx, const ChannelId& channel);

// Strictly between the two.
void scan_between(ReadTx& tx, Seq after, Seq before, const Visit<StoredMessage>& visit);
void scan_workspace(ReadTx& tx, const From& from, const Visit<StoredMessage>& visit);
void scan_thread(ReadTx& tx, const ThreadId& thread, const From& from,
                 const Visit<StoredMessage>& visit);

// The first message that is left of each thread, in the order in which the threads began.
void scan_thread_starts(ReadTx& tx, const ChannelId& channel, const From& from,
                        const Visit<StoredMessage>& visit);

enum class InChannel { all, pinned };
void scan_channel(ReadTx& tx, const ChannelId& channel, InChannel which, const From& from,
                  const Visit<StoredMessage>& visit);

}  // namespace spoke::hub
