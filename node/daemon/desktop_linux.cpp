#include "node/daemon/desktop.hpp"

namespace spoke::node {

Result<> check_desktop() {
  if (!environment_variable("DBUS_SESSION_BUS_ADDRESS") && !environment_variable("DISPLAY")) {
    return fail(Errc::unavailable, "the node was not started from a desktop",
                "run `spoke stop`, and start it from one");
  }
  if (find_program(notification_command({}))) return {};
  return fail(Errc::unavailable, "`notify-send` is not installed",
              "on Debian and Ubuntu it is in the package libnotify-bin");
}

// A body may be read as markup, so the text goes in the summary, which is not.
Launch notification_command(const Notification& notification) {
  std::string link = notification.url;
  std::erase_if(link, [](char each) { return each == '<' || each == '&'; });
  return {{"notify-send", "--app-name=Spoke", "--", notification.text, link},
          {},
          current_environment()};
}

}  // namespace spoke::node
