#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "node/link/hub_client.hpp"
#include "node/state/agent_settings.hpp"

namespace spoke::node {

// The tools that one run has put to its owner. Only the owner's "allow" lets one go ahead.
class ToolApprovals {
 public:
  ToolApprovals(HubClient& hub, RunId run, Activity activity)
      : hub_(hub), run_(std::move(run)), activity_(activity) {}

  void ask(const std::string& tool, const std::string& detail, std::function<void(bool)> answer);

  // Asking again is how it learns what was decided while the link was down.
  void on_attached();
  void on_decided(const Approval& approval);

 private:
  struct Question {
    ApprovalRequest request;
    std::function<void(bool)> answer;
    std::optional<ApprovalId> id;
  };

  void send(const std::shared_ptr<Question>& question);
  void close(std::shared_ptr<Question> question, bool allowed);

  HubClient& hub_;
  RunId run_;
  Activity activity_;
  std::vector<std::shared_ptr<Question>> open_;
};

}  // namespace spoke::node
