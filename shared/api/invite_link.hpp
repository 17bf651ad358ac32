#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/base/error.hpp"
#include "shared/base/id.hpp"

namespace spoke {

inline constexpr std::size_t kPairingSecretLength = 22;

// What a device adds to a link for its owner's next device. It must never reach the hub.
struct LinkMaker {
  DeviceId device;
  std::string secret;
};

// BASE/join#SECRET.FINGERPRINT[.TLS_FINGERPRINT][~DEVICE.PAIRING_SECRET]
// A browser sends no fragment, so no proxy logs it.
struct InviteLink {
  std::string base;
  std::string secret;
  std::string fingerprint;                     // Of the hub's identity key.
  std::optional<std::string> tls_fingerprint;  // Only if the hub was given a certificate.
  std::optional<LinkMaker> maker;
};

std::string format_invite(const InviteLink& link);

// Takes the link as people paste it: with quotes, brackets, a full stop or words around it.
Result<InviteLink> parse_invite(std::string_view text);

}  // namespace spoke
