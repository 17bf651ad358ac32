#pragma once

#include "hub/dispatch/method.hpp"

namespace spoke::hub {

// Every transport serves exactly these.
const Methods& all_methods();

// Each is in the file of its noun.
Methods agent_methods();
Methods approval_methods();
Methods artifact_methods();
Methods audit_methods();
Methods channel_methods();
Methods device_methods();
Methods event_methods();
Methods hub_methods();
Methods inbox_methods();
Methods invite_methods();
Methods key_methods();
Methods member_methods();
Methods message_methods();
Methods node_methods();
Methods notification_methods();
Methods hand_over_methods();
Methods trigger_methods();
Methods usage_methods();
Methods webhook_methods();
Methods question_methods();
Methods report_methods();
Methods run_methods();
Methods session_methods();
Methods task_methods();
Methods thread_methods();
Methods tool_methods();
Methods unread_methods();
Methods workspace_methods();

}  // namespace spoke::hub
