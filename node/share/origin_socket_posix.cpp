#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>

#include "node/share/origin_socket.hpp"

namespace spoke::node {

OriginSocket listen_as_origin(net::EventLoop& loop, const OriginOptions& options) {
  const Path path = std::filesystem::absolute(options.directory / "hub.sock");
  const boost::asio::local::stream_protocol::endpoint address(path.string());
  std::filesystem::remove(path);  // The last share's.
  return {{loop.context(), AnyProtocol::endpoint(address), false}, "unix:" + path.string()};
}

}  // namespace spoke::node
