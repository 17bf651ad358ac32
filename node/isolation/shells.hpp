#pragma once

#include "node/isolation/isolation.hpp"
#include "shared/base/time.hpp"

namespace spoke::node {

// Writes a program, named `bash`, into a new directory. It runs bash in the sandbox with exactly
// these variables, in the run's directory unless it was started elsewhere within the run's root.
Result<Path> write_sandboxed_shell(const Path& directory, const Isolation& isolation,
                                   const Sandbox& sandbox, const Environment& variables,
                                   const Environment& owners);

// Writes the `Shells` into `directory`, and what they run into the run's scratch directory. Without
// a sandbox, an approved command acts as the owner, and so does any command if `is_full_level`.
Result<Shells> write_shells(const Isolation& isolation, const Path& directory, bool is_full_level,
                            const Environment& owners);

// For a run that is not isolated. Writes a program into the directory that runs an admitted command
// as the owner, and refuses any other. The path is empty on a system without /bin/sh.
Result<Path> write_refusing_shell(const Path& directory);

// Lets the next command with exactly this text through as approved. The directory is that of the
// refusing shell, or `Isolation::scratch` for `Shells::choosing`.
Result<> admit_command(const Path& directory, const std::string& command);

// Writes a `git` that does nothing into the directory.
Result<> write_stub_git(const Path& directory);

// These run a command, in an empty sandbox or through the shell, and check that a directory outside
// is closed to it. They block for some milliseconds.
Result<> probe_sandbox(const Environment& environment);
Result<> verify_shell_is_confined(const Path& shell);

// `probe_sandbox`, for a caller that asks often. An answer stands for a few seconds.
class SandboxCheck {
 public:
  Result<> check(const Environment& environment);

 private:
  std::map<std::string, std::pair<TimePoint, Result<>>> by_search_path_;
};

}  // namespace spoke::node
