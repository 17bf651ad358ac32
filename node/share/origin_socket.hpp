#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/generic/stream_protocol.hpp>

#include "node/share/origin.hpp"

namespace spoke::node {

using AnyProtocol = boost::asio::generic::stream_protocol;

struct OriginSocket {
  boost::asio::basic_socket_acceptor<AnyProtocol> acceptor;
  std::string service;
  std::shared_ptr<void> directory;  // Removes a temporary one when it is destroyed.
};

// Throws boost::system::system_error.
OriginSocket listen_as_origin(net::EventLoop& loop, const OriginOptions& options);

}  // namespace spoke::node
