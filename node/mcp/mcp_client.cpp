#include "node/mcp/mcp_client.hpp"

#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"

namespace spoke::testing {

McpClient::McpClient(const TestNode& node, const std::string& name, const Path& directory,
                     Environment environment) {
  const std::string pipe = files_ / "input";
  output_of(run({"mkfifo", pipe}));
  std::filesystem::create_directories(directory);
  environment.insert(node.environment().begin(), node.environment().end());
  server_ = std::make_unique<Child>(
      Words{"sh", "-c", R"(cd "$1" && exec spoke mcp < "$0")", pipe, directory}, environment);
  input_.open(pipe);
  request("initialize", {{"protocolVersion", "2025-11-25"}, {"clientInfo", {{"name", name}}}});
}

Json McpClient::request(const std::string& method, const Json& params) {
  const int id = ++last_id_;
  input_ << dump_json({{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}})
         << '\n'
         << std::flush;
  Json response;
  await("the MCP server answers " + method, [&] {
    for (const auto& line : split(server_->out(), "\n")) {
      if (auto json = parse_json(line); json && (*json)["id"] == id) response = *json;
    }
    return !response.is_null();
  });
  return response;
}

Result<Json> McpClient::attempt(const std::string& tool, const Json& arguments) {
  return tool_result(request("tools/call", {{"name", tool}, {"arguments", arguments}}));
}

Json McpClient::call(const std::string& tool, const Json& arguments) {
  return must(attempt(tool, arguments));
}

void McpClient::quit() {
  input_.close();
  EXPECT_EQ(server_->wait().code, 0);
}

Result<Json> tool_result(const Json& response) {
  const std::string text = response.at("result").at("content").at(0).at("text");
  SPOKE_TRY(body, parse_json(text));
  if (response["result"].at("isError") == false) return body;
  return fail(must(decode<Error>(body.at("error"))));
}

}  // namespace spoke::testing
