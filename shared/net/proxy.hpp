#pragma once

#include <optional>

#include "shared/net/address.hpp"
#include "shared/os/system.hpp"

namespace spoke::net {

// The proxy that HTTPS_PROXY and NO_PROXY choose for a URL. Loopback is never proxied.
Result<std::optional<Url>> proxy_for(const Url& url, const Environment& environment);

}  // namespace spoke::net
