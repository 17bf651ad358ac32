#include "node/mcp/protocol.hpp"

#include <fmt/core.h>

#include <array>

#include "node/mcp/tools.hpp"
#include "node/providers/common/json_view.hpp"
#include "shared/api/frames.hpp"
#include "shared/base/lists.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/os/system.hpp"

namespace spoke::node::mcp {
namespace {

constexpr std::string_view kModern = "2026-07-28";
constexpr std::array<std::string_view, 4> kWithHandshake{"2025-11-25", "2025-06-18", "2025-03-26",
                                                         "2024-11-05"};

constexpr const char* kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr const char* kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr const char* kClientKey = "io.modelcontextprotocol/clientInfo";
constexpr const char* kServerKey = "io.modelcontextprotocol/serverInfo";

constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kNoSuchMethod = -32601;
constexpr int kInvalidParams = -32602;
constexpr int kHeaderMismatch = -32020;
constexpr int kUnsupportedVersion = -32022;

Json server_info() {
  return {{"name", "spoke"}, {"version", spoke_version()}};
}

Json supported_versions() {
  Json versions = kWithHandshake;
  versions.insert(versions.begin(), kModern);
  return versions;
}

Step refusal(int status, const Json& id, int code, const std::string& message) {
  return {status,
          Json{{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", code}, {"message", message}}}}};
}

Json response(const Json& id, Json result, bool modern) {
  if (modern) result.update({{"resultType", "complete"}, {"_meta", {{kServerKey, server_info()}}}});
  return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

std::string header(const net::Headers* headers, const std::string& name) {
  return headers && headers->contains(name) ? headers->at(name) : "";
}

bool agrees(const std::string& header, const std::string& body) {
  return !header.empty() && (header == body || header == "=?base64?" + to_base64(body) + "?=");
}

std::optional<Step> check_modern(JsonView message, const net::Headers* headers) {
  const Json& id = message["id"].json();
  const JsonView meta = message["params"]["_meta"];
  const std::string version = meta[kVersionKey].text();
  if (version.empty() || !meta[kCapabilitiesKey].json().is_object()) {
    return refusal(400, id, kInvalidParams,
                   "_meta needs the protocol version and the client's capabilities");
  }
  const std::string method = message["method"].text();
  if (headers != nullptr &&
      (header(headers, "mcp-protocol-version") != version ||
       header(headers, "mcp-method") != method ||
       (method == "tools/call" &&
        !agrees(header(headers, "mcp-name"), message["params"]["name"].text())))) {
    return refusal(400, id, kHeaderMismatch,
                   "the MCP headers are missing, or disagree with the body");
  }
  if (version == kModern) return std::nullopt;
  Step step = refusal(400, id, kUnsupportedVersion, "unsupported protocol version");
  (*step.response)["error"]["data"] = {{"supported", supported_versions()}, {"requested", version}};
  return step;
}

Step call_tool(JsonView message, bool modern) {
  const JsonView params = message["params"];
  const auto object = [](JsonView value) {
    return value.present() ? value.json() : Json::object();
  };
  if (find_agent_tool(params["name"].text()) == nullptr) {
    return refusal(200, message["id"].json(), kInvalidParams, "there is no such tool");
  }
  return {.status = 200,
          .call = ToolCall{message["id"].json(), params["name"].text(), object(params["arguments"]),
                           object(params["_meta"]), modern}};
}

Step answer(JsonView message, bool modern) {
  const Json& id = message["id"].json();
  const JsonView method = message["method"];
  const Json capabilities{{"tools", Json::object()}};
  Json result = modern ? Json{{"ttlMs", 0}, {"cacheScope", "private"}} : Json::object();
  if (method == "tools/call") return call_tool(message, modern);
  if (method == "tools/list") {
    result["tools"] = describe_tools();
  } else if (modern && method == "server/discover") {
    result.update({{"supportedVersions", supported_versions()},
                   {"capabilities", capabilities},
                   {"instructions", kInstructions}});
  } else if (!modern && method == "initialize") {
    const std::string asked = message["params"]["protocolVersion"].text();
    result = {{"protocolVersion", contains(kWithHandshake, asked) ? asked : kWithHandshake.front()},
              {"capabilities", capabilities},
              {"serverInfo", server_info()},
              {"instructions", kInstructions}};
  } else if (modern || method != "ping") {
    return refusal(modern ? 404 : 200, id, kNoSuchMethod, "there is no such method");
  }
  return {.status = 200,
          .response = response(id, std::move(result), modern),
          .handshake = method == "initialize" || method == "server/discover"};
}

Step handle_message(JsonView message, const net::Headers* headers, bool in_batch) {
  const JsonView params = message["params"];
  if (message["result"].present() || message["error"].present()) return {};
  const Json& id = message["id"].json();
  if (message["method"].text().empty() || id.is_structured()) {
    return refusal(400, nullptr, kInvalidRequest, "this is not a JSON-RPC request");
  }
  if (message["method"] == "notifications/cancelled")
    return {.cancelled = params["requestId"].json()};
  if (id.is_null()) return {};

  const std::string claimed = header(headers, "mcp-protocol-version");
  const bool modern = params["_meta"][kVersionKey].present() ||
                      (!claimed.empty() && !contains(kWithHandshake, claimed));
  if (in_batch && (modern || message["method"] == "initialize")) {
    return refusal(400, id, kInvalidRequest, "this request cannot be part of a batch");
  }
  if (auto refused = modern ? check_modern(message, headers) : std::nullopt)
    return std::move(*refused);
  Step step = answer(message, modern);
  const JsonView client = (modern ? params["_meta"][kClientKey] : params["clientInfo"])["name"];
  if (client.present()) step.client = client.text();
  return step;
}

}  // namespace

Input handle_input(std::string_view text, const net::Headers* headers) {
  const auto json = parse_json(text, InputLimits().json_depth);
  if (!json) return {{refusal(400, nullptr, kParseError, json.error().message)}};
  if (!json->is_array()) return {{handle_message(JsonView(*json), headers, false)}};
  if (json->empty() || json->size() > kMostInBatch) {
    return {{refusal(400, nullptr, kInvalidRequest,
                     fmt::format("a batch holds from 1 to {} messages", kMostInBatch))}};
  }
  Input input{.is_batch = true};
  for (const Json& each : *json)
    input.steps.push_back(handle_message(JsonView(each), headers, true));
  return input;
}

Reply::Reply(const Input& input, Send send)
    : send_(std::move(send)),
      is_batch_(input.is_batch),
      status_(is_batch_ ? 200 : input.steps.front().status),
      missing_(input.steps.size()) {}

void Reply::add(std::optional<Json> response) {
  const std::scoped_lock lock(mutex_);
  if (response) responses_.push_back(std::move(*response));
  if (--missing_ > 0) return;
  if (responses_.empty()) return send_(202, std::nullopt);
  send_(status_, is_batch_ ? Json(std::move(responses_)) : std::move(responses_.front()));
}

Json tool_response(const ToolCall& call, const Result<Json>& result) {
  const std::string text = result ? dump_json(*result) : error_body(result.error());
  return response(
      call.id,
      {{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", !result}},
      call.modern);
}

}  // namespace spoke::node::mcp
