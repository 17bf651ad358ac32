#include "node/cli/question_prompts.hpp"

#include <fmt/ranges.h>

#include "node/cli/keyboard.hpp"
#include "node/cli/output.hpp"
#include "node/cli/questions.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

void say_how_to_answer(const Question& question) {
  note(printable_line(
      fmt::format("Waiting for an answer from {}: `spoke answer {} ANSWER`, or in the web app",
                  question.asker, question.id.value)));
}

}  // namespace

void QuestionPrompts::on_asked(const OneQuestion& asked) {
  // An agent that asked for the run is not the one to answer: the person before it is.
  const bool is_ours = asked.question.asker_id == asked.run.requester_id;
  if (is_ours && may_prompt_ && can_prompt()) {
    waiting_.push_back(asked.question);
    if (waiting_.size() == 1) prompt_for(asked.question);
    return;
  }
  note(describe(asked.question));
  say_how_to_answer(asked.question);
}

void QuestionPrompts::on_resolved(const Question& question) {
  if (contains(answered_here_, question.id)) return;
  if (!waiting_.empty()) {
    const bool is_prompted = waiting_.front().id == question.id;
    std::erase_if(waiting_, [&](const Question& each) { return each.id == question.id; });
    if (!is_prompted) return;
    // A half-typed answer would otherwise go to the shell.
    if (can_prompt()) show_prompt("\n");
  }
  note(printable_line(
      question.status == QuestionStatus::answered
          ? fmt::format("{} answered: {}", question.asker, fmt::join(question.answers, ", "))
          : fmt::format("The question is {}.", name_of(question.status))));
  go_to_next();
}

bool QuestionPrompts::has_typed_answer() const {
  return !waiting_.empty() && has_typed_line();
}

void QuestionPrompts::send_answer() {
  const Question question = waiting_.front();
  const auto sent = send_typed_answer(node_, question);
  if (!sent) warn_of(sent.error());
  if (sent || sent.error().code != Errc::invalid_request) waiting_.pop_front();
  if (sent && *sent) answered_here_.push_back(question.id);
  if (sent && !*sent) say_how_to_answer(question);
  go_to_next();
}

void QuestionPrompts::go_to_next() {
  if (!waiting_.empty() && can_prompt()) prompt_for(waiting_.front());
}

}  // namespace spoke::node
