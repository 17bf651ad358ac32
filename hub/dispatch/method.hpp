#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "hub/dispatch/call.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/shape_of.hpp"

namespace spoke::hub {

struct Traits : api::Rules {
  bool writes = false;
  bool searches = false;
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

template <class Params, class Value, bool kWrites>
Method method(api::Method<Params, Value, kWrites> declared,
              Result<Value> (*handler)(Call&, const Params&)) {
  return {.name = declared.name,
          .traits = {declared.rules, kWrites, declared.name == "messages.search"},
          .help = declared.help,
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
