#include "hub/dispatch/invoke.hpp"

#include <fmt/core.h>

#include "hub/dispatch/lookup.hpp"
#include "hub/methods/artifacts.hpp"
#include "hub/store/batch.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/idempotency.hpp"
#include "hub/store/rows/search.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestKey = 256;

struct Keyed {
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(Keyed, (), (idempotency_key))

// A run is not its agent's owner: it sees only what all who asked for it may see too.
Result<Caller> as_agent(Tx& tx, Caller caller, const ActingAs& as) {
  PrincipalId agent_id = as.agent_id.value_or(PrincipalId{});
  if (as.run_id) {
    caller.run = run_by_id(tx, *as.run_id);
    if (!caller.run || !caller.run->started_at || is_final(caller.run->status)) {
      return fail(Errc::forbidden, "this run has ended, and can do no more");
    }
    agent_id = caller.run->agent_id;
    caller.viewer = caller.run->chain_member_ids;
  }
  const auto agent = agent_by_id(tx, agent_id);
  if (!agent || !is_active(*agent) || agent->node_id != caller.credential.node_id) {
    return fail(Errc::forbidden, "only an agent's own node can call as that agent");
  }
  caller.self = {agent->id, agent->name, PrincipalKind::agent};
  caller.role = std::min(caller.role, Role::member);
  caller.viewer.push_back(agent->id);
  return caller;
}

Result<Caller> find_caller(Tx& tx, const Invocation& invocation) {
  const auto credential =
      invocation.credential ? credential_by_id(tx, *invocation.credential) : std::nullopt;
  if (!credential) return unauthorized();
  tx.workspace = credential->workspace;
  const auto member = principal_by_id(tx, credential->principal_id);
  if (!member) return unauthorized();
  Caller caller{.credential = *credential,
                .self = Author(*member),
                .role = member->role,
                .viewer = {member->id}};
  if (invocation.as) return as_agent(tx, std::move(caller), *invocation.as);
  return caller;
}

Result<> authorise(const Method& method, const Call& call) {
  const auto refuse = [&](Errc code, std::string_view why) {
    return fail(code, fmt::format("{} {}", method.name, why));
  };
  const Traits& traits = method.traits;
  if (call.caller.self.kind == PrincipalKind::agent && !traits.agents) {
    return refuse(Errc::forbidden, "is for people; an agent cannot call it");
  }
  if (call.caller.self.kind == PrincipalKind::key && traits.people) {
    return refuse(Errc::forbidden, "is for people; an API key cannot call it");
  }
  if (call.caller.role < traits.role) {
    return refuse(Errc::forbidden, fmt::format("needs the role {}, and yours is {}",
                                               name_of(traits.role), name_of(call.caller.role)));
  }
  if (traits.nodes_only && !call.caller.credential.node_id) {
    return refuse(Errc::forbidden, "needs a node's credential");
  }
  if (traits.websocket && !call.connection) {
    return refuse(Errc::invalid_request, "works only on a WebSocket, at /ws");
  }
  return {};
}

Result<JsonText> handle_once(const Method& method, Call& call, const Json& params) {
  if (!method.idempotent || method.traits.open) return method.handle(call, params);
  SPOKE_TRY(keyed, decode<Keyed>(params));
  if (!keyed.idempotency_key) return method.handle(call, params);
  const std::string& key = *keyed.idempotency_key;
  SPOKE_CHECK(check_size("idempotencyKey", key, kLongestKey));
  if (key.empty()) return fail(Errc::invalid_request, "`idempotencyKey` must not be empty");

  // Runs of one agent see different things, so one must never get another's result.
  const std::string run = call.caller.run ? call.caller.run->id.value : "";
  const std::string request =
      digest(fmt::format("{} {} {}", method.name, run, as_json_text(params).text));
  Tx& tx = call.tx;
  const PrincipalId& sender = call.caller.self.id;

  // A batch takes the key to be new. If it is not, the batch is undone and the key looked up.
  if (const auto earlier = tx.batch ? std::nullopt : recall(tx, sender, key)) {
    if (earlier->request_digest == request) return JsonText{earlier->result};
    return fail(Errc::conflict, "this `idempotencyKey` was used for a different request",
                "give each request a key of its own");
  }
  auto result = method.handle(call, params);
  if (result && !call.only_read) {
    remember(tx, sender, key, {request, call.only_posted ? "" : result->text, call.only_posted});
  } else if (tx.batch != nullptr && recall(tx, sender, key)) {
    throw Batch::Redo();
  }
  return result;
}

}  // namespace

const Methods& all_methods() {
  static const Methods kAll = [] {
    Methods all;
    for (const auto noun :
         {hub_methods,      workspace_methods,      invite_methods, session_methods,
          member_methods,   node_methods,           agent_methods,  channel_methods,
          message_methods,  message_change_methods, inbox_methods,  unread_methods,
          thread_methods,   event_methods,          run_methods,    report_methods,
          approval_methods, audit_methods,          key_methods,    task_methods,
          tool_methods,     artifact_methods}) {
      std::ranges::move(noun(), std::back_inserter(all));
    }
    return all;
  }();
  return kAll;
}

Result<const Method*> find_method(std::string_view name) {
  const auto found = std::ranges::find(all_methods(), name, &Method::name);
  if (found != all_methods().end()) return &*found;
  return fail(Errc::not_found, fmt::format("there is no method {}", quote(name)));
}

Result<Reply> invoke(Scope scope, const Invocation& invocation, bool may_wait) {
  const Method& method = *invocation.method;
  Call call{scope, {}, invocation.connection, may_wait};
  call.circumstances = &invocation.circumstances;
  if (!method.traits.open) {
    SPOKE_TRY(caller, find_caller(call.tx, invocation));
    call.caller = std::move(caller);
    SPOKE_CHECK(authorise(method, call));
  }
  SPOKE_TRY(result, handle_once(method, call, invocation.params));
  return Reply{std::move(result), call.wait, std::move(call.follow), call.unfinished};
}

Result<Json> invoke_within(Call& call, std::string_view name, const Json& params) {
  SPOKE_TRY(method, find_method(name));
  SPOKE_CHECK(authorise(*method, call));
  if (method->traits.searches && index_new_messages(call.tx)) return index_is_behind();
  const auto result = handle_once(*method, call, params);
  call.only_posted.reset();
  SPOKE_CHECK(result);
  return parse_json(result->text);
}

Failure unauthorized() {
  return fail(Errc::unauthorized, "the credential is missing, unknown or revoked",
              "ask an admin of the hub for an invite");
}

}  // namespace spoke::hub
