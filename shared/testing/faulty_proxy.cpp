#include "shared/testing/faulty_proxy.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace spoke::testing {
namespace {

constexpr int kOn = 1;

// Sockets that are accepted inherit the options.
int new_socket() {
  const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &kOn, sizeof kOn);
  ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof kOn);
  return socket;
}

sockaddr_in loopback(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

// Returns an empty string at the end of the stream.
std::string receive(int socket) {
  std::array<char, 262144> block{};  // Large, because each block waits out the delay.
  const auto size = ::recv(socket, block.data(), block.size(), 0);
  return {block.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

void transmit(int socket, std::string_view bytes) {
  ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

}  // namespace

FaultyProxy::FaultyProxy(std::uint16_t server_port, std::chrono::milliseconds delay)
    : listener_(new_socket()), delay_(delay), server_port_(server_port) {
  const sockaddr_in address = loopback(port_.number());
  if (::bind(listener_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(listener_, SOMAXCONN) != 0) {
    throw std::system_error(errno, std::generic_category(), "the proxy cannot listen");
  }
  acceptor_ = std::jthread([this] { accept_all(); });
}

FaultyProxy::~FaultyProxy() {
  ::shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  ::close(listener_);
  close_all();
  for (Pipe& pipe : pipes_) {
    pipe.up.join();
    pipe.down.join();
    ::close(pipe.client);
    ::close(pipe.server);
  }
}

void FaultyProxy::accept_all() {
  for (int client = 0; (client = ::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const std::scoped_lock lock(mutex_);
    const int server = new_socket();
    const sockaddr_in address = loopback(server_port_);
    if (cut_ ||
        ::connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      ::close(client);
      ::close(server);
      continue;
    }
    Pipe& pipe = pipes_.emplace_back(Pipe{client, server, loss_});
    pipe.up = std::jthread([this, &pipe] { carry(pipe, Way::to_server); });
    pipe.down = std::jthread([this, &pipe] { carry(pipe, Way::to_client); });
  }
}

void FaultyProxy::carry(Pipe& pipe, Way way) {
  const bool up = way == Way::to_server;
  const int from = up ? pipe.client : pipe.server;
  const int to = up ? pipe.server : pipe.client;
  const auto passes = [&](const std::string& bytes) {
    const std::scoped_lock lock(mutex_);
    if (up) recorded_ += bytes;
    return !(up ? pipe.loss.to_server : pipe.loss.to_client);
  };

  std::string bytes = receive(from);
  if (up && bytes.starts_with("CONNECT ")) {
    for (std::string more; !bytes.ends_with("\r\n\r\n") && !(more = receive(from)).empty();) {
      bytes += more;
    }
    if (passes(bytes)) transmit(from, "HTTP/1.1 200 OK\r\n\r\n");
    bytes = receive(from);
  }
  for (; !bytes.empty(); bytes = receive(from)) {
    std::this_thread::sleep_for(delay_);
    if (passes(bytes)) transmit(to, bytes);
  }
  if (passes("")) ::shutdown(to, SHUT_WR);
}

void FaultyProxy::close_all() {
  for (const Pipe& pipe : pipes_) {
    ::shutdown(pipe.client, SHUT_RDWR);
    ::shutdown(pipe.server, SHUT_RDWR);
  }
}

void FaultyProxy::cut() {
  const std::scoped_lock lock(mutex_);
  cut_ = true;
  close_all();
}

void FaultyProxy::discard(Way way) {
  const std::scoped_lock lock(mutex_);
  loss_ = {.to_server = way != Way::to_client, .to_client = way != Way::to_server};
  for (Pipe& pipe : pipes_) {
    pipe.loss.to_server |= loss_.to_server;
    pipe.loss.to_client |= loss_.to_client;
  }
}

void FaultyProxy::restore() {
  const std::scoped_lock lock(mutex_);
  cut_ = false;
  loss_ = {};
}

void FaultyProxy::redirect(std::uint16_t server_port) {
  const std::scoped_lock lock(mutex_);
  server_port_ = server_port;
  close_all();
}

std::string FaultyProxy::recorded() const {
  const std::scoped_lock lock(mutex_);
  return recorded_;
}

int FaultyProxy::connections() const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(pipes_.size());
}

}  // namespace spoke::testing
