#include "hub/changes/questions.hpp"
#include <fmt/core.h>
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestQuestionKey = 256;

Result<OneQuestion> with_its_run(ReadCall& call, const Question& question) {
  SPOKE_TRY(run, find_run(call, question.run_id));
  return OneQuestion{question, run};
}

Result<QuestionList> list(ReadCall& call, const ListQuestionsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  Page<Question> page(limit);
  scan_questions(call.tx, params, [&](const StoredQuestion& question) {
    return !may_see(call.caller.viewer, question.audience) || page.add(question, question.id.value);
  });
  return page.as<QuestionList>();
}

Result<> check_answers(const Question& question, const std::vector<std::string>& answers) {
  const auto is_blank = [](const std::string& each) { return trim(each).empty(); };
  if (answers.empty() || std::ranges::any_of(answers, is_blank)) {
    return fail(Errc::invalid_request, "an answer must not be empty");
  }
  if (answers.size() > 1 && !question.multiple) {
    return fail(Errc::invalid_request, "this question takes one answer");
  }
  return check_size("answers", as_json_text(answers).text, kLongestQuestion);
}

Result<OneQuestion> answer(Call& call, const AnswerParams& params) {
  auto question = question_by_id(call.tx, params.question_id);
  if (!question || !may_see(call.caller.viewer, question->audience)) {
    return not_found("question", params.question_id.value);
  }
  if (question->asker_id != call.caller.self.id) {
    return fail(Errc::forbidden, fmt::format("only {}, who asked {}, can answer this",
                                             question->asker, question->agent));
  }
  SPOKE_CHECK(check_answers(*question, params.answers));
  if (question->answers == params.answers) return with_its_run(call, *question);
  const bool pending = question->status == QuestionStatus::pending;
  if (!pending || question->expires_at <= call.tx.now) {
    return fail(
        Errc::conflict,
        fmt::format("this question is already {}", pending ? "expired" : name_of(question->status)),
        "steer the run, or reply in its thread");
  }
  question->status = QuestionStatus::answered;
  question->answers = params.answers;
  question->signature = params.signature;
  return settle_question(call.tx, *question);
}

Result<QuestionRequest> check_question(QuestionRequest params) {
  SPOKE_CHECK(check_size("key", params.key, kLongestQuestionKey));
  if (trim(params.text).empty()) return fail(Errc::invalid_request, "`text` must not be empty");
  if (params.options.size() > kMostOptions) {
    return fail(Errc::too_large, fmt::format("a question has at most {} options", kMostOptions));
  }
  SPOKE_CHECK(check_size("text", as_json_text<QuestionText>(params).text, kLongestQuestion));
  return params;
}

Result<AskedQuestion> ask(Call& call, const QuestionRequest& params) {
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  if (const auto earlier = question_by_key(call.tx, run.id, params.key))
    return AskedQuestion{{*earlier, run}, earlier->signature};
  if (is_final(run.status) || !run.started_at) {
    return fail(Errc::conflict, fmt::format("the run is {}", name_of(run.status)));
  }
  if (is_trigger(run.origin_id)) {
    return fail(Errc::conflict, "a trigger began this, so nobody is there to answer");
  }
  if (!may_see({run.origin_id}, run.audience)) {
    return fail(Errc::conflict, run.origin + ", who would have to answer, cannot see this thread");
  }
  if (count_questions(call.tx, run.id) >= kMostQuestions) {
    return fail(Errc::conflict, fmt::format("the run has had its {} questions", kMostQuestions));
  }
  return AskedQuestion{ask_question(call.tx, std::move(run), params)};
}

}  // namespace

Methods question_methods() {
  return {
      method(api::kQuestionsList, list),
      method(api::kQuestionsAnswer, answer),
      method(api::kQuestionsAsk, check_question, ask),
  };
}

}  // namespace spoke::hub
