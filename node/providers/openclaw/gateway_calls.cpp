#include "node/providers/openclaw/gateway_calls.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

// The gateway has closed lists of these, and this is its pair for other programs.
constexpr const char* kClient = "gateway-client";
constexpr const char* kMode = "backend";

constexpr int kProtocol = 4;
constexpr const char* kRole = "operator";
constexpr const char* kPlatform = "spoke";

// Not `operator.admin`: whoever asks the agent would count as the gateway's owner.
constexpr std::array kScopes{"operator.read", "operator.write", "operator.approvals"};

}  // namespace

Json connect_params(const GatewayLogin& login, JsonView challenge) {
  const std::string nonce = challenge["nonce"].text();
  const std::int64_t time = challenge["ts"].integer().value_or(0);
  const std::string claim =
      fmt::format("v3|{}|{}|{}|{}|{}|{}|{}|{}|{}|", login.device.id(), kClient, kMode, kRole,
                  fmt::join(kScopes, ","), time, login.token, nonce, kPlatform);
  Json params{
      {"minProtocol", kProtocol},
      {"maxProtocol", kProtocol},
      {"client",
       {{"id", kClient}, {"mode", kMode}, {"platform", kPlatform}, {"version", spoke_version()}}},
      {"role", kRole},
      {"scopes", kScopes},
      {"caps", Json::array({"tool-events", "exec-approvals"})},
      {"device",
       {{"id", login.device.id()},
        {"publicKey", login.device.public_key()},
        {"signature", login.device.sign(claim)},
        {"signedAt", time},
        {"nonce", nonce}}}};
  if (!login.token.empty()) params["auth"]["token"] = login.token;
  return params;
}

Json GatewayCalls::open(const std::string& method, Json params, OnReply on_reply) {
  const std::string id = std::to_string(++last_id_);
  if (on_reply) open_[id] = {method, std::move(on_reply)};
  return {{"type", "req"}, {"id", id}, {"method", method}, {"params", std::move(params)}};
}

void GatewayCalls::settle(JsonView reply) {
  if (const auto call = open_.extract(reply["id"].text())) call.mapped().on_reply(reply);
}

std::optional<std::string> GatewayCalls::age(Duration elapsed, Duration limit) {
  for (auto& [id, call] : open_) {
    call.waited += elapsed;
    if (call.waited > limit) return call.method;
  }
  return std::nullopt;
}

}  // namespace spoke::node
