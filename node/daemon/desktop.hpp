#pragma once

#include "node/process/process.hpp"
#include "shared/api/notifications.hpp"

// Notifications on the desktop of the session that started this process.
namespace spoke::node {

// Fails with what is missing.
Result<> check_desktop();

// Gives the words to the system's program as arguments or variables, and never as a script.
Launch notification_command(const Notification& notification);

}  // namespace spoke::node
