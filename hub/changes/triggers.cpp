#include "hub/changes/triggers.hpp"

#include <fmt/core.h>

#include "hub/changes/access.hpp"
#include "hub/changes/founding.hpp"
#include "hub/changes/messages.hpp"
#include "hub/changes/runs.hpp"
#include "hub/domain/schedule.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/approvals.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/principals.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostUnfinished = 20;
constexpr std::int64_t kMostFailures = 5;
constexpr std::size_t kMostCountedTimes = 10'000;

Author author_of(const Trigger& trigger) {
  return {trigger.id, trigger.name, PrincipalKind::key};
}

void pause_and_tell_owner(Tx& tx, StoredTrigger& trigger, const std::string& why) {
  trigger.paused = true;
  trigger.problem = why;
  trigger.next_at.reset();
  auto channel = channel_by_id(tx, trigger.channel_id);
  if (!channel || channel->archived || channel->read_only) {
    channel = ensure_public_channel(tx, std::string(kGeneralChannel));
  }
  post_message(tx,
               {.channel = *channel,
                .author = author_of(trigger),
                .text = fmt::format("@{0} your trigger {1} has paused, because it keeps failing. "
                                    "`spoke trigger show {1}` says why, and "
                                    "`spoke trigger resume {1}` starts it again.",
                                    trigger.owner, trigger.name),
                .handles = {trigger.owner}});
}

void count_failure(Tx& tx, StoredTrigger& trigger, const std::string& why) {
  if (++trigger.failures < kMostFailures || trigger.paused) return;
  pause_and_tell_owner(tx, trigger,
                       fmt::format("it failed {} times in a row; last, {}", kMostFailures, why));
}

// It may post wherever its owner may.
Result<StoredChannel> channel_to_post_in(ReadTx& tx, const Trigger& trigger) {
  const auto cannot = [](const std::string& why) { return fail(Errc::conflict, why); };
  const Role role = principal_by_id(tx, trigger.owner_id).value_or(Principal{}).role;
  auto channel = channel_by_id(tx, trigger.channel_id);
  if (role < Role::member) return cannot("its owner may no longer post");
  if (!channel) return cannot("its channel is deleted");
  if (channel->archived) return cannot("its channel is archived");
  if (channel->read_only && role != Role::admin) return cannot("its channel is read-only");
  if (!is_invocable(tx, trigger.agent_id)) {
    return cannot(fmt::format("its agent, {}, can no longer be asked", trigger.agent));
  }
  return std::move(*channel);
}

// A schedule needs no hourly budget: it asks at most once a minute, and never because of a run.
Result<> check_room(ReadTx& tx, const Trigger& trigger, bool is_scheduled = false) {
  const std::int64_t hourly = tx.limits.chain.unprompted_per_hour;
  if (count_unfinished_runs_of(tx, trigger.id) >= kMostUnfinished) {
    return fail(Errc::rate_limited,
                fmt::format("the trigger already has {} unfinished runs", kMostUnfinished));
  }
  if (!is_scheduled &&
      count_unprompted_runs(tx, trigger.id, tx.now - std::chrono::hours(1)) >= hourly) {
    return fail(Errc::rate_limited, fmt::format("a trigger may start {} runs an hour", hourly));
  }
  return {};
}

Artifact store_payload(Tx& tx, const Trigger& trigger, const IncomingEvent& event) {
  Artifact file{.id = {new_id("artifact", tx.now)},
                .name = "payload.json",
                .mime_type = "application/json",
                .uploader_id = trigger.id,
                .created_at = tx.now};
  insert_artifact(tx, file);
  append_to_artifact(tx, file, event.payload);
  seal_artifact(tx, file, event.sha256);
  return file;
}

Post post_for(Tx& tx, const Trigger& trigger, StoredChannel channel, const IncomingEvent& event) {
  Post post{.channel = std::move(channel),
            .author = author_of(trigger),
            .text = trigger.text,
            .only_for = trigger.agent_id};
  if (!event.summary.empty()) post.text += "\n\n" + event.summary;
  if (!event.payload.empty()) post.artifacts.push_back(store_payload(tx, trigger, event));
  const auto thread = event.subject ? thread_about(tx, trigger.id, *event.subject) : std::nullopt;
  if (const auto first = thread ? first_in_thread(tx, *thread) : std::nullopt;
      first && first->channel_id == post.channel.id) {
    post.thread_id = thread;
  }
  return post;
}

// Posts if it may, and records what came of that. The trigger is saved first, because a run that
// fails at once changes it again.
TriggerDelivery deliver(Tx& tx, StoredTrigger trigger, const IncomingEvent& event) {
  StoredDelivery delivery{{new_id("delivery", tx.now), tx.now, event.name}};
  std::optional<Post> post;
  if (event.why_ignored) {
    delivery.note = event.why_ignored;
  } else if (trigger.paused && !event.key.empty()) {
    delivery.outcome = DeliveryOutcome::paused;
  } else if (auto channel = channel_to_post_in(tx, trigger); !channel) {
    delivery.outcome = DeliveryOutcome::failed;
    delivery.note = channel.error().message;
    count_failure(tx, trigger, *delivery.note);
  } else if (const auto room = check_room(tx, trigger, event.is_scheduled); !room) {
    delivery.outcome = DeliveryOutcome::refused;
    delivery.note = room.error().message;
  } else {
    post = post_for(tx, trigger, std::move(*channel), event);
  }
  if (event.is_scheduled) trigger.skipped = post ? 0 : trigger.skipped + 1;
  save_trigger(tx, trigger);
  if (post) {
    delivery.outcome = DeliveryOutcome::posted;
    delivery.run_id = post_message(tx, std::move(*post)).runs.at(0).id;
    delivery.subject = event.subject;
    if (!event.key.empty()) delivery.sender_key = event.key;
  }
  insert_delivery(tx, trigger.id, delivery);
  return delivery;
}

std::string about_skipped(std::int64_t skipped) {
  if (skipped == 0) return "";
  return fmt::format(
      "Skipped {} earlier time{} of this schedule, while the hub was down or the last "
      "run was unfinished.",
      skipped, skipped == 1 ? "" : "s");
}

// A night in which nobody approves, or a flood that reaches the cap, must not switch a trigger off.
bool counts_against_trigger(ReadTx& tx, const Run& run) {
  if (!run.error || run.error->code == "daily_cap" || run.error->code == "restored") return false;
  const auto approvals = approvals_of(tx, run.id);
  return run.started_at || approvals.empty() || approvals.back().status != ApprovalStatus::expired;
}

void announce_trigger(Tx& tx, const PrincipalId& id) {
  append_event(tx, api::kTriggerUpdated, {id}, {.latest_of = id.value});
}

}  // namespace

void save_trigger(Tx& tx, const StoredTrigger& trigger) {
  store_trigger(tx, trigger);
  announce_trigger(tx, trigger.id);
}

void delete_trigger(Tx& tx, const PrincipalId& id) {
  erase_trigger(tx, id);
  announce_trigger(tx, id);
  end_access(tx, id);
}

Result<std::optional<TimePoint>> next_time_of(const Trigger& trigger, TimePoint now) {
  if (!trigger.cron) return std::nullopt;
  SPOKE_TRY(schedule, Schedule::parse(*trigger.cron, trigger.timezone));
  return trigger.paused ? std::nullopt : std::optional(schedule.times(now, 1).at(0));
}

TriggerDelivery receive_event(Tx& tx, StoredTrigger trigger, const IncomingEvent& event) {
  if (auto earlier = delivery_by_key(tx, trigger.id, event.key)) return std::move(*earlier);
  return deliver(tx, std::move(trigger), event);
}

Result<Run> fire_now(Tx& tx, StoredTrigger trigger) {
  SPOKE_CHECK(channel_to_post_in(tx, trigger));
  SPOKE_CHECK(check_room(tx, trigger));
  const TriggerDelivery delivery = deliver(tx, std::move(trigger), {.name = "manual"});
  return reload(tx, delivery.run_id.value_or(RunId{}));
}

void fire_on_schedule(Tx& tx, StoredTrigger trigger) {
  const auto schedule = Schedule::parse(trigger.cron.value_or(""), trigger.timezone);
  if (!schedule) {
    pause_and_tell_owner(tx, trigger, schedule.error().message);
    return save_trigger(tx, trigger);
  }
  const TimePoint due = trigger.next_at.value_or(tx.now);
  trigger.skipped += std::ssize(schedule->times(due, kMostCountedTimes, tx.now));
  trigger.next_at = schedule->times(tx.now, 1).at(0);
  if (count_unfinished_runs_of(tx, trigger.id) > 0) {
    ++trigger.skipped;
    return save_trigger(tx, trigger);
  }
  const IncomingEvent time{
      .name = "schedule", .is_scheduled = true, .summary = about_skipped(trigger.skipped)};
  deliver(tx, std::move(trigger), time);
}

void add_trigger_to(ReadTx& tx, Run& run) {
  const auto id = std::ranges::find_if(run.chain_member_ids, is_trigger);
  const auto trigger = id == run.chain_member_ids.end() ? std::nullopt : trigger_by_id(tx, *id);
  if (!trigger) return;
  run.trigger = {trigger->id, trigger->owner_id, trigger->webhook.has_value()};
  if (run.requester_id == trigger->id) run.base = trigger->base;
}

void tell_trigger_of(Tx& tx, const Run& run) {
  auto trigger = is_trigger(run.requester_id) ? trigger_by_id(tx, run.requester_id) : std::nullopt;
  if (!trigger) return;
  if (run.status == RunStatus::completed) {
    trigger->failures = 0;
  } else if (counts_against_trigger(tx, run)) {
    const std::string code = run.error.value_or(RunError{"failed", ""}).code;
    count_failure(tx, *trigger, "its run ended with " + code);
  }
  save_trigger(tx, *trigger);
}

}  // namespace spoke::hub
