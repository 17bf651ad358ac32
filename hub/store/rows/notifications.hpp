#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

struct NotificationTarget {
  NodeId node_id;   // Empty for the member's phone.
  std::string url;  // The phone's topic.
  TimePoint notified_at;
};
BOOST_DESCRIBE_STRUCT(NotificationTarget, (), (node_id, url, notified_at))

std::vector<NotificationTarget> targets_of(ReadTx& tx, const PrincipalId& member);

// One that is there already stays as it is.
void insert_target(Tx& tx, const PrincipalId& member, const NodeId& node, const std::string& url);
void erase_target(Tx& tx, const PrincipalId& member, const NodeId& node);

// The workspace's members who have a target.
std::vector<PrincipalId> subscribers(ReadTx& tx);

// The most pressing comes first.
BOOST_DEFINE_ENUM_CLASS(NoticeKind, approval, question, message, run, test)

struct Notice {
  NoticeKind kind = NoticeKind::test;
  std::string subject;
  TimePoint created_at;  // Only as it is read.
};
BOOST_DESCRIBE_STRUCT(Notice, (), (kind, subject, created_at))

// Only the latest few of each kind are kept.
void insert_notice(Tx& tx, const PrincipalId& member, const Notice& notice, TimePoint due_at);

// Due or not, oldest first.
std::vector<Notice> notices_of(ReadTx& tx, const PrincipalId& member);
void erase_notices(Tx& tx, const PrincipalId& member, TimePoint made_by);
void put_off_notices(Tx& tx, const PrincipalId& member, TimePoint until);
void mark_notified(Tx& tx, const PrincipalId& member);

std::optional<PrincipalId> member_with_due_notice(ReadTx& tx);

struct NextNotice {
  WorkspaceId workspace = 0;
  TimePoint due_at;
};
BOOST_DESCRIBE_STRUCT(NextNotice, (), (workspace, due_at))

// The one that is due first, in the whole hub.
std::optional<NextNotice> next_notice(ReadTx& tx);

}  // namespace spoke::hub
