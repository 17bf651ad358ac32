#include "hub/admin/offline_invite.hpp"

#include <fmt/core.h>

#include "hub/admin/addresses.hpp"
#include "hub/admin/maintenance.hpp"
#include "hub/admin/upgrade.hpp"
#include "hub/changes/founding.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/domain/handles.hpp"
#include "hub/store/rows/access_changes.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {

Result<Invitation> invite_offline(const Config& config, const InviteOptions& options) {
  if (options.role && options.member) {
    return wrong_usage("--member keeps that member's role, so it does not go with --role");
  }
  SPOKE_TRY(workspace, clean_workspace_name(options.workspace));
  SPOKE_TRY(public_url, clean_public_url(config.public_url));
  SPOKE_TRY(tls, net::parse_endpoint(config.listen));
  SPOKE_TRY(http, net::parse_endpoint(config.http_listen));
  if (options.member) SPOKE_CHECK(require_file(location_of(config)));
  SPOKE_TRY(db, open_database(location_of(config), config.limits));
  Batch batch(*db, config.limits);
  Tx tx(batch);
  const bool is_new = all_workspaces(tx).empty();
  found_hub(tx);
  if (!load_fact(tx, HubFact::url)) {
    save_fact(tx, HubFact::url, as_urls({tls, http, public_url}).url);
  }
  enter_workspace(tx, workspace);

  Invite invite{.role = options.role.value_or(Role::member),
                .expires_at = tx.now + config.limits.invite_lifetime};
  if (options.member) {
    SPOKE_TRY(member, find_member(tx, *options.member));
    invite.member_id = member.id;
  }
  record_access_change(tx, "the hub's operator",
                       options.member
                           ? "made a sign-in link for " + *options.member
                           : fmt::format("made an invite with the role {}", name_of(invite.role)));
  Invitation invitation = make_invite(tx, invite, public_url);
  batch.commit();
  if (is_new) {
    fmt::print(stderr, "There was no hub in {}, so this link is for a new one there.\n",
               location_of(config).is_shared() ? "that database" : config.data);
  }
  return invitation;
}

}  // namespace spoke::hub
