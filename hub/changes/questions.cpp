#include "hub/changes/questions.hpp"

#include "hub/changes/notifications.hpp"
#include "hub/changes/runs.hpp"

namespace spoke::hub {
namespace {

OneQuestion announce_question(Tx& tx, api::Event<OneQuestion> event, const Question& question,
                              const StoredRun& run) {
  OneQuestion both{question, run};
  append_event(tx, event, both, about(run));
  return both;
}

}  // namespace

OneQuestion ask_question(Tx& tx, StoredRun run, const QuestionRequest& request) {
  const Question question = insert_question(tx, request, tx.now + tx.limits.approval_timeout);
  leave_notice(tx, question.asker_id, {NoticeKind::question, question.id.value});
  return announce_question(tx, api::kQuestionAsked, question, save_unfinished(tx, std::move(run)));
}

OneQuestion settle_question(Tx& tx, const StoredQuestion& question) {
  update_question(tx, question);
  return announce_question(tx, api::kQuestionResolved, question,
                           save_unfinished(tx, reload(tx, question.run_id)));
}

void withdraw_questions(Tx& tx, const StoredRun& run) {
  for (StoredQuestion& question : pending_questions_of(tx, run.id)) {
    question.status = QuestionStatus::withdrawn;
    update_question(tx, question);
    announce_question(tx, api::kQuestionResolved, question, run);
  }
}

}  // namespace spoke::hub
