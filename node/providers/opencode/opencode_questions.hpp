#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "node/process/background.hpp"
#include "node/providers/common/dialogue.hpp"
#include "node/providers/opencode/opencode_server.hpp"

namespace spoke::node {

// Over ACP, a question shows only as a tool call that never ends. So this fetches one turn's
// questions from OpenCode's HTTP server, and posts their answers there.
class OpenCodeQuestions {
 public:
  OpenCodeQuestions(net::EventLoop& loop, OpenCodeServer server, Wire& wire)
      : server_(std::move(server)), wire_(wire), pause_(loop), polling_(loop) {}

  // Call when the model uses its question tool.
  void expect();

 private:
  void poll();
  void on_polled();

  OpenCodeServer server_;
  Wire& wire_;
  Json listed_;  // Written by the poll's thread.

  // By OpenCode's id. An answer is posted for as long as its question is listed.
  std::map<std::string, std::optional<AllAnswers>> open_;
  int expected_ = 0;    // Calls of the tool that have not been listed yet.
  int polls_left_ = 0;  // For those.
  net::Timer pause_;
  Background polling_;
  Lifetime lifetime_;
};

}  // namespace spoke::node
