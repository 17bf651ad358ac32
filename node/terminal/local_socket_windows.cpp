#include "node/terminal/local_socket.hpp"

namespace spoke::node {
namespace {

Failure unsupported() {
  return fail(Errc::unavailable, "Spoke has no way into a terminal on Windows");
}

}  // namespace

Result<> write_to_socket(const Path& /*socket*/, std::string_view /*bytes*/) {
  return unsupported();
}

Result<std::shared_ptr<net::Stream>> connect_to_socket(net::EventLoop& /*loop*/,
                                                       const Path& /*socket*/) {
  return unsupported();
}

bool is_listening(std::uint16_t /*port*/) {
  return false;
}

}  // namespace spoke::node
