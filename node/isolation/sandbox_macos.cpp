#include <fmt/core.h>

#include <map>

#include "node/isolation/paths.hpp"
#include "node/isolation/sandbox.hpp"

namespace spoke::node {
namespace {

// Programs cannot start without looking at the directories above their files, so a name and a
// size can be learnt anywhere, but no content and no listing.
constexpr const char* kBasics = R"((version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata pseudo-tty ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write* file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))
)";

constexpr const char* kWholeNetwork = R"((allow network* system-socket)
(allow mach-lookup (global-name "com.apple.trustd.agent") (global-name "com.apple.SystemConfiguration.configd"))
)";

}  // namespace

std::vector<Path> system_paths() {
  std::vector<Path> paths{"/usr",
                          "/bin",
                          "/sbin",
                          "/System/Library",
                          "/System/Volumes/Preboot/Cryptexes",
                          "/Library/Apple",
                          "/Library/Developer",
                          "/Library/Frameworks",
                          "/Library/Java",
                          "/Applications/Xcode.app",
                          "/nix/store",
                          "/private/etc/hosts",
                          "/private/etc/ssl",
                          "/private/var/db/timezone",
                          "/private/var/select"};
  std::erase_if(paths, [](const Path& path) { return !path_exists(path); });
  return paths;
}

// The last rule that matches counts, and paths sort with each directory before what is in it.
// Paths are passed as parameters, so that none is read as a part of the profile.
Result<std::vector<std::string>> sandbox_prefix(const Sandbox& sandbox,
                                                const Environment& /*environment*/) {
  std::map<Path, const char*> rules;
  for (const Path& path : system_paths()) rules[path] = "allow file-read*";
  for (const Path& path : sandbox.readable) rules[path] = "allow file-read*";
  for (const Path& path : sandbox.hidden) rules[path] = "deny file-read-data file-write*";
  for (const Path& path : sandbox.writable) rules[path] = "allow file-read* file-write*";
  if (!sandbox.throwaway.empty())
    rules[sandbox.throwaway] = "allow file-write-data file-write-create";

  std::vector<std::string> words{"/usr/bin/sandbox-exec"};
  const auto parameter = [&words](const Path& path) {
    const std::string name = fmt::format("P{}", words.size());
    words.push_back(fmt::format("-D{}={}", name, path.string()));
    return fmt::format(R"((param "{}"))", name);
  };
  std::string profile = kBasics;
  for (const auto& [path, rule] : rules) {
    profile += fmt::format("({} (subpath {}))\n", rule, parameter(path));
  }
  profile += "(deny file-write-create (vnode-type SYMLINK) (subpath " +
             parameter(sandbox.throwaway.empty() ? "/var/empty" : sandbox.throwaway) + "))\n";
  for (const Path& socket : sandbox.sockets) {
    profile += fmt::format(
        "(allow system-socket (socket-domain AF_UNIX))\n"
        "(allow network-outbound (remote unix-socket (path-literal {})))\n",
        parameter(socket));
  }
  if (sandbox.proxy) {
    profile +=
        fmt::format("(allow network-outbound (remote ip \"localhost:{}\"))\n", sandbox.proxy->port);
  }
  if (sandbox.whole_network) profile += kWholeNetwork;
  words.insert(words.end(), {"-p", profile, "--"});
  return words;
}

std::string sandbox_advice() {
  return "start the node outside any other sandbox: macOS does not nest them";
}

}  // namespace spoke::node
