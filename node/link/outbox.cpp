#include "node/link/outbox.hpp"

#include <fmt/core.h>

#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr Duration kPatience = std::chrono::seconds(5);
constexpr std::int64_t kRetryMs = 1000;
constexpr Duration kRoomForOthers{250};
constexpr std::int64_t kMostWaiting = 10'000;

struct Entry {
  std::int64_t number = 0;
  std::string request;
  std::optional<std::string> refusal;
};
BOOST_DESCRIBE_STRUCT(Entry, (), (number, request, refusal))

Json queued() {
  return {{"queued", true}};
}

// In a transaction, which is either on disk or fails.
Result<std::int64_t> store(sql::Database& db, const NodeId& node, const Request& request) try {
  sql::Transaction transaction(db, sql::Transaction::Mode::write);
  const auto number = db.get<std::int64_t>(
      "INSERT INTO outbox (node_id, run_id, request) VALUES ($1, $2, $3) RETURNING number", node,
      request.as ? request.as->run_id : std::nullopt, dump_json(encode(request)));
  transaction.commit();
  return number;
} catch (const sql::DatabaseError& error) {
  return fail(Errc::unavailable, fmt::format("the message was not sent: {}", error.what()));
}

}  // namespace

Outbox::Outbox(net::EventLoop& loop, sql::Database& db, NodeId node, HubClient& hub,
               std::function<void()> on_sent)
    : loop_(loop),
      db_(db),
      node_(std::move(node)),
      hub_(hub),
      on_sent_(std::move(on_sent)),
      retry_(loop) {}

void Outbox::send(SendParams params, const std::optional<ActingAs>& as, Link::Done done) {
  Link& link = hub_.link();
  if (link.state() > LinkState::online) return done(fail(link.problem()));
  if (auto fit = check_message_text(params.text, link.limits()); !fit)
    return done(fail(fit.error()));
  if (db_.get<std::int64_t>("SELECT COUNT(*) FROM outbox WHERE node_id = $1", node_) >=
      kMostWaiting) {
    return done(fail(Errc::unavailable,
                     fmt::format("the outbox is full, with {} messages", kMostWaiting),
                     "`spoke status` says why they are waiting"));
  }
  if (!params.idempotency_key) params.idempotency_key = new_id("send");
  const auto stored = store(db_, node_, {"messages.send", encode(params), as});
  if (!stored) return done(fail(stored.error()));
  const std::int64_t number = *stored;
  Sender& sender = senders_.try_emplace(number, loop_).first->second;
  sender.done = std::move(done);
  sender.patience.after(kPatience, [this, number] { tell(number, queued()); });
  link.connect();
  send_next();
}

void Outbox::on_link_changed() {
  if (hub_.link().state() == LinkState::online) return send_next();
  if (hub_.link().state() < LinkState::online) return release_senders();
  while (!senders_.empty()) {
    Error why = hub_.link().problem();
    if (std::exchange(cut_off_, 0) == senders_.begin()->first) {
      why.hint = kMayHaveBeenDone + (why.hint ? "; " + *why.hint : "");
    }
    on_answer(senders_.begin()->first, fail(why));
  }
}

void Outbox::release_senders() {
  while (!senders_.empty()) tell(senders_.begin()->first, queued());
}

void Outbox::send_next() {
  if (sending_ || hub_.link().state() != LinkState::online) return;
  const auto entry = db_.one<Entry>(
      "SELECT number, request, refusal FROM outbox WHERE node_id = $1 AND refusal IS NULL "
      "ORDER BY number LIMIT 1",
      node_);
  if (!entry) return;
  sending_ = true;
  hub_.link().call(decode<Request>(parse_json(entry->request)).value_or(Request{}),
                   [this, number = entry->number](const Result<Json>& answer) {
                     sending_ = false;
                     if (hub_.link().state() == LinkState::online) return on_answer(number, answer);
                     cut_off_ = number;
                   });
}

void Outbox::on_answer(std::int64_t number, const Result<Json>& answer) {
  if (!answer && is_passing(answer.error())) {
    Duration pause(answer.error().retry_after_ms.value_or(kRetryMs));
    // The machine's other calls share the rate limit, and retry as soon as the hub allows.
    if (answer.error().code == Errc::rate_limited) pause = (2 * pause) + kRoomForOthers;
    sending_ = true;
    return retry_.after(pause, [this] {
      sending_ = false;
      send_next();
    });
  }
  if (answer || senders_.contains(number)) {
    db_.run("DELETE FROM outbox WHERE number = $1", number);
  } else {
    log::warn("the hub refused a queued message, which `spoke outbox` shows: {}",
              answer.error().message);
    db_.run("UPDATE outbox SET refusal = $2 WHERE number = $1", number, answer.error().message);
  }
  tell(number, answer);
  on_sent_();
  send_next();
}

void Outbox::tell(std::int64_t number, const Result<Json>& answer) {
  if (const auto sender = senders_.extract(number)) sender.mapped().done(answer);
}

bool Outbox::holds_message_of(const RunId& run) const {
  return db_.one<int>("SELECT 1 FROM outbox WHERE run_id = $1 AND refusal IS NULL LIMIT 1", run)
      .has_value();
}

std::vector<UnsentMessage> unsent_messages(sql::Database& db, const NodeId& node) {
  std::vector<UnsentMessage> messages;
  for (const Entry& entry : db.all<Entry>(
           "SELECT number, request, refusal FROM outbox WHERE node_id = $1 ORDER BY number",
           node)) {
    const Request request = decode<Request>(parse_json(entry.request)).value_or(Request{});
    const SendParams params = decode<SendParams>(request.params).value_or(SendParams{});
    messages.push_back({params.channel, params.text, entry.refusal});
  }
  return messages;
}

void Outbox::discard_refused() {
  db_.run("DELETE FROM outbox WHERE node_id = $1 AND refusal IS NOT NULL", node_);
}

}  // namespace spoke::node
