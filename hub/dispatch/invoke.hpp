#pragma once

#include "hub/dispatch/method.hpp"

namespace spoke::hub {

Result<const Method*> find_method(const Methods& methods, std::string_view name);

// Who is on the other end of a request. Only open methods work without a credential.
struct Peer {
  std::optional<Credential> credential;
  std::optional<ConnectionId> connection;
  std::vector<std::string> cookies;
};

// A request, ready for the store's threads.
struct Invocation {
  const Method* method = nullptr;
  std::optional<Credential> credential;
  std::optional<ConnectionId> connection;
  std::optional<ActingAs> as;
  TransportFacts transport;
  Step step;
  std::optional<RequestKey> key;
};

// If the params are wrong, its step says so, once the caller has been checked.
Invocation prepare(const Method& method, const Peer& peer, const Request& request);

struct Reply : FollowUp {
  Json json() const { return parse_own_json(result.text); }

  Answer answer;
  JsonText result;  // The dispatcher makes it from `answer`.
  bool left_cleanup = false;
};

// Each runs the step of its kind. They check the caller afresh, so that a revocation holds from the
// moment it is committed.
Result<Reply> invoke_read(ReadTx& tx, const Invocation& invocation, bool may_wait = false);
Result<Reply> invoke_write(Tx& tx, const Invocation& invocation);

// One method of one step as part of another, for the same caller and under the same checks.
Result<Json> invoke_within(ReadCall& call, const Method& method, const Json& params);
Result<Json> invoke_within(Call& call, const Method& method, const Json& params);

// Also points `tx` at the credential's workspace.
Result<Caller> find_caller(ReadTx& tx, const CredentialId& id);

Failure unauthorized();

}  // namespace spoke::hub
