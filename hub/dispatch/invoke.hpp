#pragma once

#include "hub/dispatch/method.hpp"
#include "shared/api/frames.hpp"

namespace spoke::hub {

// Every transport serves exactly these.
const Methods& all_methods();
Result<const Method*> find_method(std::string_view name);

struct Invocation {
  const Method* method = nullptr;
  Json params;
  std::optional<CredentialId> credential;
  std::optional<ActingAs> as;
  std::optional<ConnectionId> connection;
  Circumstances circumstances;
};

struct Reply {
  Json json() const { return parse_json(result.text).value(); }

  JsonText result;
  std::optional<Duration> wait;
  std::optional<Follow> follow;
  bool unfinished = false;
};

// Checks the caller afresh, so that a revocation holds from the moment it is committed.
Result<Reply> invoke(Scope scope, const Invocation& invocation, bool may_wait);

// One method as part of another that writes, for the same caller and under the same checks.
Result<Json> invoke_within(Call& call, std::string_view name, const Json& params);

Failure unauthorized();

}  // namespace spoke::hub
