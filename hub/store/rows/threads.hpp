#pragma once

#include "hub/domain/permissions.hpp"
#include "hub/store/tx.hpp"

// What the hub knows of a thread beside its messages.
namespace spoke::hub {

// How many messages before a request its run is shown.
inline constexpr std::int64_t kHistoryMessages = 50;

// The latest message, of those that a request at `request` quotes and that request itself, whose
// words are not those of `owner`, of their agents or of the hub.
std::optional<Seq> last_message_of_others(Tx& tx, const ThreadId& thread, Seq request,
                                          const PrincipalId& owner);

// A marked thread holds others' words for every agent, whoever the authors of its messages are.
void mark_thread(Tx& tx, const ThreadId& thread);
bool is_marked(Tx& tx, const ThreadId& thread);

void insert_grant(Tx& tx, const ThreadId& thread, const PrincipalId& agent,
                  const ThreadGrant& grant);
std::vector<ThreadGrant> grants_in(Tx& tx, const ThreadId& thread, const PrincipalId& agent);
void erase_grants_of(Tx& tx, const PrincipalId& agent);

void erase_mark_and_grants(Tx& tx, const ThreadId& thread);

}  // namespace spoke::hub
