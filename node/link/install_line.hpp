#pragma once

#include <string>

#include "shared/net/address.hpp"
#include "shared/net/tls.hpp"

namespace spoke::node {

enum class Syntax { posix, powershell };

// The command that installs `spoke` from a hub and, if `link` is not empty, joins with it.
// hub/web/app/src/people/install-line.ts writes the same.
std::string install_line(Syntax syntax, const net::Url& hub, const net::Pins& pins,
                         const std::string& link = "");

}  // namespace spoke::node
