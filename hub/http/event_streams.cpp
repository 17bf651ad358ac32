#include "hub/http/event_streams.hpp"

#include <fmt/core.h>

#include <deque>

#include "hub/dispatch/subscription.hpp"
#include "shared/api/run_events.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kMostQueuedBytes = 64 * kKiB;

std::string with_snapshot(const LoggedEvent& delta, std::string& text) {
  Json frame = parse_json(delta.frame).value();
  apply_delta(text, decode<AssistantDelta>(frame["payload"]).value());
  frame["payload"]["text"] = text;
  return dump_json(frame);
}

}  // namespace

class EventStreams::Stream : public std::enable_shared_from_this<Stream> {
 public:
  Stream(const Services& services, Credential credential, RunFeed feed,
         std::shared_ptr<net::BodyWriter> body)
      : services_(services),
        credential_(std::move(credential)),
        feed_(std::move(feed)),
        body_(std::move(body)),
        keepalive_(services.loop) {}

  void start(std::function<void()> on_closed) {
    const auto self = shared_from_this();
    body_->start({.on_written = [self] { self->on_written(); }, .on_closed = std::move(on_closed)});
    if (feed_.message) send(*std::exchange(feed_.message, nullptr));
    if (feed_.runs.empty()) return end();
    keep_alive();
    subscription_ = std::make_shared<Subscription>(
        services_.dispatcher, credential_.id, feed_.follow,
        Subscription::Reader{.has_room = [this] { return unsent_.empty() && has_room(); },
                             .deliver = [this](const SharedEvent& event) { deliver(event); },
                             .on_failed = [this](const Error& error) { fail_with(error); }});
    subscription_->catch_up();
  }

  void offer(const SharedEvent& event) {
    if (revokes(*event, credential_)) return fail_with(unauthorized().value());
    if (subscription_) subscription_->offer(event);
  }

  Seq lag() const { return subscription_ ? subscription_->lag() : 0; }

  // It has no id, so a client that comes back goes on from the event before it.
  void fail_with(const Error& error) {
    body_->send(fmt::format("event: error\ndata: {}\n\n", error_body(error)));
    end();
  }

 private:
  bool has_room() const { return !ended_ && body_->queued_bytes() < kMostQueuedBytes; }

  void deliver(const SharedEvent& event) {
    if (!event->run_id || !feed_.runs.contains(*event->run_id)) return;
    unsent_.push_back(event);
    flush();
  }

  void flush() {
    for (; !unsent_.empty() && has_room(); unsent_.pop_front()) send(*unsent_.front());
    if (feed_.runs.empty()) end();
  }

  void send(const LoggedEvent& event) {
    const RunId run = event.run_id.value_or(RunId{});
    const bool snapshot = feed_.snapshots && event.name == AssistantDelta::kName;
    body_->send(fmt::format("id: {}\nevent: {}\ndata: {}\n\n", event.seq, event.name,
                            snapshot ? with_snapshot(event, feed_.runs[run]) : event.frame));
    if (outcome_in(event)) feed_.runs.erase(run);
  }

  void on_written() {
    flush();
    if (subscription_) subscription_->catch_up();
  }

  void keep_alive() {
    keepalive_.after(services_.limits.stream_keepalive, [this] {
      if (has_room()) body_->send(": keep-alive\n\n");
      keep_alive();
    });
  }

  void end() {
    ended_ = true;
    keepalive_.cancel();
    body_->end();
  }

  Services services_;
  Credential credential_;
  RunFeed feed_;
  std::shared_ptr<net::BodyWriter> body_;
  net::Timer keepalive_;
  std::shared_ptr<Subscription> subscription_;
  // At most one stretch of a replay. With snapshots, its text would be many times that.
  std::deque<SharedEvent> unsent_;
  bool ended_ = false;
};

void EventStreams::add(const Credential& credential, RunFeed feed, const net::Exchange& exchange) {
  // The last two keep proxies from holding events back.
  auto body = exchange->respond_in_pieces({.headers = {{"content-type", "text/event-stream"},
                                                       {"x-content-type-options", "nosniff"},
                                                       {"cache-control", "no-store, no-transform"},
                                                       {"x-accel-buffering", "no"}}});
  const auto stream =
      std::make_shared<Stream>(services_, credential, std::move(feed), std::move(body));
  auto& list = open_[credential.workspace];
  const auto place = list.insert(list.end(), stream.get());
  stream->start([&list, place] { list.erase(place); });
  if (closing_) close_all();
}

void EventStreams::offer(const SharedEvent& event) {
  for (Stream* stream : open_[event->workspace]) stream->offer(event);
}

void EventStreams::count(Census& census) const {
  for (const auto& [workspace, list] : open_) {
    census.streams += std::ssize(list);
    for (const Stream* stream : list) census.add_reader(stream->lag());
  }
}

void EventStreams::close_all() {
  closing_ = true;
  for (const auto& [workspace, list] : open_) {
    for (Stream* stream : list) {
      stream->fail_with({Errc::unavailable, "the hub is stopping", "resume with Last-Event-ID"});
    }
  }
}

bool EventStreams::empty() const {
  return std::ranges::all_of(open_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace spoke::hub
