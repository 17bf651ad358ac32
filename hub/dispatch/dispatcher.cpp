#include "hub/dispatch/dispatcher.hpp"

#include "hub/changes/cleanups.hpp"
#include "hub/dispatch/lookup.hpp"
#include "shared/os/descriptors.hpp"

namespace spoke::hub {
namespace {

// A waiting call keeps its params, for long and even once its connection has gone.
constexpr std::size_t kLargestWaitBytes = 2 * kKiB;

// All calls without a credential share one place in the fair queue. Each holds a socket open.
const CredentialId kNoCredential;
constexpr std::int64_t kMostOpenCalls = 1024;

WorkspaceId workspace_of(const Invocation& invocation) {
  return invocation.credential && !invocation.method->rules.open ? invocation.credential->workspace
                                                                 : 0;
}

}  // namespace

// It is listed before its first read, so no event can fall between that read and the wait.
struct Dispatcher::Waiter {
  explicit Waiter(net::EventLoop& loop) : deadline(loop) {}

  SharedInvocation invocation;
  Quota::Permit permit;
  Done done;
  Waiters::iterator place;
  net::Timer deadline;
  bool timed = false;
  bool out_of_time = false;
  bool reading = false;
  bool stale = false;  // Something happened during the read.
};

Dispatcher::Dispatcher(net::EventLoop& loop, Store& store, const Methods& methods,
                       const Limits& limits, const OwnAddresses& here, Counters& counters)
    : loop_(loop),
      store_(store),
      methods_(methods),
      limits_(limits),
      here_(here),
      counters_(counters),
      waits_(limits.waits, "calls waiting", "follow the log with events.subscribe instead"),
      most_open_calls_(std::min(kMostOpenCalls, descriptor_limit() / 8)),
      most_unauthenticated_reads_(descriptor_limit() / 4) {}

void Dispatcher::authenticate(std::string token, Store::Done<Credential> done) {
  read_unauthenticated<Credential>(
      [token = std::move(token)](ReadTx& tx) -> Result<Credential> {
        if (auto credential = credential_by_token(tx, token)) return std::move(*credential);
        return unauthorized();
      },
      std::move(done));
}

Failure Dispatcher::too_many_unauthenticated() {
  return fail({.code = Errc::rate_limited,
               .message = "too many callers are waiting to be let in",
               .hint = "wait a moment and send it again",
               .retry_after_ms = 1000});
}

Result<> Dispatcher::check_rate(const Peer& peer, const Method& method) {
  if (!peer.credential) {
    if (reads_.waiting(kNoCredential) < most_open_calls_) return {};
    return too_many_unauthenticated();
  }
  if (!method.writes || method.rules.unmetered) return {};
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
  const auto found = find_method(methods_, request.method);
  if (!found) return done(fail(found.error()));
  const Method& method = **found;
  if (const auto allowed = check_rate(peer, method); !allowed) return done(fail(allowed.error()));
  if (request.params.is_null()) request.params = Json::object();
  const auto invocation = std::make_shared<Invocation>(prepare(method, peer, request));
  invocation->transport.here = &here_;
  invocation->transport.store_problem = store_.problem();
  if (!method.rules.then.empty()) {
    done = then_waiting(peer, request, method.rules.then, std::move(done), std::move(on_waiting));
  }
  if (method.rules.waits && peer.credential)
    return wait(*peer.credential, request.params, invocation, std::move(done));
  if (peer.credential || invocation->step.read) return run(invocation, false, std::move(done));
  // No rate limit holds a write without a credential, so it waits in the fair queue.
  reads_.acquire(kNoCredential, [this, invocation, done = std::move(done)] {
    run(invocation, false, [this, done](Result<Reply> reply) {
      reads_.release(kNoCredential);
      done(std::move(reply));
    });
  });
}

void Dispatcher::run(SharedInvocation invocation, bool may_wait, Done done) {
  Done then = [this, invocation, queued = std::chrono::steady_clock::now(),
               done = std::move(done)](Result<Reply> reply) mutable {
    if (reply && invocation->step.write)
      counters_.count_commit(std::chrono::steady_clock::now() - queued);
    go_on(invocation, std::move(reply), std::move(done));
  };
  if (invocation->step.read) {
    return read<Reply>(
        invocation->credential ? invocation->credential->id : kNoCredential,
        [invocation, may_wait](ReadTx& tx) { return invoke_read(tx, *invocation, may_wait); },
        std::move(then));
  }
  WriteOptions options{.workspace = workspace_of(*invocation),
                       .essential = invocation->method->rules.essential};
  if (invocation->key) options.key = invocation->key->key;
  store_.write<Reply>(
      std::move(options),
      [invocation = std::move(invocation)](Tx& tx) { return invoke_write(tx, *invocation); },
      std::move(then));
}

// After a step come the cleanups that it left, then its next step or else its answer.
void Dispatcher::go_on(const SharedInvocation& invocation, Result<Reply> reply, Done done) {
  if (!reply) return done(std::move(reply));
  if (std::exchange(reply->left_cleanup, false)) {
    return finish_cleanups(workspace_of(*invocation), [=, this](const Result<bool>& cleaned) {
      go_on(invocation, cleaned ? reply : fail(cleaned.error()), done);
    });
  }
  if (reply->repeat) return run(invocation, false, std::move(done));
  if (reply->next) {
    const auto next = std::make_shared<Invocation>(*invocation);
    next->step = std::move(*reply->next);
    return run(next, false, std::move(done));
  }
  if (reply->answer) reply->result = std::exchange(reply->answer, nullptr)();
  done(std::move(reply));
}

// On a full disk, whoever deletes a channel is waiting for the room that its messages take.
void Dispatcher::finish_cleanups(WorkspaceId workspace, Store::Done<bool> done) {
  store_.write<bool>(
      {.workspace = workspace, .essential = true, .alone = true},
      [with_deleted_channels = store_.problem().has_value()](Tx& tx) {
        return continue_cleanups(tx, with_deleted_channels);
      },
      [this, workspace, done = std::move(done)](const Result<bool>& more) {
        more.value_or(false) ? finish_cleanups(workspace, done) : done(more);
      });
}

Dispatcher::Done Dispatcher::then_waiting(const Peer& peer, const Request& first,
                                          std::string_view method, Done done,
                                          std::function<void()> on_waiting) {
  const auto timeout = first.params.find("timeoutMs");
  Request next{std::string(method), Json::object(), first.as};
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

void Dispatcher::wait(const Credential& credential, const Json& params, SharedInvocation invocation,
                      Done done) {
  const auto fits = check_size("params", dump_json(params), kLargestWaitBytes);
  auto permit = fits.and_then([&] { return waits_.take(credential.id); });
  if (!permit) return done(fail(permit.error()));
  const auto run = params.find("runId");
  const auto place =
      waiters_.emplace(run != params.end() && run->is_string() ? RunId{*run} : RunId{},
                       std::make_shared<Waiter>(loop_));
  Waiter& waiter = *place->second;
  waiter.place = place;
  waiter.permit = std::move(*permit);
  waiter.invocation = std::move(invocation);
  waiter.done = std::move(done);
  waiter.out_of_time = stopping_;
  attempt(waiter);
}

void Dispatcher::attempt(Waiter& waiter) {
  waiter.stale = waiter.reading;
  if (std::exchange(waiter.reading, true)) return;
  run(waiter.invocation, !waiter.out_of_time,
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
  const auto wake = [&](std::pair<Waiters::iterator, Waiters::iterator> range) {
    for (auto each = range.first; each != range.second; ++each) {
      if (workspace_of(*each->second->invocation) == event.workspace) attempt(*each->second);
    }
  };
  // An event with a subject may be the end of any waiter's credential.
  if (!event.subject.empty()) return wake({waiters_.begin(), waiters_.end()});
  wake(waiters_.equal_range(RunId{}));
  if (event.run_id) wake(waiters_.equal_range(*event.run_id));
}

void Dispatcher::stop_waiting() {
  stopping_ = true;
  for (const auto& [run, waiter] : waiters_) {
    waiter->out_of_time = true;
    attempt(*waiter);
  }
}

}  // namespace spoke::hub
