#pragma once

#include "node/providers/provider.hpp"

namespace spoke::node {

// Any program as an agent: the request on stdin, the answer on stdout, failure by exit code.
extern const Provider kCommandProvider;

// The words as a person would type them into a shell.
std::string command_line(const std::vector<std::string>& words);

}  // namespace spoke::node
