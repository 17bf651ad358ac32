#include "node/share/launch.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/os/token_file.hpp"

namespace spoke::node {
namespace {

#ifdef _WIN32
constexpr const char* kHowToInstall = "install it with `winget install Cloudflare.cloudflared`";
#elif defined(__APPLE__)
constexpr const char* kHowToInstall = "install it with `brew install cloudflared`";
#else
constexpr const char* kHowToInstall =
    "install the cloudflared package from https://pkg.cloudflare.com, or put the program from "
    "https://github.com/cloudflare/cloudflared/releases on PATH";
#endif

// Variables fill in any flag that is not passed, can replace the origin, and get logged.
// These are in lower case because Windows spells them in several ways.
constexpr auto kInherited =
    std::to_array<std::string_view>({"home", "path", "ssl_cert_dir", "ssl_cert_file", "systemroot",
                                     "temp", "tmp", "tmpdir", "userprofile"});

Environment environment_for_cloudflared(Environment environment) {
  std::erase_if(environment, [](const auto& variable) {
    return !contains(kInherited, lower_ascii(variable.first));
  });
  // An older cloudflared ignores a variable that it does not know, but not a flag.
  environment["TUNNEL_LOG_OUTPUT"] = "json";
  environment["TUNNEL_NO_PRECHECKS"] = "true";
  return environment;
}

Result<std::string> read_token(const Path& file) {
  auto token = read_token_file(file);
  // The path is left out, in case the token itself was given in its place.
  if (!token) {
    return fail(Errc::not_found, "cannot read the tunnel's token file",
                "give the path of a file that holds the token");
  }
  if (token->empty()) return fail(explain(Trouble::token_malformed));
  return token;
}

}  // namespace

Result<Path> find_cloudflared(const TunnelOptions& options) {
  auto program =
      find_program({.command = {options.cloudflared}, .environment = options.environment});
  if (!program) return fail(Errc::not_found, program.error().message, kHowToInstall);
  return program;
}

Result<Launch> prepare_cloudflared(const TunnelOptions& options) {
  SPOKE_TRY(program, find_cloudflared(options));
  // Without this file, ingress rules in the user's own would publish some other service.
  const Path config = std::filesystem::absolute(options.directory / "cloudflared.yml");
  SPOKE_CHECK(make_private_directory(options.directory));
  SPOKE_CHECK(write_file(config, "ingress:\n  - service: " + dump_json(options.origin) + "\n"));

  // HTTP/2, because where UDP is blocked a quick tunnel never falls back from QUIC.
  Launch launch{
      .command = {program.string(), "--no-autoupdate", "tunnel", "--config", config.string(),
                  "--loglevel", "info", "--metrics", "127.0.0.1:0", "--protocol", "http2",
                  "--grace-period", "2s", "--management-diagnostics=false"},
      .environment = environment_for_cloudflared(options.environment),
      .grace = options.timings.kill_after};
  if (options.named) {
    SPOKE_TRY(token, read_token(options.named->token_file));
    launch.environment["TUNNEL_TOKEN"] = token;
    launch.command.emplace_back("run");
  } else {
    // Only --url asks for a quick tunnel, but it cannot name a Unix socket. The rule overrides it.
    launch.command.insert(launch.command.end(), {"--url", "http://unused.invalid"});
  }
  return launch;
}

Result<std::string> named_tunnel_url(const std::string& hostname) {
  constexpr std::string_view kScheme = "https://";
  std::string host = lower_ascii(trim(hostname, "/"));
  if (host.starts_with(kScheme)) host.erase(0, kScheme.size());
  if (host.find('.') == std::string::npos ||
      host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") != std::string::npos) {
    return fail(Errc::invalid_request, "the tunnel's hostname is not like hub.example.com",
                "give the public hostname that the tunnel has in Cloudflare's dashboard");
  }
  return std::string(kScheme) + host;
}

}  // namespace spoke::node
