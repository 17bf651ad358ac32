#include "hub/methods/table.hpp"

#include <algorithm>

namespace spoke::hub {

const Methods& all_methods() {
  static const Methods kAll = [] {
    Methods all;
    for (const auto noun :
         {hub_methods,      workspace_methods, invite_methods, session_methods,
          member_methods,   node_methods,      agent_methods,  channel_methods,
          message_methods,  inbox_methods,     unread_methods, thread_methods,
          event_methods,    run_methods,       report_methods, approval_methods,
          audit_methods,    key_methods,       task_methods,   tool_methods,
          artifact_methods, question_methods,  device_methods, notification_methods,
          trigger_methods,  webhook_methods,   usage_methods,  hand_over_methods}) {
      std::ranges::move(noun(), std::back_inserter(all));
    }
    return all;
  }();
  return kAll;
}

}  // namespace spoke::hub
