#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include "node/terminal/local_socket.hpp"
#include "shared/net/stream.hpp"

namespace spoke::node {
namespace {

// A socket whose `connect` and `write` give up after a while.
class BlockingSocket {
 public:
  explicit BlockingSocket(int family) : descriptor_(::socket(family, SOCK_STREAM, 0)) {
    constexpr timeval kTimeout{.tv_sec = 5, .tv_usec = 0};
    ::fcntl(descriptor_, F_SETFD, FD_CLOEXEC);
    ::setsockopt(descriptor_, SOL_SOCKET, SO_SNDTIMEO, &kTimeout, sizeof kTimeout);
  }
  BlockingSocket(const BlockingSocket&) = delete;
  BlockingSocket& operator=(const BlockingSocket&) = delete;
  ~BlockingSocket() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  template <class Address>
  bool connect(const Address& address) const {
    return ::connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  }

  // The target of a link may fit in an address where the link's own path does not.
  Result<> connect_to_file(const Path& socket) const {
    std::error_code error;
    const std::string path = std::filesystem::weakly_canonical(socket, error).string();
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    if (error || path.size() >= sizeof address.sun_path) {
      return fail(Errc::unavailable, socket.string() + " cannot be a socket's address");
    }
    path.copy(address.sun_path, path.size());
    if (!connect(address)) return file_error("connect to", socket);
    return {};
  }

  int descriptor() const { return descriptor_; }
  int release() { return std::exchange(descriptor_, -1); }

 private:
  int descriptor_;
};

}  // namespace

Result<> write_to_socket(const Path& socket, std::string_view bytes) {
  const BlockingSocket connection(AF_UNIX);
  SPOKE_CHECK(connection.connect_to_file(socket));
  while (!bytes.empty()) {
    const ssize_t written = ::write(connection.descriptor(), bytes.data(), bytes.size());
    if (written < 0) return file_error("write to", socket);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return {};
}

// A Stream only reads, writes and closes its socket, which works alike in every family.
Result<std::shared_ptr<net::Stream>> connect_to_socket(net::EventLoop& loop, const Path& socket) {
  BlockingSocket connection(AF_UNIX);
  SPOKE_CHECK(connection.connect_to_file(socket));
  return std::make_shared<net::Stream>(
      loop, net::Socket(loop.context(), boost::asio::ip::tcp::v4(), connection.release()));
}

bool is_listening(std::uint16_t port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const BlockingSocket connection(AF_INET);
  return connection.connect(address) || errno != ECONNREFUSED;
}

}  // namespace spoke::node
