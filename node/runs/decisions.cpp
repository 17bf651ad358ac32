#include "node/runs/decisions.hpp"

#include <array>

#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kLongestToolName = 128;

// What providers call the tool whose detail is a command line.
constexpr std::array<std::string_view, 3> kShells{"Bash", "PowerShell", "shell"};

constexpr const char* kAskedAgain =
    "(Asked again: the answer was not signed by a device that the agent's machine trusts. Answer "
    "from the device that sent the request.)\n\n";

}  // namespace

// A detail that is too long for the hub is refused, not cut: the owner must see all of it.
void Decisions::ask_about_tool(const std::string& tool, const std::string& detail,
                               std::optional<std::string> warning,
                               std::function<void(bool)> answer) {
  const bool is_command = contains(kShells, tool);
  ApprovalRequest request{
      .run_id = run_,
      .tool = to_text(cut_text(tool, kLongestToolName)),
      .detail = to_text(detail),
      .discreet = activity_ < (is_command ? Activity::commands : Activity::output)};
  request.warning = std::move(warning);
  request_approval(std::move(request), 1, answer);
}

void Decisions::request_approval(ApprovalRequest request, int attempt,
                                 const std::function<void(bool)>& answer) {
  request.key = new_id("tool");
  open(make_call(api::kApprovalsRequest, request), [this, request, attempt,
                                                    answer](const Result<Json>& result) mutable {
    const auto asked = read_result<RequestedApproval>(result);
    if (!asked) log::warn("a tool of {} is denied: {}", run_.value, asked.error().message);
    const ApprovalStatus status = asked ? asked->approval.status : ApprovalStatus::withdrawn;
    if (status == ApprovalStatus::pending) return false;
    if (status != ApprovalStatus::allowed) {
      answer(false);
      return true;
    }
    auto approved = services_.verifier.check_approval({.run_id = run_,
                                                       .agent = asked->approval.agent,
                                                       .requester = asked->approval.requester,
                                                       .tool = request.tool,
                                                       .detail = request.detail.value_or(""),
                                                       .warning = request.warning},
                                                      asked->approval.signature);
    if (approved && !nonces_.insert(approved->nonce).second) {
      approved = fail(Errc::forbidden, "It is asked again, because that approval was used before.");
    }
    if (!approved && attempt < kMostTimesAsked) {
      request.warning = approved.error().message + (request.warning ? " " + *request.warning : "");
      request_approval(request, attempt + 1, answer);
    } else {
      answer(approved.has_value());
    }
    return true;
  });
}

// A question that is too long is refused here, since the hub would hang up on a very long one.
void Decisions::ask_question(const QuestionText& question, const MayAnswer& may_answer,
                             OnAnswers answer) {
  if (++questions_ > kMostQuestions || as_json_text(question).text.size() > kLongestQuestion)
    return answer({});
  request_answers({question, run_}, 1, may_answer, answer);
}

void Decisions::request_answers(QuestionRequest request, int attempt, const MayAnswer& may_answer,
                                const OnAnswers& answer) {
  request.key = new_id("question");
  open(make_call(api::kQuestionsAsk, request),
       [this, request, attempt, may_answer, answer](const Result<Json>& result) mutable {
         const auto asked = read_result<AskedQuestion>(result);
         if (!asked)
           log::warn("a question of {} was not put: {}", run_.value, asked.error().message);
         const QuestionStatus status = asked ? asked->question.status : QuestionStatus::withdrawn;
         if (status == QuestionStatus::pending) return false;
         if (status != QuestionStatus::answered) {
           answer({});
           return true;
         }
         const std::vector<std::string>& answers = asked->question.answers;
         auto statement = Verifier::check_answers(run_, request, answers, asked->signature);
         if (statement && !nonces_.insert(statement->nonce).second) statement.reset();
         if (may_answer(statement)) {
           answer(answers);
         } else if (attempt < kMostTimesAsked) {
           if (attempt == 1) request.text.insert(0, kAskedAgain);
           request_answers(request, attempt + 1, may_answer, answer);
         } else {
           answer({});
         }
         return true;
       });
}

void Decisions::open(HubCall request, OnResult on_result) {
  open_.emplace(++opened_, Open{std::move(request), std::move(on_result)});
  send(opened_);
}

void Decisions::refresh() {
  for (const auto& [number, open] : std::map(open_)) send(number);
}

void Decisions::send(std::size_t number) {
  if (!services_.hub.is_online() || !open_.contains(number)) return;
  const auto on_result = [this, number](const Result<Json>& result) {
    auto entry = open_.extract(number);
    if (entry && !entry.mapped().on_result(result)) open_.insert(std::move(entry));
  };
  services_.hub.call_or_resync(open_.at(number).request, lifetime_.guard(on_result));
}

}  // namespace spoke::node
