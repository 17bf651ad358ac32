#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "node/share/origin_socket.hpp"

namespace spoke::node {
namespace {

constexpr std::uint16_t kNamedTunnelPort = 7481;

}  // namespace

// cloudflared never outlives our hold on the port: its job object ends it with this process.
OriginSocket listen_as_origin(net::EventLoop& loop, const OriginOptions& options) {
  using Tcp = boost::asio::ip::tcp;
  const Tcp::endpoint address(boost::asio::ip::address_v4::loopback(),
                              options.is_named ? kNamedTunnelPort : 0);
  Tcp::acceptor acceptor(loop.context(), address, false);
  const std::string service =
      "http://127.0.0.1:" + std::to_string(acceptor.local_endpoint().port());
  return {std::move(acceptor), service};
}

}  // namespace spoke::node
