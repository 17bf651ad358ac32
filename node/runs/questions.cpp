#include "node/runs/questions.hpp"

#include <fmt/core.h>

#include "shared/os/log.hpp"

namespace spoke::node {

// A question that is too long is refused here, since the hub would hang up on a very long one.
void Questions::ask(const QuestionText& question, OnAnswers answer) {
  if (++asked_ > kMostQuestions || as_json_text(question).text.size() > kLongestQuestion) {
    return answer({});
  }
  const QuestionRequest request{question, run_, fmt::format("question {:03}", asked_)};
  open_.emplace(request.key, Open{request, std::move(answer)});
  send(request);
}

void Questions::on_attached() {
  for (const auto& [key, question] : std::map(open_)) send(question.request);
}

void Questions::send(const QuestionRequest& request) {
  if (!hub_.is_online()) return;
  if (hub_.link().hub_capability() < api::kQuestionsAsk.rules.since) return close(request.key, {});
  const auto on_asked = [this, key = request.key](const Result<OneQuestion>& asked) {
    if (!open_.contains(key)) return;
    if (!asked) {
      log::warn("a question of {} was not put: {}", run_.value, asked.error().message);
      return close(key, {});
    }
    open_.at(key).id = asked->question.id;
    on_resolved(asked->question);
  };
  hub_.call_or_resync(api::kQuestionsAsk, request, lifetime_.guard(on_asked));
}

void Questions::on_resolved(const Question& question) {
  const auto found =
      std::ranges::find_if(open_, [&](const auto& each) { return each.second.id == question.id; });
  if (found == open_.end() || question.status == QuestionStatus::pending) return;
  close(found->first, question.answers);
}

void Questions::close(const std::string& key, const std::vector<std::string>& answers) {
  open_.extract(key).mapped().answer(answers);
}

}  // namespace spoke::node
