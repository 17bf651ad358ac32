#include "hub/changes/access.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/dispatch/paging.hpp"

// A person's sign-ins: their credentials that are not a node's.
namespace spoke::hub {
namespace {

struct Session : SignIn {
  bool current = false;  // The caller's own.
};
BOOST_DESCRIBE_STRUCT(Session, (SignIn), (current))

struct SessionList {
  std::vector<Session> sessions;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(SessionList, (), (sessions, next_cursor))

std::vector<Session> sessions_of_caller(Call& call) {
  std::vector<Session> sessions;
  for (const SignIn& each : sign_ins_of(call.tx, call.caller.self.id)) {
    sessions.push_back({each, each.id == call.caller.credential.id});
  }
  return sessions;
}

Result<SessionList> list(Call& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Session> page(limit);
  for (const Session& each : sessions_of_caller(call)) {
    if (each.id.value > params.cursor.value_or("") && !page.add(each, each.id.value)) break;
  }
  return page.as<SessionList>();
}

struct RevokeParams {
  std::optional<CredentialId> session_id;
  bool all = false;
};
BOOST_DESCRIBE_STRUCT(RevokeParams, (), (session_id, all))

struct Revoked {
  std::vector<Session> sessions;
};
BOOST_DESCRIBE_STRUCT(Revoked, (), (sessions))

// Whoever has a lost browser can make links with it, so those go too.
Result<Revoked> revoke(Call& call, const RevokeParams& params) {
  if (params.all == params.session_id.has_value()) {
    return fail(Errc::invalid_request, "give one of `sessionId` and `all`");
  }
  Revoked revoked{sessions_of_caller(call)};
  std::erase_if(revoked.sessions, [&](const Session& each) {
    return params.all ? each.current : each.id != params.session_id;
  });
  // The id is not repeated, because it may be the token.
  if (!params.all && revoked.sessions.empty()) {
    return fail(Errc::not_found, "no sign-in of yours has that id");
  }
  for (const Session& each : revoked.sessions) {
    erase_invites_made_with(call.tx, each.id);
    end_sign_in(call.tx, call.caller.self.id, each.id);
  }
  if (params.all) erase_sign_in_links(call.tx, call.caller.self.id);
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
  constexpr Traits kEnds{.writes = true, .essential = true, .people = true};
  return {
      method("sessions.list", {.people = true}, list,
             "One's own sign-ins: those of browsers, and any other that is not a node's."),
      method("sessions.revoke", kEnds, revoke,
             "End one of one's own sign-ins, and the links that it made. With `all`, end all but "
             "the caller's, and every link that would sign one in."),
      method("sessions.end", kEnds, sign_out,
             "Sign out: the caller's credential ends, and a browser loses its cookie."),
  };
}

}  // namespace spoke::hub
