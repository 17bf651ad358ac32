#pragma once

#include "hub/store/rows/channels.hpp"
#include "hub/store/rows/messages.hpp"
#include "hub/store/tx.hpp"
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
  std::vector<std::string> handles;      // From `find_mentions`, for its text.
  std::optional<RequestKey> request;     // Kept in the row if the message is the whole result.
  std::optional<PrincipalId> only_for;   // It wakes this agent alone, whoever its text mentions.
  std::vector<PrincipalId> also_from;    // They join its chain, for the sake of policy.
  std::vector<Artifact> artifacts;       // Stored, and not attached yet.
  std::optional<PrincipalId> addressee;  // Woken as if the text mentioned it first.
  std::optional<std::string> forwarded_from;  // Another's words mention and wake nobody.
  bool from_isolated_run = false;             // Even if its chain is not.
  bool wakes_nobody = false;
  Signature signature;
  bool fresh = false;
};

// Stores the message together with a run for each agent that it wakes.
Sent post_message(Tx& tx, Post post);

// A copy of the message and its files, from `sender`.
Post as_forward(Tx& tx, const Message& original, StoredChannel channel, const Author& sender);

// Whether its message is all that a send returns. Only then does the row keep the send's key.
inline bool is_whole_result(const Message& message, bool woke_agents) {
  return !woke_agents && message.artifacts.empty();
}

// A run as the post would start it, under the same budgets, with nothing said in the channel.
Run ask_without_message(Tx& tx, const Post& post, const PrincipalId& agent);

// Wakes nobody new. The old text is kept nowhere: see copies.hpp.
StoredMessage edit_message(Tx& tx, StoredMessage message, std::string text,
                           std::vector<std::string> handles, const Signature& signature);

// Saves and announces a change. The log keeps only a message's latest update.
StoredMessage save_message(Tx& tx, const StoredMessage& message);

// Also takes its text out of the log, the index and its copies.
Deleted delete_message(Tx& tx, const StoredMessage& message);

// The channel and its messages are hidden at once, and erased in slices.
void delete_channel(Tx& tx, const Channel& channel);
bool erase_messages_of_channel(Tx& tx, const ChannelId& channel);

// Stores the channel if it is new.
void ensure_channel(Tx& tx, const StoredChannel& channel);
StoredChannel ensure_public_channel(Tx& tx, const std::string& name);

}  // namespace spoke::hub
