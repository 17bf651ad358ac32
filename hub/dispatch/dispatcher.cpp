#include "hub/dispatch/dispatcher.hpp"

#include <fmt/core.h>

#include "hub/dispatch/lookup.hpp"
#include "hub/store/rows/search.hpp"
#include "shared/os/descriptors.hpp"

namespace spoke::hub {
namespace {

// Indexing goes in short passes, between other writes. After this many, or a failure, a search
// reads the rest of the messages itself.
constexpr int kMostIndexPasses = 100;

// A wait keeps its params, for long and even once its connection has gone.
constexpr std::size_t kLargestWaitBytes = 2 * kKiB;

// All calls without a credential take turns as one. Each in that line holds a descriptor.
const CredentialId kStrangers;
constexpr std::int64_t kMostStrangers = 1024;

// A subscription keeps its place among its connection's writes, so that it hears those after it.
bool needs_writer(const Traits& traits) {
  return traits.writes || traits.websocket;
}

Store::Access access_for(const Traits& traits) {
  if (!needs_writer(traits)) return Store::Access::read;
  return traits.essential ? Store::Access::essential_write : Store::Access::write;
}

}  // namespace

// It is listed before its first read, so no event can fall between that read and the wait.
struct Dispatcher::Waiter {
  explicit Waiter(net::EventLoop& loop) : deadline(loop) {}

  std::shared_ptr<const Invocation> invocation;
  Quota::Ticket ticket;
  Done done;
  WorkspaceId workspace = 0;
  std::optional<RunId> run_id;
  Waiters::iterator place;
  net::Timer deadline;
  bool timed = false;
  bool out_of_time = false;
  bool reading = false;
  bool stale = false;  // Something happened during the read.
};

Dispatcher::Dispatcher(net::EventLoop& loop, Store& store, const Limits& limits,
                       const OwnAddresses& here, Metrics& metrics)
    : loop_(loop),
      store_(store),
      limits_(limits),
      here_(here),
      metrics_(metrics),
      waits_(limits.waits, "calls waiting", "follow the log with events.subscribe instead"),
      most_strangers_(std::min(kMostStrangers, descriptor_limit() / 8)),
      most_strangers_reads_(descriptor_limit() / 4) {}

void Dispatcher::authenticate(std::string token, std::function<void(Result<Credential>)> done) {
  read_for_stranger<Credential>(
      [token = std::move(token)](Tx& tx) -> Result<Credential> {
        if (auto credential = credential_by_token(tx, token)) return std::move(*credential);
        return unauthorized();
      },
      std::move(done));
}

Failure Dispatcher::too_many_strangers() {
  return fail({.code = Errc::rate_limited,
               .message = "too many callers are waiting to be let in",
               .hint = "wait a moment and send it again",
               .retry_after_ms = 1000});
}

Result<> Dispatcher::admit(const Peer& peer, const Method& method) {
  if (!peer.credential) {
    if (turns_.waiting(kStrangers) < most_strangers_) return {};
    return too_many_strangers();
  }
  if (!method.traits.writes || method.traits.unmetered) return {};
  const auto wait = buckets_[peer.credential->id].take(limits_.rate, current_time());
  if (!wait) return {};
  return fail(
      {.code = Errc::rate_limited,
       .message = fmt::format("over the limit of {} writes a second", limits_.rate.per_second),
       .hint = "wait a moment and send it again",
       .retry_after_ms = wait->count()});
}

void Dispatcher::call(const Peer& peer, Request request, Done done,
                      std::function<void()> on_waiting) {
  const auto method = find_method(request.method);
  if (!method) return done(fail(method.error()));
  if (const auto admitted = admit(peer, **method); !admitted) return done(fail(admitted.error()));
  auto invocation = std::make_shared<const Invocation>(
      Invocation{.method = *method,
                 .params = request.params.is_null() ? Json::object() : std::move(request.params),
                 .credential = peer.credential ? std::optional(peer.credential->id) : std::nullopt,
                 .as = std::move(request.as),
                 .connection = peer.connection,
                 .circumstances = {&here_, peer.cookies, store_.problem()}});
  const Traits& traits = (*method)->traits;
  if (!traits.then.empty()) {
    done = then_waiting(peer, *invocation, std::move(done), std::move(on_waiting));
  }
  if (!peer.credential) return run_in_turn(0, std::move(invocation), false, std::move(done));
  if (traits.waits) return wait(*peer.credential, std::move(invocation), std::move(done));
  if (needs_writer(traits)) return run(std::move(invocation), false, std::move(done));
  run_in_turn(peer.credential->workspace, std::move(invocation), false, std::move(done));
}

Dispatcher::Done Dispatcher::then_waiting(const Peer& peer, const Invocation& first, Done done,
                                          std::function<void()> on_waiting) {
  const auto timeout = first.params.find("timeoutMs");
  Request next{std::string(first.method->traits.then), Json::object(), first.as};
  if (timeout != first.params.end()) next.params["timeoutMs"] = *timeout;
  return [this, peer, next = std::move(next), done = std::move(done),
          on_waiting = std::move(on_waiting)](Result<Reply> reply) mutable {
    const Json result = reply ? reply->json() : Json();
    if (!result.contains("runId")) return done(std::move(reply));
    next.params["runId"] = result["runId"];
    call(peer, std::move(next), std::move(done));
    if (on_waiting) on_waiting();
  };
}

void Dispatcher::wait(const Credential& credential, std::shared_ptr<const Invocation> invocation,
                      Done done) {
  const Json& params = invocation->params;
  const auto fits = check_size("params", as_json_text(params).text, kLargestWaitBytes);
  auto ticket = fits.and_then([&] { return waits_.take(credential.id); });
  if (!ticket) return done(fail(ticket.error()));
  Waiter& waiter = *waiters_.emplace_back(std::make_shared<Waiter>(loop_));
  const auto run = params.find("runId");
  if (run != params.end() && run->is_string()) waiter.run_id = RunId{*run};
  waiter.place = std::prev(waiters_.end());
  waiter.ticket = std::move(*ticket);
  waiter.invocation = std::move(invocation);
  waiter.done = std::move(done);
  waiter.workspace = credential.workspace;
  waiter.out_of_time = stopping_;
  attempt(waiter);
}

void Dispatcher::run_in_turn(WorkspaceId workspace, std::shared_ptr<const Invocation> invocation,
                             bool may_wait, Done done) {
  const CredentialId credential = invocation->credential.value_or(kStrangers);
  turns_.take(credential, [this, workspace, invocation = std::move(invocation), may_wait,
                           done = ending_turn(credential, std::move(done))] {
    invocation->method->traits.searches ? search(workspace, invocation, kMostIndexPasses, done)
                                        : run(invocation, may_wait, done);
  });
}

void Dispatcher::search(WorkspaceId workspace, std::shared_ptr<const Invocation> invocation,
                        int passes, Done done) {
  store_.submit<bool>(
      Store::Access::write,
      [workspace](Tx& tx) {
        tx.workspace = workspace;
        return index_new_messages(tx);
      },
      [=, this, done = std::move(done)](const Result<bool>& more) {
        if (!more.value_or(false) || passes == 1) return run(invocation, false, done);
        search(workspace, invocation, passes - 1, done);
      });
}

void Dispatcher::run(std::shared_ptr<const Invocation> invocation, bool may_wait, Done done) {
  const Traits& traits = invocation->method->traits;
  store_.submit<Reply>(
      access_for(traits),
      [&limits = limits_, invocation, may_wait](Tx& tx) {
        return invoke({tx, limits}, *invocation, may_wait);
      },
      [this, invocation, writes = traits.writes, queued = std::chrono::steady_clock::now(),
       done = std::move(done)](Result<Reply> reply) {
        if (reply && reply->unfinished) return run(invocation, false, done);
        if (writes && reply) metrics_.count_commit(std::chrono::steady_clock::now() - queued);
        done(std::move(reply));
      });
}

void Dispatcher::attempt(Waiter& waiter) {
  waiter.stale = waiter.reading;
  if (std::exchange(waiter.reading, true)) return;
  run_in_turn(waiter.workspace, waiter.invocation, !waiter.out_of_time,
              [this, &waiter](Result<Reply> reply) { on_attempted(waiter, std::move(reply)); });
}

void Dispatcher::on_attempted(Waiter& waiter, Result<Reply> reply) {
  waiter.reading = false;
  if (!reply || !reply->wait) {
    const Done done = std::move(waiter.done);
    waiters_.erase(waiter.place);
    return done(std::move(reply));
  }
  if (!std::exchange(waiter.timed, true)) {
    waiter.deadline.after(*reply->wait, [this, &waiter] {
      waiter.out_of_time = true;
      attempt(waiter);
    });
  }
  if (waiter.stale) attempt(waiter);
}

void Dispatcher::notice(const LoggedEvent& event) {
  for (const auto& waiter : waiters_) {
    // An event with a subject may be the end of the waiter's credential.
    const bool concerned =
        !waiter->run_id || waiter->run_id == event.run_id || !event.subject.empty();
    if (waiter->workspace == event.workspace && concerned) attempt(*waiter);
  }
}

void Dispatcher::stop_waiting() {
  stopping_ = true;
  for (const auto& waiter : waiters_) {
    waiter->out_of_time = true;
    attempt(*waiter);
  }
}

}  // namespace spoke::hub
