#include "hub/changes/access.hpp"
#include "hub/changes/agents.hpp"
#include "hub/changes/founding.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/access_changes.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/crypto/key.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

Result<NewKey> create(Call& call, const CreateKeyParams& params) {
  Tx& tx = call.tx;
  SPOKE_TRY(handle, free_handle(tx, params.name));
  const Principal principal =
      insert_principal(tx, PrincipalKind::key, handle, params.role.value_or(Role::member));
  const OneKey made{insert_api_key(tx, principal.id, call.caller.self.id)};
  const std::string token = new_secret("spa");
  insert_credential(tx, {{new_id("credential", tx.now)}, tx.workspace, principal.id}, token,
                    std::nullopt);
  append_event(tx, api::kKeyCreated, made);
  record_access_change(
      tx, call.caller.self.name,
      fmt::format("made the API key {} with the role {}", handle, name_of(principal.role)));
  std::string url = invite_base(tx, call.transport->here->url) + "#" +
                    fingerprint_of(load_fact(tx, HubFact::public_key).value_or(""));
  if (const auto given = load_fact(tx, HubFact::tls_fingerprint)) url += "." + *given;
  return NewKey{made, token, url};
}

Result<KeyList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<ApiKey> page(limit);
  for (const ApiKey& key : api_keys(call.tx)) {
    if (key.name > params.cursor.value_or("") && !page.add(key, key.name)) break;
  }
  return page.as<KeyList>();
}

Result<OneKey> revoke(Call& call, const KeyParams& params) {
  const auto principal = find_principal(call.tx, params.key);
  const auto keys = api_keys(call.tx);
  const auto key = std::ranges::find(keys, principal ? principal->id : PrincipalId{}, &ApiKey::id);
  // The name is not repeated, because it may be the token.
  if (key == keys.end()) return fail(Errc::not_found, "no API key has that name or id");
  revoke_key(call.tx, *key, call.caller.self);
  return OneKey{*key};
}

}  // namespace

Methods key_methods() {
  return {
      method(api::kKeysCreate, create),
      method(api::kKeysList, list),
      method(api::kKeysRevoke, revoke),
  };
}

}  // namespace spoke::hub
