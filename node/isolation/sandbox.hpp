#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/os/system.hpp"

// The operating system's sandbox: bubblewrap on Linux, Seatbelt on macOS, none on Windows.
namespace spoke::node {

// It starts with `system_paths()` and nothing else. Paths are real, and the same inside.
//
// Nothing may be named inside a writable path: a run could put a link on the way to it.
struct Sandbox {
  std::vector<Path> readable;
  std::vector<Path> writable;
  std::vector<Path> hidden;  // Taken out of a readable path again.
  std::vector<Path> sockets;

  // A program that starts in the sandbox may write here, and nobody outside need see that.
  Path throwaway;

  // Inside, the first of these is a link to the second, where the system can do that.
  std::optional<std::pair<Path, Path>> alias;

  // The way to the allowed hosts. Inside, it is at this port of 127.0.0.1.
  struct Proxy {
    std::uint16_t port = 0;
    Path socket;
  };
  std::optional<Proxy> proxy;
  bool whole_network = false;
};

// The programs, libraries and settings that every user of this system shares.
std::vector<Path> system_paths();

// The words to put before a command. It keeps the directory and the environment that it is started
// with. `environment` is where the sandbox's own programs are looked for.
Result<std::vector<std::string>> sandbox_prefix(const Sandbox& sandbox,
                                                const Environment& environment);

// What to do when a sandbox that is installed fails to start.
std::string sandbox_advice();

}  // namespace spoke::node
