#include "hub/adapters/webhook_sender.hpp"

#include <fmt/core.h>

#include "shared/crypto/standard_webhooks.hpp"
#include "shared/net/dial.hpp"
#include "shared/net/http_client.hpp"

namespace spoke::hub {
namespace {

constexpr Duration kLookPause = std::chrono::seconds(1);
constexpr std::int64_t kLongestReceipt = 1 * kMiB;

net::Headers headers_for(const OutgoingEvent& event) {
  const std::string id = fmt::format("{}_{}", event.webhook.id, event.seq);
  const std::string timestamp = std::to_string(
      std::chrono::floor<std::chrono::seconds>(current_time()).time_since_epoch().count());
  return {
      {"content-type", "application/json"},
      {"webhook-id", id},
      {"webhook-timestamp", timestamp},
      {"webhook-signature", webhook_signature(event.webhook.secret, id, timestamp, event.body)}};
}

// A redirect is a failure like any other.
Result<> check_receipt(const Result<net::HttpResponse>& response) {
  SPOKE_CHECK(response);
  if (response->status / 100 == 2) return {};
  return fail(Errc::unavailable, fmt::format("it answered HTTP {}", response->status));
}

}  // namespace

WebhookSender::WebhookSender(const Services& services)
    : services_(services), timer_(services.loop) {
  look_later();
}

void WebhookSender::close_all() {
  stopped_ = true;
  timer_.cancel();
}

void WebhookSender::look_later() {
  using Webhooks = std::vector<StoredWebhook>;
  const auto on_found = lifetime_.guard([this](const Result<Webhooks>& found) {
    if (stopped_) return;
    for (const StoredWebhook& webhook : found.value_or(Webhooks())) {
      if (busy_.insert(webhook.id).second) take_next(webhook);
    }
    look_later();
  });
  timer_.after(kLookPause,
               [this, on_found] { services_.store.read<Webhooks>(webhooks_with_work, on_found); });
}

void WebhookSender::take_next(const StoredWebhook& webhook) {
  using Taken = std::optional<OutgoingEvent>;
  services_.store.write<Taken>(
      {.workspace = webhook.workspace, .alone = true},
      [id = webhook.id](Tx& tx) { return take_outgoing_event(tx, id); },
      lifetime_.guard([this, id = webhook.id](const Result<Taken>& taken) {
        if (const Taken event = taken.value_or(std::nullopt)) return send(*event);
        busy_.erase(id);
      }));
}

void WebhookSender::send(const OutgoingEvent& event) {
  const auto url = net::parse_exact_url(event.webhook.url);
  if (!url) return settle(event, fail(url.error()));
  const auto is_allowed = [networks = services_.limits.webhook_networks,
                           url = *url](const std::string& address) {
    return webhook_may_reach(networks, url, address);
  };
  const std::function<void(const Result<net::HttpResponse>&)> on_response =
      lifetime_.guard([this, event](const Result<net::HttpResponse>& response) {
        settle(event, check_receipt(response));
      });
  net::dial_checked(
      services_.loop, *url, is_allowed, [=](const Result<std::shared_ptr<net::Stream>>& stream) {
        if (!stream) return on_response(fail(stream.error()));
        net::post(*stream, *url, headers_for(event), event.body, on_response, kLongestReceipt);
      });
}

void WebhookSender::settle(const OutgoingEvent& event, const Result<>& sent) {
  services_.store.write<bool>(
      {.workspace = event.webhook.workspace},
      [event, sent](Tx& tx) {
        settle_outgoing_event(tx, event, sent);
        return sent.has_value();
      },
      lifetime_.guard([this, webhook = event.webhook](const Result<bool>& was_sent) {
        if (was_sent.value_or(false) && !stopped_) return take_next(webhook);
        busy_.erase(webhook.id);
      }));
}

}  // namespace spoke::hub
