#pragma once

#include "shared/net/event_loop.hpp"
#include "shared/os/files.hpp"

namespace spoke::net {
class Stream;
}

// Unix sockets, by which the CLIs are reached. On Windows each of these fails.
namespace spoke::node {

// Connects, writes all of `bytes` and closes, within a few seconds.
Result<> write_to_socket(const Path& socket, std::string_view bytes);

Result<std::shared_ptr<net::Stream>> connect_to_socket(net::EventLoop& loop, const Path& socket);

// Whether a program listens on this port of 127.0.0.1. It is sent nothing.
bool is_listening(std::uint16_t port);

}  // namespace spoke::node
