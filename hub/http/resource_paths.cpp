#include "hub/http/resource_paths.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/lists.hpp"

namespace spoke::hub {
namespace {

Json& params_of(Json& operation) {
  return operation["requestBody"]["content"]["application/json"]["schema"];
}

Json raw_body(const char* description, const char* type) {
  Json body{{"description", description}};
  body["content"][type] = Json::object();
  return body;
}

void add_parameter(Json& operation, const char* place, const std::string& name, const Json& schema,
                   bool required = false) {
  operation["parameters"].push_back(
      {{"name", name}, {"in", place}, {"required", required}, {"schema", schema}});
}

void add_query(Json& operation, const Json& params) {
  const auto required = params.value("required", std::vector<std::string>());
  for (const auto& [name, schema] : params.at("properties").get_ref<const Json::object_t&>()) {
    add_parameter(operation, "query", name, schema, contains(required, name));
  }
}

// The method's operation under another id, with these of its params moved to the path.
Json entry_over(const Json& method_paths, const std::string& method, const char* id,
                const std::vector<std::string>& in_path = {}) {
  Json operation = method_paths.at("/api/" + method).at("post");
  operation["operationId"] = id;
  Json& params = params_of(operation);
  auto required = params.value("required", std::vector<std::string>());
  for (const std::string& name : in_path) {
    add_parameter(operation, "path", name, {{"type", "string"}}, true);
    params["properties"].erase(name);
    std::erase(required, name);
  }
  params["required"] = required;
  return operation;
}

Json without_body(Json operation) {
  operation.erase("requestBody");
  return operation;
}

Json with_query_for_body(Json operation) {
  const Json params = params_of(operation);
  add_query(operation, params);
  return without_body(std::move(operation));
}

Json as_stream(Json operation, const Json& feed_start, const char* summary) {
  operation["summary"] = summary;
  add_query(operation, feed_start);
  add_parameter(operation, "header", "Last-Event-ID", {{"type", "integer"}});
  operation["responses"]["200"] = raw_body("The events", "text/event-stream");
  return operation;
}

Json run_stream(const Json& method_paths, const Json& feed_start, const char* id) {
  return as_stream(without_body(entry_over(method_paths, "runs.events", id, {"runId"})), feed_start,
                   "Stream a run's events to its end.");
}

Json upload(const Json& method_paths) {
  Json operation = entry_over(method_paths, "artifacts.upload", "uploadArtifact");
  params_of(operation)["properties"].erase("data");
  params_of(operation)["properties"].erase("idempotencyKey");
  operation = with_query_for_body(std::move(operation));
  operation["summary"] = "Store a file of any allowed size, from its raw bytes.";
  operation["requestBody"] = raw_body("The file", "application/octet-stream");
  return operation;
}

Json download(const Json& method_paths) {
  Json operation =
      without_body(entry_over(method_paths, "artifacts.get", "downloadArtifact", {"artifactId"}));
  operation["summary"] = "Get a file's raw bytes.";
  operation["responses"]["200"] = raw_body("The file", "application/octet-stream");
  return operation;
}

}  // namespace

Json resource_paths(const Json& method_paths, const Json& feed_start) {
  Json paths;
  paths["/agent/threads/{threadId}/messages"]["post"] =
      as_stream(entry_over(method_paths, "threads.send", "streamThreadMessage", {"threadId"}),
                feed_start, "Post in a thread, and stream the message and its runs to their end.");
  paths["/api/runs/{runId}/events"] = {
      {"get", run_stream(method_paths, feed_start, "streamRun")},
      {"post", run_stream(method_paths, feed_start, "streamRunByPost")}};
  paths["/api/channels/{channel}/messages/sessions"]["get"] =
      with_query_for_body(entry_over(method_paths, "threads.list", "listSessions", {"channel"}));
  paths["/api/channels/{channel}/messages/sessions/{threadId}"]["get"] = with_query_for_body(
      entry_over(method_paths, "threads.get", "getSession", {"channel", "threadId"}));
  paths["/api/artifacts"]["post"] = upload(method_paths);
  paths["/api/artifacts/{artifactId}/content"]["get"] = download(method_paths);
  paths["/tools/invoke"]["post"] = entry_over(method_paths, "tools.invoke", "invokeTool");
  return paths;
}

}  // namespace spoke::hub
