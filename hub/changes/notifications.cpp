#include "hub/changes/notifications.hpp"

#include <fmt/core.h>
#include <tuple>

#include "hub/domain/handles.hpp"
#include "hub/store/rows/approvals.hpp"
#include "hub/store/rows/channels.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/questions.hpp"
#include "hub/store/rows/unread.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

// An open page takes up to this long to mark a message as read.
constexpr Duration kTimeToBeSeen = std::chrono::seconds(1);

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

bool has_read(ReadTx& tx, const PrincipalId& member, const ChannelId& channel, Seq seq) {
  return load_read_mark(tx, member, channel) >= seq || has_seen(tx, member, channel, seq) ||
         load_inbox_position(tx, member).direct >= seq;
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
  if (!message || has_read(tx, member, message->channel_id, message->seq)) {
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

struct Summary {
  Notification notification;
  bool is_pressing = false;
};

// Nothing, unless one of them has had its time to be seen and is still unseen.
std::optional<Summary> sum_up_notices(ReadTx& tx, const PrincipalId& member) {
  auto notices = notices_of(tx, member);
  std::ranges::sort(notices, {}, [](const Notice& n) { return std::tie(n.kind, n.subject); });
  std::vector<Summary> unseen;
  bool is_missed = false;
  for (const Notice& notice : notices) {
    const auto described = describe_notice(tx, member, notice);
    if (!described) continue;
    unseen.push_back({*described, notice.kind <= NoticeKind::question});
    is_missed = is_missed || notice.created_at + kTimeToBeSeen <= tx.now;
  }
  if (!is_missed) return std::nullopt;
  if (unseen.size() > 1) unseen.front().notification.text += ", and there is more";
  return unseen.front();
}

}  // namespace

void leave_notice(Tx& tx, const PrincipalId& member, const Notice& notice) {
  const auto targets = targets_of(tx, member);
  if (targets.empty()) return;
  const TimePoint last =
      std::ranges::max(targets, {}, &NotificationTarget::notified_at).notified_at;
  const Pacing pacing = pacing_of(notice.kind);
  insert_notice(tx, member, notice, std::max(tx.now + pacing.wait, last + pacing.gap));
}

// Whoever asked an agent in a DM hears of its answer only if it was long in coming.
void leave_notices_of(Tx& tx, const StoredMessage& message, const Channel& channel) {
  if (message.author.kind == PrincipalKind::system) return;
  auto addressed = contains(message.mentions, kEveryone) ? subscribers(tx) : message.mentioned_ids;
  if (!message.run_id) std::ranges::copy(channel.party_ids, std::back_inserter(addressed));
  for (const PrincipalId& id : addressed) {
    if (id != message.author.id && may_see({id}, message.audience)) {
      leave_notice(tx, id, {NoticeKind::message, message.id.value});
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
  auto summary = sum_up_notices(tx, *member);
  erase_notices(tx, *member, summary ? TimePoint::max() : tx.now - kTimeToBeSeen);
  if (!summary) {
    put_off_notices(tx, *member, tx.now + kTimeToBeSeen);
    return std::nullopt;
  }
  Notification& notification = summary->notification;
  notification.url = fmt::format("{}/w/{}{}", base, current_workspace(tx).name, notification.url);
  mark_notified(tx, *member);
  std::optional<PhoneNotification> for_phone;
  for (const NotificationTarget& target : targets_of(tx, *member)) {
    if (target.node_id.value.empty()) {
      for_phone = {notification, target.url, summary->is_pressing};
    } else {
      append_event(tx, api::kNotificationSent, notification,
                   {.audience = {*member}, .node_id = target.node_id});
    }
  }
  return for_phone;
}

}  // namespace spoke::hub
