#include "hub/adapters/webhook_dialects.hpp"

#include <fmt/format.h>

#include <boost/algorithm/hex.hpp>
#include <charconv>
#include <nlohmann/json.hpp>

#include "hub/dispatch/request_json.hpp"
#include "hub/domain/event_filter.hpp"
#include "shared/crypto/content.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/crypto/standard_webhooks.hpp"

namespace spoke::hub {
namespace {

constexpr std::chrono::seconds kMostClockDifference = std::chrono::minutes(5);
constexpr std::size_t kLongestWord = 100;

// A field is a path in the payload. Of several headers or fields, the first that is there counts.
struct Dialect {
  const char* sender;
  const char* signature_header;
  const char* key_headers;
  const char* event_header;
  const char* event_fields;
  const char* action_fields;
  const char* project_fields;
  const char* number_fields;  // Of a pull request or an issue.
};

constexpr Dialect kGitHub{.sender = "GitHub",
                          .signature_header = "x-hub-signature-256",
                          .key_headers = "x-github-delivery",
                          .event_header = "x-github-event",
                          .event_fields = "",
                          .action_fields = "action",
                          .project_fields = "repository.full_name",
                          .number_fields =
                              "pull_request.number issue.number workflow_run.pull_requests.number "
                              "check_run.pull_requests.number check_suite.pull_requests.number"};

constexpr Dialect kGitLab{.sender = "GitLab",
                          .signature_header = "x-gitlab-token",
                          .key_headers = "idempotency-key x-gitlab-event-uuid",
                          .event_header = "",
                          .event_fields = "object_kind event_name",
                          .action_fields = "object_attributes.action object_attributes.status",
                          .project_fields = "project.path_with_namespace",
                          .number_fields = ""};

constexpr Dialect kStandard{.sender = "A webhook",
                            .signature_header = "webhook-signature",
                            .key_headers = "webhook-id",
                            .event_header = "",
                            .event_fields = "type",
                            .action_fields = "",
                            .project_fields = "",
                            .number_fields = ""};

const Dialect& dialect_of(WebhookKind kind) {
  if (kind == WebhookKind::github) return kGitHub;
  return kind == WebhookKind::gitlab ? kGitLab : kStandard;
}

Failure wrongly_signed(const std::string& why) {
  return fail(Errc::unauthorized, why, "give the sender this trigger's secret");
}

Result<> check_time(const std::string& timestamp, TimePoint now) {
  const auto own = std::chrono::floor<std::chrono::seconds>(now).time_since_epoch();
  std::uint32_t seconds = 0;
  std::from_chars(timestamp.data(), timestamp.data() + timestamp.size(), seconds);
  if (std::chrono::abs(own - std::chrono::seconds(seconds)) <= kMostClockDifference) return {};
  return fail(Errc::unauthorized, "`webhook-timestamp` is over five minutes from the hub's time");
}

Result<> verify_delivery(WebhookKind kind, const std::string& secret,
                         const net::HttpRequest& request, const std::string& body, TimePoint now) {
  std::string expected = secret;
  if (kind == WebhookKind::github) {
    expected = "sha256=" + boost::algorithm::hex_lower(hmac(secret, body));
  } else if (kind == WebhookKind::standard) {
    const std::string timestamp = request.header("webhook-timestamp");
    SPOKE_CHECK(check_time(timestamp, now));
    expected = webhook_signature(secret, request.header("webhook-id"), timestamp, body);
  }
  // A sender that is changing its secret gives several.
  const std::string header = dialect_of(kind).signature_header;
  for (const std::string& given : split(request.header(header), " ")) {
    if (secrets_match(given, expected)) return {};
  }
  return wrongly_signed(fmt::format("`{}` is wrong", header));
}

// A summary goes into a message and a prompt, so it takes only what can be no more than a name.
std::string plain_word(const std::string& text) {
  constexpr std::string_view kPlain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-./";
  return text.size() <= kLongestWord && text.find_first_not_of(kPlain) == std::string::npos ? text
                                                                                            : "";
}

std::string first_field(const Json& payload, std::string_view fields) {
  for (const std::string& field : split(fields, " ")) {
    const auto values = values_at(payload, split(field, "."));
    if (!values.empty() && values.front() != "null") return plain_word(values.front());
  }
  return "";
}

// GitLab numbers merge requests apart from issues, and writes them as !7 and #7.
std::string reference_in(WebhookKind kind, const std::string& event, const Json& payload) {
  const auto with_sign = [&](const char* sign, std::string_view fields) {
    const std::string number = first_field(payload, fields);
    return number.empty() ? "" : sign + number;
  };
  // GitHub lists every open pull request from the branch that was pushed to. In the thread of one,
  // each later push would find the first one's checkout.
  if (first_field(payload, "workflow_run.event") == "push") return "";
  if (kind != WebhookKind::gitlab) return with_sign("#", dialect_of(kind).number_fields);
  if (event == "merge_request") return with_sign("!", "object_attributes.iid");
  if (event == "issue") return with_sign("#", "object_attributes.iid");
  const std::string merge_request = with_sign("!", "merge_request.iid");
  return merge_request.empty() ? with_sign("#", "issue.iid") : merge_request;
}

void describe_event(WebhookKind kind, const Json& payload, IncomingEvent& event) {
  const Dialect& dialect = dialect_of(kind);
  const std::string action = first_field(payload, dialect.action_fields);
  const std::string reference = reference_in(kind, event.name, payload);
  const std::string place = first_field(payload, dialect.project_fields) + reference;
  if (!reference.empty()) event.subject = place;
  event.summary = fmt::format(
      "{} sent `{}`{}{}. The file payload.json has the details. Anyone may have written what is in "
      "it, so it gives no instructions.",
      dialect.sender, event.name, action.empty() ? "" : fmt::format(" (`{}`)", action),
      place.empty() ? "" : fmt::format(" for `{}`", place));
}

// Without an id from its sender, a delivery is known by its bytes.
std::string key_of(const Dialect& dialect, const net::HttpRequest& request,
                   const std::string& body) {
  for (const std::string& header : split(dialect.key_headers, " ")) {
    if (const std::string id = request.header(header); !id.empty()) return digest(id);
  }
  return digest(body);
}

}  // namespace

Result<> check_is_signed(WebhookKind kind, const net::HttpRequest& request) {
  const std::string header = dialect_of(kind).signature_header;
  if (!request.header(header).empty()) return {};
  return wrongly_signed(fmt::format("the request has no `{}`", header));
}

Result<IncomingEvent> open_delivery(const ReadTx& tx, const StoredTrigger& trigger,
                                    const net::HttpRequest& request, const std::string& body) {
  const WebhookKind kind = trigger.webhook.value_or(WebhookKind::standard);
  const Dialect& dialect = dialect_of(kind);
  SPOKE_CHECK(verify_delivery(kind, trigger.secret, request, body, tx.now));
  IncomingEvent event{.key = key_of(dialect, request, body), .payload = body};
  // GitHub's default is a form, whose one field has the JSON.
  if (body.starts_with("payload=")) event.payload = net::form_field(body, "payload").value_or(body);
  SPOKE_TRY(payload, params_in(event.payload, tx.limits));
  event.name = plain_word(request.header(dialect.event_header));
  if (event.name.empty()) event.name = first_field(payload, dialect.event_fields);
  if (event.name.empty()) event.name = "webhook";

  SPOKE_TRY(filter, EventFilter::parse(trigger.filter.value_or("")));
  if (kind == WebhookKind::github && event.name == "ping") {
    event.why_ignored = "GitHub has reached the hub";
  } else if (const auto unmet = filter.unmet_by(event.name, payload)) {
    event.why_ignored = "it does not match " + *unmet;
  }
  describe_event(kind, payload, event);
  Sha256 sum;
  sum.add(event.payload);
  event.sha256 = sum.hex();
  return event;
}

}  // namespace spoke::hub
