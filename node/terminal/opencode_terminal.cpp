#include <nlohmann/json.hpp>

#include "node/providers/common/access.hpp"
#include "node/providers/common/json_view.hpp"
#include "node/providers/opencode/opencode.hpp"
#include "node/terminal/opencode_plugin.hpp"
#include "node/terminal/terminal.hpp"
#include "shared/net/fetch.hpp"

// OpenCode's terminal is reached through opencode_plugin.mjs.
namespace spoke::node {
namespace {

constexpr Duration kPluginTimeout = std::chrono::seconds(10);

bool is_last_reply(JsonView reply) {
  return reply["error"].present() || reply["finish"] == "stop" || reply["finish"] == "length";
}

// A turn that stops at a tool call is one whose person refused that call.
TurnEnd end_at(JsonView reply) {
  const JsonView error = reply["error"];
  if (error["name"] == "MessageAbortedError" || !is_last_reply(reply)) return stopped_by_person();
  if (!error.present()) return {{}, reply["text"].text()};
  return {
      kOpenCodeCli.failure(error["data"]["statusCode"].integer(), error["data"]["message"].text())};
}

class OpenCodeTerminal final : public Terminal {
 public:
  OpenCodeTerminal(Path socket, Path directory)
      : socket_(std::move(socket)), directory_(std::move(directory)) {}

  Result<Screen> look() override {
    if (std::error_code error; !std::filesystem::is_socket(socket_, error)) {
      return fail(Errc::unavailable, "this OpenCode is not in a terminal with Spoke's plugin",
                  "run `spoke setup`, and start OpenCode again");
    }
    SPOKE_TRY(json, call("look"));
    const JsonView shown(json);
    if (real_path(shown["directory"].text()) != real_path(directory_)) {
      return fail(Errc::unavailable, "the terminal shows a session of another directory");
    }
    Screen screen{.directory = directory_, .busy = shown["busy"].is_true()};
    if (shown["session"].present()) screen.session = shown["session"].text();
    return screen;
  }

  Result<> submit(const Delivery& delivery) override {
    SPOKE_CHECK(call("submit", {{"mark", delivery.run_id.value}, {"text", delivery.prompt}}));
    return {};
  }

  // A prompt that the person sends mid-turn reaches the model only with the next reply, so the
  // reply before it is still ours alone.
  Result<std::optional<TurnEnd>> follow() override {
    SPOKE_TRY(json, call("follow"));
    const JsonView turn(json);
    JsonView reply;
    is_shared_ = false;
    for (const JsonView message : turn["messages"].items()) {
      is_shared_ = message["isPersons"].is_true();
      if (is_shared_) break;
      if (message["role"] == "assistant" && !message["summary"].is_true()) reply = message;
    }
    const bool is_complete = reply["time"]["completed"].present();
    if (is_shared_ && (is_complete || !reply.present())) {
      return is_last_reply(reply) ? end_at(reply) : joined_by_person();
    }
    if (turn["busy"].is_true()) return std::nullopt;
    if (!is_complete) return turn_not_begun();
    return end_at(reply);
  }

  void interrupt() override {
    const auto end = follow();
    if ((!end || !*end) && !is_shared_) std::ignore = call("abort");
  }

 private:
  Result<Json> call(const std::string& method, const Json& params = Json::object()) const {
    const auto response = net::fetch({.url = "http://localhost/" + method,
                                      .body = dump_json(params),
                                      .timeout = kPluginTimeout,
                                      .unix_socket = socket_.string()});
    if (!response) return fail(Errc::unavailable, "Spoke's plugin in OpenCode does not answer");
    SPOKE_TRY(result, parse_json(response->body));
    const JsonView error = JsonView(result)["error"];
    if (error.present()) return fail(Errc::unavailable, error.text());
    return std::move(result);
  }

  Path socket_;
  Path directory_;
  bool is_shared_ = false;  // The person has sent a prompt since ours.
};

}  // namespace

std::unique_ptr<Terminal> opencode_terminal(const CallerEvidence& evidence,
                                            const Path& spoke_home) {
  const std::string name = variable(evidence.environment, "OPENCODE_PID") + ".sock";
  return std::make_unique<OpenCodeTerminal>(opencode_sockets(spoke_home) / name,
                                            evidence.directory);
}

}  // namespace spoke::node
