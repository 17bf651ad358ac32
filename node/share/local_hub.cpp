#include "node/share/local_hub.hpp"

#include <fmt/core.h>

#include "node/link/hub_address.hpp"
#include "node/state/schema.hpp"
#include "shared/os/terminal.hpp"

namespace spoke::node {
namespace {

constexpr Duration kHubGrace = std::chrono::seconds(15);
constexpr Duration kConnectTimeout = std::chrono::seconds(15);

Failure hub_failure(std::string_view complaints, const Exit& exit) {
  constexpr std::string_view kName = "spoke-hub: ";
  if (complaints.starts_with(kName)) complaints.remove_prefix(kName.size());
  return fail(Errc::unavailable,
              "the hub did not start: " +
                  (complaints.empty() ? "it " + describe(exit) : std::string(trim(complaints))));
}

// The last --listen is not reused by default, because it may open the hub to a network.
Result<> note_listener(const Home& home, const std::string& listen) {
  const std::string last = read_file(home.last_listener()).value_or(listen);
  if (last != listen && last != LocalHubOptions().listen && !last.ends_with(":0")) {
    warn(
        fmt::format("This hub last listened on {0}, and now on {1}. For teammates who joined it "
                    "there, start it with --listen {0}, or have them run `spoke hub-url URL`.",
                    last, listen));
  }
  return write_file(home.last_listener(), listen);
}

}  // namespace

void declare_settings(Settings& settings, LocalHubOptions& options) {
  settings.add("listen", "ADDR", options.listen,
               "The hub's TLS listener; 0.0.0.0:7443 opens it to your network");
  settings.add("http-listen", "ADDR", options.http_listen, "The hub's plain listener");
  settings.add("public-url", "URL", options.public_url, "The address that invites carry");
  declare_settings(settings, options.node);
}

bool own_hub_is_stopped(const Home& home) {
  std::error_code unknown;
  return std::filesystem::exists(home.hub_data(), unknown) && !FileLock::is_held(home.hub_lock());
}

Result<Launch> LocalHub::hub_command(std::vector<std::string> arguments) const {
  Launch launch{{"spoke-hub"}, {}, current_environment(), kHubGrace};
  launch.environment["PATH"].insert(0, own_program().parent_path().string() + kPathSeparator);
  if (!find_program(launch)) {
    return fail(Errc::not_found, "`spoke-hub` is neither beside `spoke` nor on PATH",
                "scripts/install.sh installs both");
  }
  std::ranges::move(arguments, std::back_inserter(launch.command));
  launch.command.insert(launch.command.end(), {"--data", home_.hub_data().string()});
  return launch;
}

// What the hub says as it starts is for operators, so it is shown only if the start fails.
Result<Json> LocalHub::start_hub(const LocalHubOptions& options, const net::StopSignal& signal) {
  SPOKE_TRY(launch, hub_command({"serve", "--json", "--listen", options.listen, "--http-listen",
                                 options.http_listen, "--public-url", options.public_url}));
  if (options.is_for_share) launch.environment.erase("SPOKE_BEACON");
  SPOKE_TRY(process,
            Process::start(loop_, launch,
                           {.on_stdout = [this](std::string_view bytes) { hub_stdout_ += bytes; },
                            .on_stderr =
                                [this](std::string_view bytes) {
                                  if (membership_.token.empty()) {
                                    hub_stderr_ += bytes;
                                  } else {
                                    std::fputs(printable(bytes).c_str(), stderr);
                                  }
                                },
                            .on_exit = [this](const Exit& exit) { hub_exit_ = exit; }}));
  hub_ = std::move(process);
  loop_.run_until([&] { return hub_stdout_.ends_with('\n') || hub_exit_ || signal.raised(); });
  if (signal.raised()) return fail(Errc::unavailable, "stopped before the hub was ready");
  if (hub_exit_) return hub_failure(hub_stderr_, *hub_exit_);
  return parse_json(hub_stdout_);
}

Result<Membership> LocalHub::join(const std::string& url, const std::string& name, bool has_admin) {
  SPOKE_TRY(db, open_state(home_));
  SPOKE_TRY(identity, identify_hub({.url = http_url_}));
  set_hub_url(*db, identity.fingerprint, url);
  for (Membership& known : load_memberships(*db)) {
    if (known.fingerprint == identity.fingerprint && known.workspace == "main" && !known.revoked) {
      return std::move(known);
    }
  }
  const auto invite = [&](const char* flag, const std::string& value) -> Result<InviteLink> {
    SPOKE_TRY(launch, hub_command({"invite", flag, value}));
    SPOKE_TRY(printed, run_briefly(launch.command, launch.environment));
    if (printed.code != 0) return fail(Errc::unavailable, std::string(trim(printed.err)));
    return parse_invite(printed.out);
  };
  auto link = has_admin ? invite("--member", name) : invite("--role", "admin");
  if (has_admin && !link) link = invite("--role", "admin");
  SPOKE_CHECK(link);
  link->base = url;
  return join_hub(*db, *link, name);
}

Result<> LocalHub::start(const LocalHubOptions& options, const net::StopSignal& signal) {
  SPOKE_CHECK(make_private_directory(home_.root()));
  if (FileLock::is_held(home_.hub_lock())) {
    return fail(Errc::conflict, "the hub of " + home_.root().string() + " is already up",
                "`spoke status` shows its address, and `spoke open` signs you in");
  }
  SPOKE_TRY(ready, start_hub(options, signal));
  SPOKE_CHECK(note_listener(home_, options.listen));
  SPOKE_TRY(tls, net::parse_url(ready.value("url", "")));
  SPOKE_TRY(http, net::parse_url(ready.value("httpUrl", "")));
  tls.endpoint = net::from_same_machine(tls.endpoint);
  http.endpoint = net::from_same_machine(http.endpoint);
  http_url_ = to_string(http);
  SPOKE_TRY(membership, join(to_string(tls), options.name.value_or(options.default_name),
                             ready.value("hasAdmin", false)));
  loop_.poll();
  membership_ = std::move(membership);

  SPOKE_TRY(daemon, Daemon::start(loop_, home_, options.node));
  daemon_ = std::move(daemon);
  if (!daemon_) return options.reload_node();
  SPOKE_TRY(workspace, daemon_->workspace(membership_.label));
  loop_.run_until([&] { return workspace->hub().link().state() >= LinkState::online || ended(); },
                  kConnectTimeout);
  return {};
}

Result<> LocalHub::adopt(const LocalHubOptions& options) {
  SPOKE_TRY(http, net::parse_endpoint(options.http_listen));
  http_url_ = to_string(net::Url{false, net::from_same_machine(http)});
  auto joined = join(http_url_, options.name.value_or("operator"), false);
  if (!joined && !joined.error().hint)
    joined.error().hint = "--http-listen names the hub's plain listener";
  SPOKE_CHECK(joined);
  membership_ = std::move(*joined);
  return {};
}

bool LocalHub::ended() const {
  return hub_exit_ || (daemon_ && daemon_->stop_requested());
}

Result<> LocalHub::stop() {
  const std::optional<Exit> early = hub_exit_;
  if (daemon_) daemon_->stop();
  if (hub_) {
    hub_->stop();
    loop_.run_until([this] { return hub_exit_.has_value(); });
  }
  if (!early) return {};
  return fail(Errc::unavailable, "the hub " + describe(*early));
}

}  // namespace spoke::node
