#pragma once

#include <vector>

#include "shared/os/system.hpp"

namespace spoke::node {

// What a sandbox needs, beyond the system's own directories, for the programs on the owner's PATH.
struct Toolchains {
  std::vector<Path> paths;
  std::vector<Path> hidden;  // Within those.
  Environment variables;     // PATH, and those that say where a toolchain is.
};

struct PrivatePlaces {
  Path home;
  std::vector<Path> closed;  // The owner's project and SPOKE_HOME: nothing in them is a toolchain.
};

// It takes a directory of programs and the libraries beside it, and never the directory around
// them: ~/.cargo has the owner's token next to its `bin`.
Toolchains find_toolchains(const Environment& environment, const PrivatePlaces& places);

// The same for one program.
std::vector<Path> installation_of(const Path& program, const PrivatePlaces& places);

}  // namespace spoke::node
