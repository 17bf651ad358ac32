#include "hub/changes/access.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"

// A person's sign-ins: their credentials that are not a node's.
namespace spoke::hub {
namespace {

std::vector<Session> sessions_of_caller(ReadCall& call) {
  std::vector<Session> sessions;
  for (const SignIn& each : sign_ins_of(call.tx, call.caller.self.id)) {
    sessions.push_back({each, each.id == call.caller.credential.id});
  }
  return sessions;
}

Result<SessionList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Session> page(limit);
  for (const Session& each : sessions_of_caller(call)) {
    if (each.id.value > params.cursor.value_or("") && !page.add(each, each.id.value)) break;
  }
  return page.as<SessionList>();
}

// Whoever has a lost browser can make links with it, so those go too.
Result<RevokedSessions> revoke(Call& call, const RevokeSessionsParams& params) {
  if (params.all == params.session_id.has_value()) {
    return fail(Errc::invalid_request, "give one of `sessionId` and `all`");
  }
  RevokedSessions revoked{sessions_of_caller(call)};
  std::erase_if(revoked.sessions, [&](const Session& each) {
    return params.all ? each.current : each.id != params.session_id;
  });
  // The id is not repeated, because it may be the token.
  if (!params.all && revoked.sessions.empty()) {
    return fail(Errc::not_found, "no sign-in of yours has that id");
  }
  for (const Session& each : revoked.sessions)
    revoke_sign_in(call.tx, call.caller.self.id, each.id);
  if (params.all) revoke_sign_in_links(call.tx, call.caller.self.id);
  return revoked;
}

Result<SignedOut> sign_out(Call& call, const Nothing& /*params*/) {
  const Credential& credential = call.caller.credential;
  if (credential.node_id) {
    return fail(Errc::forbidden, "a node does not sign out", "`spoke leave` takes it out");
  }
  return end_sign_in(call.tx, credential.principal_id, credential.id);
}

}  // namespace

Methods session_methods() {
  return {
      method(api::kSessionsList, list),
      method(api::kSessionsRevoke, revoke),
      method(api::kSessionsEnd, sign_out),
  };
}

}  // namespace spoke::hub
