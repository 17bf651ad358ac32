#include "hub/changes/webhooks.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "hub/changes/founding.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostEventsPassed = 2000;
constexpr Duration kSendingLease = std::chrono::minutes(1);
constexpr Duration kFirstRetryPause = std::chrono::seconds(2);
constexpr Duration kLongestRetryPause = std::chrono::minutes(15);

// A receiver that refused a large body would hold up all the events after it.
constexpr std::size_t kLongestSentText = 4 * kKiB;

constexpr std::array kSentEvents{api::kRunCompleted.name, api::kRunFailed.name,
                                 api::kRunCancelled.name, api::kRunTimedOut.name,
                                 api::kApprovalRequested.name};

struct SentData {
  Run run;
  std::optional<Approval> approval;
};
BOOST_DESCRIBE_STRUCT(SentData, (), (run, approval))

struct SentBody {
  std::string type;
  std::string timestamp;
  std::string text;  // For a chat to show. It holds names, and nothing that anyone wrote.
  std::string url;
  SentData data;
};
BOOST_DESCRIBE_STRUCT(SentBody, (), (type, timestamp, text, url, data))

std::string body_of(ReadTx& tx, const LoggedEvent& event) {
  const Json frame = parse_own_json(event.frame);
  SentBody body{.type = event.name,
                .timestamp = frame["at"],
                .data = decode<SentData>(frame["payload"]).value()};
  auto& [run, approval] = body.data;
  run.truncated = run.truncated || run.text.size() > kLongestSentText;
  run.text.resize(cut_text(run.text, kLongestSentText).size());
  if (run.change) run.change->files.clear();
  body.url = fmt::format("{}/w/{}/", invite_base(tx), current_workspace(tx).name);
  if (approval) {
    approval->detail.resize(cut_text(approval->detail, kLongestSentText).size());
    body.url += "approvals/" + approval->id.value;
    body.text = fmt::format("{} needs {}'s approval for {}: {}", run.agent, approval->owner,
                            run.requester, body.url);
  } else {
    body.url += fmt::format("c/{}/{}", run.channel_id.value, run.thread_id.value);
    body.text = fmt::format("{}'s run for {} ended as {}: {}", run.agent, run.requester,
                            name_of(run.status), body.url);
  }
  return as_json_text(body).text;
}

Duration retry_pause(std::int64_t failures) {
  constexpr std::int64_t kMostDoublings = 16;
  return std::min<Duration>(kFirstRetryPause * (1 << std::min(failures, kMostDoublings)),
                            kLongestRetryPause);
}

}  // namespace

Result<> check_networks(const std::string& webhook_networks) {
  if (std::ranges::all_of(split(webhook_networks, ", "), net::is_network)) return {};
  return fail(Errc::invalid_request, "must be networks such as 10.0.0.0/8, with commas between");
}

bool webhook_may_reach(const std::string& webhook_networks, const net::Url& url,
                       const std::string& ip_address) {
  const auto holds_it = [&](const std::string& cidr) {
    return net::is_in_network(ip_address, cidr);
  };
  return (url.secure && net::is_public(ip_address)) ||
         std::ranges::any_of(split(webhook_networks, ", "), holds_it);
}

void announce_webhook(Tx& tx, const std::string& id) {
  append_event(tx, api::kWebhookUpdated, {id}, {.latest_of = id});
}

void delete_webhook(Tx& tx, const std::string& id) {
  erase_webhook(tx, id);
  announce_webhook(tx, id);
}

void delete_webhooks_of(Tx& tx, const PrincipalId& owner) {
  for (const StoredWebhook& webhook : all_webhooks(tx)) {
    if (webhook.owner_id == owner) delete_webhook(tx, webhook.id);
  }
}

std::optional<OutgoingEvent> take_outgoing_event(Tx& tx, const std::string& webhook_id) {
  auto webhook = webhook_by_id(tx, webhook_id);
  if (!webhook || webhook->due_at > tx.now) return std::nullopt;
  const auto headings = event_headings(tx, webhook->sent_seq, kMostEventsPassed);
  const auto next = std::ranges::find_if(headings, [&](const LoggedEvent& event) {
    return contains(kSentEvents, event.name) && may_see({webhook->owner_id}, event.audience);
  });
  std::optional<OutgoingEvent> taken;
  if (next != headings.end()) {
    webhook->sent_seq = next->seq - 1;
    webhook->due_at = tx.now + kSendingLease;
    scan_events(tx, webhook->sent_seq, [&](const LoggedEvent& event) {
      taken = {*webhook, event.seq, body_of(tx, event)};
      return false;
    });
  } else if (std::ssize(headings) == kMostEventsPassed) {
    webhook->sent_seq = headings.back().seq;
  } else {
    webhook->sent_seq = current_workspace(tx).last_seq;
  }
  store_webhook(tx, *webhook);
  return taken;
}

void settle_outgoing_event(Tx& tx, const OutgoingEvent& event, const Result<>& sent) {
  auto webhook = webhook_by_id(tx, event.webhook.id);
  if (!webhook || webhook->sent_seq >= event.seq) return;
  if (sent) {
    webhook->sent_seq = event.seq;
    webhook->due_at = {};
    webhook->failures = 0;
    webhook->delivered_at = tx.now;
    webhook->problem.reset();
  } else {
    webhook->due_at = tx.now + retry_pause(webhook->failures++);
    webhook->problem = sent.error().message;
  }
  store_webhook(tx, *webhook);
  announce_webhook(tx, webhook->id);
}

}  // namespace spoke::hub
