#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// Where a scan begins: just past `seq`, or at its end of the list.
struct From {
  Order order = Order::asc;
  std::optional<Seq> seq;
};

Seq bound_of(const From& from);

struct StoredMessage : Message {
  Audience audience;
  std::optional<std::string> idempotency_key;
  std::optional<Seq> updated_seq;          // Of its one `message.updated` in the log.
  std::vector<PrincipalId> mentioned_ids;  // Who held the handles in `mentions` at the time.
};
BOOST_DESCRIBE_STRUCT(StoredMessage, (Message),
                      (audience, idempotency_key, updated_seq, mentioned_ids))

void insert_message(Tx& tx, const StoredMessage& message, bool starts_thread);
void erase_message(Tx& tx, const Message& message);

// Saves what can change: the text, the pin and which emojis there are. Returns it as it now reads.
StoredMessage update_message(Tx& tx, const StoredMessage& message);

// False if it was already so.
bool set_reaction(Tx& tx, const MessageId& message, const std::string& emoji,
                  const PrincipalId& who, bool present);

std::optional<StoredMessage> message_by_id(Tx& tx, const MessageId& id);
std::optional<StoredMessage> message_by_seq(Tx& tx, Seq seq);
std::vector<MessageId> edited_messages(Tx& tx);  // The latest edit first. It reads every message.
std::optional<StoredMessage> first_in_thread(Tx& tx, const ThreadId& thread);

void scan_workspace(Tx& tx, const From& from, const Visit<StoredMessage>& visit);
void scan_channel(Tx& tx, const ChannelId& channel, const From& from,
                  const Visit<StoredMessage>& visit);
void scan_thread(Tx& tx, const ThreadId& thread, const From& from,
                 const Visit<StoredMessage>& visit);
void scan_thread_starts(Tx& tx, const ChannelId& channel, const From& from,
                        const Visit<StoredMessage>& visit);

void scan_pinned(Tx& tx, const ChannelId& channel, const From& from,
                 const Visit<StoredMessage>& visit);

struct Envelope {
  PrincipalId author_id;
  std::vector<std::string> mentions;
  std::vector<PrincipalId> mentioned_ids;
};
BOOST_DESCRIBE_STRUCT(Envelope, (), (author_id, mentions, mentioned_ids))

std::vector<Envelope> latest_envelopes(Tx& tx, const ChannelId& channel, Seq after,
                                       std::int64_t most);

Thread summarise_thread(Tx& tx, const Message& first);

}  // namespace spoke::hub
