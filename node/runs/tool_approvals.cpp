#include "node/runs/tool_approvals.hpp"

#include <array>

#include "shared/api/catalogue.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kLongestToolName = 128;

// What providers call the tool whose detail is a command line.
constexpr std::array<std::string_view, 3> kShells{"Bash", "PowerShell", "shell"};

}  // namespace

// A detail that is too long for the hub is refused, not cut: the owner must see all of it.
void ToolApprovals::ask(const std::string& tool, const std::string& detail,
                        std::function<void(bool)> answer) {
  const bool is_command = contains(kShells, tool);
  const ApprovalRequest request{
      .run_id = run_,
      .key = new_id("tool"),
      .tool = to_text(cut_text(tool, kLongestToolName)),
      .detail = to_text(detail),
      .discreet = activity_ < (is_command ? Activity::commands : Activity::output)};
  open_.emplace(request.key, Question{request, std::move(answer)});
  send(request);
}

void ToolApprovals::on_attached() {
  for (const auto& [key, question] : std::map(open_)) send(question.request);
}

void ToolApprovals::send(const ApprovalRequest& request) {
  const auto on_asked = [this, key = request.key](const Result<OneApproval>& asked) {
    if (!open_.contains(key)) return;
    if (!asked) {
      log::warn("a tool of {} is denied: {}", run_.value, asked.error().message);
      return close(key, false);
    }
    open_.at(key).id = asked->approval.id;
    on_decided(asked->approval);
  };
  hub_.call_or_resync(api::kApprovalsRequest, request, lifetime_.guard(on_asked));
}

void ToolApprovals::on_decided(const Approval& approval) {
  const auto found =
      std::ranges::find_if(open_, [&](const auto& each) { return each.second.id == approval.id; });
  if (found == open_.end() || approval.status == ApprovalStatus::pending) return;
  close(found->first, approval.status == ApprovalStatus::allowed);
}

void ToolApprovals::close(const std::string& key, bool allowed) {
  open_.extract(key).mapped().answer(allowed);
}

}  // namespace spoke::node
