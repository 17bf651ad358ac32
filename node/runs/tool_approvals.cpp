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
  open_.push_back(std::make_shared<Question>(Question{request, std::move(answer)}));
  send(std::shared_ptr(open_.back()));
}

void ToolApprovals::on_attached() {
  for (const auto& question : std::vector(open_)) send(question);
}

void ToolApprovals::send(const std::shared_ptr<Question>& question) {
  hub_.call_or_resync({"approvals.request", encode(question->request)},
                      [this, weak = std::weak_ptr(question)](const Result<Json>& reply) {
                        const auto still_open = weak.lock();
                        if (!still_open) return;
                        const auto asked = decode<OneApproval>(reply);
                        if (!asked) {
                          log::warn("a tool of {} is denied: {}", run_.value,
                                    asked.error().message);
                          return close(still_open, false);
                        }
                        still_open->id = asked->approval.id;
                        on_decided(asked->approval);
                      });
}

void ToolApprovals::on_decided(const Approval& approval) {
  const auto found =
      std::ranges::find_if(open_, [&](const auto& each) { return each->id == approval.id; });
  if (found == open_.end() || approval.status == ApprovalStatus::pending) return;
  close(*found, approval.status == ApprovalStatus::allowed);
}

void ToolApprovals::close(std::shared_ptr<Question> question, bool allowed) {
  std::erase(open_, question);
  question->answer(allowed);
}

}  // namespace spoke::node
