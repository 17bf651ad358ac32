#include "node/daemon/streams.hpp"

#include "node/runs/upload.hpp"

namespace spoke::node {
namespace {

constexpr std::int64_t kLongPollMs = 25'000;
constexpr Duration kRetryPause{500};
constexpr std::size_t kMostUnreadBytes = 1 * kMiB;

// Lets events gather, so that a fast answer leaves most of the rate limit to other calls.
constexpr Duration kPagePause{20};

// The response ends when this is destroyed.
class LineWriter {
 public:
  explicit LineWriter(const net::Exchange& exchange)
      : body_(
            exchange->respond_in_pieces({.headers = {{"content-type", "application/x-ndjson"}}})) {
    body_->start({.on_written = [] {}, .on_closed = lifetime_.guard([this] { close(); })});
  }
  LineWriter(const LineWriter&) = delete;
  LineWriter& operator=(const LineWriter&) = delete;
  ~LineWriter() { body_->end(); }

  void write(const StreamLine& line) { body_->send(as_json_text(line).text + "\n"); }

  void write_result(const Result<Json>& result) {
    result ? write({.value = as_json_text(*result)}) : write({.error = result.error()});
  }

  bool reader_is_behind() const { return body_->queued_bytes() > kMostUnreadBytes; }
  bool reader_has_left() const { return closed_; }
  void when_reader_leaves(std::function<void()> callback) { on_closed_ = std::move(callback); }

 private:
  // The callback may destroy this.
  void close() {
    closed_ = true;
    if (const auto callback = std::exchange(on_closed_, nullptr)) callback();
  }

  std::shared_ptr<net::BodyWriter> body_;
  std::function<void()> on_closed_;
  bool closed_ = false;
  Lifetime lifetime_;
};

// The node's link carries only its own runs' events, so all others come by long polls on it.
Async<> follow(LocalCaller caller, FollowParams from, net::Exchange exchange) {
  LineWriter out(exchange);
  HubClient& hub = caller.workspace->hub();
  while (!out.reader_has_left()) {
    if (out.reader_is_behind()) {
      SPOKE_WAIT(hub.pause(kRetryPause));
      continue;
    }
    const ListEventsParams params{{}, from.after, from.epoch, kLongPollMs};
    SPOKE_AWAIT_RESULT(
        page, from.run_id
                  ? forward_call(caller, std::string(api::kRunsEvents.name),
                                 encode(RunEventsParams{params, *from.run_id}))
                  : forward_call(caller, std::string(api::kEventsList.name), encode(params)));
    if (!page && is_passing(page.error())) {
      out.write({.delay = page.error()});
      // A call would dial at once, and so cut the link's backoff short.
      do {
        SPOKE_WAIT(hub.pause(kRetryPause));
      } while (hub.link().state() < LinkState::online && !out.reader_has_left());
      continue;
    }
    out.write_result(page);
    if (!page) break;
    from.after = page->value("seq", from.after);
    from.epoch = page->value("epoch", "");
    SPOKE_WAIT(hub.pause(kPagePause));
  }
  co_return {};
}

// Until the hub has answered, however often the link drops.
Async<> cancel(HubClient& hub, RunId run, std::optional<ActingAs> as) {
  while (true) {
    SPOKE_AWAIT_RESULT(cancelled, hub.call(api::kRunsCancel, {run}, as));
    if (cancelled || !is_passing(cancelled.error())) co_return {};
    do {
      SPOKE_WAIT(hub.pause(kRetryPause));
    } while (hub.link().state() < LinkState::online);
  }
}

}  // namespace

void stream_ask(const LocalCaller& caller, const AskParams& params, const net::Exchange& exchange) {
  HubClient& hub = caller.workspace->hub();
  Outbox& outbox = caller.workspace->outbox();
  const auto out = std::make_shared<LineWriter>(exchange);
  const auto on_answer = [&hub, out, as = caller.as,
                          uploads = params.artifact_ids](const Result<Json>& answer) {
    if (!answer) discard_uploads(hub, as, uploads);
    if (!out->reader_has_left()) return out->write_result(answer);
    for (const Run& run : decode_reply<Sent>(answer).value_or(Sent{}).runs) {
      cancel(hub, run.id, as).then([](const Result<>&) {});
    }
  };
  const auto on_delay = [out](const Error& why) { out->write({.delay = why}); };
  const auto number = outbox.send({signed_by(caller, params, params.agent), caller.as,
                                   conversation_of("@" + params.agent), on_delay},
                                  on_answer);
  if (!number) return on_answer(fail(number.error()));
  // Only the outbox keeps `out` alive, so this is not called once that is gone.
  out->when_reader_leaves([&outbox, number = *number] { outbox.withdraw(number); });
}

void stream_events(const LocalCaller& caller, const FollowParams& params,
                   const net::Exchange& exchange) {
  follow(caller, params, exchange).then([](const Result<>&) {});
}

}  // namespace spoke::node
