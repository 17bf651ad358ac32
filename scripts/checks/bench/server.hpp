#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "shared/net/address.hpp"
#include "shared/net/http.hpp"
#include "shared/net/tls.hpp"
#include "shared/testing/child.hpp"

// All that the load generator knows of Spoke and of JetStream.
namespace spoke::bench {

enum class Part { sender, reader, idler };

struct Outgoing {
  std::size_t number = 0;
  std::size_t channel = 0;
  std::string key;
  std::string body;
};

struct Listener {
  std::function<void()> on_ready;
  std::function<void(std::size_t number)> on_acknowledged;
  std::function<void(std::string_view body)> on_delivered;
};

// One connection's protocol, without I/O.
class Wire {
 public:
  virtual ~Wire() = default;

  virtual void publish(const Outgoing& message) = 0;

  // Everything that there is to send, as one WebSocket message. At first that is the greeting.
  virtual std::string take_output() = 0;

  // Throws if the server has refused anything.
  virtual void receive(std::string_view message, const Listener& listener) = 0;
};

struct Door {
  net::Url url;
  net::Pins pins;
  net::Headers headers;
  std::unique_ptr<Wire> wire;
};

class Server {
 public:
  virtual ~Server() = default;

  // Senders with different indexes are different people.
  virtual Door door(Part part, std::size_t index) = 0;
  virtual testing::Child& process() = 0;

  // Returns once it has done what it does after acknowledging.
  virtual void catch_up() {}
};

}  // namespace spoke::bench
