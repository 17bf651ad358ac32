#pragma once

#include <thread>

#include "node/state/schema.hpp"
#include "shared/api/frames.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/http_server.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {

using Edit = std::function<void(Json& frame)>;

// Stands between a node and a real hub, and edits each frame on its way.
class EditingProxy {
 public:
  EditingProxy(const TestHub& hub, Edit to_hub, Edit to_node)
      : hub_(must(net::parse_url(hub.url() + "/ws"))),
        to_hub_(std::move(to_hub)),
        to_node_(std::move(to_node)) {
    const std::string key = new_private_key();
    tls_ = must(net::server_tls(self_signed_certificate(key, "IP:127.0.0.1"), key));
    server_ = must(net::HttpServer::listen(loop_, {"127.0.0.1", 0}, tls_,
                                           [this](const net::Exchange& each) { accept(each); }));
    thread_ = std::jthread([this](const std::stop_token& stop) {
      const std::stop_callback wake(stop, [this] { loop_.post([] {}); });
      loop_.run_until([&] { return stop.stop_requested(); });
      for (const auto& socket : sockets_) socket->close({net::kCloseNormal});
      loop_.run_until([this] { return closed_ == sockets_.size(); }, kPatience);
    });
  }

  void put_in_front_of(const TestNode& node) const {
    must(node::open_state(node::Home(node.home())))
        ->run("UPDATE memberships SET url = $1, fingerprint = $2",
              "https://" + to_string(server_->endpoint()), net::tls_fingerprint(tls_));
  }

 private:
  using Socket = std::shared_ptr<net::WebSocket>;

  void accept(const net::Exchange& exchange) {
    const net::Headers headers{{"authorization", exchange->request().header("authorization")}};
    net::connect_websocket(loop_, hub_, {}, headers, {}, [=, this](const Result<Socket>& hub) {
      if (!hub) return;
      exchange->upgrade({}, [=, this](const Result<Socket>& node) {
        if (!node) return;
        pass_on(*node, *hub, to_hub_);
        pass_on(*hub, *node, to_node_);
      });
    });
  }

  void pass_on(const Socket& from, const Socket& to, const Edit& edit) {
    sockets_.push_back(from);
    const auto on_message = [to, edit](std::string_view message) {
      for (Json& frame : must(parse_frames(message, kMaxReplyDepth))) {
        edit(frame);
        to->send(dump_json(frame));
      }
    };
    from->start({on_message, [this, to](const net::Closed&) {
                   ++closed_;
                   to->close({net::kCloseNormal});
                 }});
  }

  net::EventLoop loop_;
  net::Url hub_;
  Edit to_hub_;
  Edit to_node_;
  net::TlsContext tls_;
  std::unique_ptr<net::HttpServer> server_;
  std::vector<Socket> sockets_;
  std::size_t closed_ = 0;
  std::jthread thread_;
};

inline void for_each_object(Json& json, const Edit& edit) {
  if (!json.is_structured()) return;
  for (Json& each : json) for_each_object(each, edit);
  if (json.is_object()) edit(json);
}

}  // namespace spoke::testing
