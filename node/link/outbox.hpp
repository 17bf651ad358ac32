#pragma once

#include <functional>
#include <map>

#include "node/link/hub_client.hpp"
#include "shared/api/messages.hpp"

namespace spoke::node {

struct UnsentMessage {
  std::string channel;
  std::string text;
  std::optional<std::string> refusal;  // The hub's, once it had nobody left to tell.
};
BOOST_DESCRIBE_STRUCT(UnsentMessage, (), (channel, text, refusal))

std::vector<UnsentMessage> unsent_messages(sql::Database& db, const NodeId& node);

// Messages on their way to the hub. Each is on disk before it is first sent, and leaves only when
// the hub has answered; its idempotency key makes sending it again harmless. One goes at a time,
// so they arrive in order.
class Outbox {
 public:
  Outbox(net::EventLoop& loop, sql::Database& db, NodeId node, HubClient& hub,
         std::function<void()> on_sent);

  // `done` gets the hub's answer, or {"queued": true} if that does not come soon.
  void send(SendParams params, const std::optional<ActingAs>& as, Link::Done done);

  // Call when the link has come up or gone down.
  void on_link_changed();

  // Whether anyone waits for an answer. Releasing them tells them that their message is queued.
  bool has_senders() const { return !senders_.empty(); }
  void release_senders();

  bool holds_message_of(const RunId& run) const;
  void discard_refused();

 private:
  struct Sender {
    explicit Sender(net::EventLoop& loop) : patience(loop) {}
    Link::Done done;
    net::Timer patience;
  };

  void send_next();
  void on_answer(std::int64_t number, const Result<Json>& answer);
  void tell(std::int64_t number, const Result<Json>& answer);

  net::EventLoop& loop_;
  sql::Database& db_;
  NodeId node_;
  HubClient& hub_;
  std::function<void()> on_sent_;
  std::map<std::int64_t, Sender> senders_;
  net::Timer retry_;
  bool sending_ = false;
  std::int64_t cut_off_ = 0;  // The message that was on its way when the link last ended.
};

}  // namespace spoke::node
