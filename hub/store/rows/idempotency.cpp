#include "hub/store/rows/idempotency.hpp"

#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/posted.hpp"
#include "hub/store/rows/runs.hpp"
#include "hub/store/rows/tasks.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {
namespace {

const std::string kInsert =
    "INSERT INTO idempotency (principal_id, request_key, created_at, request_digest, message_seq, "
    "result) VALUES ($1, $2, $3, $4, $5, $6)";

// A method within another may have been given the same key.
const std::string kInsertOrReplace =
    kInsert +
    " ON CONFLICT (principal_id, request_key) DO UPDATE SET message_seq = $5, result = $6";

// "send_" and an id, as a node's outbox and the web app's make them.
bool is_of_an_outbox(std::string_view key) {
  constexpr std::size_t kLeastLength = 31;
  return key.starts_with("send_") && key.size() >= kLeastLength;
}

// Sets those of the fields that the record has. A null one is taken away.
void replace_fields(Json& record, const Json& fields) {
  for (const auto& [name, value] : fields.items()) {
    if (!record.contains(name)) continue;
    record[name] = value;
    if (value.is_null()) record.erase(name);
  }
}

// `texts` gives the fields for a kind of record and its id.
std::string with_texts(const std::string& stored,
                       const std::function<Json(std::string_view, const std::string&)>& texts) {
  Json result = parse_json(stored).value();
  Json& records = result.contains("output") ? result["output"] : result;
  for (const std::string kind : {"message", "task", "run", "artifact"}) {
    if (!records.contains(kind) || !records[kind].contains("id")) continue;
    // A task for a worker is never posted, so no edit or deletion reaches it.
    if (kind == "task" && !records[kind].contains("agent")) continue;
    replace_fields(records[kind], texts(kind, records[kind]["id"]));
  }
  return dump_json(result);
}

Json blank_texts() {
  return {{"text", ""}, {"artifacts", Json::array()}, {"title", ""}, {"body", ""},
          {"name", ""}, {"error", Json::object()}};
}

std::string without_texts(const std::string& result) {
  if (result.empty()) return result;
  return with_texts(result, [](std::string_view, const std::string&) { return blank_texts(); });
}

Json current_texts(Tx& tx, std::string_view kind, const std::string& id) {
  if (const auto message = kind == "message" ? message_by_id(tx, {id}) : std::nullopt) {
    return {{"text", message->text}, {"artifacts", encode(message->artifacts)}};
  }
  if (const auto task = kind == "task" ? task_by_id(tx, {id}) : std::nullopt) {
    return {{"title", task->title}, {"body", encode(task->body)}, {"error", encode(task->error)}};
  }
  if (const auto run = kind == "run" ? run_by_id(tx, {id}) : std::nullopt) {
    return {{"text", load_answer(tx, *run)}, {"error", encode(run->error)}};
  }
  if (const auto artifact = kind == "artifact" ? artifact_by_id(tx, {id}) : std::nullopt) {
    return {{"name", artifact->name}};
  }
  return blank_texts();
}

struct StoredResult {
  PrincipalId sender;
  std::string key;
  std::string result;
};
BOOST_DESCRIBE_STRUCT(StoredResult, (), (sender, key, result))

}  // namespace

std::optional<Remembered> recall(Tx& tx, const PrincipalId& sender, const std::string& key) {
  auto earlier = tx.db.one<Remembered>(
      "SELECT request_digest, result, message_seq FROM idempotency "
      "WHERE principal_id = $1 AND request_key = $2",
      sender, key);
  if (earlier && earlier->message_seq) {
    earlier->result = result_of_send(tx, *earlier->message_seq).text;
  } else if (earlier) {
    earlier->result = with_texts(earlier->result, std::bind_front(current_texts, std::ref(tx)));
  }
  return earlier;
}

void remember(Tx& tx, const PrincipalId& sender, const std::string& key, const Remembered& what) {
  tx.db.queue(tx.batch ? kInsert : kInsertOrReplace, sender, key,
              is_of_an_outbox(key) ? TimePoint::max() : tx.now, what.request_digest,
              what.message_seq, without_texts(what.result));
}

void erase_texts_of_results(Tx& tx) {
  tx.erased = true;
  tx.db.scan<StoredResult>(
      [&](const StoredResult& row) {
        tx.db.queue(
            "UPDATE idempotency SET result = $3 WHERE principal_id = $1 AND request_key = $2",
            row.sender, row.key, without_texts(row.result));
        return true;
      },
      "SELECT principal_id, request_key, result FROM idempotency WHERE result <> ''");
}

void forget_keys(Tx& tx, TimePoint older_than) {
  tx.db.run(
      "DELETE FROM idempotency WHERE (principal_id, request_key) IN "
      "(SELECT principal_id, request_key FROM idempotency WHERE created_at < $1 LIMIT 5000)",
      older_than);
}

}  // namespace spoke::hub
