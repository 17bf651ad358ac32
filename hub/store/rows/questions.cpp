#include "hub/store/rows/questions.hpp"

#include "shared/base/codec.hpp"

namespace spoke::hub {
namespace {

const std::string kQuestions = R"sql(
  SELECT q.id, q.run_id, a.name AS agent, o.name AS asker, r.origin_id AS asker_id, q.status,
    q.expires_at, q.multiple, q.text, q.options AS options_json, q.answers AS answers_json,
    r.audience, q.signature
  FROM questions q CROSS JOIN runs r CROSS JOIN principals a CROSS JOIN principals o
  WHERE r.id = q.run_id AND r.workspace = $1 AND a.id = r.agent_id AND o.id = r.origin_id )sql";

struct QuestionRow : StoredQuestion {
  std::string options_json;
  std::string answers_json;
};
BOOST_DESCRIBE_STRUCT(QuestionRow, (StoredQuestion), (options_json, answers_json))

StoredQuestion question_in(QuestionRow row) {
  row.options = decode<std::vector<QuestionOption>>(parse_own_json(row.options_json)).value();
  row.answers = decode<std::vector<std::string>>(parse_own_json(row.answers_json)).value();
  return row;
}

template <class... Args>
std::optional<StoredQuestion> one_question(ReadTx& tx, const char* condition, const Args&... args) {
  auto row = tx.one<QuestionRow>(kQuestions + condition, tx.workspace, args...);
  if (!row) return std::nullopt;
  return question_in(std::move(*row));
}

}  // namespace

StoredQuestion insert_question(Tx& tx, const QuestionRequest& request, TimePoint expires_at) {
  // Lists go by id, and ids of one millisecond would not keep the order of asking.
  const QuestionId id{new_id("question", tx.now + Duration(count_questions(tx, request.run_id)))};
  tx.queue(
      "INSERT INTO questions (id, workspace, run_id, request_key, status, expires_at, multiple, "
      "text, options, answers) VALUES ($1, $2, $3, $4, 'pending', $5, $6, $7, $8, '[]')",
      id, tx.workspace, request.run_id, request.key, expires_at, request.multiple, request.text,
      as_json_text(request.options).text);
  return question_in(tx.get<QuestionRow>(kQuestions + "AND q.id = $2", tx.workspace, id));
}

void update_question(Tx& tx, const StoredQuestion& question) {
  tx.queue("UPDATE questions SET status = $2, answers = $3, signature = $4 WHERE id = $1",
           question.id, question.status, as_json_text(question.answers).text, question.signature);
}

std::optional<StoredQuestion> question_by_id(ReadTx& tx, const QuestionId& id) {
  return one_question(tx, "AND q.id = $2", id);
}

std::optional<StoredQuestion> question_by_key(ReadTx& tx, const RunId& run,
                                              const std::string& key) {
  return one_question(tx, "AND q.run_id = $2 AND q.request_key = $3", run, key);
}

std::optional<StoredQuestion> overdue_question(ReadTx& tx) {
  return one_question(tx,
                      "AND q.workspace = $1 AND q.status = 'pending' AND q.expires_at <= $2 ORDER "
                      "BY q.expires_at LIMIT 1",
                      tx.now);
}

std::vector<StoredQuestion> pending_questions_of(ReadTx& tx, const RunId& run) {
  std::vector<StoredQuestion> pending;
  scan_questions(tx, {{}, QuestionStatus::pending, run}, [&](StoredQuestion question) {
    pending.push_back(std::move(question));
    return true;
  });
  return pending;
}

std::size_t count_questions(ReadTx& tx, const RunId& run) {
  return tx.get<std::size_t>("SELECT COUNT(*) FROM questions WHERE run_id = $1", run);
}

void scan_questions(ReadTx& tx, const ListQuestionsParams& filter,
                    const Visit<StoredQuestion>& visit) {
  std::string sql = kQuestions + (filter.run_id ? "AND q.run_id = $2 " : "AND q.workspace = $1 ");
  if (filter.status || !filter.run_id) sql += "AND q.status = $3 ";
  tx.scan<QuestionRow>([&](QuestionRow row) { return visit(question_in(std::move(row))); },
                       sql + "AND q.id > $4 ORDER BY q.id", tx.workspace, filter.run_id,
                       filter.status.value_or(QuestionStatus::pending), filter.cursor.value_or(""));
}

}  // namespace spoke::hub
