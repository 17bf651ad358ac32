#include "node/daemon/desktop.hpp"

namespace spoke::node {

Result<> check_desktop() {
  return {};
}

Launch notification_command(const Notification& notification) {
  return {{"osascript", "-e", "on run argv", "-e",
           "display notification (item 1 of argv) with title \"Spoke\"", "-e", "end run", "--",
           notification.text},
          {},
          current_environment()};
}

}  // namespace spoke::node
