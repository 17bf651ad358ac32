#pragma once

#include <deque>
#include <list>

#include "hub/changes/notifications.hpp"
#include "hub/dispatch/services.hpp"
#include "shared/base/lifetime.hpp"

namespace spoke::hub {

// Turns the notices that have come due into notifications, and sends phones theirs. Of several hubs
// on one database, only the one whose transaction takes a notice sends it.
class Notifier {
 public:
  Notifier(const Services& services, const OwnAddresses& here);

  // Call after each event, since its transaction may have left a notice.
  void ring();
  void stop();

 private:
  void look();
  void settle(WorkspaceId workspace);
  bool may_send(const PhoneNotification& notification);
  void send(const PhoneNotification& notification, int attempt);

  Services services_;
  const OwnAddresses& here_;
  bool is_looking_ = false;
  bool has_rung_ = false;
  std::deque<TimePoint> sent_to_public_server_;
  net::Timer timer_;
  std::list<net::Timer> retries_;
  Lifetime lifetime_;
};

}  // namespace spoke::hub
