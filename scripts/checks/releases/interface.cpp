#include "scripts/checks/releases/interface.hpp"

#include <fmt/format.h>

#include <regex>

#include "shared/base/text.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

const Json::object_t& members(const Json& object) {
  return object.get_ref<const Json::object_t&>();
}

Json schema_in(const Json& body) {
  return body.at("content").at("application/json").at("schema");
}

void add_method(Json& all, const Json& operation) {
  const std::string name = operation.at("operationId");
  all["params " + name] = schema_in(operation.at("requestBody"));
  all["result " + name] = schema_in(operation.at("responses").at("200"));
}

void add_route(Json& all, const std::string& route, const Json& operation) {
  Json given{{"type", "object"}, {"properties", Json::object()}};
  for (const Json& parameter : operation.value("parameters", Json::array())) {
    const std::string name = parameter.at("name");
    given["properties"][name] = parameter.at("schema");
    if (parameter.at("required") == true) given["required"].push_back(name);
  }
  all["route " + route] = given;
}

void add_api(Json& all, const Api& api) {
  net::Fetch request{.url = api.url + "/api/openapi.json"};
  request.headers["authorization"] = "Bearer " + api.token;
  const Json document = must(parse_json(must(net::fetch(request)).body));
  for (const auto& [path, verbs] : members(document.at("paths"))) {
    for (const auto& [verb, operation] : members(verbs)) {
      const bool is_method = path == "/api/" + operation.at("operationId").get<std::string>();
      is_method ? add_method(all, operation)
                : add_route(all, fmt::format("{} {}", verb, path), operation);
    }
  }
  for (const Json& operation : document.at("x-websocket-methods")) add_method(all, operation);
  for (const auto& [name, schema] : members(document.at("x-run-events"))) {
    all["event " + name] = schema;
  }
  const Json& components = document.at("components");
  all["result failure"] = schema_in(components.at("responses").at("Failure"));
  for (const auto& [name, schema] : members(components.at("schemas"))) all["type " + name] = schema;
}

void add_tools(Json& all, const TestNode& node) {
  const auto server = node.spawn({"mcp"}, R"({"jsonrpc":"2.0","id":1,"method":"tools/list"})"
                                          "\n");
  const Json answer = must(parse_json(output_of(server->wait())));
  for (const Json& tool : answer.at("result").at("tools")) {
    Json schema = tool.at("inputSchema");
    for (Json& property : schema["properties"]) property.erase("description");
    all["tool " + tool.at("name").get<std::string>()] = schema;
  }
}

void add_arguments(Json& schema, const std::string& usage) {
  int position = 0;
  for (const std::string& word : split(usage, " ")) {
    if (word == "[OPTIONS]" || word == "[COMMAND]") continue;
    const std::string number = std::to_string(++position);
    schema["properties"][number]["type"] = "string";
    if (!word.starts_with('[')) schema["required"].push_back(number);
  }
}

void add_commands(Json& all, const Words& command) {
  static const std::regex kFlag("^ +(--[a-z0-9-]+)( [^ ])?");
  static const std::regex kCommand("^  ([a-z][a-z0-9-]*)  +[A-Z]");
  const std::string name = fmt::to_string(fmt::join(command, " "));
  const std::string usage = fmt::format("Usage: {} ", name);
  Words help = command;
  help.front() = built(command.front());
  help.emplace_back("--help");
  Json schema{{"type", "object"}, {"properties", Json::object()}};
  for (const std::string& line : split(output_of(run(help)), "\n")) {
    std::smatch found;
    if (line.starts_with(usage)) {
      add_arguments(schema, line.substr(usage.size()));
    } else if (std::regex_search(line, found, kFlag)) {
      schema["properties"][found.str(1)]["type"] = found[2].matched ? "string" : "boolean";
    } else if (std::regex_search(line, found, kCommand)) {
      Words inner = command;
      inner.push_back(found.str(1));
      add_commands(all, inner);
    }
  }
  all["command " + name] = schema;
}

}  // namespace

Json built_interface() {
  const TestHub hub;
  const TestNode node(hub, "ben");
  Json all;
  add_api(all, hub.join("ada"));
  add_tools(all, node);
  add_commands(all, {"spoke"});
  add_commands(all, {"spoke-hub"});
  return all;
}

}  // namespace spoke::testing
