#include <fmt/core.h>

#include <array>
#include <map>

#include "node/isolation/git.hpp"
#include "node/isolation/paths.hpp"
#include "node/isolation/sandbox.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

constexpr std::array kSystem{"/usr",   "/bin",   "/sbin",      "/lib",
                             "/lib32", "/lib64", "/nix/store", "/sys/devices/system/cpu"};

// Not all of /etc: it has proxies' passwords and, for root, every key of the machine.
constexpr std::array kSettings{
    "alternatives", "fonts",         "group",           "hosts",         "ld.so.cache",
    "localtime",    "mime.types",    "nsswitch.conf",   "os-release",    "passwd",
    "protocols",    "services",      "ssl/cert.pem",    "ssl/certs",     "ssl/openssl.cnf",
    "pki/ca-trust", "pki/tls/certs", "ca-certificates", "debian_version"};

// The start of a name in /etc, for languages whose packages keep a part of themselves there.
constexpr std::array kLanguages{"java", "perl", "php", "python3", "maven/m2.conf", "maven/logging"};

constexpr const char* kProxySocket = "/run/spoke-proxy";

Result<std::string> locate(const char* program, const char* package,
                           const Environment& environment) {
  const auto found = find_program({{program}, "/", environment});
  if (found) return real_path(*found).string();
  return fail(Errc::unavailable, fmt::format("{} is not installed", package),
              fmt::format("install it, as with `sudo apt install {}`", package));
}

// Paths sort with each directory before what is in it, which is the order to mount them in.
std::map<Path, Words> mounts_of(const Sandbox& sandbox) {
  std::map<Path, Words> mounts{{"/tmp", {"--tmpfs"}}};
  for (const Path& path : system_paths()) {
    const bool is_shortcut = path.parent_path() == "/" && is_link(path);
    mounts[path] = is_shortcut ? Words{"--symlink", std::filesystem::read_symlink(path)}
                               : Words{"--ro-bind", path};
  }
  if (sandbox.whole_network) mounts["/etc/resolv.conf"] = {"--ro-bind-try", "/etc/resolv.conf"};
  for (const Path& path : sandbox.readable) mounts[path] = {"--ro-bind-try", path};
  for (const Path& path : sandbox.sockets) mounts[path] = {"--ro-bind", path};
  for (const Path& path : sandbox.hidden) {
    mounts[path] =
        std::filesystem::is_directory(path) ? Words{"--tmpfs"} : Words{"--ro-bind", "/dev/null"};
  }
  for (const Path& path : sandbox.writable) mounts[path] = {"--bind", path};
  if (!sandbox.throwaway.empty()) mounts[sandbox.throwaway] = {"--tmpfs"};
  if (sandbox.alias) mounts[sandbox.alias->first] = {"--symlink", sandbox.alias->second};
  if (sandbox.proxy) mounts[kProxySocket] = {"--ro-bind", sandbox.proxy->socket};
  return mounts;
}

// The sandbox has a loopback of its own, on which socat stands in for the proxy. The second socat
// waits until the first listens.
Words bridge_to_proxy(const std::string& socat, std::uint16_t port) {
  return {
      "/bin/sh", "-c",
      fmt::format(R"(("$0" TCP-LISTEN:{0},bind=127.0.0.1,fork UNIX-CONNECT:{1} >/dev/null 2>&1 &)
"$0" -u /dev/null TCP:127.0.0.1:{0},retry=1000,interval=0.002 && exec "$@")",
                  port, kProxySocket),
      socat};
}

}  // namespace

std::vector<Path> system_paths() {
  std::vector<Path> paths(kSystem.begin(), kSystem.end());
  for (const char* name : kSettings) paths.push_back(Path("/etc") / name);
  for (const char* start : kLanguages) {
    const Path pattern = Path("/etc") / start;
    for (const Path& path : entries_of(pattern.parent_path())) {
      if (path.string().starts_with(pattern.string())) paths.push_back(path);
    }
  }
  std::erase_if(paths, [](const Path& path) { return !path_exists(path); });
  return paths;
}

Result<Words> sandbox_prefix(const Sandbox& sandbox, const Environment& environment) {
  SPOKE_TRY(bwrap, locate("bwrap", "bubblewrap", environment));
  Words words{bwrap,           "--unshare-all", "--die-with-parent",
              "--new-session", "--cap-drop",    "ALL",
              "--proc",        "/proc",         "--dev",
              "/dev"};
  if (sandbox.whole_network) words.emplace_back("--share-net");
  for (const auto& [path, how] : mounts_of(sandbox)) {
    words.insert(words.end(), how.begin(), how.end());
    words.push_back(path);
  }
  // Otherwise a write beside a mount would seem to work, and be lost.
  words.insert(words.end(), {"--remount-ro", "/", "--"});
  if (!sandbox.proxy) return words;
  SPOKE_TRY(socat, locate("socat", "socat", environment));
  std::ranges::move(bridge_to_proxy(socat, sandbox.proxy->port), std::back_inserter(words));
  return words;
}

std::string sandbox_advice() {
  return "let bubblewrap make user namespaces: on Ubuntu, `sudo apt install apparmor-profiles`, "
         "then "
         "`sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/` and "
         "`sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`; in a container, its "
         "runtime has to allow them";
}

}  // namespace spoke::node
