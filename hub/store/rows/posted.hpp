#pragma once

#include "hub/store/rows/messages.hpp"
#include "shared/base/codec.hpp"

// A send leaves three records of a message as it was posted: its row, its `message.created` and the
// result kept under its idempotency key. Unless it has files, the other two hold no copy, and are
// made from the row when they are read. They get theirs before the row first changes.
namespace spoke::hub {

// A `Created`, from the message `m` and its author `p`.
inline constexpr std::string_view kCreatedColumns =
    "m.id, m.seq, m.channel_id, m.thread_id, m.author_id, m.posted_as, p.kind, m.text, m.mentions, "
    "m.created_at, m.run_id, m.truncated, m.artifact_ids, m.edited_at, m.pinned, m.emojis, "
    "m.forwarded_from, m.starts_thread";

std::string created_frame(const Created& created);

// What a send that woke nobody was answered. The row must not have changed.
JsonText result_of_send(Tx& tx, Seq seq);

void keep_as_posted(Tx& tx, const StoredMessage& message);

}  // namespace spoke::hub
