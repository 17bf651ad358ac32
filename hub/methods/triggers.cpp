#include "hub/changes/triggers.hpp"

#include <fmt/core.h>

#include "hub/changes/agents.hpp"
#include "hub/changes/founding.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/event_filter.hpp"
#include "hub/domain/schedule.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/agents.hpp"
#include "shared/api/branch.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/crypto/standard_webhooks.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kMostTriggers = 50;  // Of one member.
constexpr std::size_t kLongestTriggerText = 16 * kKiB;
constexpr std::int64_t kMostPreviewed = 100;

Trigger with_url(ReadCall& call, Trigger trigger) {
  if (trigger.webhook) {
    trigger.url = fmt::format("{}/hooks/{}", invite_base(call.tx, call.transport->here->url),
                              trigger.id.value);
  }
  return trigger;
}

Result<StoredTrigger> find_trigger(ReadTx& tx, const std::string& name) {
  auto trigger = trigger_by_id(tx, find_principal(tx, name).value_or(Principal{}).id);
  if (!trigger) return not_found("trigger", name);
  return std::move(*trigger);
}

// Not even an admin may: an agent's owner may have allowed the trigger for what its owner has it
// say.
Result<> require_own(const ReadCall& call, const Trigger& trigger, std::string_view deed) {
  if (trigger.owner_id == call.caller.self.id) return {};
  return fail(Errc::forbidden,
              fmt::format("only {}, whose trigger it is, can {} it", trigger.owner, deed));
}

std::optional<std::string> unless_blank(const std::string& text) {
  return trim(text).empty() ? std::nullopt : std::optional(std::string(trim(text)));
}

Result<> aim(ReadCall& call, const UpdateTriggerParams& edit, Trigger& trigger) {
  if (edit.agent) {
    SPOKE_TRY(agent, find_agent(call.tx, *edit.agent));
    if (!is_invocable(call.tx, agent.id)) {
      return fail(Errc::conflict, agent.name + " cannot be asked");
    }
    trigger.agent_id = agent.id;
  }
  if (edit.channel) {
    SPOKE_TRY(channel, find_channel_to_post(call, *edit.channel));
    if (channel.kind == ChannelKind::dm) {
      return fail(Errc::invalid_request, "a trigger posts in a channel, and not in a DM");
    }
    trigger.channel_id = channel.id;
  }
  return {};
}

Result<> check_settings(const ReadTx& tx, const StoredTrigger& trigger) {
  SPOKE_CHECK(check_size("text", trigger.text, kLongestTriggerText));
  SPOKE_CHECK(check_message_text(trigger.text, tx.limits.input));
  SPOKE_CHECK(EventFilter::parse(trigger.filter.value_or("")));
  if (trigger.base) SPOKE_CHECK(check_branch_name("base", *trigger.base));
  if (trigger.filter && !trigger.webhook) {
    return fail(Errc::invalid_request, "a `filter` needs a `webhook`");
  }
  return {};
}

Result<> apply_edit(ReadCall& call, const UpdateTriggerParams& edit, StoredTrigger& trigger) {
  SPOKE_CHECK(aim(call, edit, trigger));
  trigger.text = edit.text.value_or(trigger.text);
  if (edit.filter) trigger.filter = unless_blank(*edit.filter);
  if (edit.cron) trigger.cron = unless_blank(*edit.cron);
  if (edit.base) trigger.base = unless_blank(*edit.base);
  if (edit.timezone) {
    trigger.timezone = unless_blank(*edit.timezone).value_or("UTC");
    SPOKE_CHECK(find_time_zone(trigger.timezone));
  }
  if (edit.new_secret) {
    if (!trigger.webhook) return fail(Errc::invalid_request, "only a webhook has a secret");
    trigger.secret =
        trigger.webhook == WebhookKind::standard ? new_webhook_secret() : new_secret("spw");
  }
  const bool was_paused = std::exchange(trigger.paused, edit.paused.value_or(trigger.paused));
  if (was_paused && !trigger.paused) {
    trigger.problem.reset();
    trigger.failures = 0;
  }
  if (edit.cron || edit.timezone || was_paused != trigger.paused) {
    SPOKE_TRY(next, next_time_of(trigger, call.tx.now));
    trigger.next_at = next;
  }
  return check_settings(call.tx, trigger);
}

Result<SavedTrigger> save_and_show(Call& call, const StoredTrigger& trigger, bool shows_secret) {
  save_trigger(call.tx, trigger);
  SPOKE_TRY(stored, find_trigger(call.tx, trigger.id.value));
  SavedTrigger saved{with_url(call, stored)};
  saved.url = saved.trigger.url;
  if (shows_secret) saved.secret = trigger.secret;
  return saved;
}

Result<SavedTrigger> create(Call& call, const CreateTriggerParams& params) {
  StoredTrigger trigger{{.owner_id = call.caller.self.id, .webhook = params.webhook}};
  const UpdateTriggerParams settings{.agent = params.agent,
                                     .channel = params.channel,
                                     .text = params.text,
                                     .filter = params.filter,
                                     .cron = params.cron,
                                     .timezone = params.timezone.value_or(""),
                                     .base = params.base,
                                     .new_secret = params.webhook.has_value()};
  SPOKE_TRY(handle, free_handle(call.tx, params.name));
  SPOKE_CHECK(apply_edit(call, settings, trigger));
  if (triggers_of(call.tx, trigger.owner_id).size() >= kMostTriggers) {
    return fail(Errc::conflict,
                fmt::format("you have {} triggers, which is the limit", kMostTriggers));
  }
  trigger.id = insert_principal(call.tx, PrincipalKind::key, handle, Role::member, "trigger").id;
  return save_and_show(call, trigger, settings.new_secret);
}

Result<SavedTrigger> update(Call& call, const UpdateTriggerParams& params) {
  SPOKE_TRY(trigger, find_trigger(call.tx, params.trigger));
  const UpdateTriggerParams pausing{.trigger = params.trigger, .paused = true};
  const bool only_pauses = as_json_text(params).text == as_json_text(pausing).text;
  SPOKE_CHECK(only_pauses ? require_owner_or_admin(call, trigger.owner_id, "pause this trigger")
                          : require_own(call, trigger, "change"));
  SPOKE_CHECK(apply_edit(call, params, trigger));
  return save_and_show(call, trigger, params.new_secret);
}

Result<OneTrigger> remove(Call& call, const TriggerParams& params) {
  SPOKE_TRY(trigger, find_trigger(call.tx, params.trigger));
  SPOKE_CHECK(require_owner_or_admin(call, trigger.owner_id, "delete this trigger"));
  delete_trigger(call.tx, trigger.id);
  return OneTrigger{trigger};
}

Result<Fired> fire(Call& call, const FireParams& params) {
  SPOKE_TRY(trigger, find_trigger(call.tx, params.trigger));
  SPOKE_CHECK(require_own(call, trigger, "fire"));
  SPOKE_TRY(run, fire_now(call.tx, std::move(trigger)));
  return Fired{run};
}

Result<TriggerList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  Page<Trigger> page(limit);
  scan_triggers(call.tx, params.cursor.value_or(""), [&](const StoredTrigger& trigger) {
    return page.add(with_url(call, trigger), trigger.name);
  });
  return page.as<TriggerList>();
}

Result<TriggerDetail> get(ReadCall& call, const TriggerParams& params) {
  SPOKE_TRY(trigger, find_trigger(call.tx, params.trigger));
  return TriggerDetail{with_url(call, trigger), latest_deliveries(call.tx, trigger.id)};
}

Result<Preview> preview(ReadCall& call, const PreviewParams& params) {
  const std::int64_t limit = params.limit.value_or(5);
  SPOKE_CHECK(check_range("limit", limit, 1, kMostPreviewed));
  SPOKE_TRY(schedule, Schedule::parse(params.cron, params.timezone.value_or("UTC")));
  return Preview{
      schedule.times(params.after.value_or(call.tx.now), static_cast<std::size_t>(limit))};
}

}  // namespace

Methods trigger_methods() {
  return {
      method(api::kTriggersCreate, create),   method(api::kTriggersList, list),
      method(api::kTriggersGet, get),         method(api::kTriggersUpdate, update),
      method(api::kTriggersDelete, remove),   method(api::kTriggersFire, fire),
      method(api::kTriggersPreview, preview),
  };
}

}  // namespace spoke::hub
