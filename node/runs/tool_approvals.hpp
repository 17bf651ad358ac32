#pragma once

#include <functional>
#include <map>

#include "node/link/hub_client.hpp"
#include "node/state/agent_settings.hpp"
#include "shared/api/approvals.hpp"

namespace spoke::node {

// The tool uses of one run that wait for its owner. Only the owner's "allow" lets one go ahead.
class ToolApprovals {
 public:
  ToolApprovals(HubClient& hub, RunId run, Activity activity)
      : hub_(hub), run_(std::move(run)), activity_(activity) {}

  void ask(const std::string& tool, const std::string& detail, std::function<void(bool)> answer);

  // Asks again, which is how it learns what was decided while the link was down.
  void on_attached();
  void on_decided(const Approval& approval);

 private:
  struct Question {
    ApprovalRequest request;
    std::function<void(bool)> answer;
    std::optional<ApprovalId> id;
  };

  void send(const ApprovalRequest& request);
  void close(const std::string& key, bool allowed);

  HubClient& hub_;
  RunId run_;
  Activity activity_;
  std::map<std::string, Question> open_;  // By the request's key.
  Lifetime lifetime_;
};

}  // namespace spoke::node
