#pragma once

#include "hub/store/rows/messages.hpp"
#include "hub/store/rows/notifications.hpp"
#include "hub/store/rows/runs.hpp"
#include "shared/api/notifications.hpp"

// Something that needs a member leaves a notice, in its own transaction. A moment later, all of
// that member's notices that they have not seen by then become one notification.
namespace spoke::hub {

// These do nothing for someone who has no notifications.
void leave_notice(Tx& tx, const PrincipalId& member, const Notice& notice);
void leave_notices_of(Tx& tx, const StoredMessage& message, const Channel& channel);
void leave_notice_of_end(Tx& tx, const StoredRun& run);

struct PhoneNotification : Notification {
  std::string topic_url;
  bool is_pressing = false;  // A run waits for it.
};

// Settles the notices of one member for whom any is due. Their desktops get an event; the caller
// sends what is returned. `base` is the hub's address.
std::optional<PhoneNotification> notify_next_member(Tx& tx, const std::string& base);

}  // namespace spoke::hub
