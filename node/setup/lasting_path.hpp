#pragma once

#include "shared/os/system.hpp"

namespace spoke::node {

// The path of `spoke` to write into other programs' settings. An upgrade keeps a link and replaces
// its target, so this is the link that `spoke` was started by, or the one on PATH, if there is one.
Path lasting_path(const Environment& environment);

}  // namespace spoke::node
