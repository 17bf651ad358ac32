#pragma once

#include <functional>
#include <future>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "shared/net/event_loop.hpp"
#include "shared/net/http_server.hpp"
#include "shared/testing/expect.hpp"

// What the tests of this folder share. Both ends of a connection run on one loop.
namespace spoke::net {

// A key with its certificate, for these names.
struct Identity {
  explicit Identity(const std::string& names = "IP:127.0.0.1");

  std::string key;
  std::string certificate;
  TlsContext tls;
  std::string pin;
};

// Runs the loop until the condition holds, or ends the test.
void spin_until(EventLoop& loop, const std::function<bool()>& condition);

// Calls something that blocks, while the loop runs.
template <class Work>
auto beside(EventLoop& loop, Work work) {
  auto result = std::async(std::launch::async, std::move(work));
  while (result.wait_for(Duration(0)) != std::future_status::ready) {
    loop.run_until([] { return false; }, Duration(5));
  }
  return result.get();
}

// One end of a TCP connection, which says and reads only what the test tells it to.
class RawPeer {
 public:
  RawPeer(EventLoop& loop, const Endpoint& server);
  explicit RawPeer(std::shared_ptr<Stream> stream);

  // False if the other end stopped taking it.
  bool send(std::string_view bytes);

  // These return all that has been read, and forget it.
  std::string read_through(std::string_view text);
  std::string read_to_end();

  // False at the end of the stream.
  bool discard(std::size_t bytes);

  bool accept_tls(const TlsContext& tls);
  void close();

 private:
  bool read_more();

  std::shared_ptr<Stream> stream_;
  std::string input_;
};

// A loopback port that takes one connection.
class RawListener {
 public:
  explicit RawListener(EventLoop& loop);
  ~RawListener();

  Endpoint endpoint() const;
  RawPeer accept();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace spoke::net
