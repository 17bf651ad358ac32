#include "hub/changes/notifications.hpp"

#include "hub/changes/beacon.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kTopicLength = 32;

// Only the hub's operator chooses it, or a member could have the hub call any address.
Result<std::string> server_for_phones(ReadCall& call) {
  const OwnAddresses& here = *call.transport->here;
  const std::string beacon = beacon_server(call.tx, here.beacon);
  std::string server = here.ntfy.value_or(beacon.empty() ? kPublicNtfy : beacon);
  if (!server.empty()) return server;
  return fail(Errc::forbidden, "this hub sends no notifications to phones",
              "its operator can name an ntfy server with --ntfy");
}

Result<NotificationSettings> get_notifications(ReadCall& call, const Nothing& /*params*/) {
  NotificationSettings settings;
  for (const NotificationTarget& target : targets_of(call.tx, call.caller.self.id)) {
    if (target.node_id.value.empty()) {
      settings.phone_url = target.url;
    } else {
      settings.desktop_node_ids.push_back(target.node_id);
    }
  }
  return settings;
}

Result<NotificationSettings> set_notifications(Call& call, const SetNotificationsParams& params) {
  Tx& tx = call.tx;
  const PrincipalId& member = call.caller.self.id;
  const NodeId node = call.caller.credential.node_id.value_or(NodeId{});
  if (params.desktop && node.value.empty()) {
    return fail(Errc::invalid_request, "only a node has a `desktop`",
                "run `spoke notify desktop` on that machine");
  }
  if (params.phone == true) {
    SPOKE_TRY(server, server_for_phones(call));
    insert_target(tx, member, {}, server + "/spoke-" + random_text(kTopicLength));
  }
  if (params.phone == false) erase_target(tx, member, {});
  if (params.desktop == true) insert_target(tx, member, node, "");
  if (params.desktop == false) erase_target(tx, member, node);
  if (params.phone) append_event(tx, api::kNotificationsUpdated, {}, {.audience = {member}});
  return get_notifications(call, {});
}

Result<NotificationSettings> test_notifications(Call& call, const Nothing& /*params*/) {
  const PrincipalId& member = call.caller.self.id;
  if (targets_of(call.tx, member).empty()) {
    return fail(Errc::conflict, "you have no notifications to test",
                "set them up with `spoke notify phone`");
  }
  leave_notice(call.tx, member, {NoticeKind::test});
  // The hubs look for notices after each event.
  append_event(call.tx, api::kNotificationsUpdated, {}, {.audience = {member}});
  return get_notifications(call, {});
}

}  // namespace

Methods notification_methods() {
  return {
      method(api::kNotificationsGet, get_notifications),
      method(api::kNotificationsSet, set_notifications),
      method(api::kNotificationsTest, test_notifications),
  };
}

}  // namespace spoke::hub
