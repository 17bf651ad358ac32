#pragma once

#include <functional>
#include <map>

#include "node/link/hub_client.hpp"
#include "node/state/outbox_store.hpp"
#include "shared/api/messages.hpp"

namespace spoke::node {

// Messages on their way to the hub. Each is on disk before it is first sent, and leaves only when
// the hub has answered; its idempotency key makes sending it again harmless.
//
// One goes at a time, and each conversation keeps its order. The senders that wait for an answer
// take turns with the oldest message, so a backlog in one conversation does not hold up another.
class Outbox {
 public:
  struct Submission {
    SendParams params;
    std::optional<ActingAs> as;
    std::string conversation;  // From `conversation_of`.

    // A sender that gives this waits for the hub's answer however long that takes, and is told here
    // why it is late.
    std::function<void(const Error&)> on_delay;
  };

  using OnAnswered = std::function<void(const Request&, const Result<Json>&)>;

  // `on_sent` is called when a message that a run sent has left the outbox. `on_answered` gets the
  // hub's last word on every message, just before it leaves, whether or not its sender still waits.
  Outbox(net::EventLoop& loop, OutboxStore store, HubClient& hub,
         std::function<void(const RunId&)> on_sent, OnAnswered on_answered);

  // Returns the message's number. Later, `done` gets the hub's answer; or, without `on_delay`,
  // {"queued": true} if that does not come soon.
  Result<std::int64_t> send(Submission message, Link::Done done);

  // Takes a message out whose sender still waits, as soon as it is sure that the hub lacks it.
  void withdraw(std::int64_t number);

  // Call when the link has come up or gone down.
  void on_link_changed();

  // These are about the senders that wait only briefly. Releasing one tells it "queued".
  bool has_senders() const;
  void release_senders();

  OutboxStore& store() { return store_; }

 private:
  struct Sender {
    explicit Sender(net::EventLoop& loop) : timeout(loop) {}
    Submission message;
    Link::Done done;
    int attempts = 0;  // That the hub may have stored.
    bool withdrawn = false;
    net::Timer timeout;
  };

  void send_next();
  void on_answer(const OutboxRow& row, const Result<Json>& answer);
  void announce_delay(const Error& why);
  void fail_sender(std::int64_t number, const Error& why);
  void tell(std::int64_t number, const Result<Json>& answer);

  net::EventLoop& loop_;
  OutboxStore store_;
  HubClient& hub_;
  std::function<void(const RunId&)> on_sent_;
  OnAnswered on_answered_;
  std::map<std::int64_t, Sender> senders_;
  std::int64_t last_turn_ = 0;  // The sender whose turn it was, or 0 for the oldest message.
  std::int64_t round_end_ = 0;  // Senders that came after this one wait for the next round.
  net::Timer retry_;
  bool sending_ = false;
};

// The call that a row holds.
Request request_of(const OutboxRow& row);

}  // namespace spoke::node
