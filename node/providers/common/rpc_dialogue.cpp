#include "node/providers/common/rpc_dialogue.hpp"

#include <nlohmann/json.hpp>

namespace spoke::node {

void RpcDialogue::receive(JsonView frame) {
  const JsonView id = frame["id"];
  if (const std::string method = frame["method"].text(); !method.empty()) {
    if (!id.present()) return on_notification(method, frame["params"]);
    if (on_request(id.json(), method, frame["params"])) return;
    return send({{"jsonrpc", "2.0"},
                 {"id", id.json()},
                 {"error", {{"code", -32601}, {"message", "Spoke does not serve this method"}}}});
  }
  const auto answered = calls_.extract(id.count());
  if (answered.empty()) return;
  const Call& call = answered.mapped();
  if (frame["error"].present() && call.on_failure) return call.on_failure(frame["error"]);
  if (frame["error"].present()) return wire().finish(on_error(call.method, frame["error"]));
  call.on_result(frame["result"]);
}

void RpcDialogue::call(const std::string& method, const Json& params, OnResult on_result,
                       OnResult on_failure) {
  calls_[++last_id_] = {method, std::move(on_result), std::move(on_failure)};
  send({{"jsonrpc", "2.0"}, {"id", last_id_}, {"method", method}, {"params", params}});
}

void RpcDialogue::notify(const std::string& method, const Json& params) {
  send({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}});
}

void RpcDialogue::reply(const Json& id, const Json& result) {
  send({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}});
}

}  // namespace spoke::node
