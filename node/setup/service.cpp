#include "node/setup/service.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <map>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// Where things are, and the node's settings. API keys stay out, because these go into a file.
// They are in lower case because Windows, and proxy users, spell them in several ways.
constexpr auto kKept = std::to_array<std::string_view>(
    {"lang", "path", "spoke_heartbeat", "spoke_run_timeout", "spoke_silence_timeout",
     "spoke_warm_age", "spoke_warm_processes",
     // Directories
     "claude_config_dir", "codex_home", "gemini_cli_home", "xdg_cache_home", "xdg_config_home",
     "xdg_data_home", "xdg_state_home",
     // Proxies
     "all_proxy", "http_proxy", "https_proxy", "no_proxy",
     // Certificates, for Spoke, the agent CLIs and the tools that they run
     "codex_ca_certificate", "curl_ca_bundle", "git_ssl_cainfo", "node_extra_ca_certs",
     "node_use_system_ca", "requests_ca_bundle", "ssl_cert_dir", "ssl_cert_file"});

Environment kept_variables(const ServiceRequest& request) {
  Environment kept = request.environment;
  std::erase_if(kept, [](const auto& variable) {
    return std::ranges::find(kKept, lower_ascii(variable.first)) == kKept.end();
  });
  kept["SPOKE_HOME"] = request.home;
  return kept;
}

std::string variable_or(const ServiceRequest& request, const char* name,
                        const std::string& otherwise) {
  const auto found = request.environment.find(name);
  return found == request.environment.end() || found->second.empty() ? otherwise : found->second;
}

Result<> check_plain(const std::string& what, const std::string& text) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  if (is_utf8(text) && std::ranges::none_of(text, is_control)) return {};
  return fail(Errc::invalid_request, fmt::format("{} cannot go into a service", what),
              "it holds a control character, or is not UTF-8");
}

std::string replaced(std::string_view text, const std::map<char, std::string_view>& spellings) {
  std::string result;
  for (const char c : text) {
    const auto found = spellings.find(c);
    result += found == spellings.end() ? std::string_view(&c, 1) : found->second;
  }
  return result;
}

// In ASCII, which reads the same in whatever encoding the reader assumes.
std::string xml_text(const std::string& text) {
  std::string result;
  for (const char32_t c : utf8::utf8to32(text)) {
    const bool plain = c < 0x80 && c != '<' && c != '>' && c != '&';
    result += plain ? std::string(1, static_cast<char>(c))
                    : fmt::format("&#{};", static_cast<std::uint32_t>(c));
  }
  return result;
}

std::string unit_word(const std::string& text) {
  return fmt::format("\"{}\"", replaced(text, {{'\\', "\\\\"}, {'"', "\\\""}, {'%', "%%"}}));
}

Result<ServiceDefinition> for_systemd(const ServiceRequest& request, const Environment& variables) {
  if (request.program.find_first_of("\"'\\") != std::string::npos) {
    return fail(Errc::invalid_request,
                "systemd runs no program with a quote or a backslash in its path",
                "install `spoke` elsewhere, such as in /usr/local/bin");
  }
  std::string settings;
  for (const auto& [name, value] : variables) {
    settings += fmt::format("Environment={}\n", unit_word(fmt::format("{}={}", name, value)));
  }
  // The colon keeps a $ in the path as it is. With `mixed`, only the node gets SIGTERM, so that it
  // reports its runs as interrupted.
  const std::string unit = fmt::format(R"([Unit]
Description=Spoke node

[Service]
ExecStart={} node
{}KillMode=mixed
Restart=on-failure
RestartSec=10

[Install]
WantedBy=default.target
)",
                                       unit_word(":" + request.program), settings);
  const std::string name = "spoke-node.service";
  const std::string config =
      variable_or(request, "XDG_CONFIG_HOME", request.user_home + "/.config");
  return ServiceDefinition{
      .files = {{fmt::format("{}/systemd/user/{}", config, name), unit}},
      .enable = {{"systemctl", "--user", "daemon-reload"}, {"systemctl", "--user", "enable", name}},
      .start = {{"systemctl", "--user", "restart", name}},
      .disable = {{"systemctl", "--user", "disable", "--now", name}},
      .advice =
          "Its log is in `journalctl --user -u spoke-node`. To keep it running while you are\n"
          "logged out, run `loginctl enable-linger`."};
}

ServiceDefinition for_launchd(const ServiceRequest& request, const Environment& variables) {
  std::string settings;
  for (const auto& [name, value] : variables) {
    settings += fmt::format("    <key>{}</key><string>{}</string>\n", name, xml_text(value));
  }
  const std::string list = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>spoke.node</string>
  <key>ProgramArguments</key><array><string>{0}</string><string>node</string></array>
  <key>EnvironmentVariables</key>
  <dict>
{1}  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardErrorPath</key><string>{2}</string>
</dict>
</plist>
)",
                                       xml_text(request.program), settings, xml_text(request.log));
  const std::string path = request.user_home + "/Library/LaunchAgents/spoke.node.plist";
  // Unlike `bootout`, `unload` succeeds for what is not loaded.
  return {.files = {{path, list}},
          .start = {{"launchctl", "unload", path}, {"launchctl", "load", "-w", path}},
          .disable = {{"launchctl", "unload", path}},
          .advice = fmt::format("Its log is {}.", request.log)};
}

// A task can set no variable, keep no log and restart no program, so it runs this.
Result<std::string> batch_file(const ServiceRequest& request, const Environment& variables) {
  const auto literal = [](const std::string& text) { return replaced(text, {{'%', "%%"}}); };
  std::string lines = "@echo off\nchcp 65001 >nul\n";
  for (const auto& [name, value] : variables) {
    if (lower_ascii(name) == "path") continue;  // A task gets the user's current PATH anyway.
    if (value.find('"') != std::string::npos) {
      return fail(Errc::invalid_request, name + " cannot go into a service", "it holds a quote");
    }
    lines += fmt::format("set \"{}={}\"\n", name, literal(value));
  }
  lines += fmt::format(R"(:start
"{}" node 2>>"{}"
if %errorlevel% equ 0 exit /b
timeout /t 10 /nobreak >nul
goto start
)",
                       literal(request.program), literal(request.log));
  return replaced(lines, {{'\n', "\r\n"}});
}

Result<ServiceDefinition> for_task_scheduler(const ServiceRequest& request,
                                             const Environment& variables) {
  const std::string user = fmt::format("{}\\{}", variable_or(request, "USERDOMAIN", "."),
                                       variable_or(request, "USERNAME", ""));
  SPOKE_CHECK(check_plain("USERNAME", user));
  SPOKE_TRY(script, batch_file(request, variables));
  // The script is named from its directory, so no path passes through cmd's command line.
  // conhost --headless gives it a console without a window.
  const std::string task = fmt::format(R"(<?xml version="1.0"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{0}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="User"><UserId>{0}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>StopExisting</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="User">
    <Exec>
      <Command>%SystemRoot%\System32\conhost.exe</Command>
      <Arguments>--headless cmd.exe /d /v:off /c .\service.cmd</Arguments>
      <WorkingDirectory>{1}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
)",
                                       xml_text(user), xml_text(request.home));
  const std::string path = request.home + "\\service.xml";
  // All users' tasks share one folder.
  const std::string name = "Spoke node of " + variable_or(request, "USERNAME", "");
  return ServiceDefinition{.files = {{path, task}, {request.home + "\\service.cmd", script}},
                           .enable = {{"schtasks", "/Create", "/F", "/TN", name, "/XML", path}},
                           .start = {{"schtasks", "/Run", "/TN", name}},
                           .disable = {{"schtasks", "/Delete", "/F", "/TN", name}},
                           .advice = fmt::format("Its log is {}.", request.log)};
}

}  // namespace

ServiceManager own_service_manager() {
  return ServiceManager::SPOKE_SERVICE_MANAGER;
}

Result<ServiceDefinition> define_service(ServiceManager manager, const ServiceRequest& request) {
  const Environment variables = kept_variables(request);
  SPOKE_CHECK(check_plain("the path of `spoke`", request.program));
  for (const auto& [name, value] : variables) SPOKE_CHECK(check_plain(name, value));
  if (manager == ServiceManager::systemd) return for_systemd(request, variables);
  if (manager == ServiceManager::launchd) return for_launchd(request, variables);
  return for_task_scheduler(request, variables);
}

}  // namespace spoke::node
