#pragma once

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// A running agent's questions to the person who asked it.
namespace spoke {

inline constexpr std::size_t kLongestQuestion = 16 * kKiB;  // With its options. Also its answers.
inline constexpr std::size_t kMostOptions = 20;
inline constexpr std::size_t kMostQuestions = 100;  // In one run.

struct ListQuestionsParams : PageParams {
  std::optional<QuestionStatus> status;
  std::optional<RunId> run_id;
};
BOOST_DESCRIBE_STRUCT(ListQuestionsParams, (PageParams), (status, run_id))

struct QuestionList {
  std::vector<Question> questions;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(QuestionList, (), (questions, next_cursor))

struct AnswerParams {
  QuestionId question_id;
  std::vector<std::string> answers;  // Each is an option's label, or free text.
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(AnswerParams, (), (question_id, answers, signature))

struct QuestionRequest : QuestionText {
  RunId run_id;
  std::string key;  // Asking again with the same key returns the same question.
};
BOOST_DESCRIBE_STRUCT(QuestionRequest, (QuestionText), (run_id, key))

struct OneQuestion {
  Question question;
  Run run;
};
BOOST_DESCRIBE_STRUCT(OneQuestion, (), (question, run))

struct AskedQuestion : OneQuestion {
  Signature signature;  // Of its answers.
};
BOOST_DESCRIBE_STRUCT(AskedQuestion, (OneQuestion), (signature))

namespace api {

inline constexpr Read<ListQuestionsParams, QuestionList> kQuestionsList{
    "questions.list",
    {.since = 2},
    "Agents' questions that are pending, or have another status. With `runId` alone, all of that "
    "run's."};

inline constexpr Write<AnswerParams, OneQuestion> kQuestionsAnswer{
    "questions.answer",
    {.role = Role::member, .since = 2},
    "Answer an agent's question, as the one who asked for its run. Repeating an answer changes "
    "nothing."};

inline constexpr Write<QuestionRequest, AskedQuestion> kQuestionsAsk{
    "questions.ask",
    {.nodes_only = true, .unmetered = true, .since = 2},
    "Put a running agent's question to whoever asked for its run."};

inline constexpr Event<OneQuestion> kQuestionAsked{"question.asked"};
inline constexpr Event<OneQuestion> kQuestionResolved{"question.resolved"};

}  // namespace api
}  // namespace spoke
