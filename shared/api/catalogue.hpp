#pragma once

#include <tuple>

#include "shared/api/agents.hpp"
#include "shared/api/approvals.hpp"
#include "shared/api/artifacts.hpp"
#include "shared/api/channels.hpp"
#include "shared/api/devices.hpp"
#include "shared/api/events.hpp"
#include "shared/api/frames.hpp"
#include "shared/api/hub.hpp"
#include "shared/api/inbox.hpp"
#include "shared/api/invites.hpp"
#include "shared/api/members.hpp"
#include "shared/api/messages.hpp"
#include "shared/api/nodes.hpp"
#include "shared/api/notifications.hpp"
#include "shared/api/paging.hpp"
#include "shared/api/questions.hpp"
#include "shared/api/runs.hpp"
#include "shared/api/tasks.hpp"
#include "shared/api/tools.hpp"
#include "shared/api/triggers.hpp"
#include "shared/api/workspace.hpp"

// The whole API. Each method, record and event is declared once, in the header of its noun. The
// hub's table, the node's calls, OpenAPI, the reference and the TypeScript types come from there.
namespace spoke::api {

// Beside these, the log holds what nodes report of their runs: see run_events.hpp.
inline constexpr std::tuple kAllEvents{kMemberJoined,
                                       kMemberUpdated,
                                       kMemberRemoved,
                                       kKeyCreated,
                                       kKeyRevoked,
                                       kSessionEnded,
                                       kNodeOnline,
                                       kNodeOffline,
                                       kNodeRevoked,
                                       kNodeReconcile,
                                       kAgentRegistered,
                                       kAgentUpdated,
                                       kAgentArchived,
                                       kAgentDeleted,
                                       kChannelCreated,
                                       kChannelUpdated,
                                       kChannelDeleted,
                                       kMessageCreated,
                                       kMessageUpdated,
                                       kMessageDeleted,
                                       kUnreadMarked,
                                       kRunQueued,
                                       kRunStarted,
                                       kRunCompleted,
                                       kRunFailed,
                                       kRunCancelled,
                                       kRunTimedOut,
                                       kChangeReported,
                                       kApprovalRequested,
                                       kApprovalResolved,
                                       kTaskCreated,
                                       kTaskClaimed,
                                       kTaskDispatched,
                                       kTaskStarted,
                                       kTaskProgress,
                                       kTaskUpdated,
                                       kTaskRequeued,
                                       kTaskRetried,
                                       kTaskCompleted,
                                       kTaskFailed,
                                       kTaskCancelled,
                                       kTaskTimedOut,
                                       kToolsUpdated,
                                       kInstructionsUpdated,
                                       kRunSteered,
                                       kQuestionAsked,
                                       kQuestionResolved,
                                       kDeviceUpdated,
                                       kNotificationsUpdated,
                                       kNotificationSent,
                                       kBeaconUpdated,
                                       kTriggerUpdated,
                                       kWebhookUpdated,
                                       kChangeSeen,
                                       kInviteUpdated,
                                       kInstructionsAccepted,
                                       kStopConfirmed};

}  // namespace spoke::api
