#pragma once

#include <map>
#include "hub/dispatch/counters.hpp"
#include "hub/dispatch/fair_queue.hpp"
#include "hub/dispatch/invoke.hpp"
#include "hub/dispatch/quota.hpp"
#include "hub/store/store.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::hub {

// Takes a request from any transport to the store's threads, and brings back its reply.
class Dispatcher {
 public:
  using Done = Store::Done<Reply>;

  // `here` must outlive the store, which runs what is queued as it closes.
  Dispatcher(net::EventLoop& loop, Store& store, const Methods& methods, const Limits& limits,
             const OwnAddresses& here, Counters& counters);

  void authenticate(std::string token, Store::Done<Credential> done);

  // `done` may be called before this returns, with a refusal. A call that goes on to wait for what
  // it has begun lets go of its params first, and says so through `on_waiting`.
  void call(const Peer& peer, Request request, Done done, std::function<void()> on_waiting = {});

  // Bounded, because each waiting request holds a socket open.
  template <class T>
  void read_unauthenticated(std::function<Result<T>(ReadTx&)> work, Store::Done<T> done) {
    if (unauthenticated_reads_ == most_unauthenticated_reads_)
      return done(too_many_unauthenticated());
    ++unauthenticated_reads_;
    store_.read<T>(std::move(work), [this, done = std::move(done)](Result<T> result) {
      --unauthenticated_reads_;
      done(std::move(result));
    });
  }

  // Waits in the fair queue, as the reads of the credential's calls do.
  template <class T>
  void read(const CredentialId& credential, std::function<Result<T>(ReadTx&)> work,
            Store::Done<T> done) {
    reads_.acquire(credential, [=, this] {
      store_.read<T>(work, [=, this](Result<T> result) {
        reads_.release(credential);
        done(std::move(result));
      });
    });
  }

  // A short text is parsed at once. A long one would hold up the event loop, so a reader takes it.
  template <class T>
  void parse(const Peer& peer, std::string_view text,
             Result<T> (*parser)(std::string_view, const Limits&), Store::Done<T> done) {
    if (text.size() <= kLongestParsedAtOnce || !peer.credential) return done(parser(text, limits_));
    const auto kept = std::make_shared<const std::string>(text);
    read<T>(
        peer.credential->id, [kept, parser](ReadTx& tx) { return parser(*kept, tx.limits); },
        std::move(done));
  }

  FairQueue& reads() { return reads_; }

  // Wakes the calls that are waiting for such an event.
  void notice(const LoggedEvent& event);

  // Answers every waiting call as it stands, and lets no more wait.
  void stop_waiting();

 private:
  static constexpr std::size_t kLongestParsedAtOnce = 256 * kKiB;

  using SharedInvocation = std::shared_ptr<const Invocation>;
  struct Waiter;
  // By the id of their run. Those that wait for any event have an empty one.
  using Waiters = std::multimap<RunId, std::shared_ptr<Waiter>>;

  static Failure too_many_unauthenticated();
  Result<> check_rate(const Peer& peer, const Method& method);
  void run(SharedInvocation invocation, bool may_wait, Done done);
  void go_on(const SharedInvocation& invocation, Result<Reply> reply, Done done);
  void finish_cleanups(WorkspaceId workspace, Store::Done<bool> done);
  Done then_waiting(const Peer& peer, const Request& first, std::string_view method, Done done,
                    std::function<void()> on_waiting);
  void wait(const Credential& credential, const Json& params, SharedInvocation invocation,
            Done done);
  void attempt(Waiter& waiter);
  void on_attempted(Waiter& waiter, Result<Reply> reply);

  net::EventLoop& loop_;
  Store& store_;
  const Methods& methods_;
  const Limits& limits_;
  const OwnAddresses& here_;
  Counters& counters_;
  std::map<CredentialId, TokenBucket> buckets_;
  FairQueue reads_;
  Quota waits_;
  std::int64_t most_open_calls_;
  std::int64_t most_unauthenticated_reads_;
  std::int64_t unauthenticated_reads_ = 0;
  Waiters waiters_;
  bool stopping_ = false;
};

}  // namespace spoke::hub
