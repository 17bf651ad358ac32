#include "node/daemon/desktop.hpp"

namespace spoke::node {

Result<> check_desktop() {
  return {};
}

Launch notification_command(const Notification& notification) {
  Launch launch{{"powershell", "-NoProfile", "-WindowStyle", "Hidden", "-Command",
                 "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; "
                 "$icon = New-Object System.Windows.Forms.NotifyIcon; "
                 "$icon.Icon = [System.Drawing.SystemIcons]::Information; $icon.Visible = $true; "
                 "$icon.ShowBalloonTip(5000, 'Spoke', $env:SPOKE_NOTIFICATION, 'Info'); "
                 "Start-Sleep 6; $icon.Dispose()"},
                {},
                current_environment()};
  launch.environment["SPOKE_NOTIFICATION"] = notification.text;
  return launch;
}

}  // namespace spoke::node
