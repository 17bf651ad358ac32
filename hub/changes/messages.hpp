#pragma once

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/channels.hpp"
#include "shared/api/catalogue.hpp"

// Every message enters and leaves the store here, whoever wrote it.
namespace spoke::hub {

struct Post {
  StoredChannel channel;
  std::optional<ThreadId> thread_id;
  Author author;
  std::string text;
  std::optional<Chain> chain;  // Absent, the message begins one.
  std::optional<RunId> answers;
  bool truncated = false;
  std::optional<std::string> idempotency_key;
  std::optional<PrincipalId> only_for;   // It wakes this agent alone, whoever its text mentions.
  std::vector<PrincipalId> also_from;    // They join its chain, for the sake of policy.
  std::vector<Artifact> artifacts;       // Stored, and not attached yet.
  std::optional<PrincipalId> addressee;  // Woken as if the text mentioned it first.
  std::optional<std::string> forwarded_from;  // Another's words mention and wake nobody.
  bool from_isolated_run = false;             // Even if its chain is not.
};

// Stores the message together with a run for each agent that it wakes.
Sent post_message(Scope& scope, Post post);

// A run as the post would start it, under the same budgets, with nothing said in the channel.
Run ask_without_message(Scope& scope, const Post& post, const PrincipalId& agent);

// Wakes nobody new. The old text is kept nowhere: see copies.hpp.
StoredMessage edit_message(Scope& scope, StoredMessage message, std::string text);

// Saves and announces a change. The log keeps only a message's latest update.
StoredMessage save_message(Tx& tx, StoredMessage message);

// Also takes its text out of the log, the index and its copies. The first adds no event of its own.
Deleted delete_message(Scope& scope, const StoredMessage& message);
Deleted delete_and_announce(Scope& scope, const StoredMessage& message);

// Stores the channel if it is new.
void ensure_channel(Tx& tx, const StoredChannel& channel);
StoredChannel ensure_public_channel(Tx& tx, const std::string& name);

}  // namespace spoke::hub
