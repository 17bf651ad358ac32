#pragma once

#include <filesystem>

#include "shared/base/text.hpp"
#include "shared/testing/memory.hpp"
#include "shared/testing/test_node.hpp"

// What the tests of the resource routes share: curl, and a view of the hub's process.
namespace spoke::testing {

inline std::int64_t memory_of(TestHub& hub, const std::string& field = "VmRSS") {
  return memory_of(hub.process(), field);
}

inline Words curl(const Api& api, const std::string& path, const Words& flags = {}) {
  Words command{"curl", "-sSN", "-H", "authorization: Bearer " + api.token, api.url + path};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

inline Json curl_json(const Api& api, const std::string& path, const Words& flags = {}) {
  return must(parse_json(output_of(run(curl(api, path, flags)))));
}

// A started run whose node is the test, so that it says exactly what the test wants.
class PlayedRun {
 public:
  PlayedRun(const TestHub& hub, const Api& asker, const std::string& channel = "general")
      : node_(hub.join_as_node("owner")) {
    node_.call("agents.register", {{"name", "played"}, {"provider", "command"}});
    id_ = asker.ask(channel, "@played go");
    node_.call("runs.claim", {{"runId", id_}, {"claim", "mine"}});
  }

  const std::string& id() const { return id_; }
  std::string path() const { return "/api/runs/" + id_ + "/events"; }

  void say(const std::string& delta, int times = 1) {
    const Json event{{"event", "assistant.delta"}, {"payload", {{"delta", delta}}}};
    const std::vector<Json> events(static_cast<std::size_t>(times), event);
    node_.call("runs.report", {{"runId", id_}, {"offset", reported_}, {"events", events}});
    reported_ += times;
  }

  void complete() const {
    node_.call("runs.report",
               {{"runId", id_}, {"offset", reported_}, {"outcome", {{"status", "completed"}}}});
  }

 private:
  Api node_;
  std::string id_;
  int reported_ = 0;
};

}  // namespace spoke::testing
