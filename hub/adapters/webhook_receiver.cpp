#include "hub/adapters/webhook_receiver.hpp"

#include <nlohmann/json.hpp>

#include "hub/adapters/webhook_dialects.hpp"
#include "hub/http/answers.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostDeliveriesAtOnce = 32;  // Large ones, for one trigger.
constexpr std::int64_t kTryAgainAfterMs = 60'000;

// Under 100 kB, as nearly every real delivery is. It needs no permit, so unsigned ones cannot shut
// it out.
bool is_small(const net::HttpRequest& request) {
  constexpr std::size_t kMostDigits = 5;
  const std::string length = request.header("content-length");
  return !length.empty() && length.size() <= kMostDigits &&
         !request.headers.contains("transfer-encoding");
}

Result<StoredTrigger> with_webhook(std::optional<StoredTrigger> trigger) {
  if (trigger && trigger->webhook) return std::move(*trigger);
  return fail(Errc::not_found, "no trigger has this webhook");
}

// A failure has the sender deliver it again, or show that it was not taken. GitLab gets none,
// because it switches a webhook off after four.
Result<Json> answer_to(const Result<TriggerDelivery>& delivery, bool is_gitlab) {
  SPOKE_CHECK(delivery);
  const std::string note = delivery->note.value_or("");
  if (!is_gitlab && delivery->outcome == DeliveryOutcome::failed) {
    return fail(Errc::conflict, "the trigger cannot post: " + note);
  }
  if (!is_gitlab && delivery->outcome == DeliveryOutcome::refused) {
    return fail({.code = Errc::rate_limited, .message = note, .retry_after_ms = kTryAgainAfterMs});
  }
  Json answer{{"outcome", name_of(delivery->outcome)}};
  if (delivery->run_id) answer["runId"] = delivery->run_id->value;
  if (!delivery->run_id && delivery->note) answer["note"] = note;
  return answer;
}

}  // namespace

WebhookReceiver::WebhookReceiver(const Services& services)
    : services_(services),
      deliveries_(kMostDeliveriesAtOnce, "deliveries at once", "deliver it again later") {}

bool WebhookReceiver::handle(const net::Exchange& exchange) {
  const auto& path = exchange->request().target.segments;
  if (path.size() != 2 || path[0] != "hooks") return false;
  if (exchange->request().method != "POST") {
    refuse(exchange, {Errc::invalid_request, "a webhook is delivered with POST"});
    return true;
  }
  const PrincipalId id{is_plain_id(path[1]) ? path[1] : ""};
  services_.dispatcher.read_unauthenticated<StoredTrigger>(
      [id](ReadTx& tx) { return with_webhook(trigger_in_any_workspace(tx, id)); },
      [this, exchange](const Result<StoredTrigger>& trigger) {
        trigger ? read_body(exchange, *trigger) : refuse(exchange, trigger.error());
      });
  return true;
}

void WebhookReceiver::read_body(const net::Exchange& exchange, const StoredTrigger& trigger) {
  const auto permit =
      check_is_signed(trigger.webhook.value_or(WebhookKind::standard), exchange->request())
          .and_then([&] {
            return is_small(exchange->request()) ? Quota::Permit()
                                                 : deliveries_.take({trigger.id.value});
          });
  if (!permit) return refuse(exchange, permit.error());
  exchange->read_body(services_.limits.input.request_bytes,
                      [this, exchange, trigger, permit = *permit](Result<std::string> body) {
                        body ? open(exchange, trigger, std::move(*body), permit)
                             : refuse(exchange, body.error());
                      });
}

// On a reader, because a large payload takes long to hash and parse.
void WebhookReceiver::open(const net::Exchange& exchange, const StoredTrigger& trigger,
                           std::string body, const Quota::Permit& permit) {
  services_.dispatcher.read<IncomingEvent>(
      {trigger.id.value},
      [trigger, request = exchange->request(),
       body = std::make_shared<const std::string>(std::move(body))](ReadTx& tx) {
        return open_delivery(tx, trigger, request, *body);
      },
      [this, exchange, trigger, permit](Result<IncomingEvent> event) {
        event ? store(exchange, trigger, std::move(*event), permit)
              : refuse(exchange, event.error());
      });
}

void WebhookReceiver::store(const net::Exchange& exchange, const StoredTrigger& trigger,
                            IncomingEvent event, const Quota::Permit& permit) {
  services_.store.write<TriggerDelivery>(
      {.workspace = trigger.workspace},
      [id = trigger.id, secret = trigger.secret,
       event = std::move(event)](Tx& tx) -> Result<TriggerDelivery> {
        SPOKE_TRY(present, with_webhook(trigger_by_id(tx, id)));
        if (present.secret != secret)
          return fail(Errc::unauthorized, "the secret has been replaced");
        return receive_event(tx, std::move(present), event);
      },
      [exchange, permit, is_gitlab = trigger.webhook == WebhookKind::gitlab](
          const Result<TriggerDelivery>& delivery) {
        answer(exchange, answer_to(delivery, is_gitlab));
      });
}

}  // namespace spoke::hub
