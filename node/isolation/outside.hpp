#pragma once

#include "node/process/process.hpp"

// For programs that run outside the sandbox with a checkout as their directory, and that must take
// no code from it.
namespace spoke::node {

// From PATH and the variables that say where libraries are. An empty entry is relative too, and
// `X:$LD_LIBRARY_PATH` leaves one.
void drop_relative_entries(Environment& environment);

// A version manager's shim lets files such as .tool-versions choose what it runs. This names the
// program that the shim would run in `safe_directory`, and takes all shims off PATH. Blocks.
Result<> bypass_shims(Launch& launch, const Path& safe_directory);

}  // namespace spoke::node
