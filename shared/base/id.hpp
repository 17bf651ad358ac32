#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "shared/base/time.hpp"

namespace spoke {

template <class Tag>
struct Id {
  std::string value;
  auto operator<=>(const Id&) const = default;
};

// Members and agents share one set of handles, and so one kind of id.
using PrincipalId = Id<struct PrincipalTag>;
using ApprovalId = Id<struct ApprovalTag>;
using QuestionId = Id<struct QuestionTag>;
using ArtifactId = Id<struct ArtifactTag>;
using ChannelId = Id<struct ChannelTag>;
using ConnectionId = Id<struct ConnectionTag>;
using CredentialId = Id<struct CredentialTag>;
using DeviceId = Id<struct DeviceTag>;
using InviteId = Id<struct InviteTag>;
using MessageId = Id<struct MessageTag>;
using NodeId = Id<struct NodeTag>;
using RunId = Id<struct RunTag>;
using TaskId = Id<struct TaskTag>;
using ThreadId = Id<struct ThreadTag>;

// "PREFIX_" and 26 characters that sort by time, so that an index of them only grows at its end.
std::string new_id(std::string_view prefix, TimePoint now = current_time());

// Whether it is as short and plain as those, and so safe in a prompt or a file's name.
bool is_plain_id(std::string_view id);

}  // namespace spoke
