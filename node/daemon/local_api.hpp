#pragma once

#include "node/daemon/daemon.hpp"

namespace spoke::node {

// Any user of the machine, and any web page, can reach a loopback port. So each request needs a
// token, and one from a browser or under another host name is refused whatever it carries.
void serve_local_api(Daemon& daemon, const net::Exchange& exchange);

}  // namespace spoke::node
