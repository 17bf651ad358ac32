#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/questions.hpp"

namespace spoke::hub {

struct StoredQuestion : Question {
  Audience audience;
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(StoredQuestion, (Question), (audience, signature))

StoredQuestion insert_question(Tx& tx, const QuestionRequest& request, TimePoint expires_at);

// Saves its status and its answers.
void update_question(Tx& tx, const StoredQuestion& question);

std::optional<StoredQuestion> question_by_id(ReadTx& tx, const QuestionId& id);
std::optional<StoredQuestion> question_by_key(ReadTx& tx, const RunId& run, const std::string& key);
std::optional<StoredQuestion> overdue_question(ReadTx& tx);
std::vector<StoredQuestion> pending_questions_of(ReadTx& tx, const RunId& run);
std::size_t count_questions(ReadTx& tx, const RunId& run);

// Without a status, it gives a run's questions whatever theirs is, or else the pending ones.
void scan_questions(ReadTx& tx, const ListQuestionsParams& filter,
                    const Visit<StoredQuestion>& visit);

}  // namespace spoke::hub
