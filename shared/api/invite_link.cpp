#include "shared/api/invite_link.hpp"

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace spoke {
namespace {

constexpr std::string_view kPath = "/join#";
constexpr std::string_view kInFragment =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
constexpr std::size_t kFingerprintLength = 43;

}  // namespace

std::string format_invite(const InviteLink& link) {
  return fmt::format("{}{}{}.{}{}", link.base, kPath, link.secret, link.fingerprint,
                     link.tls_fingerprint ? "." + *link.tls_fingerprint : "");
}

Result<InviteLink> parse_invite(std::string_view text) {
  const auto path = text.find(kPath);
  const auto scheme_end = text.substr(0, path).rfind("://");
  const auto start = text.rfind("http", scheme_end);
  if (path == std::string_view::npos || scheme_end > path || start > path) {
    return fail(Errc::invalid_request, "this is not an invite link",
                "a link looks like https://HOST/join#SECRET; `spoke invite` makes one");
  }
  const auto fragment = text.substr(path + kPath.size());
  const auto parts = split(fragment.substr(0, fragment.find_first_not_of(kInFragment)), ".");
  if (parts.size() < 2 || parts.size() > 3 || parts[1].size() != kFingerprintLength ||
      parts.back().size() != kFingerprintLength) {
    return fail(Errc::invalid_request, "the invite link is cut short or damaged",
                "copy the whole link, with everything after the #");
  }
  return InviteLink{.base = std::string(text.substr(start, path - start)),
                    .secret = parts[0],
                    .fingerprint = parts[1],
                    .tls_fingerprint = parts.size() == 3 ? std::optional(parts[2]) : std::nullopt};
}

}  // namespace spoke
