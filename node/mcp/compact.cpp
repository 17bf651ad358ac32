#include "node/mcp/compact.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "node/providers/common/json_view.hpp"
#include "shared/base/text.hpp"

namespace spoke::node::mcp {
namespace {

constexpr std::size_t kMessageBytes = 4 * kKiB;
constexpr std::size_t kAnswerBytes = 64 * kKiB;

Json pick(JsonView record, std::initializer_list<const char*> fields) {
  Json kept = Json::object();
  for (const char* field : fields) {
    if (record[field].present() && record[field] != "") kept[field] = record[field].json();
  }
  return kept;
}

Json with_text(Json kept, JsonView record, std::size_t most) {
  const std::string text = record["text"].text();
  if (!text.empty()) kept["text"] = cut_text(text, most);
  if (text.size() > most || record["truncated"].is_true()) kept["truncated"] = true;
  return kept;
}

Json run_within(JsonView record, std::size_t most) {
  Json kept = pick(record, {"id", "agent", "status", "reason", "error", "threadId", "change",
                            "changeProblem", "unverified"});
  if (kept.contains("change")) {
    const std::string id = record["id"].text();
    kept["change"]["show"] = "spoke change show " + id;
    kept["change"]["apply"] = "spoke change apply " + id;
  }
  return with_text(std::move(kept), record, most);
}

Json run(JsonView record) {
  return run_within(record, kAnswerBytes);
}

Json message(JsonView record) {
  Json kept = pick(record, {"channelId", "threadId", "createdAt", "forwardedFrom", "withheld"});
  kept["author"] = pick(record["author"], {"name", "kind"});
  for (const JsonView artifact : record["artifacts"].items())
    kept["artifacts"].push_back(pick(artifact, {"id", "name", "size"}));
  if (record["run"].present()) kept["run"] = run_within(record["run"], kMessageBytes);
  return with_text(std::move(kept), record, kMessageBytes);
}

Json agent(JsonView record) {
  return pick(record, {"name", "description", "provider", "owner", "node", "repository", "status",
                       "reason", "connected", "access"});
}

Json channel(JsonView record) {
  return pick(record, {"id", "name", "kind", "topic"});
}

Json task(JsonView record) {
  Json kept = pick(record, {"id", "title", "status", "priority", "creator", "assignee", "worker",
                            "runId", "error", "withheld", "heldBy"});
  for (const char* list : {"labels", "waitingFor"}) {
    if (!record[list].items().empty()) kept[list] = record[list].json();
  }
  return kept;
}

}  // namespace

Json compact_tasks(const Json& result) {
  const JsonView view(result);
  Json kept = pick(view, {"lease", "nextCursor"});
  if (result.contains("task")) kept["task"] = nullptr;
  if (const JsonView one = view["task"]; one.present()) {
    kept["task"] = task(one);
    kept["task"].update(pick(one, {"body", "links", "attempts", "leaseExpiresAt", "threadId"}));
    if (one["run"].present()) kept["task"]["run"] = run(one["run"]);
  }
  if (view["run"].present()) kept["task"]["run"] = run(view["run"]);
  if (result.contains("tasks")) kept["tasks"] = Json::array();
  for (const JsonView each : view["tasks"].items()) kept["tasks"].push_back(task(each));
  for (const JsonView step : view["timeline"].items()) {
    kept["timeline"].push_back(pick(step, {"at", "event", "by", "note"}));
  }
  return kept;
}

Json compact(const Json& result) {
  static const std::map<std::string, Json (*)(JsonView)> kNouns{
      {"message", message}, {"run", run}, {"agent", agent}, {"channel", channel}};
  Json kept = pick(JsonView(result), {"cursor", "nextCursor", "queued"});
  for (const auto& [noun, shorten] : kNouns) {
    if (result.contains(noun)) kept[noun] = shorten(JsonView(result)[noun]);
    if (!result.contains(noun + "s")) continue;
    Json& list = kept[noun + "s"] = Json::array();
    for (const JsonView record : JsonView(result)[noun + "s"].items())
      list.push_back(shorten(record));
  }
  return kept;
}

}  // namespace spoke::node::mcp
