#include "shared/api/invite_link.hpp"

#include <fmt/core.h>

#include "shared/api/devices.hpp"
#include "shared/base/text.hpp"

namespace spoke {
namespace {

constexpr std::string_view kPath = "/join#";
constexpr std::string_view kInFragment =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
constexpr std::size_t kFingerprintLength = 43;

// `text` loses what is returned.
std::vector<std::string> take_parts(std::string_view& text) {
  const std::string_view parts = text.substr(0, text.find_first_not_of(kInFragment));
  text.remove_prefix(parts.size());
  return split(parts, ".");
}

Failure damaged() {
  return fail(Errc::invalid_request, "the invite link is cut short or damaged",
              "copy the whole link, with everything after the #");
}

}  // namespace

std::string format_invite(const InviteLink& link) {
  return fmt::format(
      "{}{}{}.{}{}{}", link.base, kPath, link.secret, link.fingerprint,
      link.tls_fingerprint ? "." + *link.tls_fingerprint : "",
      link.maker ? fmt::format("~{}.{}", link.maker->device.value, link.maker->secret) : "");
}

Result<InviteLink> parse_invite(std::string_view text) {
  const auto path = text.find(kPath);
  const auto scheme_end = text.substr(0, path).rfind("://");
  const auto start = text.rfind("http", scheme_end);
  if (path == std::string_view::npos || scheme_end > path || start > path) {
    return fail(Errc::invalid_request, "this is not an invite link",
                "a link looks like https://HOST/join#SECRET; `spoke invite` makes one");
  }
  auto fragment = text.substr(path + kPath.size());
  const auto parts = take_parts(fragment);
  if (parts.size() < 2 || parts.size() > 3 || parts[1].size() != kFingerprintLength ||
      parts.back().size() != kFingerprintLength) {
    return damaged();
  }
  InviteLink link{.base = std::string(text.substr(start, path - start)),
                  .secret = parts[0],
                  .fingerprint = parts[1],
                  .tls_fingerprint = parts.size() == 3 ? std::optional(parts[2]) : std::nullopt};
  if (!fragment.starts_with('~')) return link;
  fragment.remove_prefix(1);
  const auto maker = take_parts(fragment);
  if (maker.empty()) return link;  // The ~ belongs to the text around the link.
  if (maker.size() != 2 || !is_well_formed(DeviceId{maker[0]}) ||
      maker[1].size() != kPairingSecretLength) {
    return damaged();
  }
  link.maker = {{maker[0]}, maker[1]};
  return link;
}

}  // namespace spoke
