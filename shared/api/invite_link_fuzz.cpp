#include "shared/api/invite_link.hpp"

#include "shared/testing/fuzzing.hpp"

namespace spoke {
namespace {

using testing::require;

void check(std::string_view text) {
  const auto link = parse_invite(text);
  if (!link) return require(link.error().hint.has_value(), "a refusal says what to do");
  require(!link->secret.empty() && link->fingerprint.size() == 43, "a link has all its parts");
  require(link->base.find("://") != std::string::npos, "a link's base is a URL");
  const std::string plain = format_invite(*link);
  for (const std::string& pasted : {plain, fmt::format("Join at \"{}\".\r\n", plain)}) {
    const auto again = parse_invite(pasted);
    require(again && format_invite(*again) == plain, "a link survives being passed on");
  }
}

}  // namespace
}  // namespace spoke

SPOKE_FUZZ(spoke::check)
