#pragma once

#include <boost/describe/class.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/time.hpp"

namespace spoke {

// The result of `hub.identify`. The key and signature are DER in base64url.
struct Identification {
  std::string key;
  std::string fingerprint;
  std::vector<std::string> addresses;
  std::string signature;
};
BOOST_DESCRIBE_STRUCT(Identification, (), (key, fingerprint, addresses, signature))

// The text that the signature covers.
std::string identify_statement(std::string_view nonce, const std::vector<std::string>& addresses);

// The hub advertises a share URL only while its holder keeps renewing it, so that a `spoke share`
// that is killed leaves no dead address in invites.
inline constexpr Duration kShareLease = std::chrono::seconds(6);

struct ShareParams {
  std::string holder;
  std::optional<std::string> url;
};
BOOST_DESCRIBE_STRUCT(ShareParams, (), (holder, url))

}  // namespace spoke
