#pragma once

#include "shared/testing/test_hub.hpp"
#include "shared/testing/ws_client.hpp"

// For tests of a real hub, in which the test plays the nodes.
namespace spoke::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// A hub with an admin and two members, each holding a node's credential.
struct Team {
  explicit Team(Words flags = {}) : hub(patient(std::move(flags))) {}

  // A WsClient answers no ping while the test does something else.
  static Words patient(Words flags) {
    flags.insert(flags.end(), {"--heartbeat", "1h"});
    return flags;
  }

  Api admit(const std::string& name, const std::string& role = "member") const {
    const Json link = ada.call("invites.create", {{"role", role}})["url"];
    const Json params{{"invite", link}, {"name", name}, {"node", "laptop"}};
    return {hub.url(), Api{hub.url()}.call("invites.accept", params)["token"]};
  }

  TestHub hub;
  Api ada = hub.join_as_node("ada", "admin");
  Api ben = admit("ben");
  Api cy = admit("cy");
};

struct PlayedNode : WsClient {
  PlayedNode(const Api& owner, const std::string& agent) : WsClient(owner) {
    call("nodes.attach");
    agent_id = add(agent);
  }

  std::string add(const std::string& name) {
    return call("agents.register", {{"name", name}, {"provider", "command"}})["agent"]["id"];
  }

  Json claim(const std::string& run) {
    return call("runs.claim", {{"runId", run}, {"claim", "c"}});
  }

  static Json report(const std::string& run, int offset, const Words& deltas,
                     const Json& outcome = nullptr) {
    Json params{{"runId", run}, {"offset", offset}, {"outcome", outcome}};
    for (const auto& delta : deltas) {
      params["events"].push_back({{"event", "assistant.delta"}, {"payload", {{"delta", delta}}}});
    }
    return params;
  }

  void answer(const std::string& run, const std::string& text) {
    claim(run);
    call("runs.report", report(run, 0, {text}, {{"status", "completed"}}));
  }

  std::string agent_id;
};

// One field of each item in a method's list, such as the `name` of the `agents`.
inline std::vector<Json> listed(const Api& api, const std::string& noun, const std::string& field,
                                const Json& params = Json::object()) {
  return column(api.call(noun + ".list", params)[noun], field);
}

inline std::vector<Json> found(const Api& api, const std::string& query) {
  return column(api.call("messages.search", {{"query", query}})["messages"], "text");
}

inline std::string whole_log(const Api& api) {
  return dump_json(api.call("events.list", {{"after", 0}}));
}

// Sends the numbers from `first` up to `end` to #general in one WebSocket message.
// Each request's id, text and idempotency key is its number.
inline void send_numbers(WsClient& client, int first, int end) {
  Json frames;
  for (int i = first; i < end; ++i) {
    const std::string text = std::to_string(i);
    frames.push_back(
        {{"type", "req"},
         {"id", i},
         {"method", "messages.send"},
         {"params", {{"channel", "general"}, {"text", text}, {"idempotencyKey", text}}}});
  }
  client.send_text(dump_json(frames));
}

inline Words numbers(int end) {
  Words all;
  while (std::ssize(all) < end) all.push_back(std::to_string(all.size()));
  return all;
}

}  // namespace spoke::testing
