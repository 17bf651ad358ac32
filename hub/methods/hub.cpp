#include "shared/api/hub.hpp"
#include "hub/changes/beacon.hpp"
#include "hub/changes/founding.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/address.hpp"
#include "shared/net/ntfy.hpp"
#include "shared/os/system.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestNonce = 256;
constexpr std::size_t kLongestUrl = 2048;

Result<Identification> identify(ReadCall& call, const IdentifyParams& params) {
  SPOKE_CHECK(check_size("nonce", params.nonce, kLongestNonce));
  ReadTx& tx = call.tx;
  const auto addresses = all_addresses(tx, call.transport->here->all);
  const std::string key = load_fact(tx, HubFact::public_key).value_or("");
  return Identification{.key = key,
                        .fingerprint = fingerprint_of(key),
                        .addresses = addresses,
                        .signature = sign(load_fact(tx, HubFact::private_key).value_or(""),
                                          identify_statement(params.nonce, addresses))};
}

HubStatus hub_status(ReadCall& call) {
  const Workspace workspace = current_workspace(call.tx);
  return HubStatus{.version = spoke_version(),
                   .workspace = workspace.name,
                   .caller = call.caller.self,
                   .role = call.caller.role,
                   .seq = workspace.last_seq,
                   .epoch = workspace.epoch,
                   .url = invite_base(call.tx, call.transport->here->url),
                   .share_url = load_fact(call.tx, HubFact::share_url),
                   .http_url = call.transport->here->http_url,
                   .capability = kCapability};
}

Result<HubHealth> status(ReadCall& call, const Nothing& /*params*/) {
  return HubHealth{hub_status(call), call.transport->store_problem};
}

Result<HubStatus> share(Call& call, const ShareParams& params) {
  Tx& tx = call.tx;
  if (current_workspace(tx).name != kMainWorkspace) {
    return fail(Errc::forbidden, "only an admin of the workspace `main` can share the hub");
  }
  SPOKE_CHECK(check_size("holder", params.holder, kLongestNonce));
  SPOKE_CHECK(check_size("url", params.url.value_or(""), kLongestUrl));
  if (load_fact(tx, HubFact::share_holder).value_or(params.holder) != params.holder) {
    return fail(Errc::conflict, "the hub is already shared", "stop the other `spoke share` first");
  }
  if (!params.url) {
    erase_fact(tx, HubFact::share_holder);
    erase_fact(tx, HubFact::share_url);
    return hub_status(call);
  }
  const auto url = net::parse_url(*params.url);
  if (!url || !url->secure) return fail(Errc::invalid_request, "`url` must be an https URL");
  SPOKE_CHECK(check_size("beacon", params.beacon.value_or(""), kLongestUrl));
  SPOKE_TRY(beacon, net::parse_ntfy_server(params.beacon.value_or("")));
  if (beacon != load_fact(tx, HubFact::share_beacon).value_or("")) {
    save_fact(tx, HubFact::share_beacon, beacon);
    append_event(tx, api::kBeaconUpdated, {});
  }
  save_fact(tx, HubFact::share_holder, params.holder, tx.now + kShareLease);
  save_fact(tx, HubFact::share_url, to_string(*url), tx.now + kShareLease);
  return hub_status(call);
}

Result<OneBeacon> get_beacon(ReadCall& call, const Nothing& /*params*/) {
  return OneBeacon{current_beacon(call.tx, call.transport->here->beacon)};
}

}  // namespace

Methods hub_methods() {
  return {
      method(api::kHubIdentify, identify),
      method(api::kHubStatus, status),
      method(api::kHubShare, share),
      method(api::kHubBeacon, get_beacon),
  };
}

}  // namespace spoke::hub
