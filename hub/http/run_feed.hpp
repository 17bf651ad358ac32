#pragma once

#include <map>

#include "hub/dispatch/call.hpp"

// Where a stream of some runs' events begins, and what it must still deliver before it can end.
namespace spoke::hub {

struct FeedStart {
  std::optional<Seq> after;
  std::optional<std::string> epoch;
  bool snapshots = false;
};
BOOST_DESCRIBE_STRUCT(FeedStart, (), (after, epoch, snapshots))

struct RunFeed {
  Follow follow;
  bool snapshots = false;
  SharedEvent message;  // Goes first, if the reader has not had it.
  // The runs whose last event comes after the cursor; with `snapshots`, each one's text so far.
  std::map<RunId, std::string> runs;
};

Result<RunFeed> feed_of_run(ReadTx& tx, const Credential& reader, const RunId& id,
                            const FeedStart& start);

// A message, and then the runs that it started.
Result<RunFeed> feed_of_message(ReadTx& tx, const Credential& reader, const MessageId& id,
                                const FeedStart& start);

// The same, for the reader's own message with this text whose feed had the event `start.after`.
Result<RunFeed> resume_feed(ReadTx& tx, const Credential& reader, const std::string& text,
                            const FeedStart& start);

}  // namespace spoke::hub
