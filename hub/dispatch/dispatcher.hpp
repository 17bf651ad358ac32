#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>

#include "hub/dispatch/counters.hpp"
#include "hub/dispatch/fair_queue.hpp"
#include "hub/dispatch/invoke.hpp"
#include "hub/dispatch/quota.hpp"
#include "hub/store/store.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::hub {

// Who is on the other end of a request. Only open methods work without a credential.
struct Peer {
  std::optional<Credential> credential;
  std::optional<ConnectionId> connection;
  std::vector<std::string> cookies;
};

// Takes a request from any transport to the store's threads, and brings back its reply.
class Dispatcher {
 public:
  using Done = std::function<void(Result<Reply>)>;

  // `limits` and `here` must outlive the store, which runs what is queued as it closes.
  Dispatcher(net::EventLoop& loop, Store& store, const Limits& limits, const OwnAddresses& here,
             Metrics& metrics);

  void authenticate(std::string token, std::function<void(Result<Credential>)> done);

  // `done` may be called before this returns, with a refusal. A call that goes on to wait for what
  // it has begun lets go of its params first, and says so through `on_waiting`.
  void call(const Peer& peer, Request request, Done done, std::function<void()> on_waiting = {});

  // A read for someone who is not known yet. Each holds a descriptor, so only so many may queue.
  template <class T>
  void read_for_stranger(std::function<Result<T>(Tx&)> work, std::function<void(Result<T>)> done) {
    if (strangers_reads_ == most_strangers_reads_) return done(too_many_strangers());
    ++strangers_reads_;
    store_.submit<T>(Store::Access::read, std::move(work),
                     [this, done = std::move(done)](Result<T> result) {
                       --strangers_reads_;
                       done(std::move(result));
                     });
  }

  // A read that is no method, in the credential's turn.
  template <class T>
  void read(const CredentialId& credential, std::function<Result<T>(Tx&)> work,
            std::function<void(Result<T>)> done) {
    turns_.take(credential, [=, this] {
      store_.submit<T>(Store::Access::read, work, ending_turn(credential, done));
    });
  }

  Turns& turns() { return turns_; }

  // Wakes the calls that are waiting for such an event.
  void notice(const LoggedEvent& event);

  // Answers every waiting call as it stands, and lets no more wait.
  void stop_waiting();

 private:
  struct Waiter;
  using Waiters = std::list<std::shared_ptr<Waiter>>;

  template <class T>
  std::function<void(T)> ending_turn(const CredentialId& credential, std::function<void(T)> done) {
    return [this, credential, done = std::move(done)](T result) {
      turns_.end(credential);
      done(std::move(result));
    };
  }

  static Failure too_many_strangers();
  Result<> admit(const Peer& peer, const Method& method);
  Done then_waiting(const Peer& peer, const Invocation& first, Done done,
                    std::function<void()> on_waiting);
  void wait(const Credential& credential, std::shared_ptr<const Invocation> invocation, Done done);
  void run_in_turn(WorkspaceId workspace, std::shared_ptr<const Invocation> invocation,
                   bool may_wait, Done done);
  void run(std::shared_ptr<const Invocation> invocation, bool may_wait, Done done);
  void search(WorkspaceId workspace, std::shared_ptr<const Invocation> invocation, int passes,
              Done done);
  void attempt(Waiter& waiter);
  void on_attempted(Waiter& waiter, Result<Reply> reply);

  net::EventLoop& loop_;
  Store& store_;
  const Limits& limits_;
  const OwnAddresses& here_;
  Metrics& metrics_;
  std::map<CredentialId, TokenBucket> buckets_;
  Turns turns_;
  Quota waits_;
  std::int64_t most_strangers_;
  std::int64_t most_strangers_reads_;
  std::int64_t strangers_reads_ = 0;
  Waiters waiters_;
  bool stopping_ = false;
};

}  // namespace spoke::hub
