#pragma once

#include <string>

#include "node/state/home.hpp"
#include "node/state/memberships.hpp"

// What has to be true, and known, before a hub goes on the internet.
namespace spoke::node {

// The same hub at an https URL. Its plain listener also accepts TLS, and the pinned certificate
// keeps our requests from any other program that takes the port.
Membership by_tls_only(Membership hub);

// The membership, pointed at the hub's plain listener. Fails unless that listener is on this
// machine, holds this hub's key, and accepts us as an admin of `main`.
Result<Membership> check_shareable(const Membership& membership);

// Says what becomes reachable and by whom, and unless `yes` asks whether to go on.
// `hub` is absent if it has yet to be started.
Result<> confirm_share(const Home& home, const std::optional<Membership>& hub,
                       const std::string& beacon, bool yes);

// A fresh invite with its QR code, and how to stop.
void print_welcome(const Membership& hub, std::string_view how_to_stop);

}  // namespace spoke::node
