#pragma once

#include "hub/store/rows/questions.hpp"
#include "hub/store/rows/runs.hpp"

// A running agent's questions. Its run is `waiting` while one is pending.
namespace spoke::hub {

OneQuestion ask_question(Tx& tx, StoredRun run, const QuestionRequest& request);

// Saves the status and the answers that the caller has given a pending question.
OneQuestion settle_question(Tx& tx, const StoredQuestion& question);

// For a run that is ending.
void withdraw_questions(Tx& tx, const StoredRun& run);

}  // namespace spoke::hub
