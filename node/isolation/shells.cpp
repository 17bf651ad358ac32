#include "node/isolation/shells.hpp"

#include <fmt/core.h>

#include "node/isolation/git.hpp"
#include "node/isolation/paths.hpp"
#include "shared/base/id.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSystemShell = "/bin/sh";
constexpr const char* kTickets = "admitted";

std::string quote(const Path& path) {
  return command_line({path.string()});
}

Result<Path> write_script(const Path& path, const std::string& body) {
  fs::create_directories(path.parent_path());
  SPOKE_CHECK(write_program(path, fmt::format("#!{}\n{}", kSystemShell, body)));
  return path;
}

std::string go_to_directory(const Isolation& isolation) {
  return fmt::format("case $(pwd -P)/ in {}/*) ;; *) cd {} || exit 126 ;; esac\n",
                     quote(isolation.root), quote(isolation.directory));
}

std::string real_shell() {
  return path_exists("/bin/bash") ? "/bin/bash" : kSystemShell;
}

constexpr const char* kRefusal = "echo 'Your owner has not approved this command.' >&2\nexit 126\n";

// A ticket is a file that holds one approved command. It ends in a full stop, because the shell
// drops the line ends at the end of a file. `otherwise` is the script for a command without one.
// NixOS has no /bin/cat.
Result<Path> write_choosing_shell(const Path& directory, const Path& approved,
                                  const std::string& otherwise) {
  fs::create_directories(directory / kTickets);
  return write_script(
      directory / "choosing/bash",
      fmt::format(R"sh(system() ( PATH=/usr/bin:/bin:/run/current-system/sw/bin; "$@" )
for ticket in {}/*; do
  if [ -f "$ticket" ] && [ "$1 $(system cat "$ticket")" = "-c $2." ] && system rm "$ticket"; then
    exec {} "$@"
  fi
done
{})sh",
                  quote(directory / kTickets), quote(approved), otherwise));
}

std::string hand_to(const Path& shell) {
  return fmt::format("exec {} \"$@\"\n", quote(shell));
}

std::string exports_of(const Environment& variables) {
  std::string lines;
  for (const auto& [name, value] : variables) {
    lines += fmt::format("export {}={}\n", name, command_line({value}));
  }
  return lines;
}

// `outside` is a directory, so a command that cannot list it is confined.
Result<> verify_confined(Words command, const Path& outside) {
  command.emplace_back("-c");
  command.push_back(fmt::format(
      "/bin/ls /usr >/dev/null && ! /bin/ls {} >/dev/null 2>&1 && echo confined", quote(outside)));
  SPOKE_TRY(printed, run_to_end({command, "/"}, {}));
  if (printed.code == 0 && printed.out == "confined\n") return {};
  const std::string words = printable_line(trim(printed.err));
  return fail(Errc::unavailable,
              words.empty() ? "the sandbox does not confine commands"
                            : "the sandbox does not start: " + words,
              sandbox_advice());
}

}  // namespace

// The variables are in a file, where no list of processes shows them, and the sandbox's own
// process never has the provider's.
Result<Path> write_sandboxed_shell(const Path& directory, const Isolation& isolation,
                                   const Sandbox& sandbox, const Environment& variables,
                                   const Environment& owners) {
  SPOKE_TRY(prefix, sandbox_prefix(sandbox, owners));
  std::string body = go_to_directory(isolation) + "unset OLDPWD\n" + exports_of(variables);
  body += fmt::format("exec {} {} \"$@\"\n", command_line(prefix), real_shell());
  SPOKE_TRY(enter, write_script(directory / "enter", body));
  return write_script(directory / "bash", fmt::format("exec /usr/bin/env -i {} {} \"$@\"\n",
                                                      kSystemShell, quote(enter)));
}

Result<Shells> write_shells(const Isolation& isolation, const Path& directory, bool is_full_level,
                            const Environment& owners) {
  if (!path_exists(kSystemShell)) return Shells{};
  const Path unasked = isolation.scratch / "unasked";
  const Path approved = isolation.scratch / "approved";
  Shells shells{unasked / "bash", approved / "bash"};
  if (isolation.sandboxed) {
    Sandbox wider = isolation.sandbox;
    wider.writable.push_back(isolation.root);
    SPOKE_CHECK(
        write_sandboxed_shell(unasked, isolation, isolation.sandbox, isolation.variables, owners));
    SPOKE_CHECK(write_sandboxed_shell(approved, isolation, wider, isolation.variables, owners));
  } else {
    // A warm process still has the variables of the run that started it.
    Environment ours = isolation.variables;
    std::erase_if(ours, [](const auto& each) { return !each.first.starts_with("SPOKE_"); });
    ours["PATH"] = search_path_of(owners);
    const std::string plain = fmt::format("{}{}exec {} \"$@\"\n", go_to_directory(isolation),
                                          exports_of(ours), real_shell());
    SPOKE_CHECK(write_script(shells.approved, plain));
    SPOKE_CHECK(write_script(shells.unasked, is_full_level ? plain : kRefusal));
  }
  SPOKE_TRY(choosing,
            write_choosing_shell(isolation.scratch, shells.approved, hand_to(shells.unasked)));
  shells.choosing = choosing;
  for (Path* const shell : {&shells.unasked, &shells.approved, &shells.choosing}) {
    SPOKE_TRY(lasting, write_script(directory / shell->lexically_relative(isolation.scratch),
                                    hand_to(*shell)));
    *shell = lasting;
  }
  return shells;
}

Result<Path> write_refusing_shell(const Path& directory) {
  if (!path_exists(kSystemShell)) return Path();
  return write_choosing_shell(directory, real_shell(), kRefusal);
}

Result<> admit_command(const Path& directory, const std::string& command) {
  if (!path_exists(kSystemShell)) return {};
  return write_file(directory / kTickets / new_id("ticket"), command + ".");
}

Result<> write_stub_git(const Path& directory) {
  SPOKE_CHECK(
      write_script(directory / "git", "echo 'fatal: not a git repository' >&2\nexit 128\n"));
  return {};
}

Result<> probe_sandbox(const Environment& environment) {
  SPOKE_TRY(command, sandbox_prefix({}, environment));
  command.emplace_back(kSystemShell);
  return verify_confined(command, "/var/");
}

Result<> SandboxCheck::check(const Environment& environment) {
  auto& [checked_at, answer] = by_search_path_[search_path_of(environment)];
  if (std::chrono::abs(current_time() - checked_at) > std::chrono::seconds(5)) {
    answer = probe_sandbox(environment);
    checked_at = current_time();
  }
  return answer;
}

Result<> verify_shell_is_confined(const Path& shell) {
  return verify_confined({shell.string()}, shell.parent_path());
}

}  // namespace spoke::node
