#pragma once

#include <functional>

#include "hub/domain/chain.hpp"
#include "hub/store/rows/credentials.hpp"
#include "hub/store/rows/runs.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {

struct Caller {
  std::optional<RunId> run_id() const { return run ? std::optional(run->id) : std::nullopt; }

  Credential credential;
  Author self;  // The member, or the agent that the member's node calls as.
  Role role = Role::viewer;
  std::optional<StoredRun> run;
  std::optional<Chain> chain;  // Where what it asks goes on. Absent, that begins a chain.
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
  std::string beacon;               // An ntfy server. Empty if it has none.
  std::optional<std::string> ntfy;  // The one for phones, if that is set. Empty for none.
};

inline const OwnAddresses kNoAddresses;

// What the transport knows of a request, beside its params.
struct TransportFacts {
  const OwnAddresses* here = &kNoAddresses;
  std::vector<std::string> cookies;  // The tokens of a browser that calls an open method.
  std::optional<Error> store_problem;
};

struct ReadCall;
struct Call;

// A handler's result, which is turned into JSON only once the writer is done with it.
using Answer = std::function<JsonText()>;

// One transaction of a call. It either reads or writes, so one of the two is empty.
struct Step {
  std::function<Result<Answer>(ReadCall&)> read;
  std::function<Result<Answer>(Call&)> write;
};

// What a handler asks for, beside its result.
struct FollowUp {
  // It has nothing to say yet. It is called again after each event about its `runId`, or after any
  // if it has none, and a last time without `may_wait`.
  std::optional<Duration> wait;
  std::optional<Follow> follow;
  // Once this transaction has ended, the call goes on with another step, which answers in its
  // place.
  std::optional<Step> next;
  bool repeat = false;  // The next step is this one again.
};

// What a handler that only reads is given.
struct ReadCall : FollowUp {
  explicit ReadCall(ReadTx& transaction) : tx(transaction) {}

  ReadTx& tx;
  Caller caller;  // Empty for an open method.
  std::optional<ConnectionId> connection;
  const TransportFacts* transport = nullptr;
  bool may_wait = false;
};

struct Call : ReadCall {
  explicit Call(Tx& transaction) : ReadCall(transaction), tx(transaction) {}

  Tx& tx;
  // The result is stored under it, unless the handler has stored the key itself and clears this.
  std::optional<RequestKey> key;
};

// Makes a step of a function that takes a `ReadCall&` or a `Call&`, and returns a `Result`.
template <class Handler>
Step step(Handler handler) {
  auto answering = [handler = std::move(handler)](auto& call) -> Result<Answer> {
    SPOKE_TRY(value, handler(call));
    return Answer([value = std::move(value)] { return as_json_text(value); });
  };
  if constexpr (std::is_invocable_v<Handler, ReadCall&>) {
    return {.read = std::move(answering)};
  } else {
    return {.write = std::move(answering)};
  }
}

}  // namespace spoke::hub
