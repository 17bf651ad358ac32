#include "hub/changes/founding.hpp"

#include "hub/changes/messages.hpp"
#include "hub/domain/handles.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/crypto/key.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/net/address.hpp"

namespace spoke::hub {

void found_hub(Tx& tx) {
  if (!load_fact(tx, HubFact::private_key)) {
    const std::string key = new_private_key();
    save_fact(tx, HubFact::private_key, key);
    save_fact(tx, HubFact::public_key, public_key_of(key));
    save_fact(tx, HubFact::certificate,
              self_signed_certificate(key, "DNS:localhost,IP:127.0.0.1,IP:::1"));
  }
  enter_workspace(tx, kMainWorkspace);
}

void enter_workspace(Tx& tx, std::string_view clean_name) {
  const auto existing = find_workspace(tx, clean_name);
  tx.workspace = existing ? existing->id : insert_workspace(tx, clean_name);
  if (existing) return;
  insert_principal(tx, PrincipalKind::system, kSystemHandle, Role::viewer);
  ensure_public_channel(tx, std::string(kGeneralChannel));
}

std::string invite_base(ReadTx& tx, const std::string& base) {
  if (auto shared = load_fact(tx, HubFact::share_url)) return std::move(*shared);
  return base.empty() ? load_fact(tx, HubFact::url).value_or("") : base;
}

Invitation make_invite(Tx& tx, Invite invite, const std::string& base) {
  invite.id = {new_id("invite", tx.now)};
  invite.workspace = tx.workspace;
  const InviteLink link{
      .base = invite_base(tx, base),
      .secret = new_secret("spi"),
      .fingerprint = fingerprint_of(load_fact(tx, HubFact::public_key).value_or("")),
      .tls_fingerprint = load_fact(tx, HubFact::tls_fingerprint)};
  insert_invite(tx, invite, link.secret);
  const auto url = net::parse_url(link.base);
  return {.id = invite.id,
          .url = format_invite(link),
          .expires_at = invite.expires_at,
          .local_only = url && net::is_loopback(url->endpoint.host)};
}

}  // namespace spoke::hub
