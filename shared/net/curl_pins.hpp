#pragma once

#include <string>

#include "shared/net/tls.hpp"

namespace spoke::net {

// As curl takes them after --pinnedpubkey.
std::string curl_pins(const Pins& pins);

}  // namespace spoke::net
