#include "node/link/outbox.hpp"

#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr Duration kAnswerTimeout = std::chrono::seconds(5);
constexpr std::int64_t kRetryMs = 1000;
constexpr Duration kRoomForOthers{250};

Json queued() {
  return {{"queued", true}};
}

}  // namespace

Request request_of(const OutboxRow& row) {
  return decode<Request>(parse_json(row.request)).value_or(Request{});
}

Outbox::Outbox(net::EventLoop& loop, OutboxStore store, HubClient& hub,
               std::function<void(const RunId&)> on_sent, OnAnswered on_answered)
    : loop_(loop),
      store_(std::move(store)),
      hub_(hub),
      on_sent_(std::move(on_sent)),
      on_answered_(std::move(on_answered)),
      retry_(loop) {}

Result<std::int64_t> Outbox::send(Submission message, Link::Done done) {
  Link& link = hub_.link();
  if (link.state() > LinkState::online) return fail(link.problem());
  SendParams& params = message.params;
  SPOKE_CHECK(check_message_text(params.text, link.limits()));
  if (!params.idempotency_key) params.idempotency_key = new_id("send");
  SPOKE_TRY(number, store_.add(as_json_text(make_call(api::kMessagesSend, params, message.as)).text,
                               message.as.value_or(ActingAs{}).run_id, message.conversation));
  Sender& sender = senders_.try_emplace(number, loop_).first->second;
  if (!message.on_delay) {
    sender.timeout.after(kAnswerTimeout, [this, number] { tell(number, queued()); });
  }
  sender.message = std::move(message);
  sender.done = std::move(done);
  link.connect();
  send_next();
  return number;
}

void Outbox::withdraw(std::int64_t number) {
  const auto sender = senders_.find(number);
  if (sender == senders_.end()) return;
  sender->second.withdrawn = true;
  if (sender->second.attempts == 0) fail_sender(number, {.message = "the message was withdrawn"});
}

void Outbox::on_link_changed() {
  if (hub_.is_online()) return send_next();
  if (hub_.link().state() < LinkState::online) {
    announce_delay(hub_.link().problem());
    return release_senders();
  }
  while (!senders_.empty()) {
    Error why = hub_.link().problem();
    if (senders_.begin()->second.attempts > 0) {
      why.hint = kMayHaveBeenDone + (why.hint ? "; " + *why.hint : "");
    }
    fail_sender(senders_.begin()->first, why);
  }
}

bool Outbox::has_senders() const {
  return std::ranges::any_of(senders_,
                             [](const auto& each) { return !each.second.message.on_delay; });
}

void Outbox::release_senders() {
  std::vector<std::int64_t> numbers;
  for (const auto& [number, sender] : senders_) {
    if (!sender.message.on_delay) numbers.push_back(number);
  }
  for (const std::int64_t number : numbers) tell(number, queued());
}

void Outbox::send_next() {
  if (sending_ || !hub_.is_online()) return;
  if (last_turn_ == 0) round_end_ = senders_.empty() ? 0 : senders_.rbegin()->first;
  const auto turn = senders_.upper_bound(last_turn_);
  const bool is_senders_turn = turn != senders_.end() && turn->first <= round_end_;
  const auto row =
      is_senders_turn ? store_.next_for(turn->second.message.conversation) : store_.oldest();
  if (!row) return;
  if (const auto sender = senders_.find(row->number); sender != senders_.end()) {
    ++sender->second.attempts;
  }
  sending_ = true;
  const Request request = request_of(*row);
  hub_.link().call(
      {request.method, as_json_text(request.params), request.as},
      [this, row = *row, served = is_senders_turn ? turn->first : 0](const Result<Json>& answer) {
        sending_ = false;
        if (answer || !is_passing(answer.error())) last_turn_ = served;
        if (hub_.is_online()) on_answer(row, answer);
      });
}

void Outbox::on_answer(const OutboxRow& row, const Result<Json>& answer) {
  if (!answer && is_passing(answer.error())) {
    announce_delay(answer.error());
    Duration pause(answer.error().retry_after_ms.value_or(kRetryMs));
    // The machine's other calls share the rate limit, and retry as soon as the hub allows.
    if (answer.error().code == Errc::rate_limited) {
      pause = (2 * pause) + kRoomForOthers;
      if (const auto sender = senders_.find(row.number); sender != senders_.end()) {
        --sender->second.attempts;
        if (sender->second.withdrawn) withdraw(row.number);
      }
    }
    sending_ = true;
    return retry_.after(pause, [this] {
      sending_ = false;
      send_next();
    });
  }
  on_answered_(request_of(row), answer);
  if (answer || senders_.contains(row.number)) {
    store_.erase(row.number);
  } else {
    log::warn("the hub refused a queued message, which `spoke outbox` shows: {}",
              answer.error().message);
    store_.mark_refused(row.number, answer.error().message);
  }
  tell(row.number, answer);
  if (row.run_id) on_sent_(*row.run_id);
  send_next();
}

void Outbox::announce_delay(const Error& why) {
  for (const auto& [number, sender] : senders_) {
    if (sender.message.on_delay) sender.message.on_delay(why);
  }
}

void Outbox::fail_sender(std::int64_t number, const Error& why) {
  const auto run = senders_.at(number).message.as.value_or(ActingAs{}).run_id;
  store_.erase(number);
  tell(number, fail(why));
  if (run) on_sent_(*run);
}

void Outbox::tell(std::int64_t number, const Result<Json>& answer) {
  if (const auto sender = senders_.extract(number)) sender.mapped().done(answer);
}

}  // namespace spoke::node
