#pragma once

#include <array>

#include "node/process/process.hpp"

// POSIX has no job objects, so each program gets a keeper: a fork of ours that starts it, outlives
// it and ends whatever it leaves. The keeper watches a socket to us, which also closes if we die.
//
// All of this runs between fork and exec in a threaded process, so none of it may allocate.
namespace spoke::node {

struct Image {
  const char* program = nullptr;
  char* const* arguments = nullptr;
  char* const* environment = nullptr;
  const char* directory = nullptr;
};

// Standard input, output and error; a pipe that gets errno if the program cannot start; and the
// lifeline, the keeper's socket to us, which gets the program's wait status. From us it carries a
// bool for each change of whether the program is idle.
using Descriptors = std::array<int, 5>;

[[noreturn]] void keep(const Image& image, const Descriptors& descriptors, Duration grace);

// Starts the program in a session of its own, with no keeper and no parent.
[[noreturn]] void detach(const Image& image, const Descriptors& descriptors);

// What differs between systems. Only Linux can follow an orphan that has left its process group.
void close_descriptors_from(int first);
void adopt_orphans();
void die_with_parent();
void signal_descendants(int signal, int except_group);

// Called by us, and not by the keeper.
Leftovers leftovers_of(int keeper);

}  // namespace spoke::node
