#include "node/isolation/hosts.hpp"

#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

// The head of a request that a sandboxed command sends to its proxy.
namespace spoke::node {
namespace {

using testing::require;

void check(std::string_view input) {
  if (const auto pattern = parse_host_pattern(input)) {
    require(parse_host_pattern(*pattern) == *pattern, "a stored pattern reads the same again");
  }
  const auto request = parse_proxy_request(input);
  if (!request) return;
  if (is_allowed_host({"*.example.com"}, request->target.host)) {
    require(lower_ascii(request->target.host).ends_with(".example.com") &&
                printable_line(request->target.host) == request->target.host,
            "an allowed host is plainly under its pattern");
  }
  if (request->is_tunnel) return;
  require(request->forward.find("\r\n\r\n") == request->forward.size() - 4,
          "one head goes on, and no second request within it");
}

}  // namespace
}  // namespace spoke::node

SPOKE_FUZZ(spoke::node::check)
