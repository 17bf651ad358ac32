#include "node/terminal/opencode_plugin.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"

namespace spoke::node {

std::string opencode_plugin(const Path& spoke_home) {
  constexpr std::string_view kPlaceholder = R"("SPOKE_SOCKET_DIRECTORY")";
  std::string text =
#include "opencode_plugin.inc"
      ;
  return text.replace(text.find(kPlaceholder), kPlaceholder.size(),
                      dump_json(opencode_sockets(spoke_home).string()));
}

}  // namespace spoke::node
