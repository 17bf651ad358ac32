#pragma once

#include "node/providers/provider.hpp"

namespace spoke::node {

// Any program as an agent: the request on stdin, the answer on stdout, failure by exit code.
extern const Provider kCommandProvider;

}  // namespace spoke::node
