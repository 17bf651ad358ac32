#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "hub/dispatch/call.hpp"
#include "shared/base/json_text.hpp"
#include "shared/base/shape_of.hpp"

namespace spoke::hub {

struct Traits {
  Role role = Role::viewer;  // The least that may call it.
  bool writes = false;
  bool open = false;        // It needs no credential.
  bool agents = false;      // Agents may call it, inside a run or not.
  bool nodes_only = false;  // It needs a node's credential.
  bool websocket = false;   // It is about the connection, so HTTP cannot call it.
  bool unmetered = false;   // The rate limit passes it: refusing it would strand a run.
  bool waits = false;
  bool searches = false;   // The search index is brought up to date first.
  bool essential = false;  // It works on a full disk, because it is needed to get in or make room.
  bool people = false;     // An API key may not call it.
  // A write cannot wait. If its result has a `runId`, this method is called with that and the
  // request's `timeoutMs`, and answers in its place.
  std::string_view then;
};

struct Method {
  std::string_view name;
  Traits traits;
  std::string_view help;
  bool idempotent = false;  // Its params have an `idempotencyKey`.
  ShapeOf params = nullptr;
  ShapeOf result = nullptr;
  std::function<Result<JsonText>(Call&, const Json&)> handle;
};

using Methods = std::vector<Method>;

template <class Params, class Value>
Method method(std::string_view name, Traits traits, Result<Value> (*handler)(Call&, const Params&),
              std::string_view help) {
  return {.name = name,
          .traits = traits,
          .help = help,
          .idempotent = requires(Params params) { params.idempotency_key; },
          .params = shape_of<Params>,
          .result = shape_of<Value>,
          .handle = [handler](Call& call, const Json& json) -> Result<JsonText> {
            SPOKE_TRY(params, decode<Params>(json));
            SPOKE_TRY(value, handler(call, params));
            return as_json_text(value);
          }};
}

Methods agent_methods();
Methods approval_methods();
Methods audit_methods();
Methods channel_methods();
Methods event_methods();
Methods hub_methods();
Methods inbox_methods();
Methods invite_methods();
Methods key_methods();
Methods member_methods();
Methods message_change_methods();
Methods message_methods();
Methods node_methods();
Methods report_methods();
Methods run_methods();
Methods session_methods();
Methods task_methods();
Methods thread_methods();
Methods tool_methods();
Methods unread_methods();
Methods workspace_methods();

}  // namespace spoke::hub
