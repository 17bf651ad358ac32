#include "node/process/process.hpp"

#include <fmt/core.h>

namespace spoke::node {

std::string describe(const Exit& exit) {
  return exit.code ? fmt::format("exited with code {}", *exit.code)
                   : fmt::format("was ended by signal {}", exit.signal);
}

}  // namespace spoke::node
