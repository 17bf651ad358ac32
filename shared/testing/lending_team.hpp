#pragma once

#include "shared/testing/team.hpp"

namespace spoke::testing {

// Ben lends `builder` and also has `helper`; `reviewer` is cy's.
struct Lending : Team {
  explicit Lending(Words flags = {}) : Team(std::move(flags)) { builder.add("helper"); }

  Json report_terms(Json terms, const std::string& agent = "builder") {
    terms.emplace("isolate", "others");
    terms.emplace("parallel", 2);
    terms.emplace("others", "ask");
    return builder.call("agents.report", {{"agent", agent}, {"terms", terms}});
  }

  Json claim_isolated(const Json& run) {
    return builder.call("runs.claim", {{"runId", run}, {"claim", "c"}, {"isolated", true}})["run"];
  }

  void end(const Json& run, const std::string& answer = "done", const char* status = "completed") {
    builder.call("runs.report", PlayedNode::report(run, 0, {answer}, {{"status", status}}));
  }

  // `place` is a message or a run.
  static Json reply_params(const Json& place, const std::string& text) {
    return {{"channel", place["channelId"]}, {"threadId", place["threadId"]}, {"text", text}};
  }

  static Json reply(const Api& who, const Json& place, const std::string& text) {
    return who.call("messages.send", reply_params(place, text));
  }

  // Each returns the one run that its message starts.
  static Json ask(const Api& who, const std::string& text = "@builder go") {
    return who.send("general", text)["runs"].at(0);
  }

  static Json ask_in(const Api& who, const Json& place, const std::string& text = "@builder more") {
    return reply(who, place, text)["runs"].at(0);
  }

  static Json ask_as(PlayedNode& node, const Json& run, const std::string& text) {
    return node
        .call("messages.send", {{"channel", "general"}, {"text", text}},
              {{"runId", run["id"]}})["runs"]
        .at(0);
  }

  PlayedNode builder{ben, "builder"};
  PlayedNode reviewer{cy, "reviewer"};
};

}  // namespace spoke::testing
