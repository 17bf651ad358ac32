#pragma once

#include <chrono>
#include <cstdint>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "shared/testing/reserved_port.hpp"

namespace spoke::testing {

// A TCP proxy to one loopback port, which fails as networks do. It also serves as an HTTP proxy:
// a connection that begins with CONNECT is granted, and goes to that same port whatever it names.
class FaultyProxy {
 public:
  enum class Way { to_server, to_client, both };

  // Bytes take at least `delay` each way.
  explicit FaultyProxy(std::uint16_t server_port, std::chrono::milliseconds delay = {});
  FaultyProxy(const FaultyProxy&) = delete;
  FaultyProxy& operator=(const FaultyProxy&) = delete;
  ~FaultyProxy();

  std::string address() const { return port_.address(); }
  std::uint16_t port() const { return port_.number(); }

  // Closes every connection, and each new one until `restore`.
  void cut();

  // Silently drops all traffic in this direction, including a close.
  void discard(Way way = Way::both);

  // New connections work again. One that has lost bytes stays broken.
  void restore();

  // Closes every connection; new ones go to this port.
  void redirect(std::uint16_t server_port);

  // All that clients have sent, forwarded or not.
  std::string recorded() const;
  int connections() const;

 private:
  struct Loss {
    bool to_server = false;
    bool to_client = false;
  };

  struct Pipe {
    int client = -1;
    int server = -1;
    Loss loss;
    std::jthread up;
    std::jthread down;
  };

  void accept_all();
  void carry(Pipe& pipe, Way way);
  void close_all();

  ReservedPort port_;
  int listener_;
  std::chrono::milliseconds delay_;
  mutable std::mutex mutex_;
  std::uint16_t server_port_;
  bool cut_ = false;
  Loss loss_;
  std::string recorded_;
  std::list<Pipe> pipes_;
  std::jthread acceptor_;
};

}  // namespace spoke::testing
