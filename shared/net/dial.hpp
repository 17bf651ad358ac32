#pragma once

#include <functional>
#include <memory>

#include "shared/net/address.hpp"
#include "shared/net/event_loop.hpp"
#include "shared/net/tls.hpp"

namespace spoke::net {

class Stream;

using OnDialled = std::function<void(Result<std::shared_ptr<Stream>>)>;

// Connects to the first of the host's addresses that answers, or through the environment's proxy
// if there is one, and for https verifies the server.
// `done` is called once, later, and within a fixed deadline.
void dial(EventLoop& loop, const Url& url, const Pins& pins, OnDialled done);

using AddressCheck = std::function<bool(const std::string& ip_address)>;

// Connects only to an address that passes the check. It uses no proxy, which would look the name up
// for itself.
void dial_checked(EventLoop& loop, const Url& url, AddressCheck is_allowed, OnDialled done);

}  // namespace spoke::net
