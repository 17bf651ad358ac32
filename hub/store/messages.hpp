#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

BOOST_DEFINE_ENUM_CLASS(Order, asc, desc)

// Where a scan begins: just past `seq`, or at its end of the list.
struct From {
  Order order = Order::asc;
  std::optional<Seq> seq;
};

Seq bound_of(const From& from);

struct StoredMessage : Message {
  Audience audience;
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(StoredMessage, (Message), (audience, idempotency_key))

void insert_message(Tx& tx, const StoredMessage& message, bool starts_thread);
void erase_message(Tx& tx, const Message& message);

std::optional<StoredMessage> message_by_id(Tx& tx, const MessageId& id);
std::optional<StoredMessage> message_by_seq(Tx& tx, Seq seq);
std::optional<StoredMessage> first_in_thread(Tx& tx, const ThreadId& thread);

void scan_workspace(Tx& tx, const From& from, const Visit<StoredMessage>& visit);
void scan_channel(Tx& tx, const ChannelId& channel, const From& from,
                  const Visit<StoredMessage>& visit);
void scan_thread(Tx& tx, const ThreadId& thread, const From& from,
                 const Visit<StoredMessage>& visit);
void scan_thread_starts(Tx& tx, const ChannelId& channel, const From& from,
                        const Visit<StoredMessage>& visit);

Thread summarise_thread(Tx& tx, const Message& first);

}  // namespace spoke::hub
