#pragma once

#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"

// Frames in the shape that OpenClaw 2026.9.6 sends, for tests.
namespace spoke::testing::openclaw {

inline Json event(const char* name, Json payload) {
  return {{"type", "event"}, {"event", name}, {"payload", std::move(payload)}};
}

inline Json reply(const Json& request, Json payload) {
  return {{"type", "res"}, {"id", request.at("id")}, {"ok", true}, {"payload", std::move(payload)}};
}

inline Json challenge() {
  return event("connect.challenge", {{"nonce", "n1"}, {"ts", 1798000000000}});
}

inline Json hello(const char* boot = "boot-1") {
  return {{"type", "hello-ok"},
          {"protocol", 4},
          {"server", {{"bootId", boot}}},
          {"auth",
           {{"scopes", Json::array({"operator.read", "operator.write"})},
            {"deviceToken", "device-secret"}}}};
}

inline Json chat(const Json& run, const char* state, const std::string& snapshot = "") {
  Json payload{{"runId", run}, {"state", state}};
  if (!snapshot.empty()) {
    payload["message"]["content"].push_back({{"type", "text"}, {"text", snapshot}});
  }
  return event("chat", payload);
}

inline Json agent(const Json& run, const char* stream, Json data) {
  return event("agent", {{"runId", run}, {"stream", stream}, {"data", std::move(data)}});
}

inline Json exec_start(const Json& run, const char* command) {
  return agent(run, "tool",
               {{"phase", "start"},
                {"name", "exec"},
                {"toolCallId", "c1"},
                {"args", {{"command", command}}}});
}

inline Json exec_tail(const Json& run, const std::string& tail) {
  Json data{{"phase", "update"}, {"name", "exec"}, {"toolCallId", "c1"}};
  data["partialResult"]["details"]["tail"] = tail;
  return agent(run, "tool", data);
}

inline Json exec_result(const Json& run, Json details) {
  Json data{{"phase", "result"}, {"name", "exec"}, {"toolCallId", "c1"}, {"isError", false}};
  data["result"]["details"] = std::move(details);
  return agent(run, "tool", data);
}

inline Json approval(const Json& run, const char* command) {
  return event("exec.approval.requested",
               {{"id", "a1"}, {"request", {{"command", command}, {"runId", run}}}});
}

}  // namespace spoke::testing::openclaw
