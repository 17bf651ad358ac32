#include "shared/net/curl_pins.hpp"

#include "shared/crypto/base64.hpp"

namespace spoke::net {

std::string curl_pins(const Pins& pins) {
  std::string list;
  for (const auto& pin : pins) {
    list += list.empty() ? "sha256//" : ";sha256//";
    list += to_base64(from_base64url(pin).value_or(""));
  }
  return list;
}

}  // namespace spoke::net
