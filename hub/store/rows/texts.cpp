#include "hub/store/rows/texts.hpp"

#include <limits>
#include "hub/store/rows/approvals.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/messages.hpp"
#include "hub/store/rows/questions.hpp"
#include "hub/store/rows/runs.hpp"
#include "hub/store/rows/tasks.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {
namespace {

struct TextField {
  std::string record;
  Json::json_pointer field;
  Json if_deleted;  // With null, the field is left out.
};

const std::vector<TextField>& text_fields() {
  static const std::vector<TextField> kFields = [] {
    const auto field = [](const char* record, const char* path, Json if_deleted) {
      return TextField{record, Json::json_pointer(path), std::move(if_deleted)};
    };
    return std::vector{field("message", "/text", ""),
                       field("message", "/artifacts", Json::array()),
                       field("message", "/signature", nullptr),
                       field("artifact", "/name", ""),
                       field("approval", "/detail", ""),
                       field("question", "/text", ""),
                       field("question", "/options", Json::array()),
                       field("question", "/answers", Json::array()),
                       field("run", "/text", ""),
                       field("run", "/error/message", kDeletedText),
                       field("run", "/change", nullptr),
                       field("run", "/changeProblem", nullptr),
                       field("task", "/title", kDeletedText),
                       field("task", "/body", nullptr),
                       field("task", "/error/message", kDeletedText),
                       field("step", "/note", nullptr)};
  }();
  return kFields;
}

Json& records_in(Json& json) {
  for (const char* wrapper : {"payload", "output"}) {
    if (json.contains(wrapper)) return json[wrapper];
  }
  return json;
}

bool has(const Json& records, const TextField& text) {
  return records.contains(text.record) && records[text.record].contains(text.field);
}

// A task's record shows the failure that was its latest at the time.
Json current_task(ReadTx& tx, const Json& records) {
  auto task = task_by_id(tx, {records["task"]["id"]});
  if (!task) return nullptr;
  const Seq at = records.contains("step") ? records["step"]["seq"].get<Seq>()
                                          : std::numeric_limits<Seq>::max();
  task->error = {"", last_failure_note(tx, task->id, at).value_or(kDeletedText)};
  return encode<Task>(*task);
}

Json current_record(ReadTx& tx, const Json& records, const std::string& kind, bool is_event) {
  if (kind == "task") return current_task(tx, records);
  if (kind == "step") return encode(step_at(tx, {records["task"]["id"]}, records["step"]["seq"]));
  const std::string id = records[kind]["id"];
  if (kind == "message") return encode<std::optional<Message>>(message_by_id(tx, {id}));
  if (kind == "artifact") return encode(artifact_by_id(tx, {id}));
  if (kind == "approval") return encode<std::optional<Approval>>(approval_by_id(tx, {id}));
  if (kind == "question") return encode<std::optional<Question>>(question_by_id(tx, {id}));
  const auto run = run_by_id(tx, {id});
  if (!run) return nullptr;
  return encode<Run>(is_event || records[kind].value("truncated", false)
                         ? with_short_answer(tx, *run)
                         : with_answer(tx, *run));
}

}  // namespace

std::string without_texts(const std::string& json) {
  Json whole = parse_own_json(json);
  Json& records = records_in(whole);
  for (const TextField& text : text_fields()) {
    if (!has(records, text)) continue;
    Json& value = records[text.record][text.field];
    if (value != text.if_deleted) value = nullptr;
  }
  return dump_json(whole);
}

std::string with_texts(ReadTx& tx, const std::string& json) {
  if (json.find(":null") == std::string::npos) return json;
  Json whole = parse_own_json(json);
  Json& records = records_in(whole);
  Json current;
  for (const TextField& text : text_fields()) {
    if (!has(records, text) || !records[text.record][text.field].is_null()) continue;
    if (!current.contains(text.record))
      current[text.record] = current_record(tx, records, text.record, whole.contains("payload"));
    const Json& value = has(current, text) ? current[text.record][text.field] : text.if_deleted;
    records[text.record][text.field] = value;
    if (value.is_null()) records[text.record].erase(text.field.back());
  }
  return dump_json(whole);
}

}  // namespace spoke::hub
