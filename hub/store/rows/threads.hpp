#pragma once

#include "hub/domain/permissions.hpp"
#include "hub/store/rows/messages.hpp"

// What the hub knows of a thread beside its messages.
namespace spoke::hub {

// These two keep the summary up to date. A reply is counted once it has been stored, and a message
// is discounted once it has been erased.
void count_reply(Tx& tx, const Message& first, const Message& reply);
void discount_message(Tx& tx, const Message& message);
Thread summarise_thread(ReadTx& tx, const StoredMessage& first);

void add_thread_agent(Tx& tx, const ThreadId& thread, const PrincipalId& agent);
std::vector<PrincipalId> thread_agents(ReadTx& tx, const ThreadId& thread);

// How many messages before a request its run is shown.
inline constexpr std::int64_t kHistoryMessages = 50;

// The latest message, of those that a request at `request` quotes and that request itself, whose
// words are not those of `owner`, of their agents or of the hub.
std::optional<Seq> last_message_of_others(ReadTx& tx, const ThreadId& thread, Seq request,
                                          const PrincipalId& owner);

// A marked thread holds others' words for every agent, whoever the authors of its messages are.
void mark_others_words(Tx& tx, const ThreadId& thread);
bool is_marked_with_others_words(ReadTx& tx, const ThreadId& thread);

void insert_grant(Tx& tx, const ThreadId& thread, const PrincipalId& agent,
                  const ThreadGrant& grant);
std::vector<ThreadGrant> grants_in(ReadTx& tx, const ThreadId& thread, const PrincipalId& agent);
void erase_grants_of(Tx& tx, const PrincipalId& agent);

// All that this file keeps of it.
void forget_thread(Tx& tx, const ThreadId& thread);

}  // namespace spoke::hub
