#pragma once

#include <string>

#include "node/link/hub_call.hpp"
#include "node/state/memberships.hpp"
#include "shared/api/hub.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/base/json.hpp"
#include "shared/net/race.hpp"

// Deciding that an address is the right hub, before any secret goes to it. All but `dial_hub`
// block.
namespace spoke::node {

// Refuses plain HTTP, except to this machine.
Result<net::Url> parse_hub_url(std::string_view text);

// A connection on which the hub has proved its identity, at the first of `choices` to give one.
// TLS pins the hub's key, also at an http:// address. Where a proxy stands in between, the hub
// signs a nonce and its addresses on this same connection. A failure is never `unauthorized`.
void dial_hub(net::EventLoop& loop, const std::vector<Membership>& choices, net::OnRaced done);

// One method over such a connection, at the first address that is available. `hub` need only have
// its URL, fingerprints and, unless the method is open, its token.
Result<Json> call_hub(const Membership& hub, const std::string& method, const Json& params);

template <class Params, class Value, bool kWrites>
Result<Value> call_hub(const Membership& hub, const api::Method<Params, Value, kWrites>& method,
                       const std::type_identity_t<Params>& params = {}) {
  return read_result<Value>(call_hub(hub, std::string(method.name), encode(params)));
}

// Whoever answers has signed a fresh nonce with the key that it names. Which key is not checked.
Result<Identification> identify_hub(const Membership& hub);

// The hub at `hub.url` holds the key that `hub.fingerprint` names. Unless TLS itself proves that,
// the hub must also list the address as its own: anyone could relay the question and its answer.
Result<> verify_hub(const Membership& hub);

// Redeems the invite for a node's credential, and saves it. Safe to repeat if the reply is lost.
Result<Membership> join_hub(sql::Database& db, InviteLink link, const std::string& name);

}  // namespace spoke::node
