#include <sys/un.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>

#include "node/share/origin_socket.hpp"
#include "shared/base/id.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {

// A named tunnel's route holds the path, so only a quick tunnel can move to a shorter one.
OriginSocket listen_as_origin(net::EventLoop& loop, const OriginOptions& options) {
  Path path = std::filesystem::absolute(options.directory / "hub.sock");
  std::shared_ptr<void> temporary;
  if (!options.is_named && path.native().size() >= sizeof(sockaddr_un::sun_path) - 1) {
    if (const Path place = Path("/tmp") / new_id("spoke-share");
        make_new_private_directory(place)) {
      temporary = {nullptr, [place](void*) { remove_tree(place); }};
      path = place / "hub.sock";
    }
  }
  const boost::asio::local::stream_protocol::endpoint address(path.string());
  std::filesystem::remove(path);  // The last share's.
  return {
      {loop.context(), AnyProtocol::endpoint(address), false}, "unix:" + path.string(), temporary};
}

}  // namespace spoke::node
