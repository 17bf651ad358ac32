#pragma once

#include <map>
#include <string>
#include <vector>

#include "node/providers/common/json_view.hpp"
#include "node/providers/common/transcript.hpp"

namespace spoke::node {

// What an ACP agent has said of one tool call. Each report may hold only what has changed.
struct AcpCall {
  std::string kind;
  std::string title;
  std::string command;
  std::string input;
  std::string diff;
  std::string mcp_server;
  std::vector<std::string> paths;

  void absorb(JsonView report);

  std::string name() const;
  std::string detail() const;
};

// Turns reports of tool calls into events.
class AcpCalls {
 public:
  void update(JsonView report, Transcript& transcript);

  // The call that a request for permission is about.
  AcpCall asked(JsonView report, Transcript& transcript);

 private:
  std::map<std::string, AcpCall> open_;
};

}  // namespace spoke::node
