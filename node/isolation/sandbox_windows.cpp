#include "node/isolation/sandbox.hpp"

namespace spoke::node {

std::vector<Path> system_paths() {
  return {};
}

Result<std::vector<std::string>> sandbox_prefix(const Sandbox& /*sandbox*/,
                                                const Environment& /*environment*/) {
  return fail(Errc::unavailable, "Spoke has no sandbox for Windows", sandbox_advice());
}

std::string sandbox_advice() {
  return "run the node and the agent in WSL 2";
}

}  // namespace spoke::node
