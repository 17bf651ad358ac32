#pragma once

#include <string>

#include "node/state/home.hpp"
#include "node/state/memberships.hpp"

// What has to be true, and known, before a hub goes on the internet.
namespace spoke::node {

// The plain listener takes TLS too. With this, a program that takes its port is sent no request.
Membership by_tls_only(Membership hub);

// The membership, pointed at the hub's plain listener. Fails unless that listener is on this
// machine, holds this hub's key, and takes us for an admin of `main`.
Result<Membership> check_shareable(const Membership& membership);

// Says what becomes reachable and by whom, and unless `yes` asks whether to go on.
// `hub` is absent if it has yet to be started.
Result<> confirm_sharing(const Home& home, const std::optional<Membership>& hub, bool yes);

// A fresh invite with its QR code, and how to stop.
void print_welcome(const Membership& hub, std::string_view how_to_stop);

}  // namespace spoke::node
