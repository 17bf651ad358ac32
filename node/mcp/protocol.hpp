#pragma once

#include <functional>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/json.hpp"
#include "shared/net/http.hpp"

// MCP for a server that has only tools, in both of its styles: with a handshake (to 2025-11-25),
// and with the version in each request (2026-07-28). Neither keeps any state here, so a client
// never notices that its server has restarted.
namespace spoke::node::mcp {

inline constexpr std::int64_t kMostMessageBytes = 4 * kMiB;
inline constexpr std::size_t kMostInBatch = 32;

struct ToolCall {
  Json id;
  std::string name;
  Json arguments;
  Json meta;
  bool modern = false;
};

// What one message comes to: a response, a tool to call, or nothing.
struct Step {
  int status = 202;
  std::optional<Json> response;
  std::optional<ToolCall> call;
  std::optional<std::string> client;  // Its name, if the message tells it.
  bool handshake = false;
  std::optional<Json> cancelled;  // The id of a request that it gives up on.
};

// One line on stdio, or one body over HTTP: a message, or as 2025-03-26 allows, a batch of them.
struct Input {
  std::vector<Step> steps;
  bool is_batch = false;
};

// `headers` is null on stdio.
Input handle_input(std::string_view text, const net::Headers* headers);

// Gathers the responses to one input, and sends them together. Any thread may add to it.
class Reply {
 public:
  using Send = std::function<void(int status, const std::optional<Json>& body)>;

  Reply(const Input& input, Send send);

  // Once for each step; the last sends. A notification or a cancelled call has no response.
  void add(std::optional<Json> response);

 private:
  Send send_;
  bool is_batch_;
  int status_;
  std::mutex mutex_;
  std::size_t missing_;
  std::vector<Json> responses_;
};

// A failure is a result that the model can read and act on, not a protocol error. Its text is the
// body that the hub gives for one.
Json tool_response(const ToolCall& call, const Result<Json>& result);

}  // namespace spoke::node::mcp
