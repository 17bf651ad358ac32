#include "hub/changes/access.hpp"
#include "hub/changes/agents.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/store/rows/events.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

struct CreateParams {
  std::string name;
  std::optional<Role> role;
};
BOOST_DESCRIBE_STRUCT(CreateParams, (), (name, role))

struct NewKey : OneKey {
  std::string token;
};
BOOST_DESCRIBE_STRUCT(NewKey, (OneKey), (token))

Result<NewKey> create(Call& call, const CreateParams& params) {
  Tx& tx = call.tx;
  SPOKE_TRY(handle, free_handle(tx, params.name));
  const Principal principal =
      insert_principal(tx, PrincipalKind::key, handle, params.role.value_or(Role::member));
  const OneKey made{insert_api_key(tx, principal.id, call.caller.self.id)};
  const std::string token = new_secret("spa");
  insert_credential(tx, {{new_id("credential", tx.now)}, tx.workspace, principal.id}, token,
                    std::nullopt);
  append_event(tx, {"key.created", as_json_text(made)});
  return NewKey{made, token};
}

struct KeyList {
  std::vector<ApiKey> keys;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(KeyList, (), (keys, next_cursor))

Result<KeyList> list(Call& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<ApiKey> page(limit);
  for (const ApiKey& key : api_keys(call.tx)) {
    if (key.name > params.cursor.value_or("") && !page.add(key, key.name)) break;
  }
  return page.as<KeyList>();
}

struct RevokeParams {
  std::string key;
};
BOOST_DESCRIBE_STRUCT(RevokeParams, (), (key))

Result<OneKey> revoke(Call& call, const RevokeParams& params) {
  const auto principal = find_principal(call.tx, params.key);
  const auto keys = api_keys(call.tx);
  const auto key = std::ranges::find(keys, principal ? principal->id : PrincipalId{}, &ApiKey::id);
  // The name is not repeated, because it may be the token.
  if (key == keys.end()) return fail(Errc::not_found, "no API key has that name or id");
  revoke_key(call, *key);
  return OneKey{*key};
}

}  // namespace

Methods key_methods() {
  return {
      method("keys.create", {.role = Role::admin, .writes = true, .people = true}, create,
             "Make an API key, a `member` by default. Its token is shown only this once."),
      method("keys.list", {}, list, "The API keys, without their tokens."),
      method("keys.revoke", {.role = Role::admin, .writes = true, .essential = true}, revoke,
             "End an API key by name or id: its connections close and its runs are cancelled."),
  };
}

}  // namespace spoke::hub
