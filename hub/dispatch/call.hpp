#pragma once

#include "hub/domain/limits.hpp"
#include "hub/store/rows/credentials.hpp"
#include "hub/store/rows/runs.hpp"

namespace spoke::hub {

// What a rule needs, whether a request or a timer set it off.
struct Scope {
  Tx& tx;
  const Limits& limits;
};

struct Caller {
  Credential credential;
  Author self;  // The member, or the agent that the member's node calls as.
  Role role = Role::viewer;
  std::optional<StoredRun> run;
  Viewer viewer;
};

// Asks the connection to send the log from `after` on.
struct Follow {
  Seq after = 0;
  Viewer viewer;
  std::optional<NodeId> node;  // Only what this node has to hear of.
};

// Where the hub that is answering can be reached. Others on its database have their own.
struct OwnAddresses {
  std::vector<std::string> all;
  std::string url;  // The best for an invite.
  std::string http_url;
};

inline const OwnAddresses kNoAddresses;

// What the transport knows of a request, beside its params.
struct Circumstances {
  const OwnAddresses* here = &kNoAddresses;
  std::vector<std::string> cookies;  // The tokens of a browser that calls an open method.
  std::optional<Error> store_problem;
};

struct Call : Scope {
  Caller caller;  // Empty for an open method.
  std::optional<ConnectionId> connection;

  // A handler with nothing to say yet sets `wait`. It is called again after each event about its
  // `runId`, or after any if it has none, and a last time without `may_wait`.
  bool may_wait = false;
  std::optional<Duration> wait;

  std::optional<Follow> follow;

  // Its result is not kept under an idempotency key, where it would outlive a deletion.
  bool only_read = false;

  // Its result is this message and no more, so the message's row can stand for it.
  std::optional<Seq> only_posted;

  // It has done a slice of its work, and is to be called again once that is committed.
  bool unfinished = false;

  const Circumstances* circumstances = nullptr;
};

}  // namespace spoke::hub
