#include "hub/changes/notifications.hpp"

#include <fmt/core.h>

#include "hub/domain/handles.hpp"
#include "hub/store/rows/approvals.hpp"
#include "hub/store/rows/channels.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/questions.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

struct Pacing {
  Duration wait;  // For an open page to mark it as read, and for the rest of a burst.
  Duration gap;   // Since the member's last notification.
};

// A run stands still until its approval or question is answered.
Pacing pacing_of(NoticeKind kind) {
  using std::chrono::seconds;
  const bool can_wait = kind == NoticeKind::message || kind == NoticeKind::run;
  return can_wait ? Pacing{seconds(3), seconds(60)} : Pacing{seconds(1), seconds(5)};
}

void leave_notice_for(Tx& tx, const Subscriber& who, const Notice& notice) {
  const Pacing pacing = pacing_of(notice.kind);
  insert_notice(tx, who.member_id, notice,
                std::max(tx.now + pacing.wait, who.notified_at + pacing.gap));
}

bool has_read(ReadTx& tx, const PrincipalId& member, const ChannelId& channel, Seq seq) {
  return load_read_mark(tx, member, channel) >= seq;
}

std::string path_to(const ChannelId& channel, const ThreadId& thread, const MessageId& message) {
  return fmt::format("/c/{}/{}?m={}", channel.value, thread.value, message.value);
}

// Each of these gives nothing if the member has dealt with it, or it is gone. Their `url` is a path
// in the workspace's app.

std::optional<Notification> about_approval(ReadTx& tx, const ApprovalId& id) {
  const auto approval = approval_by_id(tx, id);
  if (!approval || approval->status != ApprovalStatus::pending) return std::nullopt;
  return {{fmt::format("{} needs your approval for {}", approval->agent, approval->requester),
           "/approvals/" + id.value}};
}

std::optional<Notification> about_question(ReadTx& tx, const QuestionId& id) {
  const auto question = question_by_id(tx, id);
  if (!question || question->status != QuestionStatus::pending) return std::nullopt;
  return {{question->agent + " has a question for you", "/approvals/" + id.value}};
}

std::optional<Notification> about_message(ReadTx& tx, const PrincipalId& member,
                                          const MessageId& id) {
  const auto message = message_by_id(tx, id);
  if (!message || has_read(tx, member, message->channel_id, message->seq) ||
      load_inbox_position(tx, member).direct >= message->seq) {
    return std::nullopt;
  }
  return {{message->author.name + (message->audience.empty() ? " mentioned you" : " wrote to you"),
           path_to(message->channel_id, message->thread_id, id)}};
}

std::optional<Notification> about_run(ReadTx& tx, const PrincipalId& member, const RunId& id) {
  const auto run = run_by_id(tx, id);
  if (!run || (run->answer_seq && has_read(tx, member, run->channel_id, *run->answer_seq))) {
    return std::nullopt;
  }
  return {{run->agent + (run->status == RunStatus::completed ? " has finished" : " did not finish"),
           path_to(run->channel_id, run->thread_id, run->message_id)}};
}

std::optional<Notification> describe_notice(ReadTx& tx, const PrincipalId& member,
                                            const Notice& notice) {
  if (notice.kind == NoticeKind::approval) return about_approval(tx, {notice.subject});
  if (notice.kind == NoticeKind::question) return about_question(tx, {notice.subject});
  if (notice.kind == NoticeKind::message) return about_message(tx, member, {notice.subject});
  if (notice.kind == NoticeKind::run) return about_run(tx, member, {notice.subject});
  return {{"Your notifications work", ""}};
}

std::optional<Notification> sum_up_notices(ReadTx& tx, const PrincipalId& member) {
  auto notices = notices_of(tx, member);
  std::ranges::stable_sort(notices, {}, &Notice::kind);
  std::optional<Notification> first;
  for (const Notice& notice : notices) {
    const auto unseen = describe_notice(tx, member, notice);
    if (unseen && first) return {{first->text + ", and there is more", first->url}};
    if (unseen) first = unseen;
  }
  return first;
}

}  // namespace

void leave_notice(Tx& tx, const PrincipalId& member, const Notice& notice) {
  for (const Subscriber& each : subscribers(tx)) {
    if (each.member_id == member) leave_notice_for(tx, each, notice);
  }
}

// Whoever asked an agent in a DM hears of its answer only if it was long in coming.
void leave_notices_of(Tx& tx, const StoredMessage& message, const Channel& channel) {
  const bool is_direct = !channel.party_ids.empty() && !message.run_id;
  if (message.author.kind == PrincipalKind::system || (!is_direct && message.mentions.empty()))
    return;
  for (const Subscriber& each : subscribers(tx)) {
    const PrincipalId& id = each.member_id;
    const bool is_addressed = contains(message.mentioned_ids, id) ||
                              contains(message.mentions, kEveryone) ||
                              (is_direct && contains(channel.party_ids, id));
    if (is_addressed && id != message.author.id && may_see({id}, message.audience)) {
      leave_notice_for(tx, each, {NoticeKind::message, message.id.value});
    }
  }
}

void leave_notice_of_end(Tx& tx, const StoredRun& run) {
  if (run.status == RunStatus::cancelled || tx.now - run.created_at < tx.limits.long_run) return;
  leave_notice(tx, run.requester_id, {NoticeKind::run, run.id.value});
}

std::optional<PhoneNotification> notify_next_member(Tx& tx, const std::string& base) {
  const auto member = member_with_due_notice(tx);
  if (!member) return std::nullopt;
  auto notification = sum_up_notices(tx, *member);
  erase_notices(tx, *member);
  if (!notification) return std::nullopt;
  notification->url = fmt::format("{}/w/{}{}", base, current_workspace(tx).name, notification->url);
  mark_notified(tx, *member);
  std::optional<PhoneNotification> for_phone;
  for (const NotificationTarget& target : targets_of(tx, *member)) {
    if (target.node_id.value.empty()) {
      for_phone = {*notification, target.url};
    } else {
      append_event(tx, api::kNotificationSent, *notification,
                   {.audience = {*member}, .node_id = target.node_id});
    }
  }
  return for_phone;
}

}  // namespace spoke::hub
