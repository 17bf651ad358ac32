#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// A trigger asks an agent when a webhook arrives or a time comes. Outgoing webhooks tell a team's
// own programs what has happened.
namespace spoke {

// A trigger has a handle, and posts as an API key does: its `kind` as an author is `key`.
inline bool is_trigger(const PrincipalId& id) {
  return id.value.starts_with("trigger_");
}

BOOST_DEFINE_ENUM_CLASS(WebhookKind, standard, github, gitlab)

struct Trigger {
  PrincipalId id;
  std::string name;
  std::string owner;
  PrincipalId owner_id;
  std::string agent;
  PrincipalId agent_id;
  std::optional<std::string> channel;  // Absent once that is deleted.
  ChannelId channel_id;
  std::string text;
  std::optional<WebhookKind> webhook;
  std::optional<std::string> url;  // Where its webhook is received.
  std::optional<std::string> filter;
  std::optional<std::string> cron;
  std::string timezone;
  std::optional<std::string> base;
  bool paused = false;
  std::optional<std::string> problem;  // Why it has paused by itself.
  std::optional<TimePoint> next_at;
  std::int64_t skipped = 0;  // Times of its schedule, since it last posted.
  TimePoint created_at;
};
BOOST_DESCRIBE_STRUCT(Trigger, (),
                      (id, name, owner, owner_id, agent, agent_id, channel, channel_id, text,
                       webhook, url, filter, cron, timezone, base, paused, problem, next_at,
                       skipped, created_at))

BOOST_DEFINE_ENUM_CLASS(DeliveryOutcome, ignored, paused, refused, failed, posted)

// One occasion for a trigger to post, and what came of it.
struct TriggerDelivery {
  std::string id;
  TimePoint at;
  std::string event;  // `schedule`, `manual`, or a webhook's name for it.
  DeliveryOutcome outcome = DeliveryOutcome::ignored;
  std::optional<std::string> note;
  std::optional<RunId> run_id;
  std::optional<RunStatus> run_status;
};
BOOST_DESCRIBE_STRUCT(TriggerDelivery, (), (id, at, event, outcome, note, run_id, run_status))

struct CreateTriggerParams {
  std::string name;
  std::string agent;
  std::string channel;
  std::string text;
  std::optional<WebhookKind> webhook;
  std::optional<std::string> filter;
  std::optional<std::string> cron;
  std::optional<std::string> timezone;
  std::optional<std::string> base;
};
BOOST_DESCRIBE_STRUCT(CreateTriggerParams, (),
                      (name, agent, channel, text, webhook, filter, cron, timezone, base))

struct TriggerParams {
  std::string trigger;  // Its name or id.
};
BOOST_DESCRIBE_STRUCT(TriggerParams, (), (trigger))

// What is absent stays as it is. An empty `filter`, `cron` or `base` removes it.
struct UpdateTriggerParams {
  std::string trigger;
  std::optional<std::string> agent;
  std::optional<std::string> channel;
  std::optional<std::string> text;
  std::optional<std::string> filter;
  std::optional<std::string> cron;
  std::optional<std::string> timezone;
  std::optional<std::string> base;
  std::optional<bool> paused;
  bool new_secret = false;
};
BOOST_DESCRIBE_STRUCT(UpdateTriggerParams, (),
                      (trigger, agent, channel, text, filter, cron, timezone, base, paused,
                       new_secret))

struct FireParams {
  std::string trigger;
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(FireParams, (), (trigger, idempotency_key))

struct PreviewParams {
  std::string cron;
  std::optional<std::string> timezone;
  std::optional<TimePoint> after;
  std::optional<std::int64_t> limit;
};
BOOST_DESCRIBE_STRUCT(PreviewParams, (), (cron, timezone, after, limit))

struct Preview {
  std::vector<TimePoint> times;
};
BOOST_DESCRIBE_STRUCT(Preview, (), (times))

struct OneTrigger {
  Trigger trigger;
};
BOOST_DESCRIBE_STRUCT(OneTrigger, (), (trigger))

struct SavedTrigger {
  Trigger trigger;
  std::optional<std::string> url;
  std::optional<std::string> secret;  // Only when it is new.
};
BOOST_DESCRIBE_STRUCT(SavedTrigger, (), (trigger, url, secret))

struct TriggerDetail {
  Trigger trigger;
  std::vector<TriggerDelivery> deliveries;  // The latest first.
};
BOOST_DESCRIBE_STRUCT(TriggerDetail, (), (trigger, deliveries))

struct TriggerList {
  std::vector<Trigger> triggers;
  Nullable<std::string> next_cursor;
};
BOOST_DESCRIBE_STRUCT(TriggerList, (), (triggers, next_cursor))

struct Fired {
  Run run;
};
BOOST_DESCRIBE_STRUCT(Fired, (), (run))

struct TriggerChanged {
  PrincipalId trigger_id;
};
BOOST_DESCRIBE_STRUCT(TriggerChanged, (), (trigger_id))

struct Webhook {
  std::string id;
  std::string url;
  std::string owner;
  PrincipalId owner_id;
  TimePoint created_at;
  std::optional<TimePoint> delivered_at;
  std::optional<std::string> problem;  // Why the last attempt failed.
};
BOOST_DESCRIBE_STRUCT(Webhook, (), (id, url, owner, owner_id, created_at, delivered_at, problem))

struct CreateWebhookParams {
  std::string url;
};
BOOST_DESCRIBE_STRUCT(CreateWebhookParams, (), (url))

struct WebhookParams {
  std::string webhook_id;
};
BOOST_DESCRIBE_STRUCT(WebhookParams, (), (webhook_id))

struct OneWebhook {
  Webhook webhook;
  std::optional<std::string> secret;  // Only when it is new.
};
BOOST_DESCRIBE_STRUCT(OneWebhook, (), (webhook, secret))

struct WebhookList {
  std::vector<Webhook> webhooks;
  Nullable<std::string> next_cursor;
};
BOOST_DESCRIBE_STRUCT(WebhookList, (), (webhooks, next_cursor))

namespace api {

inline constexpr Write<CreateTriggerParams, SavedTrigger> kTriggersCreate{
    "triggers.create",
    {.role = Role::member, .people = true, .since = 5},
    "Make a trigger, which posts `text` to `agent` on a `webhook` or a `cron` schedule. A "
    "webhook's secret is shown only here."};

inline constexpr Read<PageParams, TriggerList> kTriggersList{
    "triggers.list", {.since = 5}, "The workspace's triggers."};

inline constexpr Read<TriggerParams, TriggerDetail> kTriggersGet{
    "triggers.get", {.since = 5}, "One trigger, with its last deliveries."};

inline constexpr Write<UpdateTriggerParams, SavedTrigger> kTriggersUpdate{
    "triggers.update",
    {.role = Role::member, .people = true, .since = 5},
    "Change, pause or resume your trigger. An admin can pause anyone's."};

inline constexpr Write<TriggerParams, OneTrigger> kTriggersDelete{
    "triggers.delete",
    {.people = true, .since = 5},
    "Delete your trigger, or as an admin anyone's, and cancel its runs."};

inline constexpr Write<FireParams, Fired> kTriggersFire{
    "triggers.fire",
    {.role = Role::member, .people = true, .since = 5},
    "Have your trigger post now, even if it is paused."};

inline constexpr Read<PreviewParams, Preview> kTriggersPreview{
    "triggers.preview", {.since = 5}, "The next times of a schedule."};

inline constexpr Write<CreateWebhookParams, OneWebhook> kWebhooksCreate{
    "webhooks.create",
    {.role = Role::admin, .people = true, .since = 5},
    "Have the hub post to `url` when a run that you may see ends or waits for approval. The "
    "secret is shown only here."};

inline constexpr Read<PageParams, WebhookList> kWebhooksList{
    "webhooks.list", {.role = Role::admin, .people = true, .since = 5}, "The outgoing webhooks."};

inline constexpr Write<WebhookParams, OneWebhook> kWebhooksDelete{
    "webhooks.delete",
    {.role = Role::admin, .people = true, .since = 5},
    "End an outgoing webhook."};

inline constexpr Event<TriggerChanged> kTriggerUpdated{"trigger.updated"};
inline constexpr Event<WebhookParams> kWebhookUpdated{"webhook.updated"};

}  // namespace api
}  // namespace spoke
