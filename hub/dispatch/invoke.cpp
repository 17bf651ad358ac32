#include "hub/dispatch/invoke.hpp"

#include "hub/dispatch/lookup.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/idempotency.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestKey = 256;

struct Keyed {
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(Keyed, (), (idempotency_key))

// A run is not its agent's owner: it sees only what all who asked for it may see too.
Result<Caller> as_agent(ReadTx& tx, Caller caller, const ActingAs& as) {
  PrincipalId agent_id = as.agent_id.value_or(PrincipalId{});
  if (as.run_id) {
    caller.run = run_by_id(tx, *as.run_id);
    if (!caller.run || !caller.run->started_at || is_final(caller.run->status)) {
      return fail(Errc::forbidden, "this run has ended, and can do no more");
    }
    agent_id = caller.run->agent_id;
    caller.viewer = caller.run->chain_member_ids;
    caller.chain = chain_after(*caller.run, caller.run->owner_id);
  }
  const auto agent = agent_by_id(tx, agent_id);
  if (!agent || !is_active(*agent) || agent->node_id != caller.credential.node_id) {
    return fail(Errc::forbidden, "only an agent's own node can call as that agent");
  }
  if (const auto woke = as.woken_by && !as.run_id ? run_by_id(tx, *as.woken_by) : std::nullopt) {
    if (woke->requester_id != agent->id && woke->agent_id != agent->id) {
      return fail(Errc::forbidden, "`wokenBy` must be a run that this agent asked for, or had");
    }
    caller.chain = chain_after(*woke, agent->owner_id);
    // The session is not isolated, whatever the run that answered it was.
    caller.chain->from_isolated_run = woke->from_isolated_run;
  }
  caller.self = {agent->id, agent->name, PrincipalKind::agent};
  caller.role = std::min(caller.role, Role::member);
  caller.viewer.push_back(agent->id);
  return caller;
}

Result<> authorise(const Method& method, const ReadCall& call) {
  const auto refuse = [&](Errc code, std::string_view why) {
    return fail(code, fmt::format("{} {}", method.name, why));
  };
  const api::Rules& rules = method.rules;
  if (call.caller.self.kind == PrincipalKind::agent && !rules.agents) {
    return refuse(Errc::forbidden, "is for people; an agent cannot call it");
  }
  if (call.caller.self.kind == PrincipalKind::key && rules.people) {
    return refuse(Errc::forbidden, "is for people; an API key cannot call it");
  }
  if (call.caller.role < rules.role) {
    return refuse(Errc::forbidden, fmt::format("needs the role {}, and yours is {}",
                                               name_of(rules.role), name_of(call.caller.role)));
  }
  if (rules.nodes_only && !call.caller.credential.node_id) {
    return refuse(Errc::forbidden, "needs a node's credential");
  }
  if (rules.websocket && !call.connection) {
    return refuse(Errc::invalid_request, "works only on a WebSocket, at /ws");
  }
  return {};
}

Result<> admit(ReadCall& call, const Invocation& invocation) {
  call.connection = invocation.connection;
  call.transport = &invocation.transport;
  if (invocation.method->rules.open) return {};
  if (!invocation.credential) return unauthorized();
  auto caller = find_caller(call.tx, invocation.credential->id);
  if (caller && invocation.as) caller = as_agent(call.tx, std::move(*caller), *invocation.as);
  SPOKE_CHECK(caller);
  call.caller = std::move(*caller);
  return authorise(*invocation.method, call);
}

// A repeat may have been signed anew.
std::string without_signature(const Json& params) {
  if (!params.contains("signature")) return dump_json(params);
  Json rest = params;
  rest.erase("signature");
  return dump_json(rest);
}

// Runs of one agent see different things, so one must never get another's result.
Result<std::optional<RequestKey>> key_of(const Method& method, const Json& params,
                                         const std::optional<RunId>& run) {
  if (!method.idempotent || method.rules.open) return std::nullopt;
  SPOKE_TRY(keyed, decode<Keyed>(params));
  if (!keyed.idempotency_key) return std::nullopt;
  std::string& key = *keyed.idempotency_key;
  SPOKE_CHECK(check_size("idempotencyKey", key, kLongestKey));
  if (key.empty()) return fail(Errc::invalid_request, "`idempotencyKey` must not be empty");
  const std::string request =
      fmt::format("{} {} {}", method.name, run.value_or(RunId{}).value, without_signature(params));
  return RequestKey{std::move(key), digest(request).substr(0, kRequestDigestLength)};
}

Result<Answer> write_once(Call& call, const Step& step) {
  const PrincipalId& sender = call.caller.self.id;
  if (const auto earlier = call.key ? recall(call.tx, sender, call.key->key) : std::nullopt) {
    if (earlier->request_digest == call.key->digest) {
      return Answer([result = JsonText{earlier->result}] { return result; });
    }
    return fail(Errc::conflict, "this `idempotencyKey` was used for a different request",
                "give each request a key of its own");
  }
  auto answer = step.write(call);
  if (answer && call.key) remember(call.tx, sender, *call.key, (*answer)().text, call.tx.now);
  return answer;
}

}  // namespace

Result<const Method*> find_method(const Methods& methods, std::string_view name) {
  const auto found = std::ranges::find(methods, name, &Method::name);
  if (found != methods.end()) return &*found;
  return fail(Errc::not_found, fmt::format("there is no method {}", quote(name)),
              "check its spelling; if a newer Spoke has it, upgrade the hub");
}

Invocation prepare(const Method& method, const Peer& peer, const Request& request) {
  Invocation invocation{
      &method, peer.credential, peer.connection, request.as, {.cookies = peer.cookies}};
  auto key = key_of(method, request.params, request.as ? request.as->run_id : std::nullopt);
  auto first = key ? method.prepare(request.params) : fail(key.error());
  if (first) {
    invocation.step = std::move(*first);
    invocation.key = std::move(*key);
  } else {
    invocation.step.read = [error = first.error()](ReadCall&) { return fail(error); };
  }
  return invocation;
}

Result<Reply> invoke_read(ReadTx& tx, const Invocation& invocation, bool may_wait) {
  ReadCall call(tx);
  call.may_wait = may_wait;
  SPOKE_CHECK(admit(call, invocation));
  SPOKE_TRY(answer, invocation.step.read(call));
  return Reply{{std::move(call)}, nullptr, answer()};
}

Result<Reply> invoke_write(Tx& tx, const Invocation& invocation) {
  Call call(tx);
  call.key = invocation.key;
  SPOKE_CHECK(admit(call, invocation));
  SPOKE_TRY(answer, write_once(call, invocation.step));
  return Reply{{std::move(call)}, std::move(answer), {}, tx.left_cleanup};
}

Result<Json> invoke_within(ReadCall& call, const Method& method, const Json& params) {
  SPOKE_CHECK(authorise(method, call));
  SPOKE_TRY(step, method.prepare(params));
  SPOKE_TRY(answer, step.read(call));
  return parse_own_json(answer().text);
}

Result<Json> invoke_within(Call& call, const Method& method, const Json& params) {
  if (!method.writes) return invoke_within(static_cast<ReadCall&>(call), method, params);
  SPOKE_CHECK(authorise(method, call));
  SPOKE_TRY(key, key_of(method, params, call.caller.run_id()));
  SPOKE_TRY(step, method.prepare(params));
  Call inner = call;
  inner.key = std::move(key);
  SPOKE_TRY(answer, write_once(inner, step));
  return parse_own_json(answer().text);
}

Result<Caller> find_caller(ReadTx& tx, const CredentialId& id) {
  const auto credential = credential_by_id(tx, id);
  if (!credential) return unauthorized();
  tx.workspace = credential->workspace;
  const auto member = principal_by_id(tx, credential->principal_id);
  if (!member) return unauthorized();
  return Caller{.credential = *credential,
                .self = Author(*member),
                .role = member->role,
                .viewer = {member->id}};
}

Failure unauthorized() {
  return fail(Errc::unauthorized, "the credential is missing, unknown or revoked",
              "ask an admin of the hub for an invite");
}

}  // namespace spoke::hub
